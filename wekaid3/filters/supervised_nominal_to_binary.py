"""Coding labels as columns of 0 and 1, in the order of their mean class."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.classes import require_class
from wekaid3.filters.indicators import Code, IndicatorFilter, Indicators
from wekaid3.java.quicksort import sorted_order
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import TINY, count_codes, total


class SupervisedNominalToBinary(IndicatorFilter):
    """Breiman et al. (1984): for a numeric class, k − 1 columns that each split the labels in two.

    With a nominal class it is the unsupervised filter. Options: `expand_all`, `as_labels` and
    `spread_weight`.
    """

    weka_name = "weka.filters.supervised.attribute.NominalToBinary"

    def learn(self, data: Dataset) -> Indicators:
        require_class(data, "supervised NominalToBinary")
        if data.target.is_nominal:
            codes = self.usual_codes(data, data.nominal_inputs)
            return self.step(codes, self.dialect.names_binary_value)
        data = data.labelled()
        return self.step({i: _by_mean_class(data, i) for i in data.nominal_inputs}, True)


def _by_mean_class(data: Dataset, index: int) -> Code:
    column, n_labels = data.columns[index], len(data.attributes[index].labels)
    weights = count_codes(column, n_labels, data.row_weights)
    sums = count_codes(column, n_labels, data.row_weights * data.y)
    overall = total(sums) / max(total(weights), TINY)
    means = np.where(weights > EPSILON, sums / np.maximum(weights, TINY), overall)
    return Code(tuple(sorted_order(means).tolist()), max(n_labels - 1, 0), True)
