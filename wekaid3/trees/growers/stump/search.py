"""Finding a stump's one test.

Weka's sums run in an order that is slow to replay, and boosting asks again and again. So rows are
put in groups once. Rough sums by group bound every test's score, and Weka's own sums are made only
where the best can be.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sorting import SortsInTurn, has_whole_weights
from wekaid3.support.arrays import (
    Floats,
    Ints,
    Mask,
    midpoints,
    opens_run,
    running_sum,
    starts_of,
)
from wekaid3.trees.growers.stump.groups import Groups, sums_by_cell
from wekaid3.trees.growers.stump.scores import Entropy, Scatter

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


class StumpSearch:
    """The best test of these rows, under any weights."""

    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._sorts = SortsInTurn(data)
        self._numeric = data.numeric_inputs
        self._classes = np.zeros(len(data), np.intp)
        if data.target.is_nominal:
            self._classes[:] = data.y
        self._known_rows: dict[int, tuple[Ints, Ints]] = {}
        self._groups = Groups(data, self._classes)

    def _ascending(self, index: int) -> tuple[Ints, Ints]:
        """The rows that have a number, ascending, and where each value first comes there."""
        if index not in self._known_rows:
            column = self._data.columns[index]
            known = (~np.isnan(column)).nonzero()[0]
            rows = known.take(column.take(known).argsort())
            self._known_rows[index] = rows, opens_run(column.take(rows)).nonzero()[0]
        return self._known_rows[index]

    def best(self, weights: Floats | None) -> Split:
        data = replace(self._data, weights=weights)
        criterion = Entropy(data) if data.target.is_nominal else Scatter(data)
        order_shows = data.target.is_numeric or not has_whole_weights(data)
        hopefuls = sorted(self._hopefuls(criterion), key=lambda hopeful: hopeful[0])
        if not hopefuls:
            # No attribute has a label to single out, nor two numbers.
            hopefuls = [(self._numeric[0], np.zeros(0, bool))]
        splits = (self._best_of(*hopeful, criterion, order_shows) for hopeful in hopefuls)
        return min(splits, key=lambda split: split.score)

    def _hopefuls(self, criterion: Criterion) -> Iterator[tuple[int, Mask]]:
        """The attributes that may have the best test, and in which of their groups."""
        indices, sizes = self._groups.attributes, self._groups.sizes
        if not indices:
            return
        sums = self._groups.sums(criterion.amounts)
        starts = starts_of(sizes)
        is_numeric = np.array([self._data.attributes[i].is_numeric for i in indices]).repeat(sizes)
        of_unknown = criterion.impurity(sums[:, starts]).repeat(sizes)
        sums[:, starts] = 0
        running = sums.cumsum(axis=1)
        left = np.where(is_numeric, running - running[:, starts].repeat(sizes, axis=1), sums)
        right = np.add.reduceat(sums, starts, axis=1).repeat(sizes, axis=1) - left
        of_others = of_unknown + criterion.impurity(right)
        reached = (of_others + criterion.impurity(left)).min()
        # A threshold inside a group deals that group's rows to either side.
        between = np.where(self._groups.is_divisible, sums, 0)
        left -= between
        least = of_others + criterion.impurity(left) + criterion.least_added(left, right, between)
        is_hopeful = ~(least > reached + criterion.doubt)
        for place in np.logical_or.reduceat(is_hopeful, starts).nonzero()[0].tolist():
            yield indices[place], is_hopeful[starts[place] :][: sizes[place]]

    def _best_of(
        self, index: int, is_hopeful: Mask, criterion: Criterion, order_shows: bool
    ) -> Split:
        """One attribute's best test, by Weka's own sums."""
        column, attribute = self._data.columns[index], self._data.attributes[index]
        n_sorts = bisect_left(self._numeric, index) if order_shows else 0
        arriving, n_classes = self._sorts.after(n_sorts), self._data.n_classes
        amounts = [each.take(arriving) for each in criterion.amounts]
        if attribute.is_nominal:
            n_groups = len(attribute.labels) + 1
            cells = self._classes * n_groups + column + 1
            sums = sums_by_cell(cells.take(arriving), n_groups, n_classes, amounts)
            unknown, known = sums[:, 0], running_sum(sums[:, 1:], axis=1)
            codes = is_hopeful[1:].nonzero()[0]
            left = sums[:, codes + 1]
            thresholds, right = codes.astype(float), known[:, None] - left
        else:
            (rows, starts), is_known = self._ascending(index), ~np.isnan(column)
            cells = np.where(is_known, 2 * self._classes + 1, 2 * self._classes)
            unknown, known = sums_by_cell(cells.take(arriving), 2, n_classes, amounts).T
            if order_shows:
                rows = self._sorts.after(n_sorts + 1)
                rows = rows[is_known.take(rows)]
            gaps = starts[1:][is_hopeful.take(self._groups.of_numbers(starts[:-1]))]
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
