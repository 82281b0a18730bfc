"""Leaving out the attributes that Logistic could not use."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.selection import Selection
from wekaid3.support.arrays import count_codes

_ID_SHARE = 0.99


class RemoveUseless(Filter):
    """Drops attributes that are constant, or nominal and different in nearly every row.

    For data with no missing values.
    """

    def learn(self, data: Dataset) -> Selection:
        def is_useful(index: int) -> bool:
            attribute, column = data.attributes[index], data.columns[index]
            if attribute.is_numeric:
                return bool(len(column) and column.min() < column.max())
            n_values = np.count_nonzero(count_codes(column, len(attribute.labels)))
            return bool(n_values >= 2 and n_values / len(column) <= _ID_SHARE)

        indices = range(len(data.attributes))
        return Selection(i for i in indices if i == data.class_index or is_useful(i))
