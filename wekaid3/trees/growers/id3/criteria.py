"""What a split is worth to ID3, at all nodes of a level at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.logarithm import x_lg_x
from wekaid3.scores.entropy import id3_entropy, id3_entropy_from
from wekaid3.support.arrays import (
    TINY,
    Array,
    Floats,
    Ints,
    Mask,
    blocks,
    distinct,
    grouped,
    occupied,
    opens_run,
    running_sum,
)
from wekaid3.support.parallel import in_threads
from wekaid3.trees.growers.id3.scan import CutGains, Scan
from wekaid3.trees.growers.id3.tables import AttributeGroup, cell_keys, occupied_cells
from wekaid3.trees.level import Level

# Work on this many (attribute, entry) pairs repays starting threads.
WORTH_THREADS = 600_000
# Scores every cut, given the entries in order, their weights, and the weights on each side.
CutScores = Callable[[Ints, Floats | None, tuple[Array, Array]], Floats]


class Totals(NamedTuple):
    """The rows at each node of a level. See Tree for `counts` and `value`."""

    counts: Array
    value: Floats
    is_mixed: Mask


class InformationGain:
    def __init__(self, data: Dataset) -> None:
        self._labels, self._n_classes = data.y, data.n_classes

    def summarise(self, level: Level) -> Totals:
        shape = level.n_nodes, self._n_classes
        keys = level.node * self._n_classes
        keys += self._labels.take(level.rows)
        cells, weight = occupied(keys, shape[0] * shape[1], level.weights)
        counts = np.zeros(shape, np.int32 if level.weights is None else float)
        counts.put(cells, weight)
        n_present = np.bincount(cells // self._n_classes, minlength=level.n_nodes)
        return Totals(counts, np.where(n_present, counts.argmax(axis=1), np.nan), n_present > 1)

    def before(self, counts: Array) -> Floats:
        """What the tests of each node are measured against."""
        return id3_entropy(counts)

    def table_gains(self, tables: Array, sizes: Array, before: Floats) -> Floats:
        """From weights of shape (n_attributes, n_values, n_classes, n_nodes)."""
        branch_sizes = running_sum(tables, axis=2)
        after = id3_entropy_from(running_sum(x_lg_x(tables), axis=2), branch_sizes)
        parts = branch_sizes / sizes * after
        parts[:, 0] -= before
        return -running_sum(parts, axis=1)

    def label_gains(self, group: AttributeGroup, level: Level, counts: Array) -> Floats:
        """The gain of one branch per label, shape (n_attributes, n_nodes)."""
        sizes, before = counts.sum(axis=1), self.before(counts)
        n_entries, n_cells = len(level.rows), counts.size
        n_attributes = len(group.attributes)

        def from_full_tables(block: slice) -> Floats:
            tables = group.full_tables(block, per_pass, level, cells, n_cells)
            tables = tables.reshape(len(tables), group.n_values, self._n_classes, level.n_nodes)
            return self.table_gains(tables, sizes, before)

        def from_occupied_cells(block: slice) -> Floats:
            codes = group.codes[block]
            found = occupied_cells(codes, group.n_values, level, self._labels, self._n_classes)
            after = id3_entropy_from(
                np.bincount(found.branch, x_lg_x(found.weight)), found.branch_weight
            )
            parts = found.branch_weight / sizes[found.branch_test % level.n_nodes] * after
            gains = np.tile(before, len(codes))
            np.subtract.at(gains, found.branch_test, parts)
            return gains.reshape(len(codes), -1)

        # With many labels or classes, full tables would be mostly zeros.
        if group.n_values * n_cells > 4 * n_entries + 64:
            score, parts = from_occupied_cells, blocks(n_attributes, n_entries)
        else:
            cells = np.multiply(self._labels.take(level.rows), level.n_nodes, dtype=np.intp)
            cells += level.node
            per_pass = group.per_pass(n_cells, n_entries)
            score, parts = from_full_tables, blocks(-(-n_attributes // per_pass), n_entries)
        return np.concatenate(in_threads(score, parts, n_attributes * n_entries > WORTH_THREADS))

    def cut_scores(self, scan: Scan) -> CutScores:
        return CutGains(scan, self._labels).gains


class Purity(InformationGain):
    """The fall in Gini impurity or in the error rate.

    Each is 1 − purity/weight, where the purity of some rows is Σ count²/weight, or max count.
    """

    def __init__(self, data: Dataset, is_gini: bool) -> None:
        super().__init__(data)
        self._is_gini = is_gini
        self._gather = np.add if is_gini else np.maximum

    def _terms(self, counts: Array, weight: Array) -> Floats:
        return np.asarray(counts / np.maximum(weight, TINY) * counts if self._is_gini else counts)

    def before(self, counts: Array) -> Floats:
        terms = self._terms(counts, counts.sum(axis=1, keepdims=True))
        return np.asarray(self._gather.reduce(terms, axis=1))

    def table_gains(self, tables: Array, sizes: Array, before: Floats) -> Floats:
        terms = self._terms(tables, tables.sum(axis=2, keepdims=True))
        return np.asarray((self._gather.reduce(terms, axis=2).sum(axis=1) - before) / sizes)

    def label_gains(self, group: AttributeGroup, level: Level, counts: Array) -> Floats:
        sizes, before = counts.sum(axis=1), self.before(counts)
        after = []
        for block in blocks(len(group.attributes), len(level.rows)):
            codes = group.codes[block]
            cells = occupied_cells(codes, group.n_values, level, self._labels, self._n_classes)
            terms = self._terms(cells.weight, cells.branch_weight[cells.branch])
            purity = self._gather.reduceat(terms, opens_run(cells.branch).nonzero()[0])
            after.append(np.bincount(cells.branch_test, purity, len(codes) * level.n_nodes))
        return np.asarray((np.concatenate(after).reshape(-1, level.n_nodes) - before) / sizes)

    def cut_scores(self, scan: Scan) -> CutScores:
        labels = self._labels.take(scan.level.rows)

        def gains(order: Ints, weights: Floats | None, sides: tuple[Array, Array]) -> Floats:
            in_order, purities = labels.take(order), np.zeros((2, *order.shape))
            for label in distinct(labels).tolist():
                own = np.where(in_order == label, 1.0 if weights is None else weights, 0.0)
                for purity, counts, weight in zip(purities, scan.nodes.sides(own), sides):
                    self._gather(purity, self._terms(counts, weight), out=purity)
            left, right = purities
            return np.asarray(left + right - scan.nodes.spread(left[:, scan.nodes.ends]))

        return gains


class VarianceReduction:
    """Gains are shares of the node's variance, so that tolerances hold at any scale."""

    def __init__(self, data: Dataset) -> None:
        self._targets = data.y

    def summarise(self, level: Level) -> Totals:
        targets, sizes = self._targets.take(level.rows), level.totals()
        # Measured from one of the node's own values, equal targets give exactly that value.
        origin = np.full(level.n_nodes, np.nan)
        origin[level.node] = targets
        offsets = targets - origin.take(level.node)
        is_mixed = np.bincount(level.node, np.abs(offsets), level.n_nodes) > 0
        return Totals(sizes[:, None], origin + _means(level, offsets, sizes), is_mixed)

    def deviations(self, level: Level) -> tuple[Floats, Floats]:
        """Each entry's distance from its node's mean, and each node's variance."""
        targets, sizes = self._targets.take(level.rows), level.totals()
        deviations = targets - _means(level, targets, sizes).take(level.node)
        deviations -= _means(level, deviations, sizes).take(level.node)
        return deviations, _means(level, deviations * deviations, sizes)

    def _weighted_scores(self, level: Level) -> Floats:
        deviations, variance = self.deviations(level)
        deviations /= np.sqrt(np.maximum(variance, TINY)).take(level.node)
        return deviations if level.weights is None else deviations * level.weights

    def label_gains(self, group: AttributeGroup, level: Level, counts: Array) -> Floats:
        scores, weights = self._weighted_scores(level), level.entry_weights
        gains = []
        for block in blocks(len(group.attributes), len(level.rows)):
            keys = cell_keys(group.codes[block], group.n_values, level)
            n_tests = len(keys) * level.n_nodes
            branches, places = grouped(keys.ravel(), n_tests * group.n_values)
            sums = np.bincount(places, np.tile(scores, len(keys)), len(branches))
            sizes = np.bincount(places, np.tile(weights, len(keys)), len(branches))
            explained = sums * sums / np.maximum(sizes, TINY)
            gains.append(np.bincount(branches // group.n_values, explained, n_tests))
        return np.asarray(np.concatenate(gains).reshape(-1, level.n_nodes) / counts[:, 0])

    def cut_scores(self, scan: Scan) -> CutScores:
        scores = self._weighted_scores(scan.level)

        def spread_factor(left: Array, right: Array) -> Floats:
            return np.asarray(1 / np.maximum(left, 1e-100) + 1 / np.maximum(right, 1e-100))

        unit_factor = spread_factor(*scan.nodes.sides(None))

        def explained(order: Ints, weights: Floats | None, sides: tuple[Array, Array]) -> Floats:
            # The scores of each node add up to 0, so one running sum serves all nodes.
            sums = scores.take(order)
            sums.cumsum(axis=1, out=sums)
            sums *= sums
            sums *= unit_factor if weights is None else spread_factor(*sides)
            return sums

        return explained


def criterion_for(data: Dataset, name: str) -> InformationGain | VarianceReduction:
    if not data.target.is_nominal:
        return VarianceReduction(data)
    return Purity(data, name == "gini") if name in ("gini", "error-rate") else InformationGain(data)


def _means(level: Level, values: Floats, sizes: Array) -> Floats:
    weighted = values if level.weights is None else values * level.weights
    return np.asarray(np.bincount(level.node, weighted, level.n_nodes) / np.maximum(sizes, TINY))
