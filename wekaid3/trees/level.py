"""The rows at one level of a tree, and how they move to the next."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset, code_type
from wekaid3.data.sparse import SparseColumns
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Array, Floats, Ints, Mask, ranges, sort_keys, starts_of
from wekaid3.trees.kinds import BELOW, LEAF, ONE_LABEL, Tests, is_on_number


class Inputs:
    """Attribute columns stacked, so that each row can look up a different attribute."""

    def __init__(self, data: Dataset, attributes: Sequence[int]) -> None:
        self.nominal = [index for index in attributes if not data.attributes[index].is_numeric]
        self.numeric = [index for index in attributes if data.attributes[index].is_numeric]
        widest = max((len(data.attributes[index].labels) for index in self.nominal), default=0)
        self._data, self._code_type = data, code_type(widest)
        # Where each attribute's column begins in its stack. The last entry is for LEAF.
        self.offset = np.zeros(len(data.attributes) + 1, np.intp)
        self.offset[self.nominal] = np.arange(len(self.nominal)) * len(data)
        self.offset[self.numeric] = np.arange(len(self.numeric)) * len(data)
        self.is_numeric = np.zeros(len(data.attributes) + 1, bool)
        self.is_numeric[self.numeric] = True
        # Each gives the values at some places in its stack. A sparse one is never filled in.
        self.codes_at: Callable[[Ints], Array]
        self.numbers_at: Callable[[Ints], Array]
        if isinstance(columns := data.columns, SparseColumns):
            self.codes_at = columns.select(self.nominal).finder(self._code_type)
            self.numbers_at = columns.select(self.numeric).finder(np.dtype(float))
        else:
            self.codes_at, self.numbers_at = self.codes.take, self.numbers.take

    @cached_property
    def codes(self) -> Ints:
        return self._data.matrix(self.nominal, self._code_type)

    @cached_property
    def numbers(self) -> Floats:
        return self._data.matrix(self.numeric, float)


class Router:
    """The tests of some nodes, ready to be put to rows."""

    def __init__(self, inputs: Inputs, tests: Tests, slack: float = 0.0) -> None:
        self._inputs, self._slack = inputs, slack
        self._offset = inputs.offset[tests.attribute]
        self._is_numeric, self._singles_out = is_on_number(tests.kind), tests.kind == ONE_LABEL
        self._n_numeric = np.count_nonzero(self._is_numeric)
        self._all_numeric = self._n_numeric == np.count_nonzero(tests.kind != LEAF)
        self._any_singles_out = np.count_nonzero(self._singles_out) > 0
        self._threshold = tests.threshold
        if np.count_nonzero(is_strict := tests.kind == BELOW):
            # To be below a number is to be at most the one before it.
            before = np.nextafter(tests.threshold, -np.inf)
            self._threshold = np.where(is_strict, before, tests.threshold)

    def branches(self, rows: Ints, nodes: Ints) -> Ints:
        """The branch that each row takes at its node, or MISSING."""
        places = self._offset.take(nodes)
        places += rows
        if self._all_numeric:
            return self._by_number(places, nodes)
        if not self._n_numeric:
            return self._by_label(places, nodes)
        is_numeric = self._is_numeric.take(nodes)
        by_label = self._by_label(np.where(is_numeric, 0, places), nodes)
        by_number = self._by_number(np.where(is_numeric, places, 0), nodes)
        return np.where(is_numeric, by_number, by_label)

    def _by_number(self, places: Ints, nodes: Ints) -> Ints:
        values, thresholds = self._inputs.numbers_at(places), self._threshold.take(nodes)
        above = values - thresholds >= self._slack if self._slack else values > thresholds
        branch = above.view(np.int8)
        branch[np.isnan(values)] = MISSING
        return np.asarray(branch)

    def _by_label(self, places: Ints, nodes: Ints) -> Ints:
        codes = self._inputs.codes_at(places)
        if not self._any_singles_out:
            return codes
        is_compared = self._singles_out.take(nodes) & (codes != MISSING)
        return np.where(is_compared, codes != self._threshold.take(nodes), codes)


class Level(NamedTuple):
    """Entry i says that row rows[i] is at node node[i], with weights[i]; None means all 1.

    A row with a missing value can be at several nodes, in parts.
    """

    rows: Ints
    node: Ints
    weights: Floats | None
    n_nodes: int

    @classmethod
    def root(cls, data: Dataset) -> "Level":
        return cls(np.arange(len(data)), np.zeros(len(data), np.intp), data.weights, 1)

    @property
    def entry_weights(self) -> Floats:
        return np.ones(len(self.rows)) if self.weights is None else self.weights

    def entries(self, chosen: Ints) -> "Level":
        weights = None if self.weights is None else self.weights.take(chosen)
        return Level(self.rows.take(chosen), self.node.take(chosen), weights, self.n_nodes)

    def keep(self, wanted: Mask) -> "Level":
        """Only these nodes, numbered afresh."""
        n_wanted = int(np.count_nonzero(wanted))
        if n_wanted == self.n_nodes:
            return self
        kept = self.entries(wanted.take(self.node).nonzero()[0])
        return Level(kept.rows, (wanted.cumsum() - 1).take(kept.node), kept.weights, n_wanted)

    def by_node(self) -> "Level":
        """The entries of each node together, in their present order."""
        return self.entries(sort_keys(self.node, self.n_nodes)[1])

    def totals(self) -> Array:
        return np.bincount(self.node, self.weights, self.n_nodes)

    def class_counts(self, labels: Ints, n_classes: int) -> Array:
        """Shape (n_nodes, n_classes). `labels` has one class for each row of the data."""
        cells = self.node * n_classes
        cells += labels.take(self.rows)
        return np.bincount(cells, self.weights, self.n_nodes * n_classes).reshape(-1, n_classes)

    def descend(self, branch: Ints, n_children: Ints, share: Floats | None = None) -> "Level":
        """The next level. An entry whose branch is missing goes to each child, by its share."""
        child = starts_of(n_children).take(self.node)
        child += branch
        size = int(n_children.sum())
        if share is None or not np.count_nonzero(unknown := branch < 0):
            return Level(self.rows, child, self.weights, size)
        open_children, first_open, n_open = children_among(share > EPSILON, n_children)
        copies = np.where(unknown, n_open[self.node], 1)
        source = np.arange(len(child)).repeat(copies)
        child, weights, parts = child[source], self.entry_weights[source], unknown[source]
        child[parts] = open_children[ranges(first_open[self.node[unknown]], copies[unknown])]
        weights[parts] *= share[child[parts]]
        return Level(self.rows[source], child, weights, size)


def children_among(wanted: Mask, n_children: Ints) -> tuple[Ints, Ints, Ints]:
    """The wanted children; and for each parent, where its own begin among them and how many."""
    children = wanted.nonzero()[0]
    ends = children.searchsorted(n_children.cumsum())
    firsts = np.append(0, ends[:-1])
    return children, firsts, ends - firsts
