"""Weka's comparisons within a tolerance."""

import numpy as np

from wekaid3.support.arrays import Floats, Ints, opens_run

EPSILON = 1e-6


def last_record(scores: list[float], tolerance: float = EPSILON) -> int:
    """The position held at the end, when a score takes over only if clearly above the one held."""
    held = 0
    for position, score in enumerate(scores):
        if score - scores[held] > tolerance:
            held = position
    return held


def last_records(scores: Floats, starts: Ints, tolerance: float = EPSILON) -> Ints:
    """`last_record` in each group of adjacent scores, as positions in the whole array.

    Groups begin at `starts` and are not empty. One whose scores are all −∞ gives its start.
    """
    sizes = np.append(starts[1:], len(scores)) - starts
    best = np.maximum.reduceat(scores, starts)
    floor = np.where(best > -np.inf, best - 2 * tolerance, np.inf)
    near = (scores >= floor.repeat(sizes)).nonzero()[0]
    groups = starts.searchsorted(near, "right") - 1
    first = opens_run(groups)
    near, groups = near[first], groups[first]
    held = starts.copy()
    held[groups] = near
    # The first score near the best stays held, unless the best is clearly above it. That is rare.
    for group in groups[best[groups] - scores[near] > tolerance].tolist():
        start = starts[group]
        run = scores[start : start + sizes[group]]
        rising = opens_run(np.maximum.accumulate(run)).nonzero()[0]
        held[group] = start + rising[last_record(run[rising].tolist(), tolerance)]
    return held


def clear_argmax(table: Floats, tolerance: float = EPSILON) -> Ints:
    """`last_record` in each row of a table."""
    if not table.size:
        return np.zeros(len(table), np.intp)
    starts = np.arange(0, table.size, table.shape[1])
    return last_records(table.ravel(), starts, tolerance) - starts
