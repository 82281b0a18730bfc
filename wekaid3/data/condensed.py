"""A column beside the class, with the zeros of a sparse one as one weighted row for each class."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, missing_column
from wekaid3.data.sorting import has_whole_weights
from wekaid3.data.sparse import SparseColumns
from wekaid3.support.arrays import Array, Floats, Ints


class Column(NamedTuple):
    values: Array
    classes: Ints
    # None if all are 1.
    weights: Floats | None


class Condensed:
    """For rows that all have a nominal class. Any sum by value and class is that of the rows."""

    def __init__(self, data: Dataset) -> None:
        self._data, self._classes = data, data.y.astype(np.intp)
        # Every row stays if sums would hang on their order, or a value of weight 0 could be lost.
        self.is_shorter = (
            data.is_stored_sparse and has_whole_weights(data) and bool(data.row_weights.all())
        )
        if self.is_shorter:
            self._weights = data.row_weights
            self._totals = np.bincount(self._classes, self._weights, data.n_classes)

    def __getitem__(self, index: int) -> Column:
        columns = self._data.columns
        if not (self.is_shorter and isinstance(columns, SparseColumns)):
            return self.in_full(index)
        rows, stored = columns.stored(index)
        classes, weights = self._classes[rows], self._weights[rows]
        rest = self._totals - np.bincount(classes, weights, len(self._totals))
        with_zero = rest.nonzero()[0]
        values = np.zeros(len(rows) + len(with_zero), columns.dtypes[index])
        values[: len(rows)] = stored
        return Column(
            values,
            np.concatenate([classes, with_zero]),
            np.concatenate([weights, rest[with_zero]]),
        )

    def in_full(self, index: int) -> Column:
        return Column(self._data.columns[index], self._classes, self._data.weights)

    def apart(self, indices: Sequence[int]) -> Dataset:
        """These attributes and then the class. Each has rows of its own, missing in the others."""
        parts, data = [self[index] for index in indices], self._data
        attributes = [data.attributes[index] for index in indices]
        classes = np.concatenate([part.classes for part in parts]).astype(data.target.dtype)
        columns, start = [missing_column(each, len(classes)) for each in attributes], 0
        for column, part in zip(columns, parts):
            column[start : start + len(part.values)] = part.values
            start += len(part.values)
        weights = np.concatenate([np.asarray(part.weights) for part in parts])
        return Dataset("", (*attributes, data.target), (*columns, classes), len(parts), weights)
