"""A Dataset as the kernels take it, and C4.5's candidate tests at the nodes of a level."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, code_type
from wekaid3.data.sorting import has_whole_weights, rank_values
from wekaid3.data.sparse import Lists, SparseColumns
from wekaid3.java.quicksort import sorting_keys, sorting_room
from wekaid3.java.tolerance import EPSILON, last_record
from wekaid3.support import limits
from wekaid3.support.arrays import Floats, Ints, blocks, distinct
from wekaid3.support.kernels import bare_kernel, for_job
from wekaid3.support.parallel import in_threads
from wekaid3.trees.growers.c45.counting import take_up
from wekaid3.trees.growers.c45.scoring import average_gain, score
from wekaid3.trees.growers.c45.state import Columns, Offers, Policy, Pool, Stored, Work
from wekaid3.trees.growers.scoring import Candidates
from wekaid3.trees.kinds import AT_MOST, EACH_LABEL, LEAF, ONE_LABEL, kinds_by_attribute
from wekaid3.trees.level import Inputs, Level

# An attribute with this many labels per row does not count towards the average gain.
_ID_SHARE = 0.3
_NO_CELLS = Lists(np.empty(0, np.int64), np.empty(0, np.int32), np.empty(0))
_NO_MARKS = np.empty(0, bool)
_NO_ROOM = np.empty(0), np.empty(0, np.uint32), np.empty(0, np.int32)
_NOTHING_STORED = Stored(_NO_CELLS, _NO_CELLS, _NO_MARKS, _NO_MARKS, *_NO_ROOM)


class Settings(NamedTuple):
    min_leaf: int
    binary: bool
    # See Policy.
    prices_threshold: bool
    slack: float


def _stored(columns: SparseColumns, n_classes: int) -> Stored:
    marks = np.zeros(columns.n_rows, bool), np.zeros(len(columns), bool)
    listed = np.empty(columns.n_rows + n_classes, np.uint32)
    ranks = np.empty(columns.n_rows, np.int32)
    return Stored(columns.by_value(), columns.by_row(), *marks, np.empty(n_classes), listed, ranks)


class Splitter:
    def __init__(self, data: Dataset, everything: Dataset, settings: Settings) -> None:
        """`data` grows the tree. `everything` also has the unlabelled and held-out rows."""
        self.data, self._everything = data, everything
        self._inputs = inputs = Inputs(data, data.inputs)
        self.kinds = kinds_by_attribute(data, ONE_LABEL if settings.binary else EACH_LABEL)
        kinds, arity = self.kinds[:-1].copy(), data.arities[:-1].copy()
        kinds[data.class_index], arity[data.class_index] = LEAF, 0
        is_like_id = (_ID_SHARE * len(everything) - arity < EPSILON) & (kinds != AT_MOST)
        is_like_id[data.class_index] = True
        whole = np.arange(min(data.row_weights.sum(), 8 * len(data)) + 1.0)
        # Each width of code is compiled apart, so most files are given the same.
        widest = np.promote_types(code_type(arity.max()), np.int16)
        codes: Ints
        numbers: Floats
        if isinstance(data.columns, SparseColumns):
            stored, offset = _stored(data.columns, data.n_classes), np.zeros_like(inputs.offset)
            codes, numbers = np.empty(len(stored.listed), widest), np.empty(len(stored.listed))
            has_gaps = bool(data.gapped)
        else:
            stored, offset = _NOTHING_STORED, inputs.offset
            codes, numbers = inputs.codes.astype(widest).ravel(), inputs.numbers.reshape(-1)
            has_gaps = bool(np.isnan(numbers).any() or inputs.codes.min(initial=0) < 0)
        self.columns = Columns(
            codes,
            numbers,
            data.y.astype(np.uint16),
            offset,
            kinds,
            arity,
            ~is_like_id | is_like_id.all(),
            whole * np.log(np.maximum(whole, 1)),
            stored,
        )
        self.policy = Policy(
            data.n_classes,
            float(settings.min_leaf),
            settings.prices_threshold,
            settings.slack,
            has_gaps or not has_whole_weights(data),
        )

    def steps(self, n_rows: int, n_levels: float) -> float:
        """About how many passes of an inner loop it takes to score the rows so many times."""
        per_number = 6 + n_rows.bit_length() if self.policy.has_fractions else 6
        per_row = 8 + 0.7 * len(self._inputs.nominal) + per_number * len(self._inputs.numeric)
        return n_rows * n_levels * per_row

    def work(self, policy: Policy) -> Work:
        n_rows, n_classes = len(self.data), self.policy.n_classes
        n_branches = int(self.columns.arity.max(initial=2)) + 1
        limits.TABLE_CELLS.check(n_branches * n_classes, self.data.path)
        return Work(
            used=np.zeros(4, np.int64),
            weight=np.empty(n_rows + n_classes),
            place=np.empty(n_rows + n_classes, np.uint16),
            branch=np.empty(n_rows, np.uint32),
            lists=self._lists(policy).ravel(),
            spare_rows=np.empty(n_rows, np.uint32),
            ranks=self._ranks if policy.has_fractions else np.empty(0, np.int32),
            sorting=sorting_room(n_rows if policy.has_fractions else 0),
            places=np.empty(n_classes, np.int64),
            classes=np.empty(n_classes),
            inverse=np.empty(n_classes),
            table=np.empty(n_branches * n_classes),
            totals=np.empty(n_branches),
            shares=np.empty(n_branches),
            cursors=np.empty(n_branches, np.int64),
        )

    @cached_property
    def _ranks(self) -> Ints:
        if self.data.is_stored_sparse:
            numbers = np.append(self.columns.stored.by_value.values, 0)[None]
        else:
            numbers = self._inputs.numbers
        return rank_values(sorting_keys(numbers)).ravel()

    def _lists(self, policy: Policy) -> Ints:
        """In order, unless the policy has them sorted at each node."""
        if self.data.is_stored_sparse:
            # All that `replay_sorts` keeps.
            n_lists = 2 if policy.has_fractions and self._inputs.numeric else 0
            return np.empty((n_lists, len(self.data)), np.uint32)
        numbers = self._inputs.numbers
        lists = np.empty(numbers.shape, np.uint32)

        def sort(block: slice) -> None:
            lists[block] = numbers[block].argsort(axis=1)

        if not policy.has_fractions:
            in_threads(sort, blocks(*numbers.shape), numbers.size > 500_000)
        return lists

    def candidates(self, level: Level) -> Candidates:
        """Each attribute's test, at nodes that all have rows."""
        level, sizes = level.by_node(), np.bincount(level.node, minlength=level.n_nodes)
        pool = Pool(level.rows.astype(np.uint32), level.entry_weights.astype(float))
        found = np.empty((3, level.n_nodes, len(self.columns.kinds)))
        offers, policy = Offers(*found.reshape(3, -1)), self.policy._replace(has_fractions=True)
        run = for_job(_score_nodes, self.steps(len(level.rows), 2))
        run(self.columns, policy, self.work(policy), pool, sizes, offers)
        gain, ratio, threshold = found.transpose(0, 2, 1)
        return Candidates(gain, ratio, threshold, self.kinds)

    def average_gain(self, candidates: Candidates) -> Floats:
        """+∞ where no candidate counts."""
        in_average = self.columns.in_average.tolist()
        return np.array([average_gain(gains, in_average) for gains in candidates.gain.T.tolist()])

    def lower(self, attributes: Ints, thresholds: Floats) -> None:
        """Move midpoints down: C4.5 shows only thresholds that occur in the training data."""
        slack = self.policy.slack
        for attribute in set(attributes[self.kinds[attributes] == AT_MOST].tolist()):
            column, own = self._everything.columns[attribute], attributes == attribute
            values = distinct(column)
            places = values.searchsorted(thresholds[own] + slack, "right") - 1
            lowered = values[places]
            # Of 0 and −0, which print differently, the one that comes first.
            lowered[lowered == 0] = column[(column == 0).argmax()]
            if slack:
                for index in ((places > 0) & (values[places - 1] >= lowered - slack)).nonzero()[0]:
                    below = column[column <= lowered[index]].tolist()
                    lowered[index] = below[last_record(below)]
            thresholds[own] = lowered


@bare_kernel
def _score_nodes(
    data: Columns, policy: Policy, work: Work, pool: Pool, sizes: Ints, found: Offers
) -> None:
    start = 0
    for node in range(len(sizes)):
        at = node * len(data.kinds)
        offers = Offers(found.gain[at:], found.ratio[at:], found.threshold[at:])
        score(data, policy, work, pool.rows[take_up(work, pool, start, sizes[node])], 0, offers)
        start += sizes[node]
