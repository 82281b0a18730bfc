"""The ROC and precision-recall curves, and the areas under them."""

import math
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support.arrays import TINY, Floats, Mask, opens_run, ranked, total
from wekaid3.support.errors import DataError, UnsuitableError, did_you_mean, excerpt, listed

# The endings of a file that holds a curve.
THRESHOLD_TYPES = ("arff", "csv")
_ABOVE_ALL_SCORES = 1e-5


class Curve(NamedTuple):
    """What "positive if the score is at least the threshold" gives, for each threshold, ascending.

    At the last, nothing is positive. Counts are sums of weights, and 0/0 is NaN.
    """

    true_positives: Floats
    false_negatives: Floats
    false_positives: Floats
    true_negatives: Floats
    fp_rate: Floats
    tp_rate: Floats
    precision: Floats
    recall: Floats
    # In Weka's sense: the share of mistakes among the rows called positive.
    fallout: Floats
    f_measure: Floats
    sample_size: Floats
    lift: Floats
    threshold: Floats


def class_code(data: Dataset, label: str | None) -> int:
    """Of the class that a curve is for: the first, unless one is named."""
    target, name = data.target, excerpt(data.target.name)
    if not target.is_nominal:
        message = f"a curve needs a nominal class, but {name} is {target.kind}."
        raise UnsuitableError(message, data.path)
    if label is None:
        return 0
    if (label := str(label)) not in target.labels:
        advice = did_you_mean(label, target.labels) or f"It has {listed(target.labels)}."
        raise DataError(f"the class {name} has no label {excerpt(label)}. {advice}", data.path)
    return target.labels.index(label)


def curve(scores: Floats, is_positive: Mask, weights: Floats | None) -> Curve:
    thresholds, positive, negative = _weight_by_score(scores, is_positive, weights)

    def above_and_below(by_score: Floats, is_counted: Mask) -> tuple[Floats, Floats]:
        whole, moved = total(by_score if weights is None else weights[is_counted]), by_score[:-1]
        above, below = np.append(whole, -moved).cumsum(), np.append(0, moved).cumsum()
        return np.append(above, 0), np.append(below, whole)

    hits, misses = above_and_below(positive, is_positive)
    alarms, rejections = above_and_below(negative, ~is_positive)
    with np.errstate(divide="ignore", invalid="ignore"):
        recall, precision = hits / (hits + misses), hits / (hits + alarms)
        share = (hits + alarms) / (hits + alarms + rejections + misses)
        by_chance = share * (hits + misses)
        return Curve(
            hits,
            misses,
            alarms,
            rejections,
            fp_rate=alarms / (alarms + rejections),
            tp_rate=recall,
            precision=precision,
            recall=recall,
            fallout=alarms / (hits + alarms),
            f_measure=2 * precision * recall / (precision + recall),
            sample_size=share,
            lift=np.where(by_chance < 1, np.nan, hits / by_chance),
            threshold=np.append(thresholds, thresholds[-1] + _ABOVE_ALL_SCORES),
        )


def areas(scores: Floats, is_positive: Mask, weights: Floats | None) -> tuple[float, float]:
    """(ROC, PRC). Rows with exactly equal scores share one point of the curves."""
    _, positive, negative = _weight_by_score(scores, is_positive, weights)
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
