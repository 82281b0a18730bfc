"""How likely an attribute's value is in each class: by counts, or by a normal distribution.

Both are learnt and applied for a stack of attributes at once, whose values have the shape
(n_attributes, n_rows). On a small file, numpy calls for each attribute would be most of the time.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.condensed import Column
from wekaid3.data.dataset import Attribute, is_missing
from wekaid3.support.arrays import TINY, Array, Floats, Ints, running_sum, starts_of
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


def _sums(cells: Ints, size: int, amounts: Floats | None) -> Floats:
    """In the order of the rows."""
    each = None if amounts is None else np.broadcast_to(amounts, cells.shape).ravel()
    return np.bincount(cells.ravel(), each, size).astype(float)


def _precisions(values: Floats) -> Floats:
    """For each attribute of a stack, the mean gap between neighbouring known values."""
    in_order = np.sort(values)
    gaps = np.fmax(in_order[:, 1:] - in_order[:, :-1], 0)
    n_gaps = np.count_nonzero(gaps, axis=1)
    means = np.maximum(running_sum(gaps, axis=1) / np.maximum(n_gaps, 1), TINY)
    return np.where(n_gaps, means, _PRECISION_WITHOUT_GAPS)


def precision_of(values: Floats) -> float:
    return float(_precisions(values[None])[0])


def rounded(values: Floats, precision: Floats | float) -> Floats:
    with np.errstate(over="ignore"):
        return np.asarray(np.rint(values / precision) * precision)


def normal_mass(distance: Floats, precision: Floats | float, deviation: Floats | float) -> Floats:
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
    def learnt(cls, stack: Column, attributes: Sequence[Attribute], n_classes: int) -> list[Self]:
        # Each attribute has a place for "missing", and then one for each label.
        sizes = np.array([len(attribute.labels) + 1 for attribute in attributes])
        starts, width = starts_of(sizes), int(sizes.sum())
        cells = stack.values + (starts[:, None] + 1)
        cells += stack.classes * width
        if stack.weights is None:
            counts = _sums(cells, n_classes * width, None).reshape(n_classes, width) + 1
            totals = np.add.reduceat(counts, starts, axis=1) - counts[:, starts]
        else:
            # The ones come first in each sum, as in Weka.
            counts, totals = np.ones((n_classes, width)), np.tile(sizes - 1.0, (n_classes, 1))
            known = np.where(stack.values < 0, 0.0, stack.weights).ravel()
            owners = stack.classes * len(sizes) + np.arange(len(sizes))[:, None]
            np.add.at(counts.ravel(), cells.ravel(), known)
            np.add.at(totals.ravel(), owners.ravel(), known)
        spans = zip(starts.tolist(), (starts + sizes).tolist(), totals.T)
        return [cls(counts[:, start + 1 : end], own) for start, end, own in spans]

    @staticmethod
    def factors(estimates: Sequence["Counts"], values: Array) -> Floats:
        """Shape (n_classes, n_attributes, n_rows). It is 1 for a missing or undeclared label."""
        counts, totals = zip(*estimates)
        sizes = np.array([each.shape[1] for each in counts])
        shares = np.ones((len(totals[0]), sizes.sum() + 1))
        shares[:, 1:] = np.concatenate(counts, axis=1) / np.array(totals).T.repeat(sizes, axis=1)
        is_declared = (values >= 0) & (values < sizes[:, None])
        return shares.take(
            np.where(is_declared, values + (starts_of(sizes)[:, None] + 1), 0), axis=1
        )

    def saved(self) -> Saved:
        return self._asdict()

    @classmethod
    def opened(cls, saved: Saved, attribute: Attribute, n_classes: int) -> Self:
        counts = positive(saved, "counts", (n_classes, len(attribute.labels)))
        totals = weights(saved, "totals", (n_classes,))
        expect(np.allclose(totals, counts.sum(axis=1)), "totals")
        return cls(counts, totals)


def _points_by_attribute(values: Floats) -> tuple[Floats, Ints, Ints]:
    """Each attribute's values with few repeats, end to end; their number; each value's place."""
    is_nonzero = values != 0
    if 10 * np.count_nonzero(is_nonzero) < values.size:
        # Sparse ones need no sorting: each attribute has a 0, and then its other values.
        cells = is_nonzero.ravel().nonzero()[0]
        owners = cells // values.shape[1]
        n_points = np.bincount(owners, minlength=len(values)) + 1
        points, own_places = np.zeros(n_points.sum()), np.arange(len(cells)) + owners + 1
        places = starts_of(n_points).repeat(values.shape[1])
        points[own_places], places[cells] = values.take(cells), own_places
        return points, n_points, places.reshape(values.shape)
    order = values.argsort() + np.arange(len(values))[:, None] * values.shape[1]
    in_order, opens = values.take(order), np.ones(values.shape, bool)
    opens[:, 1:] = in_order[:, 1:] != in_order[:, :-1]
    places = np.empty(values.size, np.intp)
    places[order.ravel()] = opens.cumsum() - 1
    return in_order[opens], opens.sum(axis=1), places.reshape(values.shape)


class Normal(NamedTuple):
    """Of a numeric attribute, whose values are rounded to multiples of the precision."""

    precision: float
    means: Floats
    deviations: Floats
    weights: Floats

    @classmethod
    def learnt(cls, stack: Column, attributes: Sequence[Attribute], n_classes: int) -> list[Self]:
        precisions, size = _precisions(stack.values), len(attributes) * n_classes
        values = rounded(stack.values, precisions[:, None])
        cells = stack.classes + np.arange(0, size, n_classes)[:, None]
        # Missing values are summed in one more cell.
        cells[np.isnan(values)] = size
        amounts = [values, values * values]
        if stack.weights is not None:
            amounts = [each * stack.weights for each in amounts]
        weight, sums, squares = (
            _sums(cells, size + 1, each)[:-1].reshape(-1, n_classes)
            for each in (stack.weights, *amounts)
        )
        divisor = np.where(weight > 0, weight, np.inf)
        means = sums / divisor
        found = np.sqrt(abs(squares - means * sums) / divisor)
        found = np.where(found > _LEAST_DEVIATION, found, 0)
        deviations = np.maximum(precisions[:, None] / 6, found)
        return list(map(cls, precisions.tolist(), means, deviations, weight))

    @staticmethod
    def factors(estimates: Sequence["Normal"], values: Array) -> Floats:
        """Shape (n_classes, n_attributes, n_rows). It is 1 for a missing value."""
        precisions, means, deviations = (np.array(each) for each in list(zip(*estimates))[:3])
        is_unknown = np.isnan(values)
        values = rounded(np.where(is_unknown, 0, values), precisions[:, None])
        points, n_points, places = _points_by_attribute(values)
        precisions, means, deviations = (
            each.T.repeat(n_points, axis=-1) for each in (precisions, means, deviations)
        )
        masses = normal_mass(points - means, precisions, deviations)
        factors = (masses / precisions).take(places, axis=1)
        factors[:, is_unknown] = 1
        return np.asarray(factors)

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
