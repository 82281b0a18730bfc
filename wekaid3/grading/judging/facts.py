"""What the training rows say at each node of somebody's tree."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.grading.judging.measures import Measure, Splits, criterion, joined
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Array, Floats, Ints, Mask, grouped, opens_run
from wekaid3.trees.kinds import AT_MOST, EACH_LABEL, ONE_LABEL, is_on_number
from wekaid3.trees.level import Inputs, Level, Router
from wekaid3.trees.tree import Tree

# Scores this close are equal but for rounding.
TIE = 1e-9


class Scores(NamedTuple):
    """For the nodes whose rows differ in class."""

    # Shape (n_attributes, n_nodes): each attribute's best test; −∞ if it has none.
    merit: Floats
    # That of the node's own test; −∞ for a leaf.
    own: Floats


def with_modes(codes: Ints, groups: Ints, weights: Floats | None) -> Ints:
    """Each missing code replaced by the commonest one in its group."""
    if not (gaps := codes < 0).any():
        return codes
    width = int(codes.max(initial=0)) + 1
    found, groups = grouped(groups, int(groups.max()) + 1)
    known = None if weights is None else weights[~gaps]
    table = np.bincount((groups * width + codes)[~gaps], known, len(found) * width)
    return np.where(gaps, table.reshape(-1, width).argmax(axis=1)[groups], codes)


class Facts:
    def __init__(
        self,
        tree: Tree,
        rows: Dataset,
        min_leaf: int = 1,
        fills_by_class: bool = False,
        margins: Floats | None = None,
    ) -> None:
        """A label that is still missing is filled in at each node. With `margins`, a threshold
        moves that far at most, to the best cut that it may have been rounded from.
        """
        self.rows, self._min_leaf, self._fills_by_class = rows, min_leaf, fills_by_class
        self.tree = replace(tree, kind=tree.kind.copy(), threshold=tree.threshold.copy())
        counts, mixed, level = [], [], Level.root(rows)
        inputs, n_before = Inputs(rows, rows.inputs), 0
        for nodes in tree.levels:
            counts.append(level.class_counts(rows.y, rows.n_classes))
            own = level.keep(np.count_nonzero(counts[-1], axis=1) > 1)
            mixed.append((own.rows, own.node + n_before))
            n_before += own.n_nodes
            tested = (~tree.is_leaf[nodes]).nonzero()[0] + nodes.start
            level = level.keep(~tree.is_leaf[nodes])
            if margins is not None:
                self._unround(tested, level, margins)
            branch = Router(inputs, self.tree.tests.at(tested)).branches(level.rows, level.node)
            level = level.descend(self._filled(branch, level), tree.n_children[tested])
        self.tree = replace(self.tree, counts=np.concatenate(counts))
        # The nodes at which there is a choice to make, and the rows at them.
        self.mixed = (np.count_nonzero(self.tree.counts, axis=1) > 1).nonzero()[0]
        self.counts = self.tree.counts[self.mixed]
        entries, places = map(np.concatenate, zip(*mixed))
        weights = None if rows.weights is None else rows.weights[entries]
        self._level = Level(entries, places, weights, len(self.mixed))
        self._scores: dict[Measure, tuple[Scores, Ints]] = {}

    def _filled(self, codes: Ints, level: Level) -> Ints:
        groups = level.node
        if self._fills_by_class:
            groups = groups * self.rows.n_classes + self.rows.y[level.rows]
        return with_modes(codes, groups, level.weights)

    def _unround(self, tested: Ints, level: Level, margins: Floats) -> None:
        tree = self.tree
        for place in is_on_number(tree.kind[tested]).nonzero()[0].tolist():
            node, own = tested[place], level.entries((level.node == place).nonzero()[0])
            own = own._replace(node=np.zeros_like(own.node), n_nodes=1)
            cuts, low, high = self._cuts(int(tree.attribute[node]), own)
            threshold, margin = tree.threshold[node], margins[node]
            if (is_near := (low <= threshold + margin) & (high >= threshold - margin)).any():
                counts = own.class_counts(self.rows.y, self.rows.n_classes)
                gains = np.where(is_near, criterion("gain").gains(cuts, counts), -np.inf)
                distance = np.abs((low + high) / 2 - threshold)
                best = np.where(gains >= gains.max() - TIE, distance, np.inf).argmin()
                tree.kind[node], tree.threshold[node] = AT_MOST, (low[best] + high[best]) / 2

    def _cuts(self, index: int, level: Level) -> tuple[Splits, Floats, Floats]:
        """A test for each gap between values at each node, and the values beside each gap."""
        values = self.rows.columns[index][level.rows]
        order = np.lexsort((values, level.node))
        values, level = values[order], level.entries(order)
        each = np.zeros(
            (len(order), self.rows.n_classes), np.int32 if level.weights is None else float
        )
        each[np.arange(len(order)), self.rows.y[level.rows]] = level.entry_weights
        gaps = (~opens_run(level.node) & opens_run(values)).nonzero()[0]
        node = level.node[gaps]
        totals = level.class_counts(self.rows.y, self.rows.n_classes)
        left = each.cumsum(axis=0)[gaps - 1] - (totals.cumsum(axis=0) - totals)[node]
        sides = np.stack([left, totals[node] - left], axis=1).reshape(-1, self.rows.n_classes)
        tests = np.arange(len(gaps)).repeat(2)
        splits = Splits(
            sides.clip(0), tests, node, np.full(len(gaps), index), np.full(len(gaps), 2)
        )
        return splits, values[gaps - 1], values[gaps]

    def _by_label(self, index: int, level: Level) -> Splits:
        width, k = len(self.rows.attributes[index].labels), self.rows.n_classes
        codes = self._filled(self.rows.columns[index].take(level.rows), level)
        branches, places = grouped(level.node * width + codes, level.n_nodes * width)
        cells = np.bincount(places * k + self._labels, level.weights, len(branches) * k)
        counts = cells.reshape(-1, k)
        has_rows = counts.any(axis=1)
        nodes = np.arange(level.n_nodes)
        each = (np.full(level.n_nodes, value) for value in (index, width))
        return Splits(counts[has_rows], branches[has_rows] // width, nodes, *each)

    @cached_property
    def _labels(self) -> Array:
        return self.rows.y.take(self._level.rows)

    @cached_property
    def _candidates(self) -> Splits:
        rows, level = self.rows, self._level
        parts = [self._by_label(i, level) for i in rows.nominal_inputs if rows.attributes[i].labels]
        parts += [self._cuts(index, level)[0] for index in rows.numeric_inputs]
        return joined([self._own.only(len(self._own.node)), *parts])

    @cached_property
    def _own(self) -> Splits:
        """The tree's own tests, at the mixed nodes that have one."""
        tree = self.tree
        places = (~tree.is_leaf[self.mixed]).nonzero()[0]
        nodes = self.mixed[places]
        test = np.full(len(tree), -1)
        test[nodes] = np.arange(len(nodes))
        children = ((test[tree.parent] >= 0) & (tree.weight > 0))[1:].nonzero()[0] + 1
        tests = test[tree.parent[children]]
        return Splits(
            tree.counts[children], tests, places, tree.attribute[nodes], tree.n_children[nodes]
        )

    @cached_property
    def is_used(self) -> Mask:
        """Shape (n_attributes, n_mixed): whether a test above has a branch for each label."""
        tree = self.tree
        used = np.zeros((len(tree), len(self.rows.attributes)), bool)
        for level in tree.levels[1:]:
            nodes, parents = np.arange(level.start, level.stop), tree.parent[level]
            used[nodes] = used[parents]
            used[nodes, tree.attribute[parents]] |= tree.kind[parents] == EACH_LABEL
        return np.asarray(used[self.mixed].T)

    def _is_too_small(self, splits: Splits) -> Mask:
        if self._min_leaf <= 1:
            return np.zeros(len(splits.node), bool)
        return splits.total(splits.counts.sum(axis=1) < self._min_leaf - EPSILON) > 0

    def own_tests(self) -> tuple[Ints, Mask, Mask]:
        """The mixed nodes that have a test, whether it parts the rows, and whether too finely."""
        own = self._own
        return own.node, own.n_filled > 1, self._is_too_small(own)

    def lumps_labels(self) -> Mask:
        """For each node, whether it sets one label against several others that its rows have."""
        tree = self.tree
        lumps = np.zeros(len(tree), bool)
        if (is_two_way := tree.kind[self.mixed] == ONE_LABEL).any():
            splits = self._candidates
            is_own = splits.attribute == tree.attribute[self.mixed[splits.node]]
            n_labels = np.bincount(splits.node[is_own], splits.n_filled[is_own], len(self.mixed))
            n_branches = np.bincount(self._own.node, self._own.n_filled, len(self.mixed))
            lumps[self.mixed] = is_two_way & (n_labels > n_branches)
        return lumps

    def can_be_parted(self) -> Mask:
        """For each mixed node, whether some test that is allowed would part its rows."""
        splits = self._candidates
        parts_rows = (splits.n_filled > 1) & ~self._is_too_small(splits)
        return np.bincount(splits.node[parts_rows], minlength=len(self.mixed)) > 0

    def scores(self, measure: Measure) -> Scores:
        return self._scored(measure)[0]

    def _scored(self, measure: Measure) -> tuple[Scores, Ints]:
        if measure not in self._scores:
            splits, shape = self._candidates, (len(self.rows.attributes), len(self.mixed))
            gains = np.where(
                self._is_too_small(splits), -np.inf, measure.gains(splits, self.counts)
            )
            slots = splits.attribute * shape[1] + splits.node
            # An attribute's threshold is chosen by gain, even where ratios are compared.
            best = np.full(shape[0] * shape[1], -np.inf)
            np.maximum.at(best, slots, gains)
            winners = ((gains >= best[slots] - TIE) & (gains > -np.inf)).nonzero()[0][::-1]
            merit, test = np.full(shape, -np.inf), np.zeros(shape, np.intp)
            merit.put(slots[winners], (gains / measure.divisors(splits, self.counts))[winners])
            test.put(slots[winners], winners)
            merit[self.is_used] = -np.inf
            own = np.full(shape[1], -np.inf)
            own_gains = measure.gains(self._own, self.counts)
            own[self._own.node] = own_gains / measure.divisors(self._own, self.counts)
            self._scores[measure] = Scores(merit, own), test
        return self._scores[measure]

    def arithmetic(self, measure: Measure, place: int, attribute: int | None = None) -> str:
        """At a mixed node, the score of this attribute's best test, or of the node's own."""
        if attribute is None:
            split = self._own.only(int(self._own.node.searchsorted(place)))
        else:
            split = self._candidates.only(self._scored(measure)[1][attribute, place])
        name = self.rows.attributes[split.attribute[0]].name
        return f"{name}: {measure.arithmetic(split, self.counts)}"
