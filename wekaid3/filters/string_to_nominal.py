"""Taking strings as labels."""

from dataclasses import dataclass

from wekaid3.data.dataset import MISSING, Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.labelling import Labelling
from wekaid3.filters.ranges import columns_in, range_option


@dataclass(frozen=True, kw_only=True)
class StringToNominal(Filter):
    """Weka's StringToNominal: a label for each string in `columns`, in order of appearance."""

    columns: str = range_option("last", "-R RANGE", "the attributes to convert")

    weka_name = "weka.filters.unsupervised.attribute.StringToNominal"

    def learn(self, data: Dataset) -> Labelling:
        labels = {}
        for index in columns_in(self.columns, data):
            attribute = data.attributes[index]
            if attribute.kind == "string":
                codes = dict.fromkeys(data.columns[index].tolist())
                labels[index] = [attribute.labels[code] for code in codes if code != MISSING]
        return Labelling(labels, self.weka)
