"""Weka's arithmetic on a table of branches, in its order of operations."""

from wekaid3.java.logarithm import LN2, ln_of_one
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Array, Floats
from wekaid3.support.kernels import kernel
from wekaid3.trees.growers.depth_first.state import N_MOMENTS, SQUARES, SUM, WEIGHT, Policy


@kernel
def x_ln_x(x: float, of_whole: Floats) -> float:
    if x <= 0:
        return 0.0
    if x < len(of_whole) and x == int(x):
        return float(of_whole[int(x)])
    return x * ln_of_one(x)


@kernel
def entropy_before(table: Array, n_branches: int, width: int, of_whole: Floats) -> float:
    """Of the classes, over all branches."""
    terms = total = 0.0
    for place in range(width):
        weight = table[place]
        for branch in range(1, n_branches):
            weight += table[branch * width + place]
        terms -= x_ln_x(weight, of_whole)
        total += weight
    return 0.0 if abs(total) < EPSILON else (terms + x_ln_x(total, of_whole)) / (total * LN2)


@kernel
def entropy_after(table: Array, n_branches: int, width: int, of_whole: Floats) -> float:
    """Of the classes, once the branch is known."""
    terms = total = 0.0
    for branch in range(n_branches):
        weight = 0
        for cell in table[branch * width : (branch + 1) * width]:
            terms += x_ln_x(cell, of_whole)
            weight += cell
        terms -= x_ln_x(weight, of_whole)
        total += weight
    return 0.0 if abs(total) < EPSILON else -terms / (total * LN2)


@kernel
def scatter(weight: float, total: float, squares: float) -> float:
    """The sum of squared deviations from the mean. Rounding can leave it below 0."""
    return squares - total * total / weight if weight > 0 else 0.0


@kernel
def all_moments(table: Array, n_branches: int) -> tuple[float, float, float]:
    weight = total = squares = 0.0
    for at in range(0, n_branches * N_MOMENTS, N_MOMENTS):
        weight += table[at + WEIGHT]
        total += table[at + SUM]
        squares += table[at + SQUARES]
    return weight, total, squares


@kernel
def scatter_after(table: Array, n_branches: int) -> float:
    result = 0.0
    for at in range(0, n_branches * N_MOMENTS, N_MOMENTS):
        result += scatter(table[at + WEIGHT], table[at + SUM], table[at + SQUARES])
    return result


@kernel
def branch_weight(table: Array, branch: int, width: int, policy: Policy) -> float:
    if not policy.n_classes:
        return float(table[branch * width + WEIGHT])
    weight = 0.0
    for cell in table[branch * width : (branch + 1) * width]:
        weight += cell
    return weight


@kernel
def find_shares(table: Array, n_branches: int, width: int, policy: Policy, shares: Floats) -> None:
    """Each branch's part of the table's weight; equal parts if that is none."""
    total = 0.0
    for branch in range(n_branches):
        shares[branch] = branch_weight(table, branch, width, policy)
        total += shares[branch]
    has_weight = abs(total) >= EPSILON if policy.is_random and policy.n_classes else total > 0
    for branch in range(n_branches):
        shares[branch] = shares[branch] / total if has_weight else 1 / n_branches
