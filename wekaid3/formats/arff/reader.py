"""From the text of an ARFF file to a Dataset."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sparse import Entries, columns_of
from wekaid3.formats.arff.header import Header, read_header, split_label_error
from wekaid3.formats.arff.rows import Rows, read_rows
from wekaid3.formats.arff.tokens import ColumnReader, tokens_and_comment
from wekaid3.support.arrays import Array, Mask, joined_weights
from wekaid3.support.errors import DataError, counted, note
from wekaid3.support.parallel import as_they_come, n_workers

if TYPE_CHECKING:
    from wekaid3.formats.arff.bulk import CutChunk

# Below this many characters, importing pyarrow costs more than it saves.
BULK_FROM = 600_000
_CHUNK = 1 << 21
_CHUNK_PER_ATTRIBUTE = 1 << 13


def read_or_faults(
    text: str, path: str, missing_words: Collection[str] = (), optional: str | None = None
) -> Iterator[Dataset | DataError]:
    """The data set or, if there is any fault, every fault in file order.

    Rows may leave out the last attribute if it is the `optional` one: a test file's class.
    """
    problems: list[DataError] = []
    try:
        header = read_header(text, path, problems)
    except DataError as error:
        yield from [*problems, error]
        return
    yield from problems
    if header.output is not None:
        missing_words = [*missing_words, "<null>"]
    results = _read_body(text, header, path, missing_words)
    first = next(results)
    may_be_short = header.attributes[-1].name.casefold() == (optional or "").casefold()
    if isinstance(first, DataError) and may_be_short:
        results = _read_body(_filled(text, header, path), header, path, missing_words)
        first = next(results)
    for result in chain([first], results):
        if isinstance(result, DataError) or not problems:
            yield result


def _filled(text: str, header: Header, path: str) -> str:
    """`text` with ? added to each row that is one value short."""
    lines, n_short = text[header.end :].split("\n"), 0
    for index, line in enumerate(lines):
        tokens, comment = tokens_and_comment(line)
        if tokens and len(tokens) == len(header.attributes) - 1 and "{" not in tokens:
            lines[index], n_short = line.removesuffix(comment) + ",?", n_short + 1
    if n_short:
        note(f"{path}: took the class as unknown in {counted(n_short, 'short row')}.")
    return text[: header.end] + "\n".join(lines)


def _read_body(
    text: str, header: Header, path: str, missing_words: Collection[str]
) -> Iterator[Dataset | DataError]:
    readers = [ColumnReader(attribute, missing_words) for attribute in header.attributes]
    parts, is_sound = [], True
    counted_to, line = header.end, header.line
    for start, chunk, cells in _chunks(text, header.end, readers):
        try:
            parts.append(_read_chunk(chunk, cells, readers))
        except ValueError:
            from wekaid3.formats.arff.faults import row_faults

            counted_to, line, is_sound = start, line + text.count("\n", counted_to, start), False
            yield from row_faults(chunk, line, readers, header.split_labels, path)
    if is_sound:
        data = _joined(parts, header, readers, path)
        yield from (faults := list(_unused_split_labels(data, header)))
        if not faults:
            yield data


def _chunks(
    text: str, start: int, readers: list[ColumnReader]
) -> Iterator[tuple[int, str, "CutChunk | None"]]:
    """Runs of whole lines: each one's offset, its text, and its cells if it is regular."""
    if len(text) - start <= BULK_FROM:
        yield start, text[start:], None
        return
    from wekaid3.formats.arff.bulk import cut_cells

    def cut(span: tuple[int, int]) -> "tuple[int, str, CutChunk | None]":
        chunk = text[span[0] : span[1]]
        try:
            return span[0], chunk, cut_cells(chunk, readers)
        except ValueError:
            return span[0], chunk, None

    size = min(max(_CHUNK, _CHUNK_PER_ATTRIBUTE * len(readers)), 8 * _CHUNK)
    # Each core gets as many chunks, and they are of one size.
    n_rounds = -(-(len(text) - start) // (size * n_workers()))
    size, spans = (len(text) - start) // (n_rounds * n_workers()), []
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        spans.append((start, end))
        start = end
    yield from as_they_come(cut, spans)


def _read_chunk(chunk: str, cells: "CutChunk | None", readers: list[ColumnReader]) -> Rows:
    if cells is not None:
        from wekaid3.formats.arff.bulk import read_cells

        with suppress(ValueError):
            return read_cells(cells, readers)
    return read_rows(chunk, readers)


def _joined(parts: list[Rows], header: Header, readers: list[ColumnReader], path: str) -> Dataset:
    weights = joined_weights([part.weights for part in parts], (part.n_rows for part in parts))
    columns: Sequence[Array]
    if any(part.is_sparse is not None for part in parts):
        is_sparse = np.concatenate([_sparse_rows(part) for part in parts])
        entries = _all_entries(parts, is_sparse, readers)
        attributes = tuple(reader.finished() for reader in readers)
        columns = columns_of(entries, len(is_sparse), [each.dtype for each in attributes])
    else:
        is_sparse, attributes = None, tuple(reader.finished() for reader in readers)
        columns = tuple(
            np.concatenate([part.columns[index] for part in parts], dtype=attribute.dtype)
            for index, attribute in enumerate(attributes)
        )
    names = [attribute.name for attribute in attributes]
    class_index = names.index(header.output or names[-1])
    return Dataset(
        header.relation, attributes, columns, class_index, weights, path, sparse_rows=is_sparse
    )


def _sparse_rows(part: Rows) -> Mask:
    return np.zeros(part.n_rows, bool) if part.is_sparse is None else part.is_sparse


def _all_entries(parts: list[Rows], is_sparse: Mask, readers: list[ColumnReader]) -> list[Entries]:
    """The cells of a file that has sparse rows, less most of its zeros."""
    found, start = [], 0
    for part in parts:
        full_rows = (~_sparse_rows(part)).nonzero()[0] + start
        if len(full_rows):
            table = np.array(part.columns, float)
            columns, rows = ((table != 0) | np.signbit(table)).nonzero()
            found.append(Entries(full_rows[rows], columns, table[columns, rows]))
        if part.entries is not None:
            found.append(part.entries._replace(rows=part.entries.rows + start))
        start += part.n_rows
    for index, reader in enumerate(readers):
        if not reader.omits_zero:
            is_omitted = is_sparse.copy()
            for given in found:
                is_omitted[given.rows[given.columns == index]] = False
            if len(rows := is_omitted.nonzero()[0]):
                value = np.full(len(rows), reader.omitted())
                found.append(Entries(rows, np.full(len(rows), index), value))
    return found


def _unused_split_labels(data: Dataset, header: Header) -> Iterator[DataError]:
    """In `{a b, c}`, a comma was forgotten if rows use `a` or `b`; otherwise, the quotes were."""
    for label in header.split_labels:
        attribute = data.attributes[label.attribute]
        codes = [attribute.labels.index(word) for word in label.words]
        if not np.isin(data.columns[label.attribute], codes).any():
            yield split_label_error(label, attribute.name, data.path)
