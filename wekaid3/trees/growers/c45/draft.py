"""A C4.5 tree while it is grown and pruned. Unlike a Tree, it changes in place."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats, Ints, joined_weights, ranges
from wekaid3.trees.growers.c45.counting import TestTables, Weighed
from wekaid3.trees.growers.c45.splitter import Splitter
from wekaid3.trees.kinds import LEAF, Tests
from wekaid3.trees.level import Level, Router
from wekaid3.trees.tree import Tree, breadth_first, check_size

_NODE = np.dtype(
    [
        ("attribute", np.intp),
        ("threshold", float),
        ("first_child", np.intp),
        ("n_children", np.intp),
        # Of the node's own rows.
        ("total", float),
        ("errors", float),
        # Of its branch in the parent's table, which is what a leaf prints.
        ("label", np.intp),
        ("shown_total", float),
        ("shown_errors", float),
        ("share", float),
    ]
)


class Figures(NamedTuple):
    """J48's own sums for each node, which differ from the Tree's counts by rounding."""

    total: Floats
    shown_total: Floats
    shown_errors: Floats

    def at(self, nodes: Ints) -> "Figures":
        return Figures(*(values[nodes] for values in self))


class Draft:
    def __init__(self, data: Dataset, splitter: Splitter) -> None:
        self.data, self.splitter = data, splitter
        self.size = 1
        self.nodes = np.zeros(64, _NODE)
        self.counts = np.zeros((64, data.n_classes))
        # The rows and weights at each test, which raising a subtree needs again.
        self._held: dict[int, tuple[Ints, Floats | None]] = {}
        self.make_leaves(np.zeros(1, np.intp))

    def make_leaves(self, ids: Ints) -> None:
        self.nodes["attribute"][ids], self.nodes["threshold"][ids] = LEAF, np.nan
        self.nodes["n_children"][ids] = 0

    def split(self, ids: Ints, tests: Tests, n_children: Ints) -> None:
        """Give these nodes their tests, and new leaves below."""
        new = np.arange(self.size, self.size + n_children.sum())
        check_size(self.size + len(new), self.data)
        if self.size + len(new) > len(self.nodes):
            extra = len(new) + self.size // 2
            self.nodes = np.append(self.nodes, np.zeros(extra, _NODE))
            self.counts = np.append(self.counts, np.zeros((extra, self.data.n_classes)), axis=0)
        self.nodes["attribute"][ids], self.nodes["threshold"][ids] = (
            tests.attribute,
            tests.threshold,
        )
        self.nodes["first_child"][ids] = self.size + n_children.cumsum() - n_children
        self.nodes["n_children"][ids] = n_children
        self.make_leaves(new)
        self.size += len(new)

    def children(self, ids: Ints) -> Ints:
        return ranges(self.nodes["first_child"][ids], self.nodes["n_children"][ids])

    def branches(self, ids: Ints, level: Level) -> Ints:
        """The branch of each entry of a level whose nodes are the tests `ids`."""
        router = Router(self.splitter.inputs, self._tests(ids), self.splitter.settings.slack)
        return router.branches(level.rows, level.node)

    def _tests(self, ids: Ints) -> Tests:
        attribute = self.nodes["attribute"][ids]
        return Tests(attribute, self.splitter.kinds[attribute], self.nodes["threshold"][ids])

    def record(self, ids: Ints, weighed: Weighed) -> Ints:
        """Store these nodes' own class weights, and return their majorities."""
        majority, self.nodes["errors"][ids] = weighed.majority_and_errors()
        self.counts[ids], self.nodes["total"][ids] = weighed
        return majority

    def pass_down(
        self, ids: Ints, level: Level, branch: Ints, table: TestTables
    ) -> tuple[Ints, Level]:
        """Store the tables of these tests. Returns their children, and the rows at those."""
        children, n_children = self.children(ids), self.nodes["n_children"][ids]
        parent_majority = self.record(ids, table.nodes).repeat(n_children)
        majority, errors = table.branches.majority_and_errors()
        has_rows = table.branches.total > EPSILON
        self.nodes["label"][children] = np.where(has_rows, majority, parent_majority)
        self.nodes["shown_total"][children] = table.branches.total
        self.nodes["shown_errors"][children] = errors
        self.nodes["share"][children] = table.share
        start, weights = 0, level.weights
        for node, end in zip(
            ids.tolist(), np.bincount(level.node, minlength=len(ids)).cumsum().tolist()
        ):
            self._held[node] = (
                level.rows[start:end],
                None if weights is None else weights[start:end],
            )
            start = end
        return children, level.descend(branch, n_children, table.share).by_node()

    def rows_at(self, ids: Ints) -> Level:
        rows, weights = zip(*map(self._held.__getitem__, ids.tolist()))
        sizes = list(map(len, rows))
        joined = joined_weights(weights, sizes)
        return Level(np.concatenate(rows), np.arange(len(ids)).repeat(sizes), joined, len(ids))

    def finished(self) -> tuple[Tree, Figures]:
        root = self.nodes[:1]
        root["label"] = Weighed(self.counts[:1], root["total"]).majority_and_errors()[0]
        root["shown_total"], root["shown_errors"], root["share"] = root["total"], root["errors"], 1
        ids = breadth_first(self.nodes["first_child"], self.nodes["n_children"])
        field = {name: self.nodes[name][ids] for name in _NODE.names or ()}
        tree = Tree(
            self.data.header(),
            *self._tests(ids),
            self.counts[ids],
            field["label"].astype(float),
            field["share"],
            self.splitter.settings.slack,
        )
        return tree, Figures(field["total"], field["shown_total"], field["shown_errors"])
