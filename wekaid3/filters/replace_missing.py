"""Filling missing values with the training mean or mode."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset, is_missing
from wekaid3.data.sparse import SparseColumns
from wekaid3.filters.base import Filter
from wekaid3.filters.classes import class_too, without_class
from wekaid3.filters.steps import Step, ValueRule
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Array, count_codes, total
from wekaid3.support.saved import Saved, are_codes, as_lists, expect, numbers


class Filling(Step):
    saved_type = "fill"

    def __init__(self, values: Iterable[float | None]) -> None:
        # For each attribute a mean, or the code of a mode; None for the class and for strings.
        self.values = tuple(values)

    def apply(self, data: Dataset) -> Dataset:
        def filled(index: int, values: Array) -> Array:
            return np.where(is_missing(values), values.dtype.type(self.values[index]), values)

        return data.revalued((i for i in data.gapped if self.values[i] is not None), filled)

    def saved(self) -> Saved:
        return {"values": [None if value is None else as_lists(value) for value in self.values]}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        values = numbers(saved, "values", (len(header.attributes),), finite=False)
        fills: list[float | None] = [None] * len(values)
        for index in header.numeric_inputs:
            expect(not np.isnan(values[index]), "values")
            fills[index] = float(values[index])
        for index in header.nominal_inputs:
            expect(
                are_codes(values[index], MISSING, len(header.attributes[index].labels)), "values"
            )
            fills[index] = int(values[index])
        return cls(fills)

    def value_rules(self, header: Dataset) -> list[ValueRule]:
        return [
            ValueRule(attribute.name, attribute.labels[int(value)] if attribute.labels else value)
            for attribute, value in zip(header.attributes, self.values)
            if value is not None and (attribute.is_numeric or attribute.labels)
        ]


@dataclass(frozen=True, kw_only=True)
class ReplaceMissingValues(Filter):
    """Weka's filter that fills in the training mean or mode; with `class_too`, in the class too."""

    class_too: bool = class_too()

    weka_name = "weka.filters.unsupervised.attribute.ReplaceMissingValues"

    def learn(self, data: Dataset) -> Filling:
        data = without_class(data) if self.class_too else data
        return Filling(_typical(data, index) for index in range(len(data.attributes)))


def _typical(data: Dataset, index: int) -> float | None:
    attribute, weights = data.attributes[index], data.weights
    if index == data.class_index or attribute.kind == "string":
        return None
    if isinstance(data.columns, SparseColumns) and weights is None:
        # Its zeros count as one row of their joint weight.
        column, n_stored = data.columns.occurring(index), len(data.columns.stored(index)[0])
        weights = np.ones(len(column))
        weights[n_stored:] = len(data) - n_stored
    else:
        column = data.columns[index]
    if attribute.is_nominal:
        counts = count_codes(column, len(attribute.labels), weights)
        return int(counts.argmax()) if len(counts) else MISSING
    known = ~np.isnan(column)
    weight = np.count_nonzero(known) if weights is None else total(weights[known])
    with np.errstate(invalid="ignore", over="ignore"):
        weighted_sum = total((column if weights is None else column * weights)[known])
    return float(weighted_sum / weight) if weight > EPSILON and not np.isnan(weighted_sum) else 0.0
