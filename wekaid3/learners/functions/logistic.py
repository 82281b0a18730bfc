"""Multinomial logistic regression with a ridge penalty."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.remove_useless import RemoveUseless
from wekaid3.filters.replace_missing import ReplaceMissingValues
from wekaid3.java.logarithm import ln
from wekaid3.java.numbers import java_text
from wekaid3.learners.base import Learner
from wekaid3.learners.functions.bfgs import Point, minimise
from wekaid3.learners.functions.coding import coded, coded_names, coded_width
from wekaid3.learners.functions.likelihood import (
    Problem,
    add_gradient,
    exp,
    fill_chances,
    penalised_loss,
)
from wekaid3.options.declaring import option
from wekaid3.support import limits
from wekaid3.support.arrays import TINY, Floats, count_codes, running_sum, total
from wekaid3.support.errors import DataError, UnsuitableError
from wekaid3.support.kernels import for_job, is_large_job
from wekaid3.support.saved import Saved, numbers

_PLAIN_ODDS = 1e10
# Few fits end with fewer passes over the rows than this.
_FEW_PASSES = 50
# The exp and ln of a score take as long as this many of its products.
_STEPS_PER_SCORE = 10


class Linear(NamedTuple):
    learner: "Logistic"
    header: Dataset
    # A row for each class but the last, whose score is 0: the intercept, then the slopes.
    coefficients: Floats

    def distributions(self, data: Dataset) -> Floats:
        scores = np.zeros((self.header.n_classes, len(data)))
        # Equal rows must get equal bits, which a matrix product does not promise.
        scores[:-1] = self.coefficients[:, :1]
        with np.errstate(over="ignore", invalid="ignore"):
            for slopes, column in zip(self.coefficients.T[1:], coded(data, self.header)):
                scores[:-1] += slopes[:, None] * column
        chances = np.empty(scores.T.shape)
        for_job(fill_chances, scores.size * len(scores))(scores.T.copy(), chances)
        return chances

    def linear_scores(self) -> tuple[list[str], Floats]:
        last = np.zeros(self.coefficients.shape[1])
        return coded_names(self.header, self.learner.dialect), np.vstack([self.coefficients, last])

    def text(self) -> str:
        learner, header, coefficients = self
        names, classes = coded_names(header, learner.dialect), header.target.labels[:-1]

        def show(value: float) -> str:
            return learner.dialect.decimal(value, 4)

        intercepts, *slopes = ([show(value) for value in row] for row in coefficients.T.tolist())
        ratios = [map(exp, row) for row in coefficients.T[1:].tolist()]
        odds = [[java_text(v) if v > _PLAIN_ODDS else show(v) for v in row] for row in ratios]
        name_width = max(map(len, [*names, "Intercept"])) + 2
        width = max(len(cell) for row in (["Class"], classes, *slopes, *odds) for cell in row) + 2

        def lines(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
            # Intercepts have no say in the width, and Weka cuts a long one off.
            cells = ("".join(cell[:width].rjust(width) for cell in row) for row in rows)
            return "".join(f"{title:{name_width}}{row}\n" for title, row in zip(titles, cells))

        rule = "=" * (name_width + width * len(classes))
        head = lines(["", "Variable"], [["Class"], classes]) + rule + "\n"
        return (
            f"Logistic Regression with ridge parameter of {java_text(learner.ridge)}\n"
            f"Coefficients...\n{head}{lines([*names, 'Intercept'], [*slopes, intercepts])}\n\n"
            f"Odds Ratios...\n{head}{lines(names, odds)}"
        )

    def saved(self) -> Saved:
        return {"coefficients": self.coefficients}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: "Logistic") -> Self:
        shape = header.n_classes - 1, coded_width(header) + 1
        return cls(learner, header, numbers(saved, "coefficients", shape))


@dataclass(frozen=True, kw_only=True)
class Logistic(Learner):
    """Le Cessie and van Houwelingen (1992): logistic regression with a `ridge` penalty.

    `max_iterations` stops the optimiser early.
    """

    ridge: float = option(1e-8, "-R X", "the ridge penalty", least=0)
    max_iterations: int = option(-1, "-M N", "the most iterations; if negative, no limit")

    weka_name = "weka.classifiers.functions.Logistic"
    predictor = Linear
    defaults_only = {"-num-decimal-places N": "4"}
    takes_infinity = False

    def filters(self, data: Dataset) -> list[Filter]:
        return [*super().filters(data), ReplaceMissingValues(), RemoveUseless()]

    def train(self, data: Dataset) -> Linear:
        weights, n_classes = data.row_weights, data.n_classes
        whole_weight = total(weights)
        if n_classes < 2:
            raise UnsuitableError("Logistic needs two or more classes.", data.path)
        if not len(data) or (whole_weight <= 1 and len(data) > 1):
            raise DataError(
                "Logistic needs rows with a class, weighing more than 1 in all.", data.path
            )
        limits.COEFFICIENTS.check((coded_width(data) + 1) * (n_classes - 1), data.path)

        inputs = coded(data, data)
        mean = running_sum(inputs * weights, axis=1) / whole_weight
        squares = running_sum(weights * inputs * inputs, axis=1)
        deviation = np.sqrt(
            np.abs(squares - whole_weight * mean * mean) / max(whole_weight - 1, TINY)
        )
        mean[deviation == 0], deviation[deviation == 0] = 0, 1
        design = np.ones((len(data), len(inputs) + 1))
        design[:, 1:] = ((inputs - mean[:, None]) / deviation[:, None]).T
        is_old = self.dialect.old_optimiser
        problem = Problem(design, data.y.astype(np.intp), weights, float(self.ridge), is_old)

        start = np.zeros((n_classes - 1, design.shape[1]))
        sizes = ln(count_codes(data.y, n_classes) + 1.0)
        start[:, 0] = sizes[:-1] - sizes[-1]
        is_large_job(_FEW_PASSES * _steps_per_pass(problem, len(start)))
        limit = None if self.max_iterations < 0 else self.max_iterations
        found = minimise(partial(_point, problem), start.ravel(), limit, eager=is_old)

        found = found.reshape(start.shape)
        found[:, 1:] /= deviation
        found[:, 0] = running_sum(found * np.append(1, -mean), axis=1)
        return Linear(self, data.header(), found)

    def echoed(self) -> Sequence[str]:
        return ["-R", "-M"] if self.dialect.old_layout else super().echoed()


def _steps_per_pass(problem: Problem, n_scores: int) -> int:
    n_rows, n_columns = problem.design.shape
    return int(n_rows * n_scores * (n_columns + _STEPS_PER_SCORE))


def _point(problem: Problem, x: Floats) -> Point:
    n_rows, n_columns = problem.design.shape
    coefficients = x.reshape(-1, n_columns)
    scores = np.empty((n_rows, len(coefficients)))
    steps = _steps_per_pass(problem, len(coefficients))

    @cache
    def gradient() -> Floats:
        found = np.zeros(coefficients.shape)
        for_job(add_gradient, steps)(problem, coefficients, scores, found)
        return found.ravel()

    return Point(x, for_job(penalised_loss, steps)(problem, coefficients, scores), gradient)
