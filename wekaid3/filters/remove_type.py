"""Leaving out the attributes of one type."""

from dataclasses import dataclass

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.selection import Selection
from wekaid3.options.declaring import option

_KINDS = ("string", "nominal", "numeric", "date")


@dataclass(frozen=True, kw_only=True)
class RemoveType(Filter):
    """Weka's RemoveType: drops the inputs of one `kind` or, with `invert`, all others."""

    invert: bool = option(False, "-V", "keep only this type")
    kind: str = option("string", "-T TYPE", "string, nominal, numeric or date", choices=_KINDS)

    weka_name = "weka.filters.unsupervised.attribute.RemoveType"

    def learn(self, data: Dataset) -> Selection:
        return Selection(
            index
            for index, attribute in enumerate(data.attributes)
            if index == data.class_index or (attribute.kind == self.kind) == self.invert
        )
