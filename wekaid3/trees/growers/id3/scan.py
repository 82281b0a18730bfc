"""Scoring every threshold of numeric attributes, at all nodes of a level at once.

The level's entries are laid out by node, and within a node by value. A place in that layout stands
for the cut just after it. Arrays have shape (n_attributes, n_entries) or, where all attributes
would agree, (1, n_entries).
"""

from functools import cached_property

import numpy as np

from wekaid3.java.tolerance import last_records
from wekaid3.scores.entropy import quick_x_lg_x
from wekaid3.support.arrays import (
    Array,
    Floats,
    Ints,
    midpoints,
    sort_keys,
    starts_of,
)
from wekaid3.trees.level import Level


class Groups:
    """Adjacent groups of places, none empty."""

    def __init__(self, sizes: Ints) -> None:
        self.sizes, self.starts = sizes, starts_of(sizes)
        self.ends = self.starts + sizes - 1

    def spread(self, per_group: Array) -> Array:
        return per_group.repeat(self.sizes, axis=-1)

    @cached_property
    def _unit_sides(self) -> tuple[Ints, Ints]:
        before = self.spread(self.starts[None] - 1)
        left = np.arange(before.size) - before
        return left, self.spread(self.sizes) - left

    def sides(self, weights: Floats | None) -> tuple[Array, Array]:
        """The weight in each place's group up to and with that place, and the weight after it."""
        if weights is None:
            return self._unit_sides
        running = weights.cumsum(axis=1)
        at_ends = running[:, self.ends]
        right = self.spread(at_ends) - running
        running -= self.spread(running[:, self.starts] - weights[:, self.starts])
        return running, right

    def split_terms(self, left: Array, right: Array) -> Floats:
        """left·lg left + right·lg right − whole·lg whole, which is 0 at the end of each group."""
        terms = quick_x_lg_x(left)
        whole = self.spread(terms[:, self.ends])
        terms += quick_x_lg_x(right)
        terms -= whole
        return terms


class Scan:
    """One level, whose nodes all have entries."""

    def __init__(self, level: Level, numbers: Floats, ranks: Ints) -> None:
        self.level, self._numbers, self._ranks = level, numbers, ranks
        self.nodes = Groups(np.bincount(level.node, minlength=level.n_nodes))
        self._n_ranks = ranks.shape[1] + 1
        self._node_keys = level.node * self._n_ranks

    def order(self, block: slice) -> tuple[Ints, Ints]:
        """For a block of attributes: keys that are equal where values are, and the entries."""
        keys = self._ranks[block].take(self.level.rows, axis=1) + self._node_keys
        return sort_keys(keys, self.level.n_nodes * self._n_ranks)

    def values(self, block: slice, entries: Ints) -> Floats:
        numbers = self._numbers[block]
        return numbers.take(self.level.rows.take(entries) + row_offsets(numbers))

    def best(self, scores: Floats, tolerance: float) -> Ints:
        """The best place at each node, shape (n_attributes, n_nodes), in the flattened scores."""
        starts = self.nodes.starts + row_offsets(scores)
        return last_records(scores.ravel(), starts.ravel(), tolerance).reshape(starts.shape)

    def cuts(self, block: slice, order: Ints, places: Ints) -> Floats:
        lower, upper = order.take(places), order.take(places + 1, mode="clip")
        return midpoints(self.values(block, lower), self.values(block, upper))


def row_offsets(table: Array) -> Ints:
    return np.asarray((np.arange(len(table)) * table.shape[1])[:, None])


class CutGains:
    """The entropy that a cut removes, times its node's weight, at a cost free of n_classes.

    Moving one entry across the cut changes only its own class's terms. Those changes are found with
    the entries grouped by class, put back in order of value, and added up.
    """

    def __init__(self, scan: Scan, labels: Ints) -> None:
        level = scan.level
        self._nodes, self._labels = scan.nodes, labels.take(level.rows)
        sizes = np.bincount(np.multiply(self._labels, level.n_nodes, dtype=np.intp) + level.node)
        self._classes = Groups(sizes[sizes > 0])

    def _terms(self, by_class: Floats | None, sides: tuple[Array, Array]) -> tuple[Floats, Floats]:
        steps = self._classes.split_terms(*self._classes.sides(by_class))
        steps[:, 1:] -= steps[:, :-1].copy()
        return steps, self._nodes.split_terms(*sides)

    @cached_property
    def _unit_terms(self) -> tuple[Floats, Floats]:
        return self._terms(None, self._nodes.sides(None))

    def gains(self, order: Ints, weights: Floats | None, sides: tuple[Array, Array]) -> Floats:
        """`weights` are in the layout of `order`, and `sides` are theirs within the nodes."""
        by_class = self._labels.take(order).argsort(axis=1, kind="stable")
        by_class += row_offsets(order)
        if weights is None:
            steps, side_terms = self._unit_terms
        else:
            steps, side_terms = self._terms(weights.take(by_class), sides)
        gains = np.empty(order.shape)
        gains.ravel()[by_class] = steps
        # Each node's steps add up to 0; take out the rounding that would pass to the next node.
        starts = self._nodes.starts
        gains[:, starts[1:]] -= np.add.reduceat(gains, starts, axis=1)[:, :-1]
        gains.cumsum(axis=1, out=gains)
        gains -= side_terms
        return gains
