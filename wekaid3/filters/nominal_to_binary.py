"""Coding labels as columns of 0 and 1."""

from dataclasses import dataclass

from wekaid3.data.dataset import Dataset
from wekaid3.filters.indicators import IndicatorFilter, Indicators
from wekaid3.filters.ranges import columns_in, range_option
from wekaid3.options.declaring import option


@dataclass(frozen=True, kw_only=True)
class NominalToBinary(IndicatorFilter):
    """Weka's unsupervised NominalToBinary: a column for each label, or one for a pair.

    Options: `columns`, `invert`, `expand_all`, `as_labels` and `spread_weight`.
    """

    columns: str = range_option("first-last", "-R RANGE", "the attributes to code")
    invert: bool = option(False, "-V", "code the attributes that -R does not give")

    weka_name = "weka.filters.unsupervised.attribute.NominalToBinary"

    def learn(self, data: Dataset) -> Indicators:
        named = set(columns_in(self.columns, data, self.invert))
        codes = self.usual_codes(data, [index for index in data.nominal_inputs if index in named])
        return self.step(codes, self.dialect.names_binary_value)

    def echoed(self) -> list[str]:
        return ["-N", "-A", "-R", "-V", "-spread-attribute-weight"]
