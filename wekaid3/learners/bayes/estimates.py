"""How likely an attribute's value is in each class: by counts, or by a normal distribution."""

from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.condensed import Column
from wekaid3.data.dataset import Attribute, is_missing
from wekaid3.support.arrays import TINY, Array, Floats, Ints, distinct, ranked, total
from wekaid3.support.saved import Saved, expect, numbers, weights

LEAST_FACTOR = 1e-75
_PRECISION_WITHOUT_GAPS = 0.01
_LEAST_DEVIATION = 1e-10


class Sample(NamedTuple):
    """The rows in which one attribute is known."""

    values: Array
    classes: Ints
    # None if all are 1.
    weights: Floats | None
    n_classes: int

    @classmethod
    def of(cls, column: Column, n_classes: int) -> Self:
        values, classes, weights = column
        if (unknown := is_missing(values)).any():
            values, classes = values[~unknown], classes[~unknown]
            weights = None if weights is None else weights[~unknown]
        return cls(values, classes, weights, n_classes)

    def sums(self, amounts: Floats | None = None) -> Floats:
        """Σ amount·weight in each class, in the order of the rows."""
        if self.weights is not None:
            amounts = self.weights if amounts is None else amounts * self.weights
        return np.bincount(self.classes, amounts, self.n_classes).astype(float)


def precision_of(values: Floats) -> float:
    """The mean gap between neighbouring values."""
    gaps = np.diff(distinct(values))
    return max(total(gaps) / len(gaps), TINY) if len(gaps) else _PRECISION_WITHOUT_GAPS


def rounded(values: Floats, precision: float) -> Floats:
    with np.errstate(over="ignore"):
        return np.asarray(np.rint(values / precision) * precision)


def normal_mass(distance: Floats, precision: float, deviation: Floats | float) -> Floats:
    """The part of a normal distribution within precision/2 of a distance from its mean."""
    from scipy.special import ndtr

    # Far above the mean this cancels to 0, as it does in Weka.
    with np.errstate(over="ignore"):
        upper, lower = (
            (distance + precision / 2) / deviation,
            (distance - precision / 2) / deviation,
        )
    return np.asarray(ndtr(upper, out=upper) - ndtr(lower, out=lower))


def positive(saved: Saved, key: str, shape: tuple[int, ...]) -> Floats:
    values = weights(saved, key, shape)
    expect((values > 0).all(), key)
    return values


def amount(saved: Saved, key: str, least: float = 0.0) -> float:
    value = float(saved[key])
    expect(least <= value < np.inf, key)
    return value


class Counts(NamedTuple):
    """Of a nominal attribute. Every count starts at 1."""

    # Shape (n_classes, n_labels).
    counts: Floats
    totals: Floats

    @classmethod
    def learnt(cls, sample: Sample, attribute: Attribute) -> Self:
        n_labels, n_classes = len(attribute.labels), sample.n_classes
        cells = sample.classes * n_labels + sample.values
        if sample.weights is None:
            found = np.bincount(cells, minlength=n_classes * n_labels).reshape(n_classes, n_labels)
            return cls(found + 1.0, (found + 1.0).sum(axis=1))
        # The ones come first in each sum, as in Weka.
        counts, totals = np.ones(n_classes * n_labels), np.full(n_classes, float(n_labels))
        np.add.at(counts, cells, sample.weights)
        np.add.at(totals, sample.classes, sample.weights)
        return cls(counts.reshape(n_classes, n_labels), totals)

    def factors(self, values: Array) -> Floats:
        """Shape (n_classes, n_rows). It is 1 for a missing label, and for an undeclared one."""
        ones = np.ones(len(self.totals))
        shares = np.column_stack([ones, self.counts / self.totals[:, None], ones])
        return shares.take(np.add(values, 1, dtype=np.intp), axis=1, mode="clip")

    def saved(self) -> Saved:
        return self._asdict()

    @classmethod
    def opened(cls, saved: Saved, attribute: Attribute, n_classes: int) -> Self:
        counts = positive(saved, "counts", (n_classes, len(attribute.labels)))
        totals = weights(saved, "totals", (n_classes,))
        expect(np.allclose(totals, counts.sum(axis=1)), "totals")
        return cls(counts, totals)


class Normal(NamedTuple):
    """Of a numeric attribute, whose values are rounded to multiples of the precision."""

    precision: float
    means: Floats
    deviations: Floats
    weights: Floats

    @classmethod
    def learnt(cls, sample: Sample, attribute: Attribute) -> Self:
        precision = precision_of(sample.values)
        values = rounded(sample.values, precision)
        weight, sums, squares = sample.sums(), sample.sums(values), sample.sums(values * values)
        divisor = np.where(weight > 0, weight, np.inf)
        means = sums / divisor
        found = np.sqrt(abs(squares - means * sums) / divisor)
        deviations = np.maximum(precision / 6, np.where(found > _LEAST_DEVIATION, found, 0))
        return cls(precision, means, deviations, weight)

    def factors(self, values: Array) -> Floats:
        """Shape (n_classes, n_rows). It is 1 for a missing value."""
        is_unknown = np.isnan(values)
        points, places = ranked(rounded(np.where(is_unknown, 0, values), self.precision))
        masses = normal_mass(points - self.means[:, None], self.precision, self.deviations[:, None])
        factors = (masses / self.precision).take(places, axis=1)
        factors[:, is_unknown] = 1
        return factors

    def saved(self) -> Saved:
        return self._asdict()

    @classmethod
    def opened(cls, saved: Saved, attribute: Attribute, n_classes: int) -> Self:
        return cls(
            amount(saved, "precision", TINY),
            numbers(saved, "means", (n_classes,)),
            positive(saved, "deviations", (n_classes,)),
            weights(saved, "weights", (n_classes,)),
        )
