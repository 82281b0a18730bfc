"""Weka's two Discretize filters."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, find_columns
from wekaid3.filters.bins import Binning, midpoints
from wekaid3.filters.mdl import mdl_cuts
from wekaid3.java.dialect import Dialect
from wekaid3.java.numbers import java_text
from wekaid3.options.flags import require
from wekaid3.support.arrays import Floats, blocks, distinct, ranked, total
from wekaid3.support.errors import UnsuitableError

_MOST_BINS = 100_000


class SupervisedDiscretize(NamedTuple):
    """Supervised: cuts where they tell most about the class, for as long as they pay their way."""

    better_encoding: bool = False
    kononenko: bool = False
    columns: str = "first-last"
    precision: int = 6
    numbered: bool = False
    # Weka counts rows, whatever they weigh, when it prices a cut.
    weights_are_rows: bool = False

    @property
    def weka_name(self) -> str:
        return "weka.filters.supervised.attribute.Discretize"

    def fit(self, data: Dataset, dialect: Dialect) -> Binning:
        if not data.target.is_nominal:
            raise UnsuitableError("supervised Discretize needs a nominal class.", data.path)
        data = data.labelled()
        chosen = _chosen(data, self.columns)
        cuts: dict[int, list[float]] = {}
        for block in blocks(len(chosen), len(data) * data.n_classes):
            found = mdl_cuts(
                data, chosen[block], self.better_encoding, self.kononenko, self.weights_are_rows
            )
            cuts.update(zip(chosen[block], found))
        return _binning(self, data, cuts, dialect)

    def weka_options(self, dialect: Dialect) -> list[str]:
        switches = {"-E": self.better_encoding, "-K": self.kononenko, "-Y": self.numbered}
        return [flag for flag, is_on in switches.items() if is_on] + _last_options(self, dialect)


class Discretize(NamedTuple):
    """Unsupervised: bins of equal width, or of equal weight."""

    bins: int = 10
    equal_frequency: bool = False
    bin_weight: float = -1.0
    columns: str = "first-last"
    precision: int = 6
    numbered: bool = False

    @property
    def weka_name(self) -> str:
        return "weka.filters.unsupervised.attribute.Discretize"

    def fit(self, data: Dataset, dialect: Dialect) -> Binning:
        require(
            1 <= self.bins <= _MOST_BINS, f"the number of bins must be from 1 to {_MOST_BINS:,}."
        )
        cuts = {}
        for index in _chosen(data, self.columns):
            known = ~np.isnan(data.columns[index])
            values = data.columns[index][known]
            if self.equal_frequency:
                cuts[index] = self._frequency_cuts(values, data.row_weights[known])
            else:
                cuts[index] = self._width_cuts(values[np.isfinite(values)])
        return _binning(self, data, cuts, dialect)

    def _width_cuts(self, values: Floats) -> list[float]:
        if not len(values) or values.min() == values.max():
            return []
        width = (values.max() - values.min()) / self.bins
        return list(distinct(values.min() + width * np.arange(1, self.bins)).tolist())

    def _frequency_cuts(self, values: Floats, weights: Floats) -> list[float]:
        levels, places = ranked(values)
        whole = total(weights)
        # The weight up to each gap between distinct values.
        reach = np.bincount(places, weights).cumsum()[:-1]
        target, n_cuts = whole / self.bins, self.bins - 1
        if self.bin_weight > 0:
            target, n_cuts = self.bin_weight, int(whole / self.bin_weight)
        gaps: list[int] = []
        closed, untried = 0.0, 0
        while len(gaps) < n_cuts:
            gap = _first_reaching(reach, closed, target, untried)
            has_earlier = gap - 1 > (gaps[-1] if gaps else -1)
            if gap == len(reach):
                gaps += [gap - 1] * has_earlier
                break
            untried = gap + 1
            if has_earlier and target - (reach[gap - 1] - closed) < reach[gap] - closed - target:
                gap -= 1
            gaps.append(gap)
            closed = reach[gap]
            target = (whole - closed) / (n_cuts + 1 - len(gaps))
        return list(midpoints(levels[:-1][gaps], levels[1:][gaps]).tolist())

    def weka_options(self, dialect: Dialect) -> list[str]:
        switches = ["-Y"] * self.numbered + ["-F"] * self.equal_frequency
        sizes = ["-B", str(self.bins), "-M", java_text(self.bin_weight)]
        return switches + sizes + _last_options(self, dialect)


def _first_reaching(reach: Floats, closed: float, target: float, start: int) -> int:
    """The first gap from `start` on at which the open bin weighs `target`; the end if none."""
    # The sum rounds differently from the difference, so start one gap early.
    gap = max(start, int(reach.searchsorted(closed + target)) - 1)
    while gap < len(reach) and reach[gap] - closed < target:
        gap += 1
    return gap


def _chosen(data: Dataset, columns: str) -> list[int]:
    if columns == "first-last":
        return data.numeric_inputs
    named = set(find_columns(columns, [a.name for a in data.attributes], data.path))
    return [index for index in data.numeric_inputs if index in named]


def _binning(
    options: SupervisedDiscretize | Discretize,
    data: Dataset,
    cuts: dict[int, list[float]],
    dialect: Dialect,
) -> Binning:
    require(0 <= options.precision <= 30, "-precision must be from 0 to 30.")
    each = tuple(tuple(cuts[i]) if i in cuts else None for i in range(len(data.attributes)))
    return Binning(each, dialect.name, options.precision, options.numbered)


def _last_options(options: SupervisedDiscretize | Discretize, dialect: Dialect) -> list[str]:
    precision = [] if dialect.old_layout else ["-precision", str(options.precision)]
    return ["-R", options.columns, *precision]
