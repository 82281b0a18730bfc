"""Growing a C4.5 tree."""

import math

from wekaid3.java.tolerance import EPSILON
from wekaid3.support.kernels import bare_kernel, kernel
from wekaid3.support.loops import copy
from wekaid3.trees.growers.c45.counting import count, pass_down, tabulate, take_up
from wekaid3.trees.growers.c45.gathering import is_sparse, replay_sorts
from wekaid3.trees.growers.c45.scoring import choose, score
from wekaid3.trees.growers.c45.state import (
    DONE,
    NODES,
    NODES_ARE_FULL,
    POOL_IS_FULL,
    WAITING,
    Columns,
    Nodes,
    Offers,
    Policy,
    Pool,
    Work,
)
from wekaid3.trees.kinds import AT_MOST, EACH_LABEL, LEAF


@bare_kernel
def grow(
    data: Columns, policy: Policy, work: Work, nodes: Nodes, pool: Pool, offers: Offers
) -> int:
    """Grow the nodes that wait. Numeric tests get midpoints as their thresholds."""
    used = work.used
    while used[WAITING]:
        node = nodes.waiting[used[WAITING] - 1]
        rows = pool.rows[take_up(work, pool, nodes.start[node], nodes.n_rows[node])]
        count(data, policy, work, nodes, node, rows)

        # A node is a leaf if its rows agree, or are too few to fill two branches.
        # Any other takes the test with the best gain ratio, if there is one.
        attribute = LEAF
        if nodes.errors[node] >= EPSILON and 2 * policy.min_leaf - nodes.total[node] <= EPSILON:
            score(
                data, policy, work, rows, 0 if policy.has_fractions else nodes.start[node], offers
            )
            attribute = choose(offers, data.in_average)
        if attribute == LEAF:
            make_leaf(nodes, node)
            used[WAITING] -= 1
            continue
        n_children = data.arity[attribute] if data.kinds[attribute] == EACH_LABEL else 2
        if used[NODES] + n_children > len(nodes.attribute):
            return NODES_ARE_FULL
        nodes.attribute[node], nodes.threshold[node] = attribute, offers.threshold[attribute]
        nodes.first_child[node], nodes.n_children[node] = used[NODES], n_children

        # Weka has sorted the rows by each numeric attribute in turn.
        as_scored = rows
        if is_sparse(data) and len(work.lists):
            as_scored, rows = replay_sorts(data, work, rows, attribute)
        elif policy.has_fractions and len(work.lists):
            then = _last_list(data, attribute + 1)
            if then >= 0:
                as_scored = work.lists[then:][: len(rows)]
            rows = work.lists[_last_list(data, len(data.kinds)) :][: len(rows)]

        # Each row goes down its branch or, if its value is missing, down all of them in parts.
        tabulate(data, policy, work, nodes, node, rows, as_scored, is_new=True)
        if not pass_down(policy, work, nodes, pool, node, rows):
            return POOL_IS_FULL
        if not policy.has_fractions:
            _share_lists(work, nodes, node)
        for branch in range(n_children):
            nodes.waiting[used[WAITING] - 1 + branch] = used[NODES] + branch
        used[WAITING] += n_children - 1
        used[NODES] += n_children
    return DONE


@kernel
def make_leaf(nodes: Nodes, node: int) -> None:
    nodes.attribute[node], nodes.threshold[node], nodes.n_children[node] = LEAF, math.nan, 0


@kernel
def _last_list(data: Columns, n_attributes: int) -> int:
    """Where the list of the last numeric attribute among the first so many begins, or −1."""
    for attribute in range(n_attributes - 1, -1, -1):
        if data.kinds[attribute] == AT_MOST:
            return int(data.offset[attribute])
    return -1


@kernel
def _share_lists(work: Work, nodes: Nodes, node: int) -> None:
    """Gather each child's rows in each list, in the order that they have."""
    rows, branch, cursors = work.spare_rows[: nodes.n_rows[node]], work.branch, work.cursors
    for offset in range(0, len(work.lists), len(work.branch)):
        target = work.lists[offset:]
        copy(target[nodes.start[node] :], rows, len(rows))
        copy(nodes.start[nodes.first_child[node] :], cursors, nodes.n_children[node])
        for row in rows:
            target[cursors[branch[row]]] = row
            cursors[branch[row]] += 1
