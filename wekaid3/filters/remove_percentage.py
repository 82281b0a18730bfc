"""Cutting the rows in two."""

from dataclasses import dataclass

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import RowFilter
from wekaid3.options.declaring import option


@dataclass(frozen=True, kw_only=True)
class RemovePercentage(RowFilter):
    """Weka's RemovePercentage: drops the first `percent` of the rows; `invert` keeps just those."""

    percent: float = option(50.0, "-P X", "the percentage to remove", least=0, most=100)
    invert: bool = option(False, "-V", "keep only those rows")

    weka_name = "weka.filters.unsupervised.instance.RemovePercentage"
    takes_weights = False

    def sample(self, data: Dataset) -> Dataset:
        cut = int(len(data) * self.percent / 100 + 0.5)
        return data.take(slice(cut) if self.invert else slice(cut, None))
