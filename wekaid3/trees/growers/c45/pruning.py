"""C4.5's pruning by estimated errors, with subtree raising."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats, Ints, Mask
from wekaid3.support.kernels import bare_kernel, kernel
from wekaid3.support.loops import clear, copy
from wekaid3.trees.growers.c45.counting import (
    add_up,
    count,
    deal,
    find_branches,
    majority,
    pass_down,
    tabulate,
    take_up,
)
from wekaid3.trees.growers.c45.growing import make_leaf
from wekaid3.trees.growers.c45.state import (
    DONE,
    ENTRIES,
    LOG_IS_FULL,
    LOGGED,
    POOL_IS_FULL,
    WAITING,
    Columns,
    Nodes,
    Policy,
    Pool,
    Work,
)

# The smaller tree wins unless the larger is better by this many estimated errors.
_HANDICAP = 0.1
_COLLAPSE_MARGIN = 1e-3
# A node's stage is 0 as it was grown. Else: given other rows by a raise; waiting for its children.
_STALE, _ENTERED = 1, 2
_KEPT, TO_LEAF, TO_BRANCH = 0, 1, 2
# The log has Judged's figures for each decision, with one of the three above for the last two.
LOG_WIDTH = 8


class Judged(NamedTuple):
    """Pruning's estimates and decisions at some tests, numbered as in the tree that was grown."""

    node: Ints
    weight: Floats
    errors: Floats
    as_leaf: Floats
    as_subtree: Floats
    # With the heaviest child raised; infinite if that is not tried.
    as_branch: Floats
    heaviest: Ints
    to_leaf: Mask
    to_branch: Mask


class Pessimist:
    """Errors at the upper end of their confidence interval."""

    def __init__(self, confidence: float) -> None:
        # Weka holds the confidence in single precision.
        single = np.float32(confidence)
        self.caution = float(single), _normal_quantile(float(np.float32(1) - single))

    def errors(self, total: Floats, errors: Floats) -> Floats:
        leaves = zip(total.tolist(), errors.tolist())
        return np.array([_estimate(n, wrong, self.caution) for n, wrong in leaves])


@cache
def _normal_quantile(probability: float) -> float:
    low, high = -10.0, 10.0
    while low < (middle := (low + high) / 2) < high and high - low > 1e-16:
        below = math.erfc(middle / math.sqrt(2)) / 2 > 1 - probability
        low, high = (middle, high) if below else (low, middle)
    return middle


@kernel
def _estimate(n: float, errors: float, caution: tuple[float, float]) -> float:
    """Of a leaf of weight n. `caution` is the confidence and its normal quantile."""
    confidence, z = caution
    if n < EPSILON:
        return 0.0
    if confidence > 0.5:
        return errors
    # The normal approximation holds from one error up; below that, interpolate.
    at_least_one = max(errors, 1.0)
    rate = (at_least_one + 0.5) / n
    added = max(n - at_least_one, 0.0)
    if rate < 1:
        spread = z * math.sqrt((rate - rate * rate) / n + z * z / (4 * n * n))
        added = n * (rate + z * z / (2 * n) + spread) / (1 + z * z / n) - at_least_one
    if errors < 1:
        with_none = n * (1 - math.pow(confidence, 1 / n))
        added = with_none + errors * (added - with_none)
    return errors + added


@kernel
def _in_children(nodes: Nodes, node: int) -> float:
    total = 0.0
    for estimate in nodes.estimate[nodes.first_child[node] :][: nodes.n_children[node]]:
        total += estimate
    return total


@bare_kernel
def collapse(nodes: Nodes, n_nodes: int) -> None:
    """Make a leaf of each subtree that has no fewer training errors than a leaf would."""
    for node in range(n_nodes - 1, -1, -1):
        in_leaves = _in_children(nodes, node) if nodes.n_children[node] else nodes.errors[node]
        nodes.estimate[node] = in_leaves
        if in_leaves >= nodes.errors[node] - _COLLAPSE_MARGIN:
            make_leaf(nodes, node)


@bare_kernel
def prune(
    data: Columns,
    policy: Policy,
    work: Work,
    nodes: Nodes,
    pool: Pool,
    caution: tuple[float, float],
    raises_subtrees: bool,
    log: Floats,
) -> int:
    """From the bottom up, replace a subtree by a leaf or by its heaviest branch, if no worse.

    An empty log is not written.
    """
    used = work.used
    while used[WAITING]:
        node = nodes.waiting[used[WAITING] - 1]
        if nodes.stage[node] != _ENTERED and not _enter(data, policy, work, nodes, pool, node):
            return POOL_IS_FULL
        if nodes.waiting[used[WAITING] - 1] != node:
            continue
        as_leaf = nodes.estimate[node] = _estimate(nodes.total[node], nodes.errors[node], caution)
        if not nodes.n_children[node]:
            used[WAITING] -= 1
            continue

        used[ENTRIES] = nodes.pool_before[node]
        as_tree, as_branch, heaviest = _in_children(nodes, node), math.inf, _heaviest(nodes, node)
        if raises_subtrees and nodes.n_children[heaviest]:
            as_branch = _estimate_raised(data, policy, work, nodes, pool, node, heaviest, caution)
            if as_branch == POOL_IS_FULL:
                return POOL_IS_FULL
        outcome = _KEPT
        if as_leaf - (min(as_tree, as_branch) + _HANDICAP) < EPSILON:
            outcome = TO_LEAF
        elif as_branch - (as_tree + _HANDICAP) < EPSILON:
            outcome = TO_BRANCH
        if len(log):
            line = log[used[LOGGED] :]
            if not len(line):
                return LOG_IS_FULL
            line[0], line[1], line[2] = node, nodes.total[node], nodes.errors[node]
            line[3], line[4], line[5] = as_leaf, as_tree, as_branch
            line[6], line[7] = heaviest, outcome
            used[LOGGED] += LOG_WIDTH

        if outcome == TO_BRANCH:
            _raise(nodes, node, heaviest)
            continue
        if outcome == TO_LEAF:
            make_leaf(nodes, node)
        else:
            nodes.estimate[node] = as_tree
        used[WAITING] -= 1
    return DONE


@kernel
def _enter(data: Columns, policy: Policy, work: Work, nodes: Nodes, pool: Pool, node: int) -> bool:
    """Count a stale node afresh, and let its children go first. False if the pool is full."""
    nodes.pool_before[node] = work.used[ENTRIES]
    if nodes.stage[node] == _STALE:
        rows = pool.rows[take_up(work, pool, nodes.start[node], nodes.n_rows[node])]
        if not nodes.n_children[node]:
            count(data, policy, work, nodes, node, rows)
        else:
            tabulate(data, policy, work, nodes, node, rows, rows, is_new=False)
            if not pass_down(policy, work, nodes, pool, node, rows):
                return False
    for branch in range(nodes.n_children[node] - 1, -1, -1):
        child = nodes.first_child[node] + branch
        nodes.stage[child], nodes.waiting[work.used[WAITING]] = nodes.stage[node], child
        work.used[WAITING] += 1
    nodes.stage[node] = _ENTERED
    return True


@kernel
def _heaviest(nodes: Nodes, node: int) -> int:
    """The last of the heaviest children."""
    best: int = nodes.first_child[node]
    for child in range(best + 1, best + nodes.n_children[node]):
        if nodes.shown_total[best] - nodes.shown_total[child] < EPSILON:
            best = child
    return best


@kernel
def _raise(nodes: Nodes, node: int, child: int) -> None:
    """The child's test takes the node's place, to be counted and pruned again."""
    nodes.attribute[node], nodes.threshold[node] = nodes.attribute[child], nodes.threshold[child]
    nodes.first_child[node] = nodes.first_child[child]
    nodes.n_children[node] = nodes.n_children[child]
    nodes.stage[node] = _STALE


@kernel
def _estimate_raised(
    data: Columns,
    policy: Policy,
    work: Work,
    nodes: Nodes,
    pool: Pool,
    node: int,
    child: int,
    caution: tuple[float, float],
) -> float:
    """The estimate for a child's subtree if it had all the node's rows; or POOL_IS_FULL.

    Without fractions the child's own rows stay where they are, so only the others are sent down.
    """
    start = end = work.used[ENTRIES]
    if start + nodes.n_rows[node] > len(pool.rows):
        return POOL_IS_FULL
    rows = pool.rows[take_up(work, pool, nodes.start[node], nodes.n_rows[node])]
    if not policy.has_fractions:
        find_branches(data, policy, work, nodes, node, rows)
    for row in rows:
        if policy.has_fractions or work.branch[row] != child - nodes.first_child[node]:
            pool.rows[end], pool.weights[end] = row, work.weight[row]
            end += 1
    # The nodes below are pruned, and need their own rows no more.
    nodes.start[child], nodes.n_rows[child] = start, end - start
    waiting, counts = nodes.waiting[work.used[WAITING] :], work.classes
    waiting[0], n_waiting = child, 1
    estimate: float = 0.0 if policy.has_fractions else nodes.estimate[child]
    while n_waiting:
        n_waiting -= 1
        at = waiting[n_waiting]
        rows = pool.rows[take_up(work, pool, nodes.start[at], nodes.n_rows[at])]
        if nodes.n_children[at]:
            find_branches(data, policy, work, nodes, at, rows)
            if deal(work, nodes, pool, at, rows, nodes.start[at]) == POOL_IS_FULL:
                return POOL_IS_FULL
            for below in range(nodes.first_child[at], nodes.first_child[at] + nodes.n_children[at]):
                if nodes.n_rows[below]:
                    waiting[n_waiting] = below
                    n_waiting += 1
            continue
        total = 0.0
        clear(counts, len(counts))
        if not policy.has_fractions:
            copy(nodes.counts[at * len(counts) :], counts, len(counts))
            total, estimate = nodes.total[at], estimate - nodes.estimate[at]
        total += add_up(rows, data.labels, work.weight, counts)
        estimate += _estimate(total, total - counts[majority(counts)], caution)
    return estimate
