"""pyarrow columns as numpy arrays. pyarrow's own conversion imports pandas, which takes 0.3 s."""

from typing import Any

import numpy as np
import pyarrow as pa

from wekaid3.support.arrays import Array, Floats, Ints

TEXT = pa.dictionary(pa.int32(), pa.string())


def _values(chunk: Any, dtype: type) -> Array:
    values: Array = np.frombuffer(chunk.buffers()[1] or b"", dtype)
    return values[chunk.offset : chunk.offset + len(chunk)]


def codes_and_texts(column: Any) -> tuple[Ints, list[str]]:
    """A column of TEXT as its distinct cells, and each row's place among them."""
    chunks = (column.unify_dictionaries() if column.num_chunks > 1 else column).chunks
    if not chunks:
        return np.empty(0, np.int32), []
    texts = chunks[0].dictionary.to_pylist()
    parts = [_values(chunk.indices, np.int32) for chunk in chunks]
    return np.concatenate(parts, dtype=np.min_scalar_type(-len(texts) - 1), casting="unsafe"), texts


def numbers_of(column: Any) -> Floats:
    """A float column with NaN for nulls. Raises ValueError for pyarrow's own words for infinity."""
    parts = [np.empty(0)]
    for chunk in column.chunks:
        values = _values(chunk, np.float64)
        if not np.isfinite(values).all():
            raise ValueError("not a plain number")
        if chunk.null_count:
            bits = np.unpackbits(np.frombuffer(chunk.buffers()[0], np.uint8), bitorder="little")
            values = np.where(bits[chunk.offset : chunk.offset + len(chunk)], values, np.nan)
        parts.append(values)
    return np.concatenate(parts)
