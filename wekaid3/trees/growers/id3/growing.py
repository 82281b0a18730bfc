"""ID3 (Quinlan, 1986). The textbook recurses on one node; this takes a whole level at each step."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support.arrays import Array
from wekaid3.trees.growers.id3.splitter import Splitter, Stopping
from wekaid3.trees.kinds import LEAF, Tests
from wekaid3.trees.level import Level, Router
from wekaid3.trees.tree import Tree, check_size


def grow(data: Dataset, stopping: Stopping, criterion: str = "gain") -> Tree:
    """A tree for data with no missing values. A branch that no row takes ends in `null`."""
    splitter = Splitter(data, stopping, criterion)
    level = Level.root(data)
    grown: list[tuple[Array, ...]] = []
    n_nodes = 1
    while level.n_nodes:
        # A node is a leaf if it has no rows, or if they all agree.
        counts, majority, is_mixed = splitter.criterion.summarise(level)
        is_open = is_mixed & stopping.allows_test(len(grown), counts)
        level = level.keep(is_open)

        # Any other tests the attribute with the highest gain, unless none has any.
        attribute, threshold = np.full(len(is_open), LEAF), np.full(len(is_open), np.nan)
        best = splitter.best_tests(level, counts[is_open])
        attribute[is_open], threshold[is_open] = best
        tests = Tests(attribute, splitter.kinds[attribute], threshold)
        grown.append((*tests, counts, majority))

        # Each row goes down the branch for its value.
        splits = attribute != LEAF
        level, tests = level.keep(splits[is_open]), tests.at(splits)
        branch = Router(splitter.inputs, tests).branches(level.rows, level.node)
        level = level.descend(branch, tests.n_branches(splitter.arity))
        check_size(n_nodes := n_nodes + level.n_nodes, data)

    attribute, kind, threshold, counts, majority = map(np.concatenate, zip(*grown))
    return Tree(data.header(), attribute, kind, threshold, counts, majority)
