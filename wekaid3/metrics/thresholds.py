"""The points of the ROC and precision-recall curves: what each threshold on a score gives."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.metrics.curves import tallies
from wekaid3.support.arrays import Floats, Mask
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
    thresholds, (hits, misses), (alarms, rejections) = tallies(scores, is_positive, weights)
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
