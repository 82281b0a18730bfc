"""Taking numbers as labels."""

from dataclasses import dataclass

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.labelling import Labelling, printed
from wekaid3.filters.ranges import columns_in, range_option
from wekaid3.options.declaring import option
from wekaid3.support import limits
from wekaid3.support.arrays import distinct


@dataclass(frozen=True, kw_only=True)
class NumericToNominal(Filter):
    """Weka's NumericToNominal: a label for each number or date in `columns`, the class included.

    `invert` chooses the other attributes.
    """

    columns: str = range_option("first-last", "-R RANGE", "the attributes to convert")
    invert: bool = option(False, "-V", "convert the attributes that -R does not give")

    weka_name = "weka.filters.unsupervised.attribute.NumericToNominal"

    def learn(self, data: Dataset) -> Labelling:
        chosen = columns_in(self.columns, data, self.invert)
        labels = {i: self._labels(data, i) for i in chosen if data.attributes[i].is_numeric}
        return Labelling(labels, self.weka)

    def _labels(self, data: Dataset, index: int) -> list[str]:
        column = data.occurring(index)
        # Told apart by their bits, and then put in order, so that −0 comes before 0.
        values = distinct(column[~np.isnan(column)].view(np.int64)).view(float)
        limits.LABELS.check(len(values), data.path)
        texts, places = printed(data.attributes[index], np.sort(values, kind="stable"), self.weka)
        return list(dict.fromkeys(texts[place] for place in places.tolist()))
