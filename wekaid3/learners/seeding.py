"""How Weka 3.8 hands seeds and weighted rows on to a learner or filter inside another."""

import math
from functools import lru_cache
from typing import TypeVar

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset
from wekaid3.data.sampling import resample
from wekaid3.formats.arff.text import value_texts
from wekaid3.java.dialect import Dialect
from wekaid3.java.random import Random
from wekaid3.java.strings import java_hash, quote
from wekaid3.options.scheme import Scheme
from wekaid3.support.arrays import Ints

Inner = TypeVar("Inner", bound=Scheme)
_quoted = lru_cache(4096)(quote)


def has_uneven_weights(data: Dataset) -> bool:
    return data.weights is not None and len(data) > 0 and bool(np.ptp(data.weights) > 0)


def resampled(data: Dataset, random: Random) -> Dataset:
    """As many rows, drawn by their weights, each of weight 1."""
    return data.take(resample(data.row_weights, random)).unweighted()


def rows_for(scheme: Scheme, data: Dataset, random: Random) -> Dataset:
    """The rows, resampled if they weigh differently and Weka would not give it such rows."""
    return (
        resampled(data, random) if has_uneven_weights(data) and not scheme.takes_weights else data
    )


def generator_from_rows(
    data: Dataset, seed: int, scheme: Scheme, rows: Ints | None = None
) -> Random:
    """Weka 3.8 derives some generators from a seed and the text of one row, of all or of `rows`."""
    n_rows = len(data if rows is None else rows)
    if not n_rows:
        return Random(seed)
    drawn = Random(seed).next_below(n_rows)
    text = row_text(data, drawn if rows is None else rows[drawn], scheme.dialect)
    return Random(java_hash(text) + seed)


def row_text(data: Dataset, row: int, dialect: Dialect) -> str:
    """As Weka writes a row in ARFF, without its weight."""
    if data.is_stored_sparse:
        data, row = data.take(np.array([row])), 0

    def value_text(attribute: Attribute, value: float) -> str:
        if attribute.kind == "numeric":
            return "?" if math.isnan(value) else dialect.decimal(value, 6)
        if attribute.kind == "date":
            return str(value_texts(attribute, np.array([value]), str)[0])
        return "?" if value == MISSING else _quoted(attribute.labels[int(value)])

    values = [column.item(row) for column in data.columns]
    if data.sparse_rows is None or not data.sparse_rows[row]:
        return ",".join(map(value_text, data.attributes, values))
    cells = zip(data.attributes, values)
    listed = (f"{index} {value_text(*cell)}" for index, cell in enumerate(cells) if cell[1] != 0)
    return "{" + ",".join(listed) + "}"


def with_next_seed(scheme: Inner, random: Random) -> Inner:
    """A randomizable scheme takes the next number as its seed. Any other draws nothing."""
    return scheme.seeded(random.next_int()) if scheme.is_randomizable else scheme
