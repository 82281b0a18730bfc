"""Leaving out rows by one attribute's value."""

from dataclasses import dataclass

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.data.ranges import find_columns
from wekaid3.filters.base import Filter
from wekaid3.filters.labelling import Labelling
from wekaid3.filters.ranges import columns_in, others, range_option
from wekaid3.filters.steps import Chain, Step
from wekaid3.options.declaring import option
from wekaid3.support.errors import UnsuitableError, excerpt, require


@dataclass(frozen=True, kw_only=True)
class RemoveWithValues(Filter):
    """Weka's RemoveWithValues: drops the rows whose `column` is `below` a number, or in `labels`.

    Further options: `invert`, `drop_missing`, `trim_header` and `first_file_only`.
    """

    below: float = option(0.0, "-S X", "remove numbers below this")
    column: str = range_option("last", "-C N", "the attribute to test")
    labels: str = range_option("first-last", "-L RANGE", "remove these labels")
    invert: bool = option(False, "-V", "keep only those rows")
    drop_missing: bool = option(False, "-M", "remove rows where it is missing, whatever -V says")
    trim_header: bool = option(False, "-H", "declare only the labels that are kept")
    first_file_only: bool = option(False, "-F", "in batch mode, keep all of the second file's rows")

    weka_name = "weka.filters.unsupervised.instance.RemoveWithValues"
    changes_rows = True

    def learn(self, data: Dataset) -> Step:
        index = self._tested(data)
        attribute = data.attributes[index]
        if not (self.trim_header and attribute.is_nominal):
            return Chain()
        kept = [attribute.labels[code] for code in self._kept_codes(data, index)]
        return Labelling({index: kept}, self.weka)

    def run(self, data: Dataset) -> tuple[Step, Dataset]:
        step = self.learn(data)
        return step, step.apply(self._kept_rows(data))

    def run_again(self, step: Step, data: Dataset) -> Dataset:
        return step.apply(data if self.first_file_only else self._kept_rows(data))

    def _tested(self, data: Dataset) -> int:
        chosen = columns_in(self.column, data)
        require(len(chosen) == 1, f"-C (column) must give one attribute, not {self.column!r}.")
        index = chosen[0]
        if data.attributes[index].kind == "string":
            name = excerpt(data.attributes[index].name)
            advice = f"First run StringToNominal -R {index + 1}."
            raise UnsuitableError(f"{self.name} cannot test the string {name}. {advice}", data.path)
        return index

    def _kept_codes(self, data: Dataset, index: int) -> list[int]:
        attribute = data.attributes[index]
        named = find_columns(self.labels, attribute.labels, data.path, "label", numbers_first=True)
        return named if self.invert else others(named, len(attribute.labels))

    def _kept_rows(self, data: Dataset) -> Dataset:
        index = self._tested(data)
        column = data.columns[index]
        if data.attributes[index].is_nominal:
            is_kept = np.isin(column, self._kept_codes(data, index))
        else:
            is_kept = column < self.below if self.invert else column >= self.below
        return data.take(is_kept if self.drop_missing else is_kept | is_missing(column))
