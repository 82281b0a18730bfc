"""Finding a stump's one test.

Weka's sums run in an order that is slow to replay, and boosting asks again and again. So rows are
put in groups once: a group for each label, or for each stretch of an attribute's numbers. Rough
sums by group bound every test's score, and Weka's own sums are made only where the best can be.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sorting import SortsInTurn, has_whole_weights
from wekaid3.support.arrays import Floats, Ints, Mask, midpoints, opens_run, running_sum, starts_of
from wekaid3.trees.growers.stump_scores import Entropy, Scatter

Criterion = Entropy | Scatter


class Split(NamedTuple):
    attribute: int
    # The code of the label that is singled out, or the largest number that goes left.
    threshold: float
    # The criterion's sums where the test holds, fails and cannot be made: shape (3, n_sums).
    table: Floats
    # Infinite if no attribute offers a test.
    score: float
    # The sums of the rows whose value is known, before any were moved.
    known: Floats
    # The rows in the order in which Weka comes to this attribute.
    arriving: Ints


class _Grouping(NamedTuple):
    """One attribute's rows by group. Group 0 has those whose value is missing."""

    attribute: int
    n_groups: int
    # For each row: its class's code × n_groups + its group.
    cells: Ints
    # The groups of several numbers, inside which a threshold can lie.
    is_divisible: Mask
    # Of a numeric attribute: the known rows, ascending, and where each value first comes there.
    ascending: Ints | None = None
    starts: Ints = np.empty(0, np.intp)

    @property
    def has_test(self) -> bool:
        return self.n_groups > 1 if self.ascending is None else len(self.starts) > 1


class StumpSearch:
    """The best test of these rows, under any weights."""

    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._sorts = SortsInTurn(data)
        self._numeric = np.array(data.numeric_inputs)
        self._classes = np.zeros(len(data), np.intp)
        if data.target.is_nominal:
            self._classes[:] = data.y
        self._stretch = max(math.isqrt(len(data)) // 2, 4 * data.n_classes)
        self._groupings = [self._grouping(index) for index in data.inputs]

    def _grouping(self, index: int) -> _Grouping:
        column, attribute = self._data.columns[index], self._data.attributes[index]
        if attribute.is_nominal:
            n_groups = len(attribute.labels) + 1
            cells = self._classes * n_groups + column + 1
            return _Grouping(index, n_groups, cells, np.zeros(n_groups, bool))
        known = (~np.isnan(column)).nonzero()[0]
        ascending = known.take(column.take(known).argsort())
        starts = opens_run(column.take(ascending)).nonzero()[0]
        n_groups = len(ascending) // self._stretch + 2
        # Equal values share the group of the first of them.
        groups, cells = self._group_at(starts), self._classes * n_groups
        cells[ascending] += groups.repeat(np.diff(starts, append=len(ascending)))
        is_divisible = np.bincount(groups, minlength=n_groups) > 1
        return _Grouping(index, n_groups, cells, is_divisible, ascending, starts)

    def _group_at(self, places: Ints) -> Ints:
        return places // self._stretch + 1

    def best(self, weights: Floats | None) -> Split:
        data = replace(self._data, weights=weights)
        criterion = Entropy(data) if data.target.is_nominal else Scatter(data)
        order_shows = data.target.is_numeric or not has_whole_weights(data)
        hopefuls = list(self._hopefuls(criterion))
        if not hopefuls:
            hopefuls = [(self._groupings[0], np.zeros(self._groupings[0].n_groups, bool))]
        splits = (self._best_of(*hopeful, criterion, order_shows) for hopeful in hopefuls)
        return min(splits, key=lambda split: split.score)

    def _sums(self, cells: Ints, n_groups: int, amounts: list[Floats]) -> Floats:
        """Shape (n_sums, n_groups)."""
        size = self._data.n_classes * n_groups
        sums = [np.bincount(cells, each, size) for each in amounts]
        return np.array(sums, float).reshape(-1, n_groups)

    def _hopefuls(self, criterion: Criterion) -> Iterator[tuple[_Grouping, Mask]]:
        """The attributes that may have the best test, and in which of their groups."""
        if not (groupings := [each for each in self._groupings if each.has_test]):
            return
        sums = np.hstack([self._sums(g.cells, g.n_groups, criterion.amounts) for g in groupings])
        sizes = np.array([each.n_groups for each in groupings])
        starts = starts_of(sizes)
        is_numeric = np.repeat([each.ascending is not None for each in groupings], sizes)
        of_unknown = criterion.impurity(sums[:, starts]).repeat(sizes)
        sums[:, starts] = 0
        running = sums.cumsum(axis=1)
        left = np.where(is_numeric, running - running[:, starts].repeat(sizes, axis=1), sums)
        right = np.add.reduceat(sums, starts, axis=1).repeat(sizes, axis=1) - left
        of_others = of_unknown + criterion.impurity(right)
        reached = (of_others + criterion.impurity(left)).min()
        # A threshold inside a group deals that group's rows to either side.
        between = np.where(np.concatenate([each.is_divisible for each in groupings]), sums, 0)
        left -= between
        least = of_others + criterion.impurity(left) + criterion.least_added(left, right, between)
        is_hopeful = ~(least > reached + criterion.doubt)
        for place in np.logical_or.reduceat(is_hopeful, starts).nonzero()[0].tolist():
            yield groupings[place], is_hopeful[starts[place] :][: sizes[place]]

    def _best_of(
        self, grouping: _Grouping, is_hopeful: Mask, criterion: Criterion, order_shows: bool
    ) -> Split:
        """One attribute's best test, by Weka's own sums."""
        index, column = grouping.attribute, self._data.columns[grouping.attribute]
        n_sorts = int(self._numeric.searchsorted(index)) if order_shows else 0
        arriving = self._sorts.after(n_sorts)
        amounts = [each.take(arriving) for each in criterion.amounts]
        if (rows := grouping.ascending) is None:
            sums = self._sums(grouping.cells.take(arriving), grouping.n_groups, amounts)
            unknown, known = sums[:, 0], running_sum(sums[:, 1:], axis=1)
            codes = is_hopeful[1:].nonzero()[0]
            left = sums[:, codes + 1]
            thresholds, right = codes.astype(float), known[:, None] - left
        else:
            is_known = ~np.isnan(column)
            cells = np.where(is_known, 2 * self._classes + 1, 2 * self._classes)
            unknown, known = self._sums(cells.take(arriving), 2, amounts).T
            if order_shows:
                rows = self._sorts.after(n_sorts + 1)
                rows = rows[is_known.take(rows)]
            gaps = grouping.starts[1:][is_hopeful.take(self._group_at(grouping.starts[:-1]))]
            thresholds = midpoints(column[rows[gaps - 1]], column[rows[gaps]])
            left, right = self._swept(rows, gaps, known, criterion)
        if not len(thresholds):
            starting = np.array([np.zeros_like(known), known, unknown])
            return Split(index, 0.0, starting, np.inf, known, arriving)
        table = np.array([left, right, np.broadcast_to(unknown[:, None], left.shape)])
        scores = criterion.scores(table)
        best = scores.argmin()
        return Split(index, thresholds[best], table[..., best], scores[best], known, arriving)

    def _swept(
        self, rows: Ints, gaps: Ints, known: Floats, criterion: Criterion
    ) -> tuple[Floats, Floats]:
        """The sums on either side of each gap, as rows move one by one from right to left."""
        rows = rows[: gaps.max(initial=0)]
        classes = self._classes.take(rows)
        left, right = np.empty((2, len(known), len(gaps)))
        for code in range(self._data.n_classes):
            places = (classes == code).nonzero()[0]
            own_rows, n_moved = rows.take(places), places.searchsorted(gaps)
            for place, amounts in enumerate(criterion.amounts, code):
                moved = amounts.take(own_rows)
                left[place] = np.append(0.0, moved).cumsum()[n_moved]
                right[place] = np.append(known[place], -moved).cumsum()[n_moved]
        return left, right
