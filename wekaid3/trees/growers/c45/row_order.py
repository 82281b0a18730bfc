"""The order in which Weka's J48 leaves a node's rows, having sorted them by each attribute in turn.

The order shows only in the last bits of sums of fractional weights. The sort has to be replayed a
row at a time, so it is done only where such weights can arise, and not on large data.
"""

import sys

import numpy as np

from wekaid3.java.quicksort import quicksort
from wekaid3.support.arrays import Ints
from wekaid3.trees.level import Inputs, Level

MOST_REPLAYED_VALUES = 100_000


class RowOrder:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._is_replayed = 0 < inputs.numbers.size <= MOST_REPLAYED_VALUES
        if self._is_replayed:
            self._keys = np.where(np.isnan(inputs.numbers), sys.float_info.max, inputs.numbers)

    def replay(self, level: Level, winner: Ints) -> tuple[Level, Ints]:
        """The level as its nodes leave it, and its entries' order when each winner was scored."""
        unchanged = np.arange(len(level.rows))
        if not self._is_replayed:
            return level, unchanged
        inexact = self._inputs.has_gap[level.rows] | (
            level.weights is not None and level.weights % 1 != 0
        )
        nodes = np.bincount(level.node, inexact, level.n_nodes).nonzero()[0].tolist()
        if not nodes:
            return level, unchanged
        ends = [0, *np.bincount(level.node).cumsum().tolist()]
        keys = self._keys[:, level.rows].tolist()
        final, when_scored = unchanged.copy(), unchanged.copy()
        for node in nodes:
            entries = list(range(ends[node], ends[node + 1]))
            scored, chosen = None, winner[node]
            for attribute, values in zip(self._inputs.numeric, keys):
                if scored is None and attribute > chosen:
                    scored = entries.copy()
                quicksort(entries, values)
            final[ends[node] : ends[node + 1]] = entries
            when_scored[ends[node] : ends[node + 1]] = scored or entries
        return level.entries(final), final.argsort()[when_scored]
