"""C4.5's pruning by estimated errors, with subtree raising."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats, Ints, Mask, starts_of
from wekaid3.trees.growers.c45.counting import Weighed, known_shares, tabulate
from wekaid3.trees.growers.c45.draft import Draft
from wekaid3.trees.level import Level
from wekaid3.trees.tree import breadth_first

# The smaller tree wins unless the larger is better by this many estimated errors.
_HANDICAP = 0.1
_COLLAPSE_MARGIN = 1e-3


class Judged(NamedTuple):
    """Pruning's estimates and decisions at some tests, numbered as in the tree that was grown."""

    node: Ints
    weight: Floats
    errors: Floats
    as_leaf: Floats
    as_subtree: Floats
    # With the heaviest child raised; infinite if that is not tried.
    as_branch: Floats
    heaviest: Ints
    to_leaf: Mask
    to_branch: Mask


Listener = Callable[[Judged], None]


def collapse(draft: Draft) -> None:
    """Make a leaf of each subtree that has no fewer training errors than a leaf would."""
    tree = draft.finished()[0]
    errors = draft.nodes["errors"][: draft.size]
    in_leaves = tree.subtree_sums(np.where(tree.is_leaf, errors, 0))
    draft.make_leaves((in_leaves >= errors - _COLLAPSE_MARGIN).nonzero()[0])


class Pessimist:
    """Errors at the upper end of their confidence interval."""

    def __init__(self, confidence: float) -> None:
        # Weka holds the confidence in single precision.
        self._confidence = float(np.float32(confidence))
        self._z = _normal_quantile(float(np.float32(1) - np.float32(confidence)))

    def errors(self, total: Floats, errors: Floats) -> Floats:
        if self._confidence > 0.5:
            return errors
        n, z = np.maximum(total, EPSILON), self._z
        # The normal approximation holds from one error up; below that, interpolate.
        at_least_one = np.maximum(errors, 1)
        rate = np.minimum((at_least_one + 0.5) / n, 1)
        spread = z * np.sqrt((rate - rate * rate) / n + z * z / (4 * n * n))
        upper = n * (rate + z * z / (2 * n) + spread) / (1 + z * z / n)
        added = np.where(rate >= 1, np.maximum(n - at_least_one, 0), upper - at_least_one)
        with_none = n * (1 - self._confidence ** (1 / n))
        added = np.where(errors < 1, with_none + errors * (added - with_none), added)
        return np.where(total < EPSILON, 0.0, errors + added)

    def errors_of(self, counts: Floats) -> Floats:
        """Of leaves with these class weights."""
        total = counts.sum(axis=1)
        return self.errors(total, total - counts.max(axis=1))


def _normal_quantile(probability: float) -> float:
    low, high = -10.0, 10.0
    while low < (middle := (low + high) / 2) < high and high - low > 1e-16:
        below = math.erfc(middle / math.sqrt(2)) / 2 > 1 - probability
        low, high = (middle, high) if below else (low, middle)
    return middle


def prune(
    draft: Draft, confidence: float, raises_subtrees: bool, listen: Listener | None = None
) -> None:
    """From the bottom up, replace a subtree by a leaf or by its heaviest branch, if no worse."""
    nodes, pessimist = draft.nodes[: draft.size], Pessimist(confidence)
    alive = breadth_first(nodes["first_child"], nodes["n_children"])
    # The estimated errors of each subtree that is done, and the tests that are not.
    estimate = pessimist.errors(nodes["total"], nodes["errors"])
    is_pending = np.zeros(draft.size, bool)
    is_pending[alive] = nodes["n_children"][alive] > 0
    while len(ids := is_pending.nonzero()[0]):
        waits = np.logical_or.reduceat(
            is_pending[draft.children(ids)], starts_of(nodes["n_children"][ids])
        )
        ids = ids[~waits]
        children, n_children = draft.children(ids), nodes["n_children"][ids]
        as_leaf, as_tree = estimate[ids], np.add.reduceat(estimate[children], starts_of(n_children))
        heaviest = children[_last_heaviest(nodes["shown_total"][children], n_children)]
        as_branch = np.full(len(ids), np.inf)
        if raises_subtrees and (is_test := nodes["n_children"][heaviest] > 0).any():
            parents, raised = ids[is_test], heaviest[is_test]
            if draft.splitter.inputs.has_gap.any():
                as_branch[is_test] = _errors_recounted(draft, pessimist, parents, raised)
            else:
                added = _errors_added(draft, pessimist, parents, raised)
                as_branch[is_test] = estimate[raised] + added

        to_leaf = as_leaf - (np.minimum(as_tree, as_branch) + _HANDICAP) < EPSILON
        to_branch = ~to_leaf & (as_branch - (as_tree + _HANDICAP) < EPSILON)
        if listen:
            own = nodes["total"][ids], nodes["errors"][ids]
            listen(Judged(ids, *own, as_leaf, as_tree, as_branch, heaviest, to_leaf, to_branch))
        draft.make_leaves(ids[to_leaf])
        estimate[ids], is_pending[ids] = np.where(to_leaf, as_leaf, as_tree), False
        if to_branch.any():
            changed = _raise(draft, ids[to_branch], heaviest[to_branch])
            estimate[changed] = pessimist.errors(nodes["total"][changed], nodes["errors"][changed])
            is_pending[changed] = nodes["n_children"][changed] > 0


def _last_heaviest(weights: Floats, n_children: Ints) -> Ints:
    starts = starts_of(n_children)
    is_heaviest: Mask = np.maximum.reduceat(weights, starts).repeat(n_children) - weights < EPSILON
    return np.asarray(
        np.maximum.reduceat(np.where(is_heaviest, np.arange(len(weights)), 0), starts)
    )


def _errors_recounted(draft: Draft, pessimist: Pessimist, ids: Ints, branches: Ints) -> Floats:
    """The estimate for each of `branches`, if it were given all the rows of `ids`."""
    _, owner, counts = _leaves_reached(draft, branches, draft.rows_at(ids))
    return np.bincount(owner, pessimist.errors_of(counts), len(ids)).astype(float)


def _errors_added(draft: Draft, pessimist: Pessimist, ids: Ints, branches: Ints) -> Floats:
    """How much that estimate exceeds the present one. This is quicker, but needs complete data.

    With no row to be divided by new shares, a branch's own rows stay where they are.
    """
    nodes, level = draft.nodes, draft.rows_at(ids)
    own_branch = (branches - nodes["first_child"][ids])[level.node]
    newcomers = level.entries((draft.branches(ids, level) != own_branch).nonzero()[0])
    leaves, owner, counts = _leaves_reached(draft, branches, newcomers)
    before = pessimist.errors(nodes["total"][leaves], nodes["errors"][leaves])
    after = pessimist.errors_of(counts + draft.counts[leaves])
    return np.bincount(owner, after - before, len(ids)).astype(float)


def _leaves_reached(draft: Draft, tops: Ints, level: Level) -> tuple[Ints, Ints, Floats]:
    """Send a level's rows down from `tops`: each leaf reached, its top, and its class weights."""
    nodes, labels, n_classes = draft.nodes, draft.data.y, draft.data.n_classes
    at, owner, reached = tops, np.arange(len(tops)), []
    while True:
        has_rows = np.bincount(level.node, minlength=len(at)) > 0
        is_leaf = nodes["n_children"][at] == 0
        rests, goes_on = has_rows & is_leaf, has_rows & ~is_leaf
        reached.append((at[rests], owner[rests], level.keep(rests).class_counts(labels, n_classes)))
        if not goes_on.any():
            leaves, owner, counts = map(np.concatenate, zip(*reached))
            return leaves, owner, counts.astype(float)
        at, owner, level = at[goes_on], owner[goes_on], level.keep(goes_on)
        branch, n_children = draft.branches(at, level), nodes["n_children"][at]
        share = None
        if (branch < 0).any():
            known = level.entries((branch >= 0).nonzero()[0])
            below = known.descend(branch[branch >= 0], n_children)
            share = known_shares(below.totals(), known.totals(), n_children)
        at, owner = draft.children(at), owner.repeat(n_children)
        level = level.descend(branch, n_children, share)


def _raise(draft: Draft, ids: Ints, branches: Ints) -> Ints:
    """Put each branch in its parent's place and count it afresh. Returns the nodes counted."""
    for field in ("attribute", "threshold", "first_child", "n_children"):
        draft.nodes[field][ids] = draft.nodes[field][branches]
    labels, n_classes = draft.data.y, draft.data.n_classes
    level, counted = draft.rows_at(ids), [ids]
    while len(ids):
        branch = draft.branches(ids, level)
        table = tabulate(level, branch, draft.nodes["n_children"][ids], labels, n_classes)
        ids, level = draft.pass_down(ids, level, branch, table)
        draft.record(ids, Weighed.of(level, labels, n_classes))
        counted.append(ids)
        is_test = draft.nodes["n_children"][ids] > 0
        ids, level = ids[is_test], level.keep(is_test)
    return np.concatenate(counted)
