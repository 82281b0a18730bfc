"""How Weka 3.8 hands seeds and weighted rows on to a learner or filter inside another."""

from typing import TypeVar

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sampling import resample
from wekaid3.formats.arff.text import value_texts
from wekaid3.java.random import Random
from wekaid3.java.strings import java_hash
from wekaid3.options.scheme import Scheme

Inner = TypeVar("Inner", bound=Scheme)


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


def generator_from_rows(data: Dataset, seed: int, scheme: Scheme) -> Random:
    """Weka 3.8 derives some generators from a seed and the text of one row."""
    if not len(data):
        return Random(seed)
    row = data.take(Random(seed).below(np.array([len(data)])))
    values = (
        value_texts(*pair, lambda value: scheme.dialect.decimal(value, 6))[0]
        for pair in zip(row.attributes, row.columns)
    )
    return Random(java_hash(",".join(values)) + seed)


def with_next_seed(scheme: Inner, random: Random) -> Inner:
    """A randomizable scheme takes the next number as its seed. Any other draws nothing."""
    return scheme.seeded(random.next_int()) if scheme.is_randomizable else scheme
