"""One entropy in three orders of operations. Their rounding decides ties, so each is kept."""

import numpy as np

from wekaid3.java.logarithm import LN2, lg, x_lg_x, x_ln_x
from wekaid3.support.arrays import TINY, Array, Floats, running_sum


def id3_entropy_from(terms: Array, size: Array) -> Floats:
    """As Id3 has it, from Σ count·lg count."""
    return np.asarray(lg(size) - terms / np.maximum(size, TINY))


def id3_entropy(counts: Array) -> Floats:
    """The same for each row of a table of shape (n, n_classes)."""
    return id3_entropy_from(running_sum(x_lg_x(counts), axis=1), counts.sum(axis=1))


def table_entropy(counts: Array) -> Floats:
    """As Discretize and the rankers have it, for each column of a table of shape (n_classes, n)."""
    weight = running_sum(counts)
    terms = x_ln_x(weight) - running_sum(x_ln_x(counts))
    return np.asarray(terms / np.maximum(weight * LN2, TINY))


def quick_x_lg_x(x: Array) -> Floats:
    """For gains that are compared tolerantly: fractions get numpy's logarithm."""
    if x.dtype.kind != "f":
        return x_lg_x(x)
    return np.asarray(x * np.log2(np.maximum(x, TINY)))
