"""Growing a C4.5 tree."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Ints
from wekaid3.trees.growers.c45.counting import Weighed, tabulate
from wekaid3.trees.growers.c45.draft import Draft
from wekaid3.trees.growers.c45.row_order import RowOrder
from wekaid3.trees.growers.c45.splitter import Splitter
from wekaid3.trees.kinds import LEAF
from wekaid3.trees.level import Level


def grow(data: Dataset, splitter: Splitter) -> Draft:
    draft, row_order = Draft(data, splitter), RowOrder(splitter.inputs)
    ids: Ints = np.zeros(1, np.intp)
    level = Level.root(data)
    while True:
        # A node is a leaf if its rows agree, or are too few to fill two branches.
        draft.record(ids, Weighed.of(level, data.y, data.n_classes))
        total, errors = draft.nodes["total"][ids], draft.nodes["errors"][ids]
        is_open = (2 * splitter.settings.min_leaf - total <= EPSILON) & (errors >= EPSILON)
        if not is_open.any():
            return draft
        ids, level = ids[is_open], level.keep(is_open)

        # Any other takes the test with the best gain ratio, if there is one.
        tests = splitter.choose(splitter.candidates(level))
        splits = tests.kind != LEAF
        if not splits.any():
            return draft
        ids, tests = ids[splits], tests.at(splits)
        n_children = tests.n_branches(splitter.arity)
        draft.split(ids, tests, n_children)

        # Each row goes down its branch or, if its value is missing, down all of them in parts.
        level, when_scored = row_order.replay(level.keep(splits), tests.attribute)
        branch = draft.branches(ids, level)
        just_chosen = when_scored, tests.kind
        table = tabulate(level, branch, n_children, data.y, data.n_classes, just_chosen)
        ids, level = draft.pass_down(ids, level, branch, table)
