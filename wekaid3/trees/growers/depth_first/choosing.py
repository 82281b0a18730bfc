"""Which test a node gets, if any."""

import math
from typing import NamedTuple

from wekaid3.java.quicksort import sort_by_rank
from wekaid3.java.random import next_below
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Array, Ints
from wekaid3.support.kernels import kernel
from wekaid3.support.loops import clear, copy
from wekaid3.trees.growers.depth_first.counting import score_by_counting, tag_rows
from wekaid3.trees.growers.depth_first.state import (
    N_MOMENTS,
    SCATTER,
    WEIGHT,
    Columns,
    Marks,
    Nodes,
    Policy,
    Pool,
    Work,
)
from wekaid3.trees.growers.depth_first.summing import moments, score_by_summing
from wekaid3.trees.growers.depth_first.tables import (
    branch_weight,
    entropy_before,
    find_shares,
    scatter,
)


class Split(NamedTuple):
    """Its table and shares are `work.best_table` and `work.best_shares`."""

    column: int
    gain: float
    # The ranks on the two sides of a numeric test.
    below: int
    above: int
    # 0 if the node is to be a leaf.
    n_branches: int
    width: int


@kernel
def span(pool: Pool, nodes: Nodes, node: int, column: int) -> slice:
    """Where the pool has the node's list for this column."""
    start = nodes.start[node] + (column * len(pool.weights) if pool.n_lists > 1 else 0)
    return slice(start, start + nodes.n_rows[node])


@kernel
def is_leaf_at_once(
    data: Columns, policy: Policy, work: Work, nodes: Nodes, node: int, rows: Ints
) -> bool:
    """For a numeric class, this also finds the node's scatter."""
    if policy.n_classes:
        weight = largest = 0.0
        for cell in nodes.figures[node * policy.n_classes : (node + 1) * policy.n_classes]:
            weight += cell
            largest = max(largest, cell)
        is_settled = abs(largest - weight) < EPSILON
    else:
        spread = nodes.figures[node * N_MOMENTS + SCATTER] = scatter(*moments(data, work, rows))
        weight = nodes.figures[node * N_MOMENTS + WEIGHT]
        is_settled = weight <= 0 or spread / weight < policy.min_variance
    return is_settled or weight < 2 * policy.min_leaf or nodes.depth[node] == policy.max_depth


@kernel
def _place_classes(policy: Policy, work: Work, amounts: Array) -> int:
    """Tables need cells only for the classes whose amount is not 0. Returns how many those are."""
    width = 0
    for label in range(policy.n_classes):
        step = 1 if amounts[label] else 0
        work.present[width], work.place[label] = label, width
        width += step
    return width


@kernel
def _draw(work: Work, n_left: int) -> int:
    """One of the first `n_left` columns, which then changes places with the last of them."""
    columns, drawn = work.columns, next_below(work.generator, n_left)
    columns[drawn], columns[n_left - 1] = columns[n_left - 1], columns[drawn]
    return int(columns[n_left - 1])


@kernel
def choose(
    data: Columns,
    policy: Policy,
    work: Work,
    room: Marks | None,
    sorting: Ints | None,
    pool: Pool,
    nodes: Nodes,
    node: int,
) -> Split:
    """By counting, given `room`, or by summing, given `sorting`. Only that way is compiled."""
    rows = pool.rows[span(pool, nodes, node, 0)]
    width, entropy = N_MOMENTS, 0.0
    if sorting is not None and policy.n_classes:
        clear(work.place, policy.n_classes)
        for row in rows:
            work.place[data.labels[row]] = 1
        width = _place_classes(policy, work, work.place)
    if room is not None:
        figures = nodes.figures[node * policy.n_classes :]
        width = _place_classes(policy, work, figures)
        for place in range(width):
            room.totals[place] = figures[work.present[place]]
        tag_rows(data, work, room, rows)
        entropy = entropy_before(room.totals, 1, width, data.x_ln_x)
    best, n_columns = Split(0, -math.inf, 0, 0, 0, width), len(data.n_values)
    for turn in range(n_columns):
        if turn >= policy.n_scored and best.gain > EPSILON:
            break
        column = _draw(work, n_columns - turn) if policy.is_random else turn
        ranks = data.ranks[column * len(work.weight) :]
        rows = pool.rows[span(pool, nodes, node, column)]
        wins_ties = column < best.column and not policy.first_drawn_wins
        if room is not None:
            if best.gain == entropy and not wins_ties:
                continue
            gain, below, above = score_by_counting(
                data, work, room, rows, ranks, column, width, entropy, best.gain
            )
        if sorting is not None:
            if policy.is_random and data.is_numeric[column]:
                sort_by_rank(rows, ranks, sorting)
            gain, below, above = score_by_summing(data, policy, work, rows, ranks, column, width)
        if gain > EPSILON and (gain > best.gain or (gain == best.gain and wins_ties)):
            n_branches = 2 if data.is_numeric[column] else data.n_values[column]
            best = Split(column, gain, below, above, n_branches, width)
            copy(work.table, work.best_table, n_branches * width)
            if room is None:
                copy(work.shares, work.best_shares, n_branches)
    if room is not None:
        find_shares(work.best_table, best.n_branches, width, policy, work.best_shares)
    if policy.is_random or _has_two_full_branches(policy, work, best):
        return best
    return Split(0, 0.0, 0, 0, 0, width)


@kernel
def _has_two_full_branches(policy: Policy, work: Work, split: Split) -> bool:
    n_full = 0
    for branch in range(split.n_branches):
        if branch_weight(work.best_table, branch, split.width, policy) >= policy.min_leaf:
            n_full += 1
    return n_full >= 2
