"""BFGS's estimate of the Hessian, kept as factors L·D·Lᵀ and changed in Weka's order.

The changes are methods C1 and C2 of Gill, Golub, Murray and Saunders (1974).
"""

import math
from typing import NamedTuple, Self

import numpy as np

from wekaid3.support.arrays import Floats
from wekaid3.support.kernels import bare_kernel, kernel

# The square root of the gap between 1 and the next double: what the optimiser takes for nothing.
NEGLIGIBLE = 2.0**-26


class Hessian(NamedTuple):
    # columns[j, r] is L's entry in row r and column j. Only r > j is used: L's diagonal is all 1.
    columns: Floats
    diagonal: Floats

    @classmethod
    def identity(cls, size: int) -> Self:
        return cls(np.zeros((size, size)), np.ones(size))


@bare_kernel
def solve(hessian: Hessian, vector: Floats) -> None:
    """Replace the vector v by the x for which H·x = v."""
    columns, diagonal = hessian
    size = len(vector)
    for j in range(size):
        pivot = diagonal[j]
        solved = vector[j] = vector[j] / pivot
        for r in range(j + 1, size):
            vector[r] -= columns[j, r] * pivot * solved
    for j in range(size - 1, -1, -1):
        solved = vector[j]
        for r in range(j + 1, size):
            solved -= columns[j, r] * vector[r]
        vector[j] = solved


@bare_kernel
def add_outer(hessian: Hessian, u: Floats, alpha: float) -> None:
    """Add α·u·uᵀ, where α > 0. This uses up u."""
    columns, diagonal = hessian
    for j in range(len(u)):
        p, old = u[j], diagonal[j]
        diagonal[j] = old + alpha * p * p
        _change_column(columns, j, u, p * alpha / diagonal[j])
        alpha *= old / diagonal[j]


@bare_kernel
def subtract_outer(hessian: Hessian, u: Floats, alpha: float, p: Floats) -> None:
    """Add α·u·uᵀ, where α < 0, keeping H positive definite. This uses up u, and its copy p."""
    columns, diagonal = hessian
    size, remaining = len(u), 0.0
    for j in range(size):
        solved = p[j]
        for r in range(j + 1, size):
            p[r] -= columns[j, r] * solved
        remaining += solved * solved / diagonal[j]
    gamma = alpha / (1 + math.sqrt(max(1 + alpha * remaining, 0.0)))
    for j in range(size):
        q = p[j] * p[j] / diagonal[j]
        remaining = max(remaining - q, 0.0)
        theta, extra = 1 + gamma * q, gamma * gamma * q * remaining
        factor = theta * theta + (max(extra, NEGLIGIBLE) if j < size - 1 else extra)
        diagonal[j] *= factor
        if j < size - 1:
            _change_column(columns, j, u, alpha * p[j] / diagonal[j])
            root = math.sqrt(factor)
            alpha /= factor
            gamma *= (1 + root) / (root * (theta + root))


@kernel
def _change_column(columns: Floats, j: int, u: Floats, b: float) -> None:
    p = u[j]
    for r in range(j + 1, len(u)):
        u[r] -= p * columns[j, r]
        columns[j, r] += b * u[r]
