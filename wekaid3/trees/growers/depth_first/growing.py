"""The loop that grows a tree, and how a node's rows pass to its children."""

import math

from wekaid3.support.arrays import Ints
from wekaid3.support.kernels import bare_kernel, kernel
from wekaid3.support.loops import clear, copy
from wekaid3.trees.growers.depth_first.choosing import (
    Split,
    choose,
    is_leaf_at_once,
    span,
)
from wekaid3.trees.growers.depth_first.state import (
    MEAN,
    N_MOMENTS,
    SCATTER,
    SUM,
    WEIGHT,
    Columns,
    Marks,
    Nodes,
    Policy,
    Pool,
    Work,
)
from wekaid3.trees.growers.depth_first.tables import all_moments
from wekaid3.trees.kinds import LEAF

# What `grow` returns in place of the number of nodes.
NODES_ARE_FULL, POOL_IS_FULL = -1, -2


@bare_kernel
def grow(
    data: Columns,
    policy: Policy,
    work: Work,
    room: Marks | None,
    sorting: Ints | None,
    pool: Pool,
    nodes: Nodes,
) -> int:
    """From the root, whose rows and figures are given. Returns the number of nodes."""
    n_nodes, n_waiting = 1, 1
    nodes.order[0] = 0
    while n_waiting:
        n_waiting -= 1
        node = nodes.order[n_waiting]
        rows = pool.rows[span(pool, nodes, node, 0)]
        if room is None:
            weights = pool.weights[nodes.start[node] :]
            for i in range(len(rows)):
                work.weight[rows[i]] = weights[i]
        if is_leaf_at_once(data, policy, work, nodes, node, rows):
            continue
        split = choose(data, policy, work, room, sorting, pool, nodes, node)
        if not split.n_branches:
            continue
        if n_nodes + split.n_branches > len(nodes.column):
            return NODES_ARE_FULL
        _set_test(data, work, nodes, node, split, n_nodes)
        _make_children(policy, work, nodes, node, split)
        if not _deal(data, work, room, pool, nodes, node, split):
            return POOL_IS_FULL
        for child in range(n_nodes + split.n_branches - 1, n_nodes - 1, -1):
            if nodes.n_rows[child]:
                nodes.order[n_waiting] = child
                n_waiting += 1
        n_nodes += split.n_branches
    _list_breadth_first(nodes, n_nodes)
    return n_nodes


@kernel
def _set_test(
    data: Columns, work: Work, nodes: Nodes, node: int, split: Split, first_child: int
) -> None:
    nodes.column[node] = split.column
    nodes.first_child[node], nodes.n_children[node] = first_child, split.n_branches
    work.gain_sums[split.column] += split.gain
    work.n_splits[split.column] += 1
    if data.is_numeric[split.column]:
        values = data.values[data.first_value[split.column] :]
        below, above = values[split.below], values[split.above]
        middle = (below + above) / 2
        nodes.threshold[node] = middle if below < middle <= above else above


@kernel
def _make_children(policy: Policy, work: Work, nodes: Nodes, node: int, split: Split) -> None:
    """As leaves, which inherit their figures from the table instead of counting their rows."""
    for branch in range(split.n_branches):
        child, cells = nodes.first_child[node] + branch, work.best_table[branch * split.width :]
        nodes.column[child], nodes.threshold[child], nodes.n_children[child] = LEAF, math.nan, 0
        nodes.share[child], nodes.depth[child] = work.best_shares[branch], nodes.depth[node] + 1
        if policy.n_classes:
            figures = nodes.figures[child * policy.n_classes :]
            clear(figures, policy.n_classes)
            for place in range(split.width):
                figures[work.present[place]] = cells[place]
        else:
            figures = nodes.figures[child * N_MOMENTS :]
            figures[WEIGHT], figures[SCATTER] = cells[WEIGHT], 0
            if cells[WEIGHT] > 0:
                figures[MEAN] = cells[SUM] / cells[WEIGHT]
            else:
                weight, total, _ = all_moments(work.best_table, split.n_branches)
                figures[MEAN] = total / weight


@kernel
def _deal(
    data: Columns, work: Work, room: Marks | None, pool: Pool, nodes: Nodes, node: int, split: Split
) -> bool:
    """Replace the node's rows by its children's, the first child's on top. False if they overflow.

    A row whose value is missing goes to every branch that has a share.
    """
    n_branches, first_child = split.n_branches, nodes.first_child[node]
    sizes, is_by_row = work.cursors, room is None and pool.n_lists > 1
    _find_branches(data, work, pool.rows[span(pool, nodes, node, 0)], split, is_by_row)
    end = nodes.start[node]
    for branch in range(n_branches - 1, -1, -1):
        size = sizes[branch] + (sizes[n_branches] if work.best_shares[branch] > 0 else 0)
        nodes.start[first_child + branch], nodes.n_rows[first_child + branch] = end, size
        end += size
    if end > len(pool.weights):
        return False
    for column in range(pool.n_lists):
        rows = work.spare_rows[: nodes.n_rows[node]]
        copy(pool.rows[span(pool, nodes, node, column)], rows, len(rows))
        target, cursors = pool.rows[column * len(pool.weights) :], work.cursors
        copy(nodes.start[first_child:], cursors, n_branches)
        is_weighed = room is None and column == 0
        for i in range(len(rows)):
            row = rows[i]
            branch = work.branch[row if is_by_row else i]
            if room is not None or branch < n_branches:
                target[cursors[branch]] = row
                if is_weighed:
                    pool.weights[cursors[branch]] = work.weight[row]
                cursors[branch] += 1
                continue
            for each in range(n_branches):
                if work.best_shares[each] > 0:
                    target[cursors[each]] = row
                    if is_weighed:
                        pool.weights[cursors[each]] = work.best_shares[each] * work.weight[row]
                    cursors[each] += 1
    return True


@kernel
def _find_branches(data: Columns, work: Work, rows: Ints, split: Split, is_by_row: bool) -> None:
    """Note each row's branch, one beyond the last if unknown. Count them in `work.cursors`."""
    ranks, sizes = data.ranks[split.column * len(work.weight) :], work.cursors
    unknown, is_numeric = data.n_values[split.column], data.is_numeric[split.column]
    clear(sizes, split.n_branches + 1)
    for i in range(len(rows)):
        branch = ranks[rows[i]]
        if is_numeric:
            branch = 2 if branch == unknown else 1 if branch > split.below else 0
        work.branch[rows[i] if is_by_row else i] = branch
        sizes[branch] += 1


@kernel
def _list_breadth_first(nodes: Nodes, n_nodes: int) -> None:
    nodes.order[0], n_listed = 0, 1
    for i in range(n_nodes):
        node = nodes.order[i]
        for branch in range(nodes.n_children[node]):
            nodes.order[n_listed] = nodes.first_child[node] + branch
            n_listed += 1
