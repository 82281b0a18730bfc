"""What a stump sums over the rows of a branch, and how it scores such sums. Lower is better.

Sums have the shape (n_sums, n_tests), and a table holds those of the three branches.
"""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.logarithm import LN2, x_ln_x
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import TINY, Floats, running_sum

# Far more than the rounding of any sum, as a share of its size.
_DOUBT = 1e-8
_MOST_LOOKED_UP = 1 << 12


def _quick_ln(x: Floats) -> Floats:
    return np.log(np.maximum(x, TINY))


class Entropy:
    """For a nominal class. The sums are the weights of the classes."""

    def __init__(self, data: Dataset) -> None:
        # Each row adds each amount to the sums of its own class.
        self.amounts = [data.row_weights]
        weight = self.amounts[0].sum()
        # Where there is next to no weight, every test scores 0.
        self.doubt = _DOUBT * weight if weight > 2 * EPSILON else np.inf

    @staticmethod
    def scores(table: Floats) -> Floats:
        """To the last bit, which decides between tests that are equally good."""
        totals = running_sum(table, axis=1)
        sums = np.concatenate([table, totals[:, None]], axis=1)
        # Whole counts are looked up, which is quicker.
        are_counts = ((sums >= 0) & (sums < _MOST_LOOKED_UP) & (sums == np.rint(sums))).all()
        terms = x_ln_x(sums.astype(np.intp) if are_counts else sums)
        terms[:, -1] *= -1
        weight = running_sum(totals)
        summed = running_sum(terms.reshape(-1, len(weight)))
        return np.where(abs(weight) < EPSILON, 0.0, -summed / np.maximum(weight * LN2, TINY))

    @staticmethod
    def impurity(sums: Floats) -> Floats:
        """One branch's part of a score, roughly and in other units."""
        weight = sums.sum(axis=0)
        return np.asarray(weight * _quick_ln(weight) - (sums * _quick_ln(sums)).sum(axis=0))

    @staticmethod
    def least_added(left: Floats, right: Floats, between: Floats) -> Floats:
        """The least impurity that the rows between two branches add, however they are dealt."""
        # A row adds −ln of its class's share, which is greatest if that class alone joins a branch.
        shares = [
            (side + between) / np.maximum(side.sum(axis=0) + between, TINY)
            for side in (left, right)
        ]
        return np.asarray(-(between * _quick_ln(np.maximum(*shares))).sum(axis=0))


class Scatter:
    """For a numeric class. The sums are those of w, y·w and y²·w."""

    def __init__(self, data: Dataset) -> None:
        weights = data.row_weights
        self.amounts = [weights, data.y * weights, (data.y * data.y) * weights]
        self.doubt = _DOUBT * self.amounts[2].sum()

    @staticmethod
    def _scatter(sums: Floats) -> Floats:
        weight, values, squares = sums
        with np.errstate(all="ignore"):
            return np.where(weight > 0, squares - (values * values) / weight, 0.0)

    def scores(self, table: Floats) -> Floats:
        return running_sum(self._scatter(table.swapaxes(0, 1)))

    def impurity(self, sums: Floats) -> Floats:
        return np.maximum(self._scatter(sums), 0)

    @staticmethod
    def least_added(left: Floats, right: Floats, between: Floats) -> Floats:
        return np.zeros(between.shape[1])
