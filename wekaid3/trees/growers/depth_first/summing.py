"""Scoring a column by adding up rows in Weka's order, which shows in sums of fractions."""

import math

from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats, Ints
from wekaid3.support.kernels import kernel
from wekaid3.support.loops import INDEX, clear, copy
from wekaid3.trees.growers.depth_first.state import (
    N_MOMENTS,
    SQUARES,
    SUM,
    WEIGHT,
    Columns,
    Policy,
    Work,
)
from wekaid3.trees.growers.depth_first.tables import (
    all_moments,
    entropy_after,
    entropy_before,
    find_shares,
    scatter,
    scatter_after,
)

# x·ln x is never further than 1/e below the line between its values at whole numbers.
_ROUGH_ERROR = 0.37


@kernel
def score_by_summing(
    data: Columns, policy: Policy, work: Work, rows: Ints, ranks: Ints, column: int, width: int
) -> tuple[float, int, int]:
    """The gain, and the ranks on both sides of the best gap. Fills `work.table` and its shares.

    For a numeric column, `rows` are sorted.
    """
    unknown, is_numeric = data.n_values[column], data.is_numeric[column]
    if unknown < 2:
        return 0.0, 0, 0
    n_branches = 2 if is_numeric else unknown
    table = work.table
    clear(table, n_branches * width)
    if is_numeric:
        first_unknown = len(rows)
        while first_unknown and ranks[rows[first_unknown - 1]] == unknown:
            first_unknown -= 1
        if not first_unknown or ranks[rows[0]] == ranks[rows[first_unknown - 1]]:
            return 0.0, 0, 0
        _add_all(data, policy, work, rows[:first_unknown], table[width:])
    else:
        first_unknown = _add_by_label(data, policy, work, rows, ranks, unknown, width)

    weight, total, squares = all_moments(table, 0 if policy.n_classes else n_branches)
    below = above = 0
    if is_numeric:
        known = rows[:first_unknown]
        if policy.n_classes:
            cut = _sweep_classes(data, work, known, ranks, width)
        else:
            cut = _sweep_moments(data, work, known, ranks)
        below, above = ranks[known[cut - 1]], ranks[known[cut]]

    find_shares(table, n_branches, width, policy, work.shares)
    # A fault of Weka's: RandomTree then counts the known rows after an unknown one twice.
    counts_twice = policy.is_random and not policy.n_classes
    for row in rows[first_unknown:]:
        if ranks[row] == unknown or counts_twice:
            _spread(data, policy, work, row, n_branches, width)
            if not policy.n_classes:
                w, y = work.weight[row], data.targets[row]
                weight, total, squares = weight + w, total + y * w, squares + y * y * w
    if policy.n_classes:
        before = entropy_before(table, n_branches, width, data.x_ln_x)
        return before - entropy_after(table, n_branches, width, data.x_ln_x), below, above
    return scatter(weight, total, squares) - scatter_after(table, n_branches), below, above


@kernel
def _add_all(data: Columns, policy: Policy, work: Work, rows: Ints, cells: Floats) -> None:
    if policy.n_classes:
        for row in rows:
            cells[work.place[data.labels[row]]] += work.weight[row]
    else:
        cells[WEIGHT], cells[SUM], cells[SQUARES] = moments(data, work, rows)


@kernel
def moments(data: Columns, work: Work, rows: Ints) -> tuple[float, float, float]:
    weight = total = squares = 0.0
    for row in rows:
        w, y = work.weight[row], data.targets[row]
        weight, total, squares = weight + w, total + y * w, squares + y * y * w
    return weight, total, squares


@kernel
def _add_by_label(
    data: Columns, policy: Policy, work: Work, rows: Ints, ranks: Ints, unknown: int, width: int
) -> int:
    """Add each known row to its branch. Returns the place of the first unknown one."""
    first_unknown = len(rows)
    for i in range(len(rows)):
        row = rows[i]
        at, w = ranks[row] * width & INDEX, work.weight[row]
        if ranks[row] == unknown:
            first_unknown = min(i, first_unknown)
        elif policy.n_classes:
            work.table[at + work.place[data.labels[row]]] += w
        else:
            y = data.targets[row]
            work.table[at + WEIGHT] += w
            work.table[at + SUM] += y * w
            work.table[at + SQUARES] += y * y * w
    return first_unknown


@kernel
def _spread(
    data: Columns, policy: Policy, work: Work, row: int, n_branches: int, width: int
) -> None:
    """Add a row to every branch, by their shares."""
    w = work.weight[row]
    for branch in range(n_branches):
        share, at = work.shares[branch], branch * width
        if policy.n_classes:
            work.table[at + work.place[data.labels[row]]] += share * w
        else:
            y = data.targets[row]
            work.table[at + WEIGHT] += share * w
            work.table[at + SUM] += share * y * w
            work.table[at + SQUARES] += share * y * y * w


@kernel
def _sweep_classes(data: Columns, work: Work, rows: Ints, ranks: Ints, width: int) -> int:
    """Move rows from the right branch to the left. Returns how many have gone at the best gap."""
    table, held = work.table, work.table[2 * width :]
    near = _score_roughly(data, work, rows, ranks, width)
    n_near = last = 0
    for i in range(len(rows) - 1):
        if work.scores[i] > near:
            n_near, last = n_near + 1, i
    # A gap without a rival needs no exact score.
    before = entropy_before(table, 2, width, data.x_ln_x) if n_near > 1 else 0.0
    best, cut, right = -math.inf, 1, table[width:]
    for i in range(last + 1):
        row = rows[i]
        place = work.place[data.labels[row]]
        table[place] += work.weight[row]
        right[place] -= work.weight[row]
        if work.scores[i] > near:
            gain = before - entropy_after(table, 2, width, data.x_ln_x) if n_near > 1 else 0.0
            if gain > best:
                best, cut = gain, i + 1
                copy(table, held, 2 * width)
    copy(held, table, 2 * width)
    return cut


@kernel
def rough_scale(n_rows: int) -> int:
    """What the rows' weights are scaled to add up to. The more, the fewer gaps are in doubt."""
    return min(max(4 * n_rows, 1 << 12), 1 << 20)


@kernel
def _score_roughly(data: Columns, work: Work, rows: Ints, ranks: Ints, width: int) -> float:
    """Fill `work.scores` without taking logarithms. The best gap's is above the one returned."""
    totals, moved, terms = work.table[width:], work.table[2 * width :], work.table[3 * width :]
    weight = 0.0
    for place in range(width):
        weight += totals[place]
    # Where there is next to no weight, Weka gives all gaps the same score.
    has_weight = weight > 2 * EPSILON
    scale = rough_scale(len(rows)) / weight if has_weight else 0.0
    of_classes, all_moved, top = 0.0, 0.0, -math.inf
    for place in range(width):
        moved[place], terms[place] = 0, _rough_terms(0.0, totals[place] * scale, data.x_ln_x)
        of_classes += terms[place]
    for i in range(len(rows) - 1):
        row = rows[i]
        place, w = work.place[data.labels[row]], work.weight[row] * scale
        moved[place] += w
        all_moved += w
        changed = _rough_terms(moved[place], totals[place] * scale, data.x_ln_x)
        of_classes += changed - terms[place]
        terms[place] = changed
        score = of_classes - _rough_terms(all_moved, weight * scale, data.x_ln_x)
        work.scores[i] = score if ranks[rows[i + 1]] > ranks[row] else -math.inf
        top = max(top, work.scores[i])
    return top - _ROUGH_ERROR * (2 * width + 2)


@kernel
def _rough_terms(left: float, whole: float, x_ln_x: Floats) -> float:
    """x·ln x of the left part and of the rest, each read off between two whole numbers."""
    result = 0.0
    for x in (left, abs(whole - left)):
        below = int(x) & INDEX
        result += x_ln_x[below] + (x - below) * (x_ln_x[below + 1] - x_ln_x[below])
    return result


@kernel
def _sweep_moments(data: Columns, work: Work, rows: Ints, ranks: Ints) -> int:
    """The same for a numeric class."""
    table = work.table
    left = (0.0, 0.0, 0.0)
    right = (table[N_MOMENTS + WEIGHT], table[N_MOMENTS + SUM], table[N_MOMENTS + SQUARES])
    best, cut, previous = math.inf, 1, ranks[rows[0]]
    for i in range(len(rows)):
        row = rows[i]
        if ranks[row] > previous:
            previous = ranks[row]
            remaining = scatter(*left) + scatter(*right)
            if remaining < best:
                best, cut = remaining, i
                table[0], table[1], table[2] = left
                table[3], table[4], table[5] = right
        w, y = work.weight[row], data.targets[row]
        left = (left[WEIGHT] + w, left[SUM] + y * w, left[SQUARES] + y * (y * w))
        right = (right[WEIGHT] - w, right[SUM] - y * w, right[SQUARES] - y * (y * w))
    return cut
