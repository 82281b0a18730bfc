"""The class weights at a test and in its branches.

With fractional weights the last bit of these sums shows in the output, so each is a running sum of
its own, in Weka's order: the rows whose value is known, then the others.
"""

from typing import NamedTuple

import numpy as np

from wekaid3.java.tolerance import EPSILON, clear_argmax
from wekaid3.support.arrays import TINY, Floats, Ints, ranges, starts_of
from wekaid3.trees.kinds import ONE_LABEL, is_on_number
from wekaid3.trees.level import Level, children_among


class Weighed(NamedTuple):
    """Class weights, shape (n, n_classes), and their totals."""

    counts: Floats
    total: Floats

    @classmethod
    def of(cls, level: Level, labels: Ints, n_classes: int) -> "Weighed":
        return cls(
            level.class_counts(labels, n_classes).astype(float), level.totals().astype(float)
        )

    def add(self, nodes: Ints, labels: Ints, weights: Floats) -> None:
        np.add.at(self.counts.ravel(), nodes * self.counts.shape[1] + labels, weights)
        np.add.at(self.total, nodes, weights)

    def majority_and_errors(self) -> tuple[Ints, Floats]:
        majority = clear_argmax(self.counts)
        return majority, self.total - self.counts[np.arange(len(majority)), majority]


class TestTables(NamedTuple):
    nodes: Weighed
    branches: Weighed
    share: Floats


def known_shares(branch_total: Floats, node_total: Floats, n_children: Ints) -> Floats:
    """Each branch's part of the rows whose value is known; equal parts if there are none."""
    whole = node_total.repeat(n_children)
    return np.where(
        whole < EPSILON,
        1 / n_children.repeat(n_children),
        branch_total / np.maximum(whole, EPSILON),
    )


def tabulate(
    level: Level,
    branch: Ints,
    n_children: Ints,
    labels: Ints,
    n_classes: int,
    just_chosen: tuple[Ints, Ints] | None = None,
) -> TestTables:
    """The tables of a level's tests.

    Weka counts a test that it has just chosen in its own way. For that, `just_chosen` gives the
    order of entries when it was scored, and each test's kind.
    """
    order = just_chosen[0] if just_chosen else np.arange(len(branch))
    order = order[branch[order] >= 0]
    known = level.entries(order)
    nodes = Weighed.of(known, labels, n_classes)
    branches = Weighed.of(known.descend(branch[order], n_children), labels, n_classes)
    if just_chosen and level.weights is not None:
        is_numeric, singles_out = is_on_number(just_chosen[1]), just_chosen[1] == ONE_LABEL
        left, one = starts_of(n_children)[is_numeric], starts_of(n_children)[singles_out]
        nodes.total[is_numeric] = branches.total[left] + branches.total[left + 1]
        branches.total[one + 1] = nodes.total[singles_out] - branches.total[one]
        branches.counts[one + 1] = nodes.counts[singles_out] - branches.counts[one]
    if len(order) < len(branch):
        unknown = level.entries((branch < 0).nonzero()[0])
        parts = known_shares(branches.total, nodes.total, n_children)
        children, first, count = children_among(parts != 0, n_children)
        copies = count[unknown.node]
        targets = children[ranges(first[unknown.node], copies)]
        own_labels, weights = labels[unknown.rows], unknown.entry_weights
        branches.add(targets, own_labels.repeat(copies), parts[targets] * weights.repeat(copies))
        nodes.add(unknown.node, own_labels, weights)
    return TestTables(
        nodes, branches, branches.total / np.maximum(nodes.total, TINY).repeat(n_children)
    )
