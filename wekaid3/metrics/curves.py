"""Areas under the ROC and precision-recall curves."""

import math
from typing import NamedTuple

import numpy as np

from wekaid3.support.arrays import Floats, Ints, Mask, opens_run, total


class Tally(NamedTuple):
    """The weight of the positive rows, or of the negative ones, on each side of each threshold.

    At the last, all are below. With fractional weights, the order of these sums shows.
    """

    above: Floats
    below: Floats


def areas(scores: Floats, is_positive: Mask, weights: Floats | None) -> tuple[float, float]:
    """(ROC, PRC). Rows with exactly equal scores share one point of the curves."""
    _, (hits, misses), (alarms, _) = tallies(scores, is_positive, weights)
    if hits[0] == 0:
        return math.nan, math.nan
    positive, negative = hits[:-1] - hits[1:], alarms[:-1] - alarms[1:]
    roc = total(positive * (np.append(0, negative[:-1]).cumsum() + negative / 2))
    recall, selected = hits / (hits + misses), hits + alarms
    precision = hits / np.where(selected == 0, 1, selected)
    prc = total((precision[:-1] * (recall[:-1] - recall[1:]))[::-1])
    return roc / float(hits[0] * alarms[0]) if alarms[0] else math.nan, prc or math.nan


def tallies(
    scores: Floats, is_positive: Mask, weights: Floats | None
) -> tuple[Floats, Tally, Tally]:
    """The distinct scores, ascending, and the tallies of the positive and the negative rows."""
    thresholds, positive, negative = _weight_by_score(scores, is_positive, weights)

    def tally(by_score: Floats, is_counted: Mask) -> Tally:
        whole, moved = total(by_score if weights is None else weights[is_counted]), by_score[:-1]
        above, below = np.append(whole, -moved).cumsum(), np.append(0, moved).cumsum()
        return Tally(np.append(above, 0), np.append(below, whole))

    return thresholds, tally(positive, is_positive), tally(negative, ~is_positive)


def _weight_by_score(
    scores: Floats, is_positive: Mask, weights: Floats | None
) -> tuple[Floats, Floats, Floats]:
    """The distinct scores, ascending, and the positive and the negative weight at each."""
    if weights is None and not np.isnan(scores).any():
        # Sorting values is many times quicker than sorting rows, and counting needs no more.
        in_order = np.sort(scores)
        starts = opens_run(in_order).nonzero()[0]
        values, sizes = in_order[starts], np.append(starts[1:], len(scores)) - starts
        positive = np.bincount(values.searchsorted(np.sort(scores[is_positive])), None, len(values))
        return values, positive.astype(float), (sizes - positive).astype(float)
    if weights is None or (weights == np.rint(weights)).all():
        order: Ints = scores.argsort()
    else:
        from wekaid3.java.quicksort import sorted_order

        order = sorted_order(scores)
    opens = opens_run(scores[order])
    values, cells = scores[order[opens]], 2 * (opens.cumsum() - 1) + is_positive[order]
    table = np.bincount(cells, None if weights is None else weights[order], 2 * len(values))
    return values, table[1::2].astype(float), table[::2].astype(float)
