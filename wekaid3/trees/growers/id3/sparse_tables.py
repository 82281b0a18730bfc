"""Counting (value, class) pairs of sparse nominal attributes, from their stored cells alone."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sorting import has_whole_weights
from wekaid3.data.sparse import Lists, as_sparse
from wekaid3.support.arrays import BLOCK, Array, Ints, running_sum
from wekaid3.support.kernels import bare_kernel, for_job
from wekaid3.trees.level import Level

# The tables of an attribute with more labels would be mostly zeros.
_MOST_LABELS = 64


class Tables(NamedTuple):
    """Of the tests whose attribute is not 0 in all the rows of their node."""

    attribute: Ints
    node: Ints
    # Shape (n_values, n_classes, n_tests).
    counts: Ints


class SparseGroup:
    """Attributes with about the same number of labels, which are counted together."""

    def __init__(self, data: Dataset, attributes: list[int]) -> None:
        self.attributes = np.array(attributes)
        self._cells = as_sparse(data.columns).select(attributes).by_row()
        self._n_values = max(len(data.attributes[index].labels) for index in attributes)
        self._labels = data.y.astype(np.intp)

    def tables(self, level: Level, counts: Array) -> Iterator[Tables]:
        """Some nodes at a time. Each node's entries are together, and `counts` are its classes."""
        starts = level.node.searchsorted(np.arange(level.n_nodes + 1))
        entries = level.rows, self._labels.take(level.rows), level.entry_weights.astype(np.intp)
        n_cells = int((self._cells.starts[level.rows + 1] - self._cells.starts[level.rows]).sum())
        shape, first = (self._n_values, counts.shape[1]), 0
        room = min(len(self.attributes) + BLOCK // (shape[0] * shape[1]), n_cells)
        count, by_class = for_job(_count, n_cells), counts.T.astype(np.intp)
        while n_cells and first < level.n_nodes:
            places, nodes = np.empty((2, room), np.intp)
            found = Tables(places, nodes, np.zeros((*shape, room), np.intp))
            latest = np.full(len(self.attributes), -1)
            first, size = count(self._cells, *entries, starts, first, n_cells, latest, found)
            table = found.counts[:, :, :size]
            # The first label has the rows that are left.
            table[0] = by_class.take(nodes[:size], axis=1) - running_sum(table[1:])
            yield Tables(self.attributes.take(places[:size]), nodes[:size], table)


@bare_kernel
def _count(
    cells: Lists,
    rows: Ints,
    labels: Ints,
    weights: Ints,
    starts: Ints,
    first: int,
    n_cells: int,
    latest: Ints,
    found: Tables,
) -> tuple[int, int]:
    """From node `first` on, while there is room. Returns the next node, and the number of tests."""
    size, room = 0, len(found.node)
    for node in range(first, len(starts) - 1):
        if room < n_cells and size + len(latest) > room:
            return node, size
        own_from = size
        for entry in range(starts[node], starts[node + 1]):
            row, label, weight = rows[entry], labels[entry], weights[entry]
            for at in range(cells.starts[row], cells.starts[row + 1]):
                attribute = cells.places[at]
                if latest[attribute] < own_from:
                    latest[attribute] = size
                    found.attribute[size], found.node[size] = attribute, node
                    size += 1
                found.counts[int(cells.values[at]), label, latest[attribute]] += weight
    return len(starts) - 1, size


def sparse_groups(data: Dataset) -> list[SparseGroup]:
    """The first label is counted by subtraction, which is exact only for whole weights."""
    if not (data.is_stored_sparse and data.target.is_nominal and has_whole_weights(data)):
        return []
    members: dict[int, list[int]] = {}
    for index in data.nominal_inputs:
        if 0 < (n_labels := len(data.attributes[index].labels)) <= _MOST_LABELS:
            members.setdefault((max(n_labels, 2) - 1).bit_length(), []).append(index)
    return [SparseGroup(data, attributes) for attributes in members.values()]
