"""Scoring a column by adding up rows in Weka's order, which shows in sums of fractions."""

import math

from wekaid3.support.arrays import Ints
from wekaid3.support.kernels import kernel
from wekaid3.trees.growers.depth_first.state import (
    N_MOMENTS,
    SQUARES,
    SUM,
    WEIGHT,
    Columns,
    Rules,
    Work,
)
from wekaid3.trees.growers.depth_first.tables import (
    all_moments,
    clear,
    copy,
    entropy_after,
    entropy_before,
    find_shares,
    scatter,
    scatter_after,
)


@kernel
def score_by_summing(
    data: Columns, rules: Rules, work: Work, rows: Ints, ranks: Ints, column: int, width: int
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
    first_unknown = len(rows)
    for i in range(len(rows)):
        rank = ranks[rows[i]]
        if rank == unknown:
            first_unknown = min(i, first_unknown)
        else:
            _add(data, rules, work, rows[i], width if is_numeric else rank * width)

    weight, total, squares = all_moments(table, 0 if rules.n_classes else n_branches)
    below = above = 0
    if is_numeric:
        known = rows[:first_unknown]
        if not first_unknown or ranks[known[0]] == ranks[known[first_unknown - 1]]:
            return 0.0, 0, 0
        if rules.n_classes:
            cut = _sweep_classes(data, work, known, ranks, width)
        else:
            cut = _sweep_moments(data, work, known, ranks)
        below, above = ranks[known[cut - 1]], ranks[known[cut]]

    find_shares(table, n_branches, width, rules, work.shares)
    # A fault of Weka's: RandomTree then counts the known rows after an unknown one twice.
    counts_twice = rules.is_random and not rules.n_classes
    for row in rows[first_unknown:]:
        if ranks[row] == unknown or counts_twice:
            _spread(data, rules, work, row, n_branches, width)
            if not rules.n_classes:
                w, y = work.weight[row], data.targets[row]
                weight, total, squares = weight + w, total + y * w, squares + y * y * w
    if rules.n_classes:
        before = entropy_before(table, n_branches, width, data.x_ln_x)
        return before - entropy_after(table, n_branches, width, data.x_ln_x), below, above
    return scatter(weight, total, squares) - scatter_after(table, n_branches), below, above


@kernel
def _add(data: Columns, rules: Rules, work: Work, row: int, at: int) -> None:
    """To the branch whose cells begin at `at`."""
    w = work.weight[row]
    if rules.n_classes:
        work.table[at + work.place[data.labels[row]]] += w
    else:
        y = data.targets[row]
        work.table[at + WEIGHT] += w
        work.table[at + SUM] += y * w
        work.table[at + SQUARES] += y * y * w


@kernel
def _spread(data: Columns, rules: Rules, work: Work, row: int, n_branches: int, width: int) -> None:
    """Add a row to every branch, by their shares."""
    w = work.weight[row]
    for branch in range(n_branches):
        share, at = work.shares[branch], branch * width
        if rules.n_classes:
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
    before = entropy_before(table, 2, width, data.x_ln_x)
    best, cut, previous = -math.inf, 1, ranks[rows[0]]
    for i in range(len(rows)):
        row = rows[i]
        if ranks[row] > previous:
            previous = ranks[row]
            gain = before - entropy_after(table, 2, width, data.x_ln_x)
            if gain > best:
                best, cut = gain, i
                copy(table, held, 2 * width)
        place = work.place[data.labels[row]]
        table[place] += work.weight[row]
        table[width + place] -= work.weight[row]
    copy(held, table, 2 * width)
    return cut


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
