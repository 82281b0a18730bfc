"""The answers of a REPTree or RandomTree, added up row by row so that many trees can vote."""

import math
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support.arrays import Array, Floats, Ints, Mask, blocks
from wekaid3.support.kernels import bare_kernel, for_job, kernel
from wekaid3.trees.kinds import LEAF
from wekaid3.trees.tree import Tree

_BATCH = 256
# A ballot lays out so many values at most, so that sparse rows are never all filled in.
MOST_CELLS = 1 << 22


class Voter(NamedTuple):
    """A tree as the kernels read it."""

    attribute: Ints
    # NaN for a test with a branch for each label.
    threshold: Floats
    first_child: Ints
    share: Floats
    is_empty: Mask
    # For each node in turn, the weight of each class; or its mean.
    figures: Array
    is_nominal: bool
    # Added to each class's weight.
    initial_count: float
    # An empty leaf gives no answer, rather than its parent's.
    abstains: bool
    depth: int

    @classmethod
    def of(cls, tree: Tree, is_empty: Mask, initial_count: float, abstains: bool) -> "Voter":
        assert tree.share is not None
        is_nominal = tree.header.target.is_nominal
        return cls(
            np.asarray(tree.attribute, np.int32),
            tree.threshold,
            tree.first_child,
            tree.share,
            is_empty,
            tree.counts.ravel() if is_nominal else tree.value,
            is_nominal,
            float(initial_count),
            abstains,
            tree.depth,
        )

    def answers_at(self, nodes: Ints, parents: Ints) -> Floats:
        """A distribution, or a mean, for each of these nodes."""
        answers = np.empty((len(nodes), len(self.figures) // len(self.attribute)))
        pairs = np.array([nodes, parents], np.int64)
        for_job(_write_answers, answers.size)(self, pairs[0], pairs[1], answers.ravel())
        return answers


class _Room(NamedTuple):
    # For each row of a batch, the node that it has come to and that node's parent.
    nodes: Ints
    parents: Ints
    # The places in the batch of the rows that are still on their way.
    moving: Ints
    # The tests above the node in hand at which the row's value is missing, the child taken at each,
    # and each one's sum so far.
    forks: Ints
    ways: Ints
    partial: Floats


class Ballot:
    """The sums of the answers that some rows get, and their numbers."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.sums, self.n_votes = np.zeros((len(data), data.n_classes)), np.zeros(len(data))
        self._cells: Floats | None = None

    def add(self, distributions: Floats, rows: Ints) -> None:
        """One answer for each of these rows, which are distinct."""
        is_given = ~np.isnan(distributions[:, 0])
        self.sums[rows[is_given]] += distributions[is_given]
        self.n_votes[rows[is_given]] += 1

    def ask(self, voter: Voter, rows: Ints) -> None:
        """The same, with less work."""
        if self._cells is None:
            self._cells = _cells(self.data)
        width, n_levels = self.data.n_classes, voter.depth + 1
        nodes, parents, moving = np.empty((3, _BATCH), np.uint32)
        forks, ways = np.empty((2, n_levels), np.int64)
        room = _Room(nodes, parents, moving, forks, ways, np.empty(n_levels * width))
        vote = for_job(_vote, len(rows) * (2 * n_levels + width))
        vote(voter, self._cells, rows, self.sums.ravel(), self.n_votes, room)

    def means(self) -> Floats:
        """NaN for a row without a vote."""
        return np.asarray(self.sums / np.where(self.n_votes > 0, self.n_votes, np.nan)[:, None])


def _cells(data: Dataset) -> Floats:
    """The values, row after row, with NaN for a missing label too."""
    cells = np.empty((len(data), len(data.columns)))
    has_labels = np.array([not attribute.is_numeric for attribute in data.attributes])
    for block in blocks(len(data.columns), len(data)):
        values = data.matrix(range(block.start, block.stop), float)
        values[(values < 0) & has_labels[block, None]] = np.nan
        cells[:, block] = values.T
    return cells.ravel()


@bare_kernel
def _write_answers(voter: Voter, nodes: Ints, parents: Ints, answers: Floats) -> None:
    width = len(voter.figures) // len(voter.attribute)
    for i in range(len(nodes)):
        _write_answer(voter, nodes[i], parents[i], answers[i * width : (i + 1) * width])


@kernel
def _write_answer(voter: Voter, node: int, parent: int, answer: Floats) -> None:
    width = len(answer)
    if voter.is_empty[node] and not voter.abstains:
        node = parent
    figures = voter.figures[node * width : (node + 1) * width]
    if not voter.is_nominal:
        answer[0] = math.nan if voter.is_empty[node] else figures[0]
        return
    total = 0.0
    for label in range(width):
        answer[label] = figures[label] + voter.initial_count
        total += answer[label]
    if voter.is_empty[node] or total == 0:
        total = math.inf
    for label in range(width):
        answer[label] /= total


@bare_kernel
def _vote(
    voter: Voter, cells: Floats, rows: Ints, sums: Floats, n_votes: Floats, room: _Room
) -> None:
    width = len(voter.figures) // len(voter.attribute)
    n_columns = len(cells) // max(len(n_votes), 1)
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        _descend_together(voter, cells, n_columns, batch, room)
        for i in range(len(batch)):
            row, node, parent = batch[i], room.nodes[i], room.parents[i]
            if voter.attribute[node] == LEAF:
                _write_answer(voter, node, parent, room.partial[:width])
            else:
                _blend(voter, cells[row * n_columns :], int(node), int(parent), room)
            if not math.isnan(room.partial[0]):
                n_votes[row] += 1
                own = sums[row * width :]
                for label in range(width):
                    own[label] += room.partial[label]


@kernel
def _descend_together(voter: Voter, cells: Floats, n_columns: int, rows: Ints, room: _Room) -> None:
    """The rows take a step each in turn, so that the processor need not wait for any one."""
    n_moving = len(rows) if voter.attribute[0] != LEAF else 0
    for i in range(len(rows)):
        room.nodes[i], room.parents[i], room.moving[i] = 0, 0, i
    while n_moving:
        n_left = 0
        for i in room.moving[:n_moving]:
            node = room.nodes[i]
            child = _child(voter, node, cells[rows[i] * n_columns + voter.attribute[node]])
            if child:
                room.nodes[i], room.parents[i], room.moving[n_left] = child, node, i
                n_left += 0 if voter.attribute[child] == LEAF else 1
        n_moving = n_left


@kernel
def _child(voter: Voter, node: int, value: float) -> int:
    """0 if the value is missing, or is a label that training lacked."""
    first, threshold = voter.first_child[node], voter.threshold[node]
    if math.isnan(value):
        return 0
    if math.isnan(threshold):
        return first + int(value) if first + int(value) < voter.first_child[node + 1] else 0
    return int(first + (0 if value < threshold else 1))


@kernel
def _blend(voter: Voter, values: Floats, node: int, parent: int, room: _Room) -> None:
    """Where a value is missing, the answer is the sum of all the branches' by their shares."""
    forks, ways, partial = room.forks, room.ways, room.partial
    width, level = len(voter.figures) // len(voter.attribute), 0
    while True:
        answer = partial[level * width : (level + 1) * width]
        if voter.attribute[node] != LEAF:
            value = values[voter.attribute[node]]
            child = _child(voter, node, value)
            if math.isnan(value):
                for label in range(width):
                    answer[label] = 0.0
                child = ways[level] = voter.first_child[node]
                forks[level] = node
                level += 1
            if child:
                parent, node = node, child
                continue
        _write_answer(voter, node, parent, answer)
        while level:
            parent, node = forks[level - 1], ways[level - 1]
            for at in range((level - 1) * width, level * width):
                partial[at] += voter.share[node] * partial[at + width]
            node = ways[level - 1] = node + 1
            if node < voter.first_child[parent + 1]:
                break
            level -= 1
        if not level:
            return
