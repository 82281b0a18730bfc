"""Numeric attributes cut into labelled bins."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset, code_type
from wekaid3.java.dialect import dialect_named
from wekaid3.support.arrays import Floats, Ints

_MOST_DECIMALS = 330
_FEW_CUTS = 24


@dataclass(frozen=True, eq=False)
class Binning:
    # For each attribute the ascending upper ends of its bins but the last; None if left alone.
    cuts: tuple[tuple[float, ...] | None, ...]
    weka: str
    precision: int
    numbered: bool

    def apply(self, data: Dataset) -> Dataset:
        attributes, columns = list(data.attributes), list(data.columns)
        for index, labels in self._labels.items():
            old = attributes[index]
            attributes[index] = Attribute(old.name, "nominal", labels, weight=old.weight)
            columns[index] = _bin_codes(columns[index], self.cuts[index] or ())
        return replace(data, attributes=tuple(attributes), columns=tuple(columns))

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


def _bin_codes(column: Floats, cuts: tuple[float, ...]) -> Ints:
    codes = np.zeros(len(column), code_type(len(cuts) + 1))
    if len(cuts) > _FEW_CUTS or len(column) < 1000:
        codes[:] = np.searchsorted(cuts, column)
    else:
        for cut in cuts:
            codes += column > cut
    codes[np.isnan(column)] = MISSING
    return codes


def midpoints(lower: Floats, upper: Floats) -> Floats:
    """Halfway between neighbours; the lower one if rounding or infinity leaves nothing between."""
    with np.errstate(invalid="ignore", over="ignore"):
        middle = (lower + upper) / 2
    return np.where((middle >= lower) & (middle < upper), middle, lower)
