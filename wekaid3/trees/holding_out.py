"""What held-out rows add up to at the nodes of a REPTree or RandomTree."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support.arrays import Array, Floats, Ints, Mask, quotients, ranges
from wekaid3.trees.routing import router_for
from wekaid3.trees.tree import Tree


class Visits(NamedTuple):
    """Each node that each row, or part of a row, passes. A node's rows keep their order."""

    node: Ints
    y: Array
    weight: Floats
    # Of each node, as used on the way down.
    share: Floats

    def total(self, values: Array) -> Floats:
        """Of one value for each visit, by node."""
        return np.bincount(self.node, values, len(self.share)).astype(float)

    def class_weights(self, n_classes: int) -> Floats:
        cells = self.node * n_classes + self.y
        sums = np.bincount(cells, self.weight, len(self.share) * n_classes)
        return sums.astype(float).reshape(-1, n_classes)


def visits(tree: Tree, data: Dataset, *, refit_shares: bool = False) -> Visits:
    """With `refit_shares`, a test's shares are those of the known rows that reach it."""
    assert tree.share is not None
    share = np.append(1.0, np.zeros(len(tree) - 1)) if refit_shares else tree.share
    nodes, rows, weights = map(np.concatenate, zip(*_levels(tree, data, share, refit_shares)))
    return Visits(nodes, data.y[rows], weights, share)


def _levels(
    tree: Tree, data: Dataset, share: Floats, refit_shares: bool
) -> Iterator[tuple[Ints, Ints, Floats]]:
    router = router_for(tree, data)
    nodes: Ints = np.zeros(len(data), np.intp)
    rows, weights = np.arange(len(data)), data.row_weights
    for below in tree.levels[1:]:
        yield nodes, rows, weights
        going = (~tree.is_leaf[nodes]).nonzero()[0]
        nodes, rows, weights = nodes[going], rows[going], weights[going]
        branch = router.branches(rows, nodes)
        is_known: Mask = branch >= 0
        children = tree.first_child[nodes] + branch.clip(0)
        if refit_shares:
            size = below.stop - below.start
            known = np.bincount(children[is_known] - below.start, weights[is_known], size)
            parents = tree.parent[below] - tree.parent[below.start]
            share[below] = quotients(known, np.bincount(parents, known)[parents])
        if is_known.all():
            nodes = children
            continue
        copies = np.where(is_known, 1, tree.n_children[nodes])
        nodes, source = ranges(children, copies), np.arange(len(copies)).repeat(copies)
        kept = is_known[source] | (share[nodes] > 0)
        nodes, source = nodes[kept], source[kept]
        rows, weights = rows[source], weights[source] * np.where(is_known[source], 1, share[nodes])
    yield nodes, rows, weights


def worth_pruning(tree: Tree, errors: Floats) -> Mask:
    """The leaves, and the nodes whose own `errors` are no more than their pruned subtree's."""
    errors, is_leaf = errors.copy(), tree.is_leaf.copy()
    for level, below in reversed(list(zip(tree.levels, tree.levels[1:]))):
        size = level.stop - level.start
        of_subtree = np.bincount(tree.parent[below] - level.start, errors[below], size)
        is_leaf[level] |= of_subtree >= errors[level]
        errors[level] = np.where(is_leaf[level], errors[level], of_subtree)
    return is_leaf
