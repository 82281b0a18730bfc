"""The statistics of a set of predictions. Sums run in Weka's order, since ties in rounding show."""

import math
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.java.dialect import Dialect
from wekaid3.java.logarithm import LN2
from wekaid3.java.numbers import ratio
from wekaid3.metrics.choosing import predicted_classes
from wekaid3.metrics.class_rates import ClassRates, class_rates
from wekaid3.metrics.curves import areas
from wekaid3.support import limits
from wekaid3.support.arrays import Array, Floats, Ints, Mask, blocks, occupied, running_sum, total
from wekaid3.support.errors import DataError
from wekaid3.support.files import PathLike
from wekaid3.support.parallel import in_threads

if TYPE_CHECKING:
    from wekaid3.metrics.thresholds import Curve

_LEAST_PROBABILITY = 5e-324


class Errors(NamedTuple):
    mean_absolute: float
    root_mean_squared: float
    # In percent of the errors of predicting the prior; NaN if that is not known.
    relative_absolute: float
    root_relative_squared: float


class Information(NamedTuple):
    """Kononenko and Bratko's score, and the code lengths of the classes, in bits."""

    relative_score: float
    score: float
    prior_bits: float
    scheme_bits: float


class _Cases(NamedTuple):
    """Rows with the same answer and class may be taken as one case, of their joint weight."""

    answers: Floats
    actual: Array
    weights: Floats | None
    of_row: Ints | slice


class Evaluation:
    """Predictions for the rows `rows` of `data`, and their statistics. Counts are sums of weights.

    The rows come in parts (the folds), each with the prior of its own training rows. `costs`
    has a row for each actual class and a column for each predicted one. With `places`, rows share
    their distributions: row i has distributions[places[i]].
    """

    def __init__(
        self,
        data: Dataset,
        rows: Ints | slice,
        distributions: Floats,
        parts: list[tuple[int, Floats | None]],
        dialect: Dialect,
        costs: Floats | None = None,
        places: Ints | None = None,
    ) -> None:
        self.data, self.rows, self.dialect = data, rows, dialect
        self._answers, self._places = distributions, places
        self.costs = costs
        self.part_sizes = [size for size, _ in parts]
        self._priors = [prior for _, prior in parts if prior is not None]
        self.actual = data.y[rows]
        self._weights = None if data.weights is None else data.weights[rows]
        self.is_nominal = data.target.is_nominal

    def __repr__(self) -> str:
        score = (
            f"{self.accuracy:.4f}% correct"
            if self.is_nominal
            else f"RMSE {self.errors.root_mean_squared:.6g}"
        )
        return f"<Evaluation of {self.total:g} rows: {score}>"

    @cached_property
    def distributions(self) -> Floats:
        """Shape (n_rows, n_classes)."""
        if self._places is None:
            return self._answers
        limits.TABLE_CELLS.check(len(self._places) * self.data.n_classes, self.data.path)
        return self._answers.take(self._places, axis=0)

    @cached_property
    def _cases(self) -> _Cases:
        if self._places is None or not self.is_nominal or self._weights is not None:
            return _Cases(self.distributions, self.actual, self._weights, slice(None))
        width = self.data.n_classes + 1
        keys = self._places * width + self.actual + 1
        found, n_rows = occupied(keys, len(self._answers) * width, None)
        answers, actual = self._answers[found // width], found % width - 1
        case_of = np.empty(len(self._answers) * width, np.intp)
        case_of[found] = np.arange(len(found))
        return _Cases(answers, actual, n_rows.astype(float), case_of.take(keys))

    def _weight(self, chosen: Mask) -> float:
        return (
            float(np.count_nonzero(chosen))
            if self._weights is None
            else total(self._weights[chosen])
        )

    def _sum(self, values: Floats, divisor: int = 1) -> float:
        """Over the scored rows, of one value for each row."""
        weighted = values if self._weights is None else values * self._weights
        scored = weighted if self._all_scored else weighted[self._is_scored]
        return total(scored / divisor if divisor != 1 else scored)

    @cached_property
    def predicted(self) -> Array:
        """A class's code or a number for each row; missing if it is unclassified."""
        each = predicted_classes(self._answers) if self.is_nominal else self._answers[:, 0]
        return each if self._places is None else each.take(self._places)

    @cached_property
    def _is_scored(self) -> Mask:
        return ~(is_missing(self.actual) | is_missing(self.predicted))

    @cached_property
    def _all_scored(self) -> bool:
        return bool(self._is_scored.all())

    @property
    def has_prior(self) -> bool:
        return bool(self._priors)

    @cached_property
    def total(self) -> float:
        """The rows that have a class."""
        return self._weight(~is_missing(self.actual))

    @cached_property
    def ignored(self) -> float:
        return self._weight(is_missing(self.actual))

    @cached_property
    def unclassified(self) -> float:
        return self._weight(~is_missing(self.actual) & is_missing(self.predicted))

    @property
    def classified(self) -> float:
        return self.total - self.unclassified

    @cached_property
    def correct(self) -> float:
        return self._weight(self._is_scored & (self.actual == self.predicted))

    @cached_property
    def incorrect(self) -> float:
        return self._weight(self._is_scored & (self.actual != self.predicted))

    def percent(self, count: float) -> float:
        return ratio(100 * count, self.total)

    @property
    def accuracy(self) -> float:
        """In percent. Unclassified rows count against it. NaN for a numeric class."""
        return self.percent(self.correct) if self.is_nominal else math.nan

    @cached_property
    def total_cost(self) -> float:
        """NaN without costs. An unclassified row costs what the worst answer would."""
        if self.costs is None:
            return math.nan
        # A missing code is −1, so it picks the added column.
        each = np.column_stack([self.costs, self.costs.max(axis=1)])[self.actual, self.predicted]
        weighted = each if self._weights is None else each * self._weights
        return total(weighted[~is_missing(self.actual)])

    @property
    def average_cost(self) -> float:
        return ratio(self.total_cost, self.total)

    @cached_property
    def confusion(self) -> Floats:
        """A row for each actual class, a column for each predicted one."""
        k = self.data.n_classes
        cells = np.multiply(self.actual, k, dtype=np.intp) + self.predicted
        cells[~self._is_scored] = k * k
        return np.bincount(cells, self._weights, k * k + 1)[:-1].reshape(k, k).astype(float)

    @cached_property
    def kappa(self) -> float:
        matrix = self.confusion
        whole = total(matrix.ravel())
        chance = ratio(total(running_sum(matrix, 1) * running_sum(matrix, 0)), whole * whole)
        return (total(matrix.diagonal()) / whole - chance) / (1 - chance) if chance < 1 else 1.0

    @cached_property
    def correlation(self) -> float:
        actual, predicted = self.actual[self._is_scored], self.predicted[self._is_scored]
        weights = 1.0 if self._weights is None else self._weights[self._is_scored]

        def covariance(one: Floats, other: Floats) -> float:
            sums = total(weights * one) * total(weights * other)
            return total(weights * one * other) - ratio(sums, self.classified)

        spread = covariance(actual, actual) * covariance(predicted, predicted)
        return 0.0 if spread <= 0 else ratio(covariance(actual, predicted), math.sqrt(spread))

    def _distances(self, distributions: Floats, actual: Array) -> Floats:
        """Each row's absolute and squared distance from the truth, shape (2, n_rows)."""
        result = np.empty((2, len(actual)))
        for block in blocks(len(actual), distributions.shape[1]):
            truth = (
                actual[block] == np.arange(self.data.n_classes)[:, None]
                if self.is_nominal
                else actual[block]
            )
            gaps = np.abs(np.subtract(distributions[block].T, truth, order="C"))
            result[:, block] = running_sum(gaps), running_sum(gaps * gaps)
        return result

    def _parts(self) -> list[tuple[Floats, Array]]:
        return list(zip(self._priors, np.split(self.actual, np.cumsum(self.part_sizes)[:-1])))

    def _prior_distances(self, prior: Floats, actual: Array) -> Floats:
        if self.is_nominal and len(actual) > len(prior):
            each_class = np.broadcast_to(prior, (len(prior), len(prior)))
            return self._distances(each_class, np.arange(len(prior))).take(actual, axis=1)
        return self._distances(np.broadcast_to(prior, (len(actual), len(prior))), actual)

    @cached_property
    def errors(self) -> Errors:
        def means(distances: Floats, weight: float) -> tuple[float, float]:
            absolute, squared = (self._sum(part, self.data.n_classes) for part in distances)
            return ratio(absolute, weight), math.sqrt(ratio(squared, weight))

        answers, actual, _, of_row = self._cases
        mean, root = means(self._distances(answers, actual)[:, of_row], self.classified)
        if not self.has_prior:
            return Errors(mean, root, math.nan, math.nan)
        # Weka sums the baseline over the classified rows, but divides it by all.
        of_prior = np.concatenate([self._prior_distances(*part) for part in self._parts()], axis=1)
        prior_mean, prior_root = means(of_prior, self.total)
        return Errors(mean, root, ratio(100 * mean, prior_mean), ratio(100 * root, prior_root))

    @cached_property
    def information(self) -> Information:
        answers, actual, _, of_row = self._cases
        given = np.maximum(answers[np.arange(len(actual)), actual], _LEAST_PROBABILITY)[of_row]
        expected = np.concatenate([prior[actual] for prior, actual in self._parts()])
        with np.errstate(divide="ignore", invalid="ignore"):
            bits, prior_bits, rest, prior_rest = (
                np.log(p) / LN2 for p in (given, expected, 1 - given, 1 - expected)
            )
            score = self._sum(np.where(given >= expected, bits - prior_bits, prior_rest - rest))
        prior_cost, last = self._sum(0 - prior_bits), self._priors[-1]
        if self.dialect.total_information_score:
            relative = ratio(100 * score, 0 - total(last * (np.log(last) / LN2)))
        else:
            relative = ratio(100 * ratio(score, self.classified), ratio(prior_cost, self.total))
        return Information(relative, score, prior_cost, self._sum(0 - bits))

    @cached_property
    def per_class(self) -> ClassRates:
        answers, actual, weights, _ = self._cases

        def curves(label: int) -> tuple[float, float]:
            return areas(answers[:, label].copy(), actual == label, weights)

        each = in_threads(curves, range(self.data.n_classes), len(actual) > 200_000)
        return class_rates(self.confusion, self.classified, np.array(each), self.dialect)

    def curve(self, label: str | None = None) -> "Curve":
        """For this class, or else the first, against all other rows."""
        from wekaid3.metrics.thresholds import class_code, curve

        code = class_code(self.data, label)
        if not len(self.actual):
            raise DataError("a curve needs tested rows, and there are none.", self.data.path)
        return curve(self.distributions[:, code], self.actual == code, self._weights)

    def save_curve(self, path: PathLike, label: str | None = None) -> None:
        """As Weka's threshold file, .arff or .csv."""
        import_module("wekaid3.api.curves").save_curve(self, path, label)

    def draw_curves(self, path: PathLike, label: str | None = None) -> None:
        """The ROC and precision-recall curves of this class, or of each: .png, .svg or .pdf."""
        import_module("wekaid3.api.curves").draw_curves(self, path, label)
