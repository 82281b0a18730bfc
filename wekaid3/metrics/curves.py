"""Areas under the ROC and precision-recall curves."""

import math

import numpy as np

from wekaid3.support.arrays import TINY, Floats, Mask, opens_run, total


def areas(scores: Floats, is_positive: Mask, weights: Floats | None) -> tuple[float, float]:
    """(ROC, PRC). Rows with exactly equal scores share one point of the curves."""
    positive, negative = _weight_by_score(scores, is_positive, weights)
    all_positive, all_negative = total(positive), total(negative)
    if all_positive == 0:
        return math.nan, math.nan
    lower_negatives = negative.cumsum() - negative
    roc = total(positive * (lower_negatives + negative / 2))
    found, selected = positive[::-1].cumsum(), (positive + negative)[::-1].cumsum()
    recall = np.append(0, found / all_positive)
    prc = total(found / np.maximum(selected, TINY) * (recall[1:] - recall[:-1]))
    return roc / (all_positive * all_negative) if all_negative else math.nan, prc or math.nan


def _weight_by_score(
    scores: Floats, is_positive: Mask, weights: Floats | None
) -> tuple[Floats, Floats]:
    """Positive and negative weight at each distinct score, ascending."""
    # A tree gives most rows 0 or 1, and those need no sorting.
    between = ((scores != 0) & (scores != 1)).nonzero()[0]
    values = np.append(scores[between], [0.0, 1.0])
    order = values.argsort()
    ranks = np.empty(len(values), np.intp)
    ranks[order] = opens_run(values[order]).cumsum()
    groups = np.where(scores == 1, ranks[-1], ranks[-2])
    groups[between] = ranks[:-2]
    groups *= 2
    groups += is_positive
    table = np.bincount(groups, weights, 2 * len(values) + 2).reshape(-1, 2).astype(float)
    return table[:, 1], table[:, 0]
