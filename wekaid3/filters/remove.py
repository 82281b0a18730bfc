"""Leaving out attributes by their numbers or names."""

from dataclasses import dataclass

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.ranges import columns_in, range_option
from wekaid3.filters.selection import Selection
from wekaid3.options.declaring import option


@dataclass(frozen=True, kw_only=True)
class Remove(Filter):
    """Weka's Remove: drops `columns` or, with `invert`, keeps only those, in the order given."""

    invert: bool = option(False, "-V", "keep only these attributes, in this order")
    columns: str = range_option("", "-R RANGE", "the attributes to remove")

    weka_name = "weka.filters.unsupervised.attribute.Remove"

    def learn(self, data: Dataset) -> Selection:
        return Selection(columns_in(self.columns, data, not self.invert))

    def echoed(self) -> list[str]:
        return ["-V", "-R"] if self.columns else ["-V"]
