"""Filling missing values with the training mean or mode."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset, is_missing
from wekaid3.java.dialect import Dialect
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import count_codes, total


class Filling(NamedTuple):
    # For each attribute a mean, or the code of a mode; None for the class and for strings.
    values: tuple[float | None, ...]

    def apply(self, data: Dataset) -> Dataset:
        columns = list(data.columns)
        for index, (column, value) in enumerate(zip(columns, self.values)):
            if value is not None and np.count_nonzero(missing := is_missing(column)):
                columns[index] = np.where(missing, column.dtype.type(value), column)
        return replace(data, columns=tuple(columns))


class ReplaceMissingValues:
    weka_name = "weka.filters.unsupervised.attribute.ReplaceMissingValues"

    def fit(self, data: Dataset, dialect: Dialect) -> Filling:
        return Filling(tuple(_typical(data, index) for index in range(len(data.attributes))))

    def weka_options(self, dialect: Dialect) -> list[str]:
        return []


def _typical(data: Dataset, index: int) -> float | None:
    attribute, column, weights = data.attributes[index], data.columns[index], data.weights
    if index == data.class_index or attribute.kind == "string":
        return None
    if attribute.is_nominal:
        counts = count_codes(column, len(attribute.labels), weights)
        return int(counts.argmax()) if len(counts) else MISSING
    known = ~np.isnan(column)
    weight = np.count_nonzero(known) if weights is None else total(weights[known])
    with np.errstate(invalid="ignore", over="ignore"):
        weighted_sum = total((column if weights is None else column * weights)[known])
    return float(weighted_sum / weight) if weight > EPSILON and not np.isnan(weighted_sum) else 0.0
