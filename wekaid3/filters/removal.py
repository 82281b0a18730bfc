"""Leaving attributes out."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.dialect import Dialect
from wekaid3.support.arrays import count_codes

_ID_SHARE = 0.99


class Selection(NamedTuple):
    kept: tuple[int, ...]

    def apply(self, data: Dataset) -> Dataset:
        return data if len(self.kept) == len(data.attributes) else data.select(self.kept)


class RemoveStrings:
    weka_name = "weka.filters.unsupervised.attribute.RemoveType"

    def fit(self, data: Dataset, dialect: Dialect) -> Selection:
        return Selection(tuple(i for i, a in enumerate(data.attributes) if a.kind != "string"))

    def weka_options(self, dialect: Dialect) -> list[str]:
        return ["-T", "string"]


class RemoveUseless:
    """Drops attributes that are constant, or nominal and different in nearly every row."""

    weka_name = "weka.filters.unsupervised.attribute.RemoveUseless"

    def fit(self, data: Dataset, dialect: Dialect) -> Selection:
        def is_useful(index: int) -> bool:
            attribute, column = data.attributes[index], data.columns[index]
            if attribute.is_numeric:
                return bool(len(column) and column.min() < column.max())
            n_values = np.count_nonzero(count_codes(column, len(attribute.labels)))
            return bool(n_values >= 2 and n_values / len(column) <= _ID_SHARE)

        indices = range(len(data.attributes))
        return Selection(tuple(i for i in indices if i == data.class_index or is_useful(i)))

    def weka_options(self, dialect: Dialect) -> list[str]:
        return ["-M", "99.0"]
