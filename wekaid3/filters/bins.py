"""Numeric attributes cut into labelled bins."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset, code_type
from wekaid3.filters.base import Filter
from wekaid3.filters.ranges import columns_in, range_option
from wekaid3.filters.steps import Step, ValueRule
from wekaid3.java.dialect import dialect_named
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Floats, Ints, blocks
from wekaid3.support.saved import Saved, as_lists, expect, numbers

_MOST_DECIMALS = 330
_MOST_PRECISION = 30
# Up to so many, comparing with each cut is quicker than searching.
_FEW_CUTS = 250


@dataclass(frozen=True, eq=False)
class Binning(Step):
    saved_type = "bins"

    # For each attribute the ascending upper ends of its bins but the last; None if left alone.
    cuts: tuple[tuple[float, ...] | None, ...]
    weka: str
    precision: int
    numbered: bool

    def apply(self, data: Dataset) -> Dataset:
        def binned(index: int, values: Floats) -> tuple[Attribute, Ints]:
            old = data.attributes[index]
            new = Attribute(old.name, "nominal", self._labels[index], weight=old.weight)
            return new, bin_codes(values, self.cuts[index] or ())

        return data.recoded(self._labels, binned)

    def saved(self) -> Saved:
        cuts = [None if cuts is None else as_lists(cuts) for cuts in self.cuts]
        looks = {"weka": self.weka, "precision": self.precision, "numbered": self.numbered}
        return {"cuts": cuts} | looks

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        cuts: list[tuple[float, ...] | None] = [None] * len(header.attributes)
        expect(len(saved["cuts"]) == len(cuts), "cuts")
        expect(saved["precision"] in range(_MOST_PRECISION + 1), "precision")
        for index in header.numeric_inputs:
            if saved["cuts"][index] is not None:
                ends = numbers(saved["cuts"], index, (-1,), finite=False)
                expect((np.diff(ends) > 0).all() and not np.isnan(ends).any(), "cuts")
                cuts[index] = tuple(ends.tolist())
        return cls(tuple(cuts), saved["weka"], int(saved["precision"]), bool(saved["numbered"]))

    def value_rules(self, header: Dataset) -> list[ValueRule]:
        return [
            ValueRule(header.attributes[index].name, None, self.cuts[index], labels)
            for index, labels in self._labels.items()
        ]

    @cached_property
    def _labels(self) -> dict[int, tuple[str, ...]]:
        return {i: self._bin_labels(cuts) for i, cuts in enumerate(self.cuts) if cuts is not None}

    def _bin_labels(self, cuts: tuple[float, ...]) -> tuple[str, ...]:
        if not cuts:
            return ("'All'",)
        if self.numbered:
            return tuple(f"'B{number + 1}of{len(cuts) + 1}'" for number in range(len(cuts) + 1))
        decimal = dialect_named(self.weka).decimal
        # Weka gives up if two labels print alike; we show more decimals.
        for places in range(self.precision, _MOST_DECIMALS):
            ends = ["-inf", *(decimal(cut, places) for cut in cuts)]
            labels = [f"'({low}-{high}]'" for low, high in pairwise(ends)]
            if len(set(labels)) == len(labels):
                break
        return (*labels, f"'({ends[-1]}-inf)'")


def bin_codes(column: Floats, cuts: tuple[float, ...]) -> Ints:
    codes = np.zeros(len(column), code_type(len(cuts) + 1))
    for block in blocks(len(column), 2):
        own, values = codes[block], column[block]
        if len(cuts) > _FEW_CUTS or len(column) < 1000:
            own[:] = np.searchsorted(cuts, values)
        else:
            for cut in cuts:
                own += (values > cut).view(np.int8)
        own[np.isnan(values)] = MISSING
    return codes


@dataclass(frozen=True, kw_only=True)
class BinningFilter(Filter):
    """What Weka's two Discretize filters share."""

    columns: str = range_option("first-last", "-R RANGE", "the attributes to cut")
    invert: bool = option(False, "-V", "cut the attributes that -R does not give")
    precision: int = option(6, "-precision N", "decimals in labels", least=0, most=_MOST_PRECISION)
    numbered: bool = option(False, "-Y", "number the bins")

    @abstractmethod
    def cuts(self, data: Dataset, chosen: list[int]) -> list[list[float]]:
        """The cuts of each chosen attribute, ascending."""

    def learn(self, data: Dataset) -> Binning:
        named = set(columns_in(self.columns, data, self.invert))
        chosen = [index for index in data.numeric_inputs if index in named]
        cuts = dict(zip(chosen, map(tuple, self.cuts(data, chosen))))
        each = tuple(map(cuts.get, range(len(data.attributes))))
        return Binning(each, self.weka, self.precision, self.numbered)

    def echoed(self) -> Sequence[str]:
        return ["-R"] if self.dialect.old_layout else ["-R", "-precision"]
