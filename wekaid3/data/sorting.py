"""The order of rows that have been sorted by each numeric attribute in turn."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.quicksort import sorted_order, sorting_keys
from wekaid3.support.arrays import Ints, opens_run


def has_whole_weights(data: Dataset) -> bool:
    """Sums of such weights are the same in any order."""
    return data.weights is None or bool((np.rint(data.weights) == data.weights).all())


class SortsInTurn:
    """Weka's sort is unstable, so each order hangs on the one before. Each is found once."""

    def __init__(self, data: Dataset) -> None:
        self._columns = [data.columns[index] for index in data.numeric_inputs]
        self._orders: dict[int, Ints] = {0: np.arange(len(data))}

    def after(self, n_sorts: int) -> Ints:
        """The rows once they have been sorted by the first so many numeric attributes."""
        done = n_sorts
        while done not in self._orders:
            keys = sorting_keys(self._columns[done - 1])
            if opens_run(np.sort(keys)).all():
                # Without ties there is one order only, whatever came before.
                self._orders[done] = keys.argsort()
            else:
                done -= 1
        for place in range(done, n_sorts):
            rows = self._orders[place]
            self._orders[place + 1] = rows[sorted_order(self._columns[place][rows])]
        return self._orders[n_sorts]
