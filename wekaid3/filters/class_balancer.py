"""Reweighting the rows so that all classes weigh the same."""

from dataclasses import dataclass, replace

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import RowFilter
from wekaid3.filters.classes import missing_as_first, require_class
from wekaid3.filters.discretize import Discretize
from wekaid3.options.declaring import option
from wekaid3.support.arrays import TINY, count_codes, total


@dataclass(frozen=True, kw_only=True)
class ClassBalancer(RowFilter):
    """Weka's ClassBalancer: each class gets the same weight. A numeric one is cut into `bins`."""

    bins: int = option(10, "-num-intervals N", "the bins of a numeric class", least=1, most=100_000)

    weka_name = "weka.filters.supervised.instance.ClassBalancer"
    has_old_dialect = False

    def sample(self, data: Dataset) -> Dataset:
        require_class(data, self.name)
        binned = Discretize(bins=self.bins, class_too=True).run(data.select([data.class_index]))[1]
        labels, weights = missing_as_first(binned.y), data.row_weights
        totals = count_codes(labels, binned.n_classes, weights)
        share = total(totals) / binned.n_classes
        return replace(data, weights=share * weights / np.maximum(totals, TINY)[labels])
