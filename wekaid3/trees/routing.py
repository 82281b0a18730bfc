"""Sending rows down a finished tree."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats, Ints, blocks, distinct, ranges
from wekaid3.support.parallel import in_threads
from wekaid3.trees.level import Inputs, Level, Router, children_among
from wekaid3.trees.tree import Tree


class Arrivals(NamedTuple):
    """Where rows, or parts of rows, come to rest."""

    rows: Ints
    nodes: Ints
    parts: Floats
    # The position among the previous Arrivals of the entry that each one was split from.
    source: Ints
    # The entries that met a missing value, and go on in the next Arrivals.
    divided: Ints


def router_for(tree: Tree, data: Dataset) -> Router:
    inputs = Inputs(data, distinct(tree.attribute[~tree.is_leaf]).tolist())
    return Router(inputs, tree.tests, tree.slack)


def _branches(tree: Tree, router: Router, rows: Ints, nodes: Ints) -> Ints:
    branch = router.branches(rows, nodes)
    if not tree.asks_missing:
        return branch
    last = tree.n_children.take(nodes) - 1
    # A label that training lacked still has no branch.
    return np.select([branch < 0, branch >= last], [last, last + 1], branch)


def _follow(tree: Tree, router: Router, rows: Ints, nodes: Ints) -> Ints:
    """From `nodes` down to a leaf, or to a test that has no branch for the row's value."""
    n_children, first_child, is_test = tree.n_children, tree.first_child, ~tree.is_leaf
    nodes = nodes.copy()

    def follow(block: slice) -> None:
        moving = is_test.take(nodes[block]).nonzero()[0] + block.start
        at = nodes.take(moving)
        while len(moving):
            branch = _branches(tree, router, rows.take(moving), at)
            has_branch = (branch >= 0) & (branch < n_children.take(at))
            at = np.where(has_branch, first_child.take(at) + branch, at)
            goes_on = has_branch & is_test.take(at)
            if not goes_on.all():
                nodes[moving] = at
                going = goes_on.nonzero()[0]
                moving, at = moving.take(going), at.take(going)

    in_threads(follow, blocks(len(rows), 2))
    return nodes


def destinations(tree: Tree, data: Dataset) -> Ints:
    """The node at which each row ends, if rows are not divided."""
    return _follow(tree, router_for(tree, data), np.arange(len(data)), np.zeros(len(data), np.intp))


def arrivals(tree: Tree, data: Dataset) -> Iterator[Arrivals]:
    """Rows go as far as they can. Those stopped by a missing value are divided, and go on."""
    router = router_for(tree, data)
    rows = source = np.arange(len(data))
    nodes: Ints = np.zeros(len(data), np.intp)
    parts = np.ones(len(data))
    while True:
        nodes = _follow(tree, router, rows, nodes)
        stopped = (~tree.is_leaf[nodes]).nonzero()[0]
        if tree.share is None or not len(stopped):
            yield Arrivals(rows, nodes, parts, source, stopped[:0])
            return
        divided = stopped[router.branches(rows[stopped], nodes[stopped]) < 0]
        yield Arrivals(rows, nodes, parts, source, divided)
        children, first, count = children_among(tree.weight[1:] >= EPSILON, tree.n_children)
        at = nodes[divided]
        source, nodes = divided.repeat(count[at]), children[ranges(first[at], count[at])] + 1
        rows, parts = rows[source], parts[source] * tree.share[nodes]


def blend(tree: Tree, data: Dataset, distributions: Callable[[Ints], Floats]) -> Floats:
    """For each row, the distributions of the nodes that it reaches, summed by its parts."""
    # Sums are nested as the tree is, from the deepest up, because ties in ROC hang on last bits.
    below: tuple[Ints, Floats] | None = None
    for arrived in reversed(list(arrivals(tree, data))):
        result = distributions(arrived.nodes) * arrived.parts[:, None]
        result[arrived.divided] = 0
        if below:
            np.add.at(result, *below)
        below = arrived.source, result
    return result


def resting_places(tree: Tree, data: Dataset) -> Level:
    """Every row, or weighted part of a row, at the node where it ends."""
    ends = []
    for arrived in arrivals(tree, data):
        stays = np.ones(len(arrived.rows), bool)
        stays[arrived.divided] = False
        ends.append((arrived.rows[stays], arrived.nodes[stays], arrived.parts[stays]))
    rows, nodes, parts = map(np.concatenate, zip(*ends))
    return Level(rows, nodes, parts * data.row_weights[rows], len(tree))


def levels_of(tree: Tree, data: Dataset) -> Iterator[tuple[slice, Level]]:
    """The nodes of each level, and the training rows at them."""
    router = router_for(tree, data)
    level = Level.root(data)
    for nodes in tree.levels:
        yield nodes, level
        splits = ~tree.is_leaf[nodes]
        level = level.keep(splits)
        testing = splits.nonzero()[0] + nodes.start
        share = (
            None if tree.share is None else tree.share[nodes.stop :][: tree.n_children[nodes].sum()]
        )
        branch = _branches(tree, router, level.rows, testing[level.node])
        level = level.descend(branch, tree.n_children[testing], share)
