"""Nadeau and Bengio's (2003) corrected resampled t-test, as the Experimenter works it out."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import stdtr

from wekaid3.java.numbers import ratio
from wekaid3.support.arrays import Floats


class PairedTest(NamedTuple):
    """A learner beside the base, over the folds in which both have a figure."""

    n: int
    mean: float
    # Dividing by n − 1.
    std: float
    # Of the base's figures less the learner's. p is two-sided.
    t: float
    p: float
    # "v" if the learner's mean is significantly larger than the base's, "*" if smaller.
    mark: Literal["v", "*", ""]


def _mean_and_deviation(values: Sequence[float]) -> tuple[float, float]:
    """By Welford's (1962) running method, whose last bits decide how a mean is rounded."""
    mean, squares = values[0], 0.0
    for count, value in enumerate(values[1:], 2):
        step = value - mean
        mean += step / count
        squares += step * (value - mean)
    return mean, math.sqrt(ratio(max(squares, 0.0), len(values) - 1))


def compare(base: Floats, other: Floats, test_share: float, alpha: float) -> PairedTest:
    """`test_share` is test rows over training rows. It corrects for the folds' overlap."""
    is_paired = ~(np.isnan(base) | np.isnan(other))
    if not (n := int(is_paired.sum())):
        return PairedTest(0, math.nan, math.nan, math.nan, math.nan, "")
    mean, deviation = _mean_and_deviation(other[is_paired].tolist())
    gap, spread = _mean_and_deviation((base - other)[is_paired].tolist())
    if spread > 0:
        t = gap / math.sqrt((1 / n + test_share) * spread * spread)
        p = 2 * float(stdtr(n - 1, -abs(t)))
    else:
        t, p = (math.copysign(math.inf, gap), 0.0) if gap else (0.0, 1.0)
    return PairedTest(n, mean, deviation, t, p, "" if p > alpha else "*" if gap > 0 else "v")
