"""Areas under the ROC and precision-recall curves."""

import math

import numpy as np

from wekaid3.support.arrays import TINY, Floats, Mask, opens_run, ranked, total


def areas(scores: Floats, is_positive: Mask, weights: Floats | None) -> tuple[float, float]:
    """(ROC, PRC). Rows with exactly equal scores share one point of the curves."""
    _, positive, negative = weight_by_score(scores, is_positive, weights)
    all_positive, all_negative = total(positive), total(negative)
    if all_positive == 0:
        return math.nan, math.nan
    lower_negatives = negative.cumsum() - negative
    roc = total(positive * (lower_negatives + negative / 2))
    found, selected = positive[::-1].cumsum(), (positive + negative)[::-1].cumsum()
    recall = np.append(0, found / all_positive)
    prc = total(found / np.maximum(selected, TINY) * (recall[1:] - recall[:-1]))
    return roc / (all_positive * all_negative) if all_negative else math.nan, prc or math.nan


def weight_by_score(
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
    values, groups = ranked(scores)
    table = np.bincount(2 * groups + is_positive, weights, 2 * len(values)).reshape(-1, 2)
    return values, table[:, 1].astype(float), table[:, 0].astype(float)
