"""Leaving out the string attributes."""

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.selection import Selection


class RemoveType(Filter):
    """Weka's RemoveType for its default type, strings. It has no options."""

    weka_name = "weka.filters.unsupervised.attribute.RemoveType"
    defaults_only = {"-T TYPE": "string"}

    def learn(self, data: Dataset) -> Selection:
        return Selection(i for i, a in enumerate(data.attributes) if a.kind != "string")
