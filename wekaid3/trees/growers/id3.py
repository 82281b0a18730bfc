"""ID3 (Quinlan, 1986). The textbook recurses on one node; this takes a whole level at each step."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support.arrays import Array
from wekaid3.trees.growers.splitter import Splitter, Stopping
from wekaid3.trees.level import Level, Tests
from wekaid3.trees.tree import LEAF, Tree, check_size, count_branches


def grow(data: Dataset, stopping: Stopping) -> Tree:
    """A tree for data with no missing values. A branch that no row takes ends in `null`."""
    splitter = Splitter(data, stopping)
    level = Level.root(data)
    grown: list[tuple[Array, ...]] = []
    n_nodes = 1
    while level.n_nodes:
        # A node is a leaf if it has no rows, or if they all agree.
        counts, majority, is_open = splitter.criterion.summarise(level)
        is_open &= len(grown) != stopping.max_depth
        level = level.keep(is_open)

        # Any other tests the attribute with the highest gain, unless none has any.
        attribute, threshold = np.full(len(is_open), LEAF), np.full(len(is_open), np.nan)
        best = splitter.choose(splitter.candidates(level, counts[is_open]))
        attribute[is_open], threshold[is_open] = best
        grown.append((attribute, threshold, counts, majority))

        # Each row goes down the branch for its value.
        splits = attribute != LEAF
        level = level.keep(splits[is_open])
        tests = Tests(splitter.inputs, attribute[splits], threshold[splits])
        n_children = count_branches(splitter.arity, attribute[splits], threshold[splits])
        level = level.descend(tests.branches(level.rows, level.node), n_children)
        check_size(n_nodes := n_nodes + level.n_nodes, data)

    attribute, threshold, counts, majority = map(np.concatenate, zip(*grown))
    return Tree(data.header(), attribute, threshold, counts, majority)
