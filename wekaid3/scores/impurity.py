"""The measures that courses set beside entropy. Tables have shape (n, n_classes)."""

import numpy as np

from wekaid3.scores.entropy import id3_entropy
from wekaid3.support.arrays import TINY, Array, Floats


def gini(counts: Array) -> Floats:
    """The chance that two rows drawn at random differ in class."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), TINY)
    return np.asarray((shares * (1 - shares)).sum(axis=1))


def error_rate(counts: Array) -> Floats:
    """The share of the rows that are not of the commonest class."""
    sizes = counts.sum(axis=1)
    return np.asarray((sizes - counts.max(axis=1)) / np.maximum(sizes, TINY))


# What each of Id3's criteria reduces.
IMPURITIES = {
    "gain": id3_entropy,
    "gain-ratio": id3_entropy,
    "gini": gini,
    "error-rate": error_rate,
}
