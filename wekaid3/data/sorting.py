"""The order of rows by their numbers, and whether it shows in a sum."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.quicksort import sorted_order, sorting_keys
from wekaid3.support.arrays import Floats, Ints, opens_run, ranked
from wekaid3.support.parallel import in_threads


def has_whole_weights(data: Dataset) -> bool:
    """Sums of such weights are the same in any order."""
    weights = data.weights
    return weights is None or bool((np.rint(weights) == weights).all() and weights.sum() < 2**53)


class SortsInTurn:
    """Weka's sort is unstable, so each order hangs on the one before. Each is found once."""

    def __init__(self, data: Dataset) -> None:
        self._data, self._numeric = data, data.numeric_inputs
        self._orders: dict[int, Ints] = {0: np.arange(len(data))}

    def after(self, n_sorts: int) -> Ints:
        """The rows once they have been sorted by the first so many numeric attributes."""
        done = n_sorts
        while done not in self._orders:
            keys = sorting_keys(self._data.occurring(self._numeric[done - 1]))
            if len(keys) == len(self._data) and opens_run(np.sort(keys)).all():
                # Without ties there is one order only, whatever came before.
                self._orders[done] = sorting_keys(self._column(done - 1)).argsort()
            else:
                done -= 1
        rows = self._orders[done]
        for place in range(done, n_sorts):
            rows = rows[sorted_order(self._column(place)[rows])]
            # An order for each of a sparse file's attributes would be as large as its dense form.
            if not self._data.is_stored_sparse or place + 1 == n_sorts:
                self._orders[place + 1] = rows
        return rows

    def _column(self, place: int) -> Floats:
        return self._data.columns[self._numeric[place]]


def rank_values(numbers: Floats) -> Ints:
    """Each value's place among the distinct ones of its attribute. None is missing."""
    ranks = np.empty(numbers.shape, np.int32)

    def rank(index: int) -> None:
        ranks[index] = ranked(numbers[index])[1]

    in_threads(rank, range(len(numbers)), numbers.size > 500_000)
    return ranks
