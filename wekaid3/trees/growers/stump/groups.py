"""The rows in groups: one for each label, or for each stretch of an attribute's numbers."""

import math
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset
from wekaid3.data.sparse import SparseColumns
from wekaid3.support.arrays import Floats, Ints, Mask, blocks, distinct, opens_run, starts_of

# The attributes of a small table are grouped together, to save numpy calls: so many values at once.
_MOST_STACKED = 1 << 14


class _Grouping(NamedTuple):
    """The rows of some attributes by group. Each attribute's first group has its missing values."""

    attributes: list[int]
    n_groups: Ints
    # Shape (n_attributes, n_rows): the class's code × all their groups + the group among those.
    cells: Ints
    # The groups of several numbers, inside which a threshold can lie.
    is_divisible: Mask
    # For sparse data, `cells` is a vector for these rows only. The others are in `zero_groups`.
    rows: Ints | None = None
    zero_groups: Ints | None = None


class Groups:
    """Those of all the attributes that can offer a test, end to end."""

    def __init__(self, data: Dataset, classes: Ints) -> None:
        self._data, self._classes = data, classes
        self._stretch = max(math.isqrt(len(data)) // 2, 4 * data.n_classes)
        labelled = [index for index in data.nominal_inputs if data.attributes[index].labels]
        kinds = (self._by_label, labelled), (self._by_stretch, data.numeric_inputs)
        if isinstance(data.columns, SparseColumns):
            groupings = [self._by_stored_value(data.columns, labelled + data.numeric_inputs)]
        else:
            groupings = [
                group(indices[block])
                for group, indices in kinds
                for block in blocks(len(indices), len(data), _MOST_STACKED)
            ]
        self._groupings = [each for each in groupings if each.attributes]
        self.attributes = [index for each in self._groupings for index in each.attributes]
        self.sizes = np.concatenate([np.empty(0, np.intp), *(g.n_groups for g in self._groupings)])
        self.is_divisible = np.concatenate(
            [np.empty(0, bool), *(g.is_divisible for g in self._groupings)]
        )

    def sums(self, amounts: list[Floats]) -> Floats:
        """Rough ones, of shape (n_sums, n_groups)."""
        return np.concatenate([self._sums(each, amounts) for each in self._groupings], axis=1)

    def of_numbers(self, starts: Ints) -> Ints:
        """The group of each of an attribute's numbers, given where each first comes in order."""
        if self._data.is_stored_sparse:
            return np.arange(1, len(starts) + 1)
        return self._group_at(starts)

    def _sums(self, grouping: _Grouping, amounts: list[Floats]) -> Floats:
        cells, width, n_classes = grouping.cells, len(grouping.is_divisible), self._data.n_classes
        if grouping.rows is None:
            return sums_by_cell(cells, width, n_classes, amounts)
        sums = sums_by_cell(cells, width, n_classes, [each.take(grouping.rows) for each in amounts])
        stored = np.add.reduceat(sums, starts_of(grouping.n_groups), axis=1)
        sums[:, grouping.zero_groups] += sums_by_cell(self._classes, 1, n_classes, amounts) - stored
        return sums

    def _grouping(self, indices: list[int], sizes: Ints, groups: Ints, starting: Ints) -> _Grouping:
        """`groups` counts from each attribute's first. `starting` has the group of each number."""
        width = int(sizes.sum())
        cells = groups + starts_of(sizes)[:, None]
        cells += self._classes * width
        return _Grouping(indices, sizes, cells, np.bincount(starting, minlength=width) > 1)

    def _by_label(self, indices: list[int]) -> _Grouping:
        sizes = np.array([len(self._data.attributes[index].labels) + 1 for index in indices])
        return self._grouping(indices, sizes, self._data.matrix(indices) + 1, sizes[:0])

    def _by_stretch(self, indices: list[int]) -> _Grouping:
        """Of those that have two different numbers."""
        values, n_rows = self._data.matrix(indices), len(self._data)
        least, most = (end.reduce(values, 1, initial=np.nan) for end in (np.fmin, np.fmax))
        if not (has_test := least < most).all():
            values, indices = values[has_test], np.array(indices)[has_test].tolist()
        # numpy sorts NaN slowly.
        keys = np.fmin(values, np.inf)
        order = (keys.argsort() + np.arange(len(keys))[:, None] * n_rows).ravel()
        opens = opens_run(keys.take(order))
        opens.reshape(values.shape)[:, :1] = True
        starts = opens.nonzero()[0]
        owners, places = np.divmod(starts, n_rows)
        # Equal values share the group of the first of them.
        first_groups, groups = self._group_at(places), np.empty(values.shape, np.intp)
        groups.ravel()[order] = first_groups.repeat(np.append(starts[1:], len(order)) - starts)
        groups[np.isnan(values)] = 0
        n_groups = n_rows // self._stretch + 2
        sizes = np.full(len(indices), n_groups)
        return self._grouping(indices, sizes, groups, owners * n_groups + first_groups)

    def _by_stored_value(self, columns: SparseColumns, indices: list[int]) -> _Grouping:
        """A group for each label or number, since a sparse attribute has few."""
        sizes, zero_groups, width = {}, [], 0
        rows: list[Ints] = [np.empty(0, np.intp)]
        groups = rows.copy()
        for index in indices:
            values, size = columns.occurring(index), len(self._data.attributes[index].labels)
            if not size:
                numbers = distinct(values[~np.isnan(values)])
                if (size := len(numbers)) < 2:
                    continue
                values = np.where(np.isnan(values), MISSING, numbers.searchsorted(values))
            rows.append(columns.stored(index)[0])
            own = np.add(values, width + 1, dtype=np.intp)
            groups.append(own[: len(rows[-1])])
            zero_groups.append(own[-1])
            sizes[index] = size + 1
            width += size + 1
        stored = np.concatenate(rows)
        cells = self._classes.take(stored) * width + np.concatenate(groups)
        n_groups, is_divisible = np.array(list(sizes.values())), np.zeros(width, bool)
        return _Grouping(list(sizes), n_groups, cells, is_divisible, stored, np.array(zero_groups))

    def _group_at(self, places: Ints) -> Ints:
        return places // self._stretch + 1


def sums_by_cell(cells: Ints, n_groups: int, n_classes: int, amounts: list[Floats]) -> Floats:
    """Shape (n_sums, n_groups), each summed in the order of the rows."""
    if cells.ndim > 1 and len(cells) > 1:
        amounts = [each[None].repeat(len(cells), axis=0).ravel() for each in amounts]
    sums = [np.bincount(cells.ravel(), each, n_classes * n_groups) for each in amounts]
    return np.array(sums, float).reshape(-1, n_groups)
