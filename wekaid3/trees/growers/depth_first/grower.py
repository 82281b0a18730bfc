"""Setting the kernels to work on a Dataset, and making a Tree of what they grow."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.logarithm import x_ln_x
from wekaid3.java.quicksort import sort_by_rank, sorting_room
from wekaid3.java.random import Random
from wekaid3.support import limits
from wekaid3.support.arrays import (
    Array,
    Floats,
    Ints,
    Mask,
    blocks,
    quotients,
    ranked_numbers,
    starts_of,
    total,
)
from wekaid3.support.kernels import for_job
from wekaid3.support.parallel import in_threads
from wekaid3.trees.growers.depth_first.counting import (
    CELLS_PER_ROW,
    DIGIT_BITS,
    WEIGHT_BITS,
)
from wekaid3.trees.growers.depth_first.growing import NODES_ARE_FULL, grow
from wekaid3.trees.growers.depth_first.state import (
    MEAN,
    N_MOMENTS,
    SCATTER,
    WEIGHT,
    Columns,
    Marks,
    Nodes,
    Policy,
    Pool,
    Work,
)
from wekaid3.trees.growers.depth_first.summing import rough_scale
from wekaid3.trees.growers.depth_first.tables import scatter
from wekaid3.trees.kinds import BELOW, LEAF, kinds_by_attribute
from wekaid3.trees.tree import Tree, check_size

_MANY_CELLS = 150_000


class Settings(NamedTuple):
    min_leaf: float
    # As a part of the root's variance.
    min_variance: float
    # Negative for no limit.
    max_depth: int
    # For RandomTree.
    n_drawn: int = 0
    first_drawn_wins: bool = False


class Grown(NamedTuple):
    tree: Tree
    is_empty: Mask
    # The variance at each node, for a numeric class.
    variance: Floats | None
    # By input attribute: the sum of the gains of the tests on it, and their number.
    gain_sums: Floats
    n_splits: Ints


class Grower:
    """Grows trees on any choice of the rows of `data`. Threads may share it."""

    def __init__(self, data: Dataset) -> None:
        self.data, self.header, inputs = data, data.header(), data.inputs
        self._n_classes = len(data.target.labels)
        self._attribute = np.array([*inputs, LEAF], np.int32)
        self._kind = kinds_by_attribute(data, numeric=BELOW)[self._attribute]
        values, n_values, ranks = _ranks(data)
        self._is_complete = bool((ranks.max(axis=1, initial=0) != n_values).all())
        self._columns = Columns(
            ranks.ravel(),
            n_values,
            self._kind[:-1] == BELOW,
            values,
            starts_of(n_values),
            data.y.astype(np.uint16) if self._n_classes else np.zeros(0, np.uint16),
            np.zeros(0) if self._n_classes else np.array(data.y, float),
            np.zeros(0),
        )
        self._most_branches = int(n_values[~self._columns.is_numeric].max(initial=2))
        # A test on labels takes fewer passes over the rows, and leaves fewer levels below it.
        self._mean_passes = 1.5 + 2.5 * len(data.numeric_inputs) / max(len(inputs), 1)
        # These grow to what the trees turn out to need.
        self._most_nodes, self._spare_pool = len(data) + self._most_branches + 1, 0

    def grow(
        self, rows: Ints, weights: Floats, settings: Settings, random: Random | None = None
    ) -> Grown:
        """With `random` a RandomTree, and otherwise an unpruned REPTree.

        `rows` have a class. One may come several times, always with the same weight.
        """
        data, n_columns = self._columns, len(self._columns.n_values)
        figures, variance = self._root(rows, weights)
        weight = figures.sum() if self._n_classes else 0.0
        # Beyond this, a table of logarithms would cost more than it saves.
        most_tabled = min(max(64 * len(rows), 1 << 13), (1 << WEIGHT_BITS) - 1)
        can_count = self._n_classes > 0 and self._is_complete and weight <= most_tabled
        is_counted = can_count and _are_whole(weights)
        if self._n_classes:
            largest = weight if is_counted else max(weight, rough_scale(len(rows)) + 2)
            data = data._replace(x_ln_x=_x_ln_x_up_to(int(min(largest, most_tabled))))
        policy = Policy(
            self._n_classes,
            float(settings.min_leaf),
            settings.min_variance * variance,
            settings.max_depth,
            random is not None,
            n_columns if random is None else settings.n_drawn,
            settings.first_drawn_wins,
        )
        # A RandomTree that sums must sort at every node, which is most of its work.
        n_passes = policy.n_scored * (4 if random and not is_counted else 1) * self._mean_passes
        run = for_job(grow, _steps(len(rows), n_passes))
        lists = [rows] if is_counted or random else self._sorted_lists(rows)
        cell = np.int64 if is_counted else np.float64
        while True:
            work = self._work(rows, weights, cell, random)
            n_spare = 0 if self._is_complete else len(rows) + self._spare_pool
            pool = _pool(lists, work.weight.take(lists[0]), n_spare)
            nodes = _nodes(self._most_nodes, figures.astype(np.int32 if is_counted else float))
            nodes.n_rows[0] = len(rows)
            room = self._marks(len(rows)) if is_counted else None
            sorting = None if is_counted else sorting_room(len(rows))
            can_grow = n_columns and len(rows)
            n_nodes = run(data, policy, work, room, sorting, pool, nodes) if can_grow else 1
            if n_nodes > 0:
                return self._finished(nodes, n_nodes, work)
            if n_nodes == NODES_ARE_FULL:
                check_size(len(nodes.column), self.data)
                self._most_nodes = 2 * len(nodes.column)
            else:
                limits.TABLE_CELLS.check(len(pool.rows), self.data.path)
                self._spare_pool = 2 * len(pool.weights)

    def _root(self, rows: Ints, weights: Floats) -> tuple[Floats, float]:
        """Its figures, summed in row order, and its variance."""
        y = self.data.y.take(rows)
        if self._n_classes:
            return np.bincount(y, weights, self._n_classes).astype(float), 0.0
        weight, y_sum = total(weights), total(y * weights)
        if weight <= 0:
            return np.zeros(N_MOMENTS), 0.0
        spread = scatter(weight, y_sum, total(y * y * weights))
        return np.array([weight, y_sum / weight, spread]), spread / weight

    def _sorted_lists(self, rows: Ints) -> list[Ints]:
        """REPTree sorts once by each number. For labels, it only puts the missing ones last."""
        data, lists, room = self._columns, list[Ints](), sorting_room(len(rows))
        all_ranks = data.ranks.reshape(len(data.n_values), len(self.data))
        for ranks, unknown, is_numeric in zip(all_ranks, data.n_values, data.is_numeric):
            if is_numeric:
                lists.append(rows.astype(np.uint32))
                for_job(sort_by_rank, _steps(len(rows), 1))(lists[-1], ranks, room)
            else:
                lists.append(rows[(ranks[rows] == unknown).argsort(kind="stable")])
        return lists or [rows]

    def _work(self, rows: Ints, weights: Floats, cell: type, random: Random | None) -> Work:
        n_rows, n_columns = len(self.data), len(self._columns.n_values)
        width, n_branches = self._n_classes or N_MOMENTS, max(self._most_branches, 4)
        limits.TABLE_CELLS.check(n_branches * width, self.data.path)
        weight = np.empty(n_rows)
        weight[rows] = weights
        return Work(
            weight=weight,
            branch=np.empty(max(n_rows, len(rows)), np.uint32),
            present=np.empty(width + 1, np.uint16),
            place=np.empty(width, np.uint16),
            table=np.empty(n_branches * width, cell),
            shares=np.empty(n_branches),
            best_table=np.empty(n_branches * width, cell),
            best_shares=np.empty(n_branches),
            columns=np.arange(n_columns),
            generator=np.array([random.state if random else 0]),
            gain_sums=np.zeros(n_columns),
            n_splits=np.zeros(n_columns, np.int64),
            spare_rows=np.empty(len(rows), np.uint32),
            cursors=np.empty(n_branches + 1, np.uint32),
            scores=np.empty(len(rows)),
        )

    def _marks(self, n_rows: int) -> Marks:
        return Marks(
            tags=np.empty(n_rows, np.int64),
            marks=np.empty(n_rows + 1, np.int64),
            spare=np.empty(CELLS_PER_ROW * n_rows, np.int64),
            buckets=np.empty(1 << DIGIT_BITS, np.uint32),
            totals=np.empty(self._n_classes, np.int64),
        )

    def _finished(self, nodes: Nodes, n_nodes: int, work: Work) -> Grown:
        order = nodes.order[:n_nodes]
        column = nodes.column.take(order)
        figures = nodes.figures.reshape(len(nodes.column), -1).take(order, axis=0)
        variance = None
        if self._n_classes:
            counts, value = figures, figures.argmax(axis=1).astype(float)
        else:
            counts, value = figures[:, [WEIGHT]], figures[:, MEAN].copy()
            variance = quotients(figures[:, SCATTER], figures[:, WEIGHT])
        tests = self._attribute.take(column), self._kind.take(column), nodes.threshold.take(order)
        tree = Tree(self.header, *tests, counts, value, nodes.share.take(order))
        return Grown(tree, nodes.n_rows.take(order) == 0, variance, work.gain_sums, work.n_splits)


def _ranks(data: Dataset) -> tuple[Floats, Ints, Ints]:
    """`values`, `n_values` and `ranks` of Columns, the last with a row for each input."""
    inputs = np.array(data.inputs, np.intp)
    is_numeric = np.isin(inputs, data.numeric_inputs)
    is_large = len(inputs) * len(data) > _MANY_CELLS
    numbers = in_threads(lambda index: _rank(data.columns[index]), data.numeric_inputs, is_large)
    n_values = data.arities[inputs].astype(np.int64)
    n_values[is_numeric] = [len(own) for own, _ in numbers]
    # Bytes keep a large table in the processor's cache, but need kernels of their own.
    kind: type = np.uint8 if is_large and n_values.max() < 1 << 8 else np.uint32
    ranks: Ints = np.empty((len(inputs), len(data)), kind)
    values, starts = np.zeros(n_values.sum()), starts_of(n_values)
    for place, (own, own_ranks) in zip(is_numeric.nonzero()[0], numbers):
        values[starts[place] :][: len(own)], ranks[place] = own, own_ranks
    labelled = (~is_numeric).nonzero()[0]
    for places in (labelled[block] for block in blocks(len(labelled), len(data))):
        codes = data.matrix(inputs[places].tolist())
        ranks[places] = np.where(codes < 0, n_values[places, None].astype(kind), codes)
    return values, n_values, ranks


def _rank(column: Floats) -> tuple[Floats, Ints]:
    """A column's distinct numbers, and each row's rank among them."""
    known: Mask | slice = ~np.isnan(column) if np.isnan(column).any() else slice(None)
    values, places = ranked_numbers(column[known])
    ranks = np.full(len(column), len(values), np.min_scalar_type(len(values)))
    ranks[known] = places
    return values, ranks


def _are_whole(weights: Floats) -> bool:
    return bool(((weights >= 1) & (weights == np.floor(weights))).all())


def _steps(n_rows: int, passes_per_level: float) -> float:
    return n_rows * n_rows.bit_length() * passes_per_level


_tables: list[Floats] = [np.zeros(1)]


def _x_ln_x_up_to(largest: int) -> Floats:
    table = _tables[0]
    if len(table) <= largest:
        table = _tables[0] = x_ln_x(np.arange(1 << largest.bit_length()))
    return table[: largest + 1]


def _pool(lists: list[Ints], weights: Floats, n_spare: int) -> Pool:
    rows = np.empty((len(lists), len(weights) + n_spare), np.uint32)
    rows[:, : len(weights)] = lists
    by_entry = np.empty(rows.shape[1])
    by_entry[: len(weights)] = weights
    return Pool(rows.ravel(), by_entry, len(lists))


def _nodes(most: int, root: Array) -> Nodes:
    def each(first: float, kind: type = np.int32) -> Array:
        values: Array = np.empty(most, kind)
        values[0] = first
        return values

    figures = np.empty(most * len(root), root.dtype)
    figures[: len(root)] = root
    return Nodes(
        column=each(LEAF),
        threshold=each(np.nan, float),
        first_child=each(1),
        n_children=each(0),
        share=each(1, float),
        figures=figures,
        depth=each(0),
        start=each(0),
        n_rows=each(0),
        order=each(0),
    )
