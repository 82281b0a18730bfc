"""A C4.5 tree while it is grown and pruned. Unlike a Tree, it changes in place."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekaid3.support import limits
from wekaid3.support.arrays import Array, Floats, Ints
from wekaid3.support.kernels import for_job
from wekaid3.trees.growers.c45 import pruning
from wekaid3.trees.growers.c45.counting import majority
from wekaid3.trees.growers.c45.growing import grow
from wekaid3.trees.growers.c45.pruning import LOG_WIDTH, TO_BRANCH, TO_LEAF, Judged, Pessimist
from wekaid3.trees.growers.c45.splitter import Splitter
from wekaid3.trees.growers.c45.state import (
    ENTRIES,
    LOGGED,
    NODES,
    NODES_ARE_FULL,
    POOL_IS_FULL,
    WAITING,
    Columns,
    Nodes,
    Offers,
    Policy,
    Pool,
    Work,
)
from wekaid3.trees.tree import Tree, breadth_first, check_size

Listener = Callable[[Judged], None]
# Room is made for so many nodes, and for the rows of so many levels, and doubled when it is full.
_FIRST_ROOM, _FIRST_LEVELS = 1024, 32
_N_WHOLE_FIELDS = Nodes._fields.index("label") + 1


class Figures(NamedTuple):
    """J48's own sums for each node, which differ from the Tree's counts by rounding."""

    total: Floats
    shown_total: Floats
    shown_errors: Floats

    def at(self, nodes: Ints) -> "Figures":
        return Figures(*(values[nodes] for values in self))


class Draft:
    def __init__(self, splitter: Splitter, listen: Listener | None = None) -> None:
        """Grows the tree. `listen` is told what pruning decides."""
        self._splitter, self._listen, self._work = splitter, listen, splitter.work(splitter.policy)
        self._data = data = splitter.data
        n_rows, used = len(data), self._work.used
        room = (_FIRST_LEVELS if splitter.policy.has_fractions else 2) * n_rows
        self._pool = Pool(np.empty(room, np.uint32), np.empty(room))
        self._pool.rows[:n_rows], self._pool.weights[:n_rows] = np.arange(n_rows), data.row_weights
        self._nodes = Nodes(
            *np.zeros((_N_WHOLE_FIELDS, _FIRST_ROOM), np.int64),
            *np.zeros((len(Nodes._fields) - _N_WHOLE_FIELDS, _FIRST_ROOM)),
        )._replace(counts=np.zeros(_FIRST_ROOM * data.n_classes))
        self._nodes.n_rows[0], used[NODES], used[ENTRIES], used[WAITING] = n_rows, 1, n_rows, 1
        self._log: Floats = np.empty(_FIRST_ROOM * LOG_WIDTH if listen else 0)

        offers = Offers(*np.empty((3, len(data.attributes))))
        run = for_job(grow, splitter.steps(n_rows, 0.7 * n_rows.bit_length()))
        while lack := run(*self._state(), offers):
            self._make_room(lack)
        splitter.lower(self._nodes.attribute[: used[NODES]], self._nodes.threshold[: used[NODES]])
        self._as_grown = self._in_order() if listen else np.zeros(0, np.intp)

    def _state(self) -> tuple[Columns, Policy, Work, Nodes, Pool]:
        return self._splitter.columns, self._splitter.policy, self._work, self._nodes, self._pool

    def _make_room(self, lack: int) -> None:
        if lack == NODES_ARE_FULL:
            check_size(len(self._nodes.attribute), self._data)
            self._nodes = Nodes(*map(_doubled, self._nodes))
        elif lack == POOL_IS_FULL:
            limits.TABLE_CELLS.check(len(self._pool.rows), self._data.path)
            self._pool = Pool(*map(_doubled, self._pool))
        else:
            self._log = _doubled(self._log)

    def _in_order(self) -> Ints:
        return breadth_first(self._nodes.first_child, self._nodes.n_children)

    def collapse(self) -> None:
        for_job(pruning.collapse, 0)(self._nodes, int(self._work.used[NODES]))

    def prune(self, confidence: float, *, raises_subtrees: bool) -> None:
        run, caution = for_job(pruning.prune, 0), Pessimist(confidence).caution
        self._nodes.waiting[0], self._work.used[WAITING] = 0, 1
        while lack := run(*self._state(), caution, raises_subtrees, self._log):
            self._make_room(lack)
        if self._listen:
            lines = self._log[: self._work.used[LOGGED]].reshape(-1, LOG_WIDTH).T
            node, heaviest = self._as_grown.argsort()[lines[[0, -2]].astype(np.intp)]
            outcomes = lines[-1] == TO_LEAF, lines[-1] == TO_BRANCH
            self._listen(Judged._make([node, *lines[1:-2], heaviest, *outcomes]))

    def finished(self) -> tuple[Tree, Figures]:
        nodes, ids = self._nodes, self._in_order()
        check_size(len(ids), self._data)
        attribute, counts = nodes.attribute[ids], nodes.counts.reshape(len(nodes.total), -1)[ids]
        nodes.label[0], nodes.share[0] = majority(counts[0]), 1
        nodes.shown_total[0], nodes.shown_errors[0] = nodes.total[0], nodes.errors[0]
        tree = Tree(
            self._data.header(),
            attribute,
            self._splitter.kinds[attribute],
            nodes.threshold[ids],
            counts,
            nodes.label[ids].astype(float),
            nodes.share[ids],
            self._splitter.policy.slack,
        )
        return tree, Figures(nodes.total, nodes.shown_total, nodes.shown_errors).at(ids)


def _doubled(values: Array) -> Array:
    larger = np.zeros(2 * len(values), values.dtype)
    larger[: len(values)] = values
    return larger
