"""A kernel density: a normal distribution around each value that a class has had."""

import math
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import Attribute
from wekaid3.learners.bayes.estimates import (
    Sample,
    amount,
    normal_mass,
    positive,
    precision_of,
    rounded,
)
from wekaid3.support.arrays import Array, Floats, Ints, blocks, ranked, total
from wekaid3.support.kernels import bare_kernel, for_job
from wekaid3.support.saved import Saved, expect, numbers

_LEAST_PRECISION = 1e-6
# Weka passes over the kernels further out once they can add only this part of the sum so far.
_NEGLIGIBLE = 0.01
# Beyond so many kernels, a mass is worked out once for each number of steps of the precision
# between a value and a kernel. That is many times faster, and changes only last digits.
_MOST_KERNELS_ONE_BY_ONE = 200
_MOST_STEPS = 20_000_000


@bare_kernel
def _sum_outwards(
    masses: Floats,
    value_places: Ints,
    kernel_places: Ints,
    nearest: Ints,
    weights: Floats,
    whole: float,
    sums: Floats,
) -> None:
    """Σ mass·weight for each value: upwards from its nearest kernel, and then downwards.

    The mass of a kernel at a value is masses[value's place + kernel's place].
    """
    for value in range(len(sums)):
        place, summed, visited = value_places[value], 0.0, 0.0
        for first, end, step in ((nearest[value], len(weights), 1), (nearest[value] - 1, -1, -1)):
            for each in range(first, end, step):
                mass = masses[place + kernel_places[each]]
                summed += mass * weights[each]
                visited += weights[each]
                if mass * (whole - visited) < summed * _NEGLIGIBLE:
                    break
        sums[value] = summed


class Kernels(NamedTuple):
    """Those of one class."""

    # Ascending multiples of the precision.
    means: Floats
    weights: Floats
    # The weight of them all.
    whole: float
    deviation: float

    @classmethod
    def learnt(cls, values: Floats, weights: Floats, precision: float) -> Self:
        values, weights = values[weights > 0], weights[weights > 0]
        means, places = ranked(values)
        # 0 and −0 are one kernel, which prints as the first of them.
        means[means == 0] = values[values == 0][:1]
        whole = total(weights)
        spread = (means[-1] - means[0]) / math.sqrt(whole) if len(means) else 0.0
        each = np.bincount(places, weights).astype(float)
        return cls(means, each, whole, max(precision / 6, float(spread)))

    def densities(self, values: Floats, precision: float) -> Floats:
        """At multiples of the precision."""
        n_kernels = len(self.means)
        if not n_kernels:
            return normal_mass(values, precision, self.deviation)
        sums, is_near = np.empty(len(values)), np.zeros(len(values), bool)
        low, span = self.means[0], self.means[-1] - self.means[0]
        if n_kernels > _MOST_KERNELS_ONE_BY_ONE and span < _MOST_STEPS * precision:
            is_near = (values >= low - span) & (values <= low + 2 * span)
            value_steps, kernel_steps = (
                np.rint((each - low) / precision).astype(np.intp)
                for each in (values[is_near], self.means)
            )
            reach = 2 * kernel_steps[-1] + 2
            masses = normal_mass(
                np.arange(-reach, reach + 1) * precision, precision, self.deviation
            )
            sums[is_near] = self._sums(values[is_near], masses, reach - value_steps, kernel_steps)
        others = (~is_near).nonzero()[0]
        for block in blocks(len(others), n_kernels):
            part = values[others[block]]
            masses = normal_mass(self.means - part[:, None], precision, self.deviation).ravel()
            places = np.arange(len(part)) * n_kernels, np.arange(n_kernels)
            sums[others[block]] = self._sums(part, masses, *places)
        return sums / (self.whole * precision)

    def _sums(
        self, values: Floats, masses: Floats, value_places: Ints, kernel_places: Ints
    ) -> Floats:
        sums, nearest = np.empty(len(values)), self.means.searchsorted(values)
        # About so many kernels are near enough to be visited.
        n_visited = min(len(self.means), 10 * math.isqrt(len(self.means)))
        sum_outwards = for_job(_sum_outwards, len(values) * n_visited)
        sum_outwards(masses, value_places, kernel_places, nearest, self.weights, self.whole, sums)
        return sums

    @classmethod
    def opened(cls, saved: Saved, precision: float) -> Self:
        means = numbers(saved, "means", (-1,))
        expect((np.diff(means) > 0).all() and (rounded(means, precision) == means).all(), "means")
        each = positive(saved, "weights", means.shape)
        whole = amount(saved, "whole")
        expect(math.isclose(whole, each.sum()), "whole")
        return cls(means, each, whole, amount(saved, "deviation", precision / 6))


class Density(NamedTuple):
    """Of a numeric attribute, whose values are rounded to multiples of the precision."""

    precision: float
    by_class: tuple[Kernels, ...]

    @classmethod
    def learnt(cls, sample: Sample, attribute: Attribute) -> Self:
        precision = max(precision_of(sample.values), _LEAST_PRECISION)
        values = rounded(sample.values, precision)
        weights = np.ones(len(values)) if sample.weights is None else sample.weights
        members = (sample.classes == code for code in range(sample.n_classes))
        found = (Kernels.learnt(values[rows], weights[rows], precision) for rows in members)
        return cls(precision, tuple(found))

    def factors(self, values: Array) -> Floats:
        """Shape (n_classes, n_rows). It is 1 for a missing value."""
        is_known = ~np.isnan(values)
        points, places = ranked(rounded(values[is_known], self.precision))
        factors = np.ones((len(self.by_class), len(values)))
        for code, kernels in enumerate(self.by_class):
            factors[code, is_known] = kernels.densities(points, self.precision)[places]
        return factors

    def saved(self) -> Saved:
        return {"precision": self.precision, "kernels": [each._asdict() for each in self.by_class]}

    @classmethod
    def opened(cls, saved: Saved, attribute: Attribute, n_classes: int) -> Self:
        precision = amount(saved, "precision", _LEAST_PRECISION)
        expect(len(saved["kernels"]) == n_classes, "kernels")
        return cls(precision, tuple(Kernels.opened(each, precision) for each in saved["kernels"]))
