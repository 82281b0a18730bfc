"""Scaling numbers to mean 0 and deviation 1."""

import math

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.scaling import Scale, ScalingFilter
from wekaid3.support.arrays import Floats, total
from wekaid3.support.kernels import bare_kernel, for_job


class Standardize(ScalingFilter):
    """Weka's Standardize: each numeric input gets mean 0 and deviation 1 in training.

    `class_too` includes the class.
    """

    weka_name = "weka.filters.unsupervised.attribute.Standardize"

    def scale_of(self, data: Dataset, index: int) -> Scale:
        column, weights = data.columns[index], data.row_weights
        counts = ~np.isnan(column) & (weights > 0)
        values, weights = (column, weights) if counts.all() else (column[counts], weights[counts])
        weight = total(weights)
        mean = total(values * weights) / weight if weight else 0.0
        if weight <= 1:
            return Scale(mean, 1.0)
        squares = for_job(_squared_deviations, 3 * len(values))(values, weights)
        deviation = math.sqrt(max(squares, 0) / (weight - 1))
        return Scale(mean, deviation or 1.0)


@bare_kernel
def _squared_deviations(values: Floats, weights: Floats) -> float:
    """Their weighted sum, by Welford's (1962) running method, whose last bits Weka has."""
    mean, weight, squares = values[0], weights[0], 0.0
    for row in range(1, len(values)):
        step = weights[row] * (values[row] - mean)
        weight += weights[row]
        mean += step / weight
        squares += step * (values[row] - mean)
    return squares
