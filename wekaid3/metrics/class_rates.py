"""The figures of the per-class table."""

from typing import NamedTuple

import numpy as np

from wekaid3.java.dialect import Dialect
from wekaid3.java.numbers import ratio
from wekaid3.support.arrays import Floats, running_sum, total


class ClassRates(NamedTuple):
    """One value for each class, and a last one for their weighted average."""

    tp_rate: Floats
    fp_rate: Floats
    precision: Floats
    recall: Floats
    f_measure: Floats
    mcc: Floats
    roc_area: Floats
    prc_area: Floats


def class_rates(matrix: Floats, classified: float, areas: Floats, dialect: Dialect) -> ClassRates:
    """From the confusion matrix and each class's two areas."""
    undefined = dialect.undefined_rate
    hits, actual, predicted = matrix.diagonal(), running_sum(matrix, 1), running_sum(matrix, 0)
    # With fractional weights, the way that each count is reached shows in ties and in 0/0.
    surplus, misses = predicted - hits, actual - hits
    rejections = classified - actual - surplus
    whole, others, false_alarms = classified, classified - actual, surplus
    if not dialect.rates_from_total:
        false_alarms = running_sum(matrix * ~np.eye(len(matrix), dtype=bool), 0)
        filled_rows, cells, whole = matrix.nonzero()[0], matrix[matrix != 0], total(actual)
        others = np.array([total(cells[filled_rows != label]) for label in range(len(matrix))])

    def rate(top: Floats, bottom: Floats, otherwise: float = undefined) -> Floats:
        return np.where(bottom == 0, otherwise, top / np.where(bottom == 0, 1, bottom))

    recall, precision = rate(hits, actual), rate(hits, predicted)
    f_measure = rate(2 * precision * recall, precision + recall, 0.0)
    spread = (hits + surplus) * (hits + misses) * (rejections + surplus) * (rejections + misses)
    mcc = rate(hits * rejections - surplus * misses, np.sqrt(np.maximum(spread, 0)))

    def with_average(values: Floats) -> Floats:
        counts = (actual > 0) & ~(np.isnan(values) & (undefined == 0))
        return np.append(values, ratio(total((values * actual)[counts]), whole))

    columns = (recall, rate(false_alarms, others), precision, recall, f_measure, mcc, *areas.T)
    return ClassRates(*map(with_average, columns))
