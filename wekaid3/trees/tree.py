"""The one tree type: flat arrays with an entry for each node."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support import limits
from wekaid3.support.arrays import Array, Floats, Ints, Mask, ranges, starts_of
from wekaid3.trees.kinds import LEAF, Tests


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes stand in breadth-first order: the root is 0, and siblings and levels are adjacent."""

    header: Dataset
    # The attribute tested, or LEAF.
    attribute: Ints
    # The kind of test, which says what its threshold means. See kinds.py.
    kind: Ints
    threshold: Floats
    # The training weight of each class, shape (n_nodes, n_classes).
    counts: Array
    # What the node predicts as a leaf: a class's code, or a mean. NaN is `null`.
    value: Floats
    # The part of a row that comes this way when its value is missing above; None if none ever is.
    share: Floats | None = None
    # A value this little above a threshold still counts as `<=`.
    slack: float = 0.0
    # Each test has one more branch, the last, for rows whose value is missing.
    asks_missing: bool = False

    def __len__(self) -> int:
        return len(self.attribute)

    def __repr__(self) -> str:
        return f"<Tree: depth {self.depth}, {self.n_tests} tests, {self.n_leaves} leaves>"

    @cached_property
    def is_leaf(self) -> Mask:
        return np.asarray(self.attribute == LEAF)

    @property
    def tests(self) -> Tests:
        return Tests(self.attribute, self.kind, self.threshold)

    @cached_property
    def n_children(self) -> Ints:
        n_branches = self.tests.n_branches(self.header.arities)
        return np.where(self.is_leaf, 0, n_branches + 1) if self.asks_missing else n_branches

    @cached_property
    def is_missing_branch(self) -> Mask:
        """Whether each node is where its parent sends rows whose value is missing."""
        is_last = (self.branch == self.n_children[self.parent] - 1) & (self.branch >= 0)
        return np.asarray(is_last & self.asks_missing)

    @cached_property
    def first_child(self) -> Ints:
        return starts_of(self.n_children) + 1

    @cached_property
    def parent(self) -> Ints:
        """The root is its own parent."""
        return np.append(0, np.arange(len(self)).repeat(self.n_children))

    @cached_property
    def branch(self) -> Ints:
        """Each node's position among its siblings; −1 for the root."""
        return np.asarray(np.arange(len(self)) - self.first_child[self.parent])

    @cached_property
    def weight(self) -> Array:
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def levels(self) -> list[slice]:
        ends = [0, 1]
        while ends[-1] < len(self):
            ends.append(int(self.first_child[ends[-1]]))
        return [slice(*pair) for pair in pairwise(ends)]

    @property
    def depth(self) -> int:
        """The tests on the longest path."""
        return len(self.levels) - 1

    @cached_property
    def node_depth(self) -> Ints:
        return np.arange(len(self.levels)).repeat([part.stop - part.start for part in self.levels])

    @property
    def n_leaves(self) -> int:
        return int(self.is_leaf.sum())

    @property
    def n_tests(self) -> int:
        return len(self) - self.n_leaves

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.n_children[node])

    def path(self, node: int) -> list[int]:
        """The nodes from just below the root down to `node`."""
        nodes = []
        while node:
            nodes.append(node)
            node = int(self.parent[node])
        return nodes[::-1]

    def subtree_sums(self, values: Array) -> Array:
        """For each node, its own value plus those of all nodes below it."""
        sums = values.copy()
        for level in self.levels[:0:-1]:
            np.add.at(sums, self.parent[level], sums[level].copy())
        return sums

    @cached_property
    def preorder(self) -> Ints:
        """The nodes in the order of printing: each before its subtrees, from left to right."""
        sizes = self.subtree_sums(np.ones(len(self), np.intp))
        before = starts_of(sizes)
        place = before - before[self.first_child[self.parent].clip(max=len(self) - 1)] + 1
        place[0] = 0
        for level in self.levels[1:]:
            place[level] += place[self.parent[level]]
        order = np.empty(len(self), np.intp)
        order[place] = np.arange(len(self))
        return order

    def reachable(self, is_leaf: Mask) -> Ints:
        """The nodes that remain if these become leaves."""
        return breadth_first(self.first_child, np.where(is_leaf, 0, self.n_children))

    def made_of(self, nodes: Ints, is_leaf: Mask) -> "Tree":
        """A tree of these nodes, which are in its breadth-first order."""
        return replace(
            self,
            attribute=np.where(is_leaf, LEAF, self.attribute)[nodes],
            kind=np.where(is_leaf, LEAF, self.kind)[nodes],
            threshold=np.where(is_leaf, np.nan, self.threshold)[nodes],
            counts=self.counts[nodes],
            value=self.value[nodes],
            share=None if self.share is None else self.share[nodes],
        )

    def with_leaves(self, is_leaf: Mask) -> "Tree":
        return self.made_of(self.reachable(is_leaf), is_leaf)

    def cut(self, depth: int) -> "Tree":
        return self if depth >= self.depth else self.with_leaves(self.node_depth >= depth)


def breadth_first(first_child: Ints, n_children: Ints) -> Ints:
    levels: list[Ints] = [np.zeros(1, np.intp)]
    while len(levels[-1]):
        levels.append(ranges(first_child[levels[-1]], n_children[levels[-1]]))
    return np.concatenate(levels)


def check_size(n_nodes: int, data: Dataset) -> None:
    limits.TREE_NODES.check(n_nodes, data.path)
    limits.TREE_CELLS.check(n_nodes * data.n_classes, data.path)
