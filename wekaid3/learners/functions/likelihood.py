"""Logistic's objective, its gradient and its predictions, each summed in Weka's order.

Rounding errors grow along the optimiser's path, so every operation here shows in the output. Do
not regroup them, or hand them to numpy, whose exp depends on the processor.
"""

import math
from typing import NamedTuple

from wekaid3.support.arrays import Floats, Ints
from wekaid3.support.kernels import bare_kernel, kernel

# exp overflows above this.
_LARGEST_EXPONENT = 709.782712893384


class Problem(NamedTuple):
    # Shape (n_rows, n_columns). The first column is all 1, for the intercept.
    design: Floats
    labels: Ints
    weights: Floats
    ridge: float
    # Weka 3.6 has a formula for the loss that overflows on very low scores.
    overflows: bool


@kernel
def exp(x: float) -> float:
    """As in Java, too large a result is infinite and no error."""
    return math.inf if x > _LARGEST_EXPONENT else math.exp(x)


@bare_kernel
def penalised_loss(problem: Problem, coefficients: Floats, scores: Floats) -> float:
    """The negative log-likelihood plus the ridge penalty. Fills in `scores`.

    `coefficients` has a row, and `scores` a column, for each class but the last, whose score is 0.
    """
    design, labels, weights, ridge, overflows = problem
    n_scores, n_columns = coefficients.shape
    for row in range(len(labels)):
        for label in range(n_scores):
            score = 0.0
            for column in range(n_columns):
                score += design[row, column] * coefficients[label, column]
            scores[row, label] = score
    loss = 0.0
    for row in range(len(labels)):
        own = scores[row, labels[row]] if labels[row] < n_scores else 0.0
        if overflows:
            top, whole = _softmax_scale(scores, row)
            loss += weights[row] * (math.log(whole) - (own - top))
        else:
            loss += weights[row] * (_log_of_sum(scores, row) - own)
    for label in range(n_scores):
        for column in range(1, n_columns):
            loss += ridge * coefficients[label, column] * coefficients[label, column]
    return loss


@bare_kernel
def add_gradient(problem: Problem, coefficients: Floats, scores: Floats, gradient: Floats) -> None:
    """Add the gradient of `penalised_loss`, which gave the `scores`, to an array of zeros."""
    design, labels, weights, ridge, _ = problem
    n_scores, n_columns = coefficients.shape
    for row in range(len(labels)):
        top, whole = _softmax_scale(scores, row)
        weight, own = weights[row], labels[row]
        for label in range(n_scores):
            expected = weight * (exp(scores[row, label] - top) / whole)
            for column in range(n_columns):
                gradient[label, column] += expected * design[row, column]
        if own < n_scores:
            for column in range(n_columns):
                gradient[own, column] -= weight * design[row, column]
    for label in range(n_scores):
        for column in range(1, n_columns):
            gradient[label, column] += 2 * ridge * coefficients[label, column]


@bare_kernel
def fill_chances(scores: Floats, chances: Floats) -> None:
    """The softmax of each row of `scores`, which here has a column for the last class too."""
    n_rows, n_classes = scores.shape
    for row in range(n_rows):
        for label in range(n_classes):
            whole = 0.0
            for other in range(n_classes):
                whole += exp(scores[row, other] - scores[row, label])
            chances[row, label] = 1 / whole


@kernel
def _softmax_scale(scores: Floats, row: int) -> tuple[float, float]:
    """The row's top score, and Σ exp(score − top) over all classes."""
    top = scores[row, 0]
    for label in range(1, scores.shape[1]):
        top = max(top, scores[row, label])
    whole = exp(-top)
    for label in range(scores.shape[1]):
        whole += exp(scores[row, label] - top)
    return top, whole


@kernel
def _log_of_sum(scores: Floats, row: int) -> float:
    """ln Σ exp(score) over all classes, taking them in one at a time so that nothing overflows."""
    result = 0.0
    for label in range(scores.shape[1]):
        score = scores[row, label]
        result = max(result, score) + math.log(1 + math.exp(-abs(result - score)))
    return result
