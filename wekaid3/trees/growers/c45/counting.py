"""The class weights at a node and in its branches, and sending its rows down those.

With fractional weights the last bit of these sums shows in the output, so each is a running sum of
its own, in Weka's order: the rows whose value is known, then the others.
"""

import math

from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import TINY, Floats, Ints
from wekaid3.support.kernels import kernel
from wekaid3.support.loops import clear, copy
from wekaid3.trees.growers.c45.gathering import is_sparse, spread
from wekaid3.trees.growers.c45.state import (
    ENTRIES,
    POOL_IS_FULL,
    Columns,
    Nodes,
    Policy,
    Pool,
    Work,
)
from wekaid3.trees.kinds import AT_MOST, EACH_LABEL, ONE_LABEL


@kernel
def value_of(data: Columns, attribute: int, row: int) -> float:
    """A number or a label's code; NaN if it is missing."""
    place = data.offset[attribute] + row
    if data.kinds[attribute] == AT_MOST:
        return float(data.numbers[place])
    return float(data.codes[place]) if data.codes[place] >= 0 else math.nan


@kernel
def take_up(work: Work, pool: Pool, start: int, n_rows: int) -> slice:
    """Where the pool has a node's rows. Their weights there become those in hand."""
    rows, weights = pool.rows[start:], pool.weights[start:]
    for i in range(n_rows):
        work.weight[rows[i]] = weights[i]
    return slice(start, start + n_rows)


@kernel
def majority(counts: Floats) -> int:
    """A later class wins only if it is clearly heavier."""
    best = 0
    for label in range(1, len(counts)):
        if counts[label] - counts[best] > EPSILON:
            best = label
    return best


@kernel
def add_up(rows: Ints, labels: Ints, weights: Floats, counts: Floats) -> float:
    """Add the rows to their classes' counts. Returns their weight."""
    total = 0.0
    for row in rows:
        counts[labels[row]] += weights[row]
        total += weights[row]
    return total


@kernel
def count(data: Columns, policy: Policy, work: Work, nodes: Nodes, node: int, rows: Ints) -> None:
    """Store the figures of a node as a leaf."""
    counts = nodes.counts[node * policy.n_classes :][: policy.n_classes]
    clear(counts, len(counts))
    nodes.total[node] = add_up(rows, data.labels, work.weight, counts)
    nodes.errors[node] = nodes.total[node] - counts[majority(counts)]


@kernel
def find_branches(
    data: Columns, policy: Policy, work: Work, nodes: Nodes, node: int, rows: Ints
) -> float:
    """Note each row's branch, one beyond the last if its value is missing.

    Finds each branch's rows, weight and share among the known rows, and returns their weight.
    """
    attribute, threshold = nodes.attribute[node], nodes.threshold[node]
    kind, n_branches = data.kinds[attribute], nodes.n_children[node]
    sizes, totals, known = work.cursors, work.totals, 0.0
    if is_sparse(data):
        spread(data, attribute, rows)
    clear(sizes, n_branches + 1)
    clear(totals, n_branches)
    for row in rows:
        value, branch = value_of(data, attribute, row), n_branches
        if not math.isnan(value):
            if kind == EACH_LABEL:
                branch = int(value)
            elif kind == ONE_LABEL:
                branch = 0 if value == threshold else 1
            else:
                branch = 1 if value > threshold and value - threshold >= policy.slack else 0
            totals[branch] += work.weight[row]
            known += work.weight[row]
        work.branch[row] = branch
        sizes[branch] += 1
    _find_shares(totals, n_branches, known, work.shares)
    return known


@kernel
def _find_shares(totals: Floats, n_branches: int, known: float, shares: Floats) -> None:
    for branch in range(n_branches):
        shares[branch] = 1 / n_branches if known < EPSILON else totals[branch] / known


@kernel
def tabulate(
    data: Columns,
    policy: Policy,
    work: Work,
    nodes: Nodes,
    node: int,
    rows: Ints,
    as_scored: Ints,
    is_new: bool,
) -> None:
    """Store the figures of a test and of its branches, and leave the shares for `deal`.

    Weka counts a new test in its own way, and the known rows in the order that they had then.
    """
    n_classes, n_branches = policy.n_classes, nodes.n_children[node]
    table, totals, shares = work.table, work.totals, work.shares
    counts = nodes.counts[node * n_classes :][:n_classes]
    total = find_branches(data, policy, work, nodes, node, as_scored)
    clear(table, n_branches * n_classes)
    clear(counts, n_classes)
    for row in as_scored:
        if work.branch[row] < n_branches:
            table[work.branch[row] * n_classes + data.labels[row]] += work.weight[row]
            counts[data.labels[row]] += work.weight[row]
    kind = data.kinds[nodes.attribute[node]]
    if is_new and kind == AT_MOST:
        total = totals[0] + totals[1]
    elif is_new and kind == ONE_LABEL:
        totals[1] = total - totals[0]
        for label in range(n_classes):
            table[n_classes + label] = counts[label] - table[label]

    _find_shares(totals, n_branches, total, shares)
    for row in rows if work.cursors[n_branches] else rows[:0]:
        if work.branch[row] == n_branches:
            label, weight = data.labels[row], work.weight[row]
            counts[label] += weight
            total += weight
            for branch in range(n_branches):
                table[branch * n_classes + label] += shares[branch] * weight
                totals[branch] += shares[branch] * weight

    own_label = majority(counts)
    nodes.total[node], nodes.errors[node] = total, total - counts[own_label]
    for branch in range(n_branches):
        child, cells = nodes.first_child[node] + branch, table[branch * n_classes :][:n_classes]
        label = majority(cells)
        nodes.label[child] = label if totals[branch] > EPSILON else own_label
        nodes.shown_total[child] = totals[branch]
        nodes.shown_errors[child] = totals[branch] - cells[label]
        nodes.share[child] = shares[branch] = totals[branch] / max(total, TINY)


@kernel
def deal(work: Work, nodes: Nodes, pool: Pool, node: int, rows: Ints, start: int) -> int:
    """Put the children's rows in the pool from `start`. Returns their end, or POOL_IS_FULL.

    A row whose value is missing goes to every branch that has a share.
    """
    n_branches, first_child, end = nodes.n_children[node], nodes.first_child[node], start
    cursors, shares = work.cursors, work.shares
    for branch in range(n_branches):
        size = cursors[branch] + (cursors[n_branches] if shares[branch] > EPSILON else 0)
        nodes.start[first_child + branch], nodes.n_rows[first_child + branch] = end, size
        cursors[branch], end = end, end + size
    if end > len(pool.rows):
        return POOL_IS_FULL
    copy(rows, work.spare_rows, len(rows))
    for row in work.spare_rows[: len(rows)]:
        branch, weight = work.branch[row], work.weight[row]
        if branch < n_branches:
            pool.rows[cursors[branch]], pool.weights[cursors[branch]] = row, weight
            cursors[branch] += 1
            continue
        for each in range(n_branches):
            if shares[each] > EPSILON:
                pool.rows[cursors[each]], pool.weights[cursors[each]] = row, weight * shares[each]
                cursors[each] += 1
    return end


@kernel
def pass_down(policy: Policy, work: Work, nodes: Nodes, pool: Pool, node: int, rows: Ints) -> bool:
    """`deal`, so that the node keeps its rows for pruning. False if the pool is full."""
    if not policy.has_fractions:
        return deal(work, nodes, pool, node, rows, nodes.start[node]) != POOL_IS_FULL
    end = deal(work, nodes, pool, node, rows, work.used[ENTRIES])
    if end == POOL_IS_FULL:
        return False
    work.used[ENTRIES], start = end, nodes.start[node]
    for i in range(len(rows)):
        pool.rows[start + i], pool.weights[start + i] = rows[i], work.weight[rows[i]]
    return True
