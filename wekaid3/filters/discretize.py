"""Cutting numbers into bins without a look at the class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.bins import Binning, BinningFilter
from wekaid3.filters.classes import class_too, without_class
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Floats, distinct, midpoints, ranked, total


@dataclass(frozen=True, kw_only=True)
class Discretize(BinningFilter):
    """Weka's unsupervised Discretize: `bins` of equal width or, with `equal_frequency`, weight.

    Further options: `bin_weight`, `columns`, `invert`, `precision`, `numbered` and `class_too`.
    """

    bins: int = option(10, "-B N", "the number of bins", least=1, most=100_000)
    equal_frequency: bool = option(False, "-F", "equal weight in place of equal width")
    bin_weight: float = option(-1.0, "-M W", "with -F, the weight of a bin, if positive")
    class_too: bool = class_too()

    weka_name = "weka.filters.unsupervised.attribute.Discretize"

    def learn(self, data: Dataset) -> Binning:
        return super().learn(without_class(data) if self.class_too else data)

    def cuts(self, data: Dataset, chosen: list[int]) -> list[list[float]]:
        found = []
        for index in chosen:
            if self.equal_frequency:
                column = data.columns[index]
                known = ~np.isnan(column)
                found.append(self._frequency_cuts(column[known], data.row_weights[known]))
            else:
                values = data.occurring(index)
                found.append(self._width_cuts(values[np.isfinite(values)]))
        return found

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
                if has_earlier:
                    gaps.append(gap - 1)
                break
            untried = gap + 1
            if has_earlier and target - (reach[gap - 1] - closed) < reach[gap] - closed - target:
                gap -= 1
            gaps.append(gap)
            closed = reach[gap]
            target = (whole - closed) / (n_cuts + 1 - len(gaps))
        return list(midpoints(levels[:-1][gaps], levels[1:][gaps]).tolist())

    def echoed(self) -> Sequence[str]:
        own, unset = ["-Y", "-F", "-V", "-B", "-M", *super().echoed()], "-unset-class-temporarily"
        return [unset, *own] if self.dialect.old_layout else [*own, unset]


def _first_reaching(reach: Floats, closed: float, target: float, start: int) -> int:
    """The first gap from `start` on at which the open bin weighs `target`; the end if none."""
    # The sum rounds differently from the difference, so start one gap early.
    gap = max(start, int(reach.searchsorted(closed + target)) - 1)
    while gap < len(reach) and reach[gap] - closed < target:
        gap += 1
    return gap
