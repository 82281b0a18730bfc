"""The filter that changes nothing."""

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.steps import Chain


class AllFilter(Filter):
    """Lets all through. It has no options, and is what Weka's MultiFilter holds by default."""

    weka_name = "weka.filters.AllFilter"

    def learn(self, data: Dataset) -> Chain:
        return Chain()
