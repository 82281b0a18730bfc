"""Counting (value, class) pairs of nominal attributes, at all nodes of a level at once."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from wekaid3.support.arrays import Array, Floats, Ints, occupied, opens_run
from wekaid3.trees.level import Level

_MOST_JOINT_VALUES = 256
_WORTH_JOINING = 4096


class AttributeGroup:
    """Nominal attributes with about the same number of labels, which are counted together."""

    def __init__(self, attributes: Ints, codes: Ints, n_values: int) -> None:
        self.attributes, self.codes, self.n_values = attributes, codes, n_values
        self._joined = cache(partial(_joined, codes, n_values))

    def per_pass(self, n_cells: int, n_entries: int) -> int:
        """How many attributes to count as one, given the cells for each value of an attribute."""
        most = min(_MOST_JOINT_VALUES, n_entries // (2 * n_cells))
        count = 1
        while (
            n_entries >= _WORTH_JOINING
            and count < len(self.codes)
            and max(self.n_values, 2) ** (count + 1) <= most
        ):
            count += 1
        return count

    def full_tables(
        self, block: slice, per_pass: int, level: Level, cells: Ints, n_cells: int
    ) -> Array:
        """The weight of each (attribute, value, cell). `block` counts in passes."""
        codes = (self._joined(per_pass) if per_pass > 1 else self.codes)[block]
        if len(level.rows) < codes.shape[1]:
            codes = codes.take(level.rows, axis=1)
        size = self.n_values**per_pass * n_cells
        keys = np.multiply(codes, n_cells, dtype=np.intp)
        keys += cells
        if len(keys) > 1:
            keys += (np.arange(len(keys)) * size)[:, None]
        joint = np.bincount(keys.ravel(), _tiled(level, len(keys)), len(keys) * size)
        if per_pass == 1:
            return joint.reshape(len(keys), self.n_values, n_cells)
        tables = []
        for _ in range(per_pass):
            joint = joint.reshape(len(keys), self.n_values, -1, n_cells)
            tables.append(joint.sum(axis=2))
            joint = joint.sum(axis=1)
        stacked = np.stack(tables, axis=1).reshape(-1, self.n_values, n_cells)
        return stacked[: len(self.codes) - block.start * per_pass]


def _joined(codes: Ints, n_values: int, per_pass: int) -> Ints:
    """Each run of `per_pass` attributes as one, whose values are their combinations."""
    joint = np.zeros((-(-len(codes) // per_pass), codes.shape[1]), np.uint8)
    for digit in range(per_pass):
        joint *= n_values
        joint[: len(codes[digit::per_pass])] += codes[digit::per_pass].astype(np.uint8)
    return joint


def _tiled(level: Level, times: int) -> Floats | None:
    return None if level.weights is None else np.tile(level.weights, times)


def attribute_groups(attributes: list[int], codes: Ints, arity: Ints) -> list[AttributeGroup]:
    # Padding with unused values costs less than extra calls while rows are few.
    least = 8 if codes.shape[1] < _WORTH_JOINING else 2
    members: dict[int, list[int]] = {}
    for slot, size in enumerate(arity[attributes].tolist()):
        if size:
            members.setdefault((max(size, least) - 1).bit_length(), []).append(slot)
    found = []
    for slots in members.values():
        chosen = np.array(attributes)[slots]
        own = codes if len(slots) == len(codes) else codes[slots]
        found.append(AttributeGroup(chosen, own, int(arity[chosen].max())))
    return found


class OccupiedCells(NamedTuple):
    """Only the (attribute, node, value, class) cells that hold rows, in that order.

    A test is a pair of an attribute and a node, numbered attribute · n_nodes + node.
    """

    weight: Array
    # The branch, a test's value, that each cell belongs to.
    branch: Ints
    branch_weight: Floats
    branch_test: Ints


def cell_keys(
    codes: Ints, n_values: int, level: Level, labels: Ints | None = None, n_classes: int = 1
) -> Ints:
    """For each (attribute, entry): (test · n_values + value) · n_classes + class."""
    per_test = n_values * n_classes
    own = level.node * per_test
    if labels is not None:
        own += labels.take(level.rows)
    keys = np.multiply(codes.take(level.rows, axis=1), n_classes, dtype=np.intp)
    keys += own
    keys += np.arange(len(codes))[:, None] * (level.n_nodes * per_test)
    return keys


def occupied_cells(
    codes: Ints, n_values: int, level: Level, labels: Ints | None, n_classes: int
) -> OccupiedCells:
    keys = cell_keys(codes, n_values, level, labels, n_classes)
    n_keys = len(codes) * level.n_nodes * n_values * n_classes
    keys, weight = occupied(keys.ravel(), n_keys, _tiled(level, len(codes)))
    branches = keys // n_classes
    opens = opens_run(branches)
    branch = opens.cumsum() - 1
    branch_weight = np.bincount(branch, weight).astype(weight.dtype)
    return OccupiedCells(weight, branch, branch_weight, branches[opens] // n_values)
