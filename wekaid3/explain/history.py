"""What pruning did to a grown tree, and by what arithmetic."""

from collections import defaultdict
from dataclasses import asdict
from typing import Literal, NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing, missing_column
from wekaid3.data.matching import concatenate
from wekaid3.explain.survey import require_same_rows
from wekaid3.learners.base import Learner
from wekaid3.learners.trees.j48 import J48
from wekaid3.support.arrays import Ints, Mask, ranges
from wekaid3.trees.growers.c45.pruning import Judged, Pessimist
from wekaid3.trees.pruning import Verdicts, judge
from wekaid3.trees.text import conditions
from wekaid3.trees.tree import Tree

_ALL = slice(None)
_GROWING_ONLY = {"unpruned": True, "no_collapse": True, "reduced_error": False}


class Estimate(NamedTuple):
    """The errors expected of a branch. Those in training are given only for a leaf."""

    branch: str
    estimate: float
    weight: float | None = None
    errors: float | None = None


class Decision(NamedTuple):
    """Errors are those in training, estimated, or on held-out rows, as `by` says."""

    by: Literal["training", "estimate", "held-out"]
    # Decisions are made in this order.
    turn: int
    test: str
    # The rows that are judged, and the errors that one leaf makes on them.
    weight: float
    errors: float
    as_leaf: float
    as_subtree: float
    outcome: Literal["kept", "leaf", "raised"]
    # What `as_subtree` adds up; none where a raised subtree is pruned again.
    parts: tuple[Estimate, ...] = ()
    heaviest: str | None = None
    as_raised: float | None = None


class History(NamedTuple):
    grown: Tree
    # By node of the grown tree. A node is judged again after each raise above it.
    decisions: dict[int, list[Decision]]
    # For each node of the finished tree, the grown node whose place it has, and whose test.
    place: Ints
    origin: Ints
    # For each grown node: the finished tree lacks it, or its test.
    is_cut: Mask


def history(learner: Learner, prepared: Dataset, tree: Tree) -> History | None:
    """None if the learner does not prune."""
    if not isinstance(learner, J48):
        return None
    heard = list[Judged]()
    again = learner.train(prepared, heard.append).tree
    is_same = len(again) == len(tree) and _same_tests(again, np.arange(len(tree)), tree, _ALL).all()
    require_same_rows(bool(is_same))
    _, growing, held_out = learner.splitter(prepared)
    plain = J48.leniently(**asdict(learner) | _GROWING_ONLY)
    if held_out is not None:
        # Held-out rows lend their values to thresholds, as rows without a class do.
        others = _unlabelled(concatenate([held_out, prepared.take(is_missing(prepared.y))]))
        grown = plain.train(concatenate([growing, others])).tree
        return held_out_history(grown, judge(grown, held_out), tree)
    grown = plain.train(prepared).tree
    decisions, holder = _replayed(grown, heard, Pessimist(learner.confidence))
    past = _traced(grown, decisions, holder, tree)
    is_judged = np.isin(np.arange(len(grown)), list(decisions))
    is_collapsed = ~grown.is_leaf & ~is_judged & past.is_cut
    return past._replace(decisions=decisions | _collapses(grown, is_collapsed))


def _unlabelled(data: Dataset) -> Dataset:
    return data.revalued([data.class_index], lambda _, y: missing_column(data.target, len(y)))


def _tested(tree: Tree, node: int) -> str:
    return tree.header.attributes[int(tree.attribute[node])].name


def held_out_history(grown: Tree, verdicts: Verdicts, tree: Tree) -> History:
    """`tree` is `grown` less what the verdicts condemn, and may have been simplified since."""
    decisions = {}
    for turn, node in enumerate((~grown.is_leaf).nonzero()[0][::-1].tolist()):
        weight, as_leaf, as_subtree = (max(0.0, float(part[node])) for part in verdicts[:3])
        figures = weight, as_leaf, as_leaf, as_subtree
        outcome: Literal["kept", "leaf"] = "leaf" if verdicts.goes[node] else "kept"
        decisions[node] = [Decision("held-out", turn, _tested(grown, node), *figures, outcome)]
    return _traced(grown, decisions, np.arange(len(grown)), tree)


def _collapses(grown: Tree, is_collapsed: Mask) -> dict[int, list[Decision]]:
    errors = grown.weight - grown.counts.max(axis=1)
    in_leaves = grown.subtree_sums(np.where(grown.is_leaf, errors, 0))
    remaining = grown.reachable(grown.is_leaf | is_collapsed)
    found = {}
    for node in remaining[is_collapsed[remaining]].tolist():
        own = float(errors[node])
        figures = float(grown.weight[node]), own, own, float(in_leaves[node])
        found[node] = [Decision("training", -1, _tested(grown, node), *figures, "leaf")]
    return found


def _replayed(
    grown: Tree, heard: list[Judged], pessimist: Pessimist
) -> tuple[dict[int, list[Decision]], Ints]:
    """The decisions; and for each grown node, the one whose test ends up in its place."""
    decisions, holder = defaultdict[int, list[Decision]](list), np.arange(len(grown))
    errors = (grown.weight - grown.counts.max(axis=1)).clip(0)
    columns = (conditions(grown), pessimist.errors(grown.weight, errors), grown.weight, errors)
    standing = list(map(Estimate._make, zip(*(column.tolist() for column in columns))))
    rows = (row for batch in heard for row in zip(*(column.tolist() for column in batch)))
    for turn, row in enumerate(rows):
        node, weight, wrong, as_leaf, as_subtree, as_branch, heaviest, to_leaf, to_branch = row
        parts = () if node in decisions else tuple(standing[c] for c in grown.children(node))
        decision = Decision(
            "estimate",
            turn,
            _tested(grown, holder[node]),
            *(weight, max(0.0, wrong), as_leaf, as_subtree),
            "leaf" if to_leaf else "raised" if to_branch else "kept",
            parts,
        )
        if as_branch < np.inf:
            decision = decision._replace(heaviest=standing[heaviest].branch, as_raised=as_branch)
        decisions[node].append(decision)
        name = standing[node].branch
        standing[node] = (
            Estimate(name, as_leaf, weight, decision.errors)
            if to_leaf
            else Estimate(name, as_subtree)
        )
        if to_branch:
            holder[node] = holder[heaviest]
    return dict(decisions), holder


def _traced(grown: Tree, decisions: dict[int, list[Decision]], holder: Ints, tree: Tree) -> History:
    place, origin = np.zeros((2, len(tree)), np.intp)
    for depth, level in enumerate(tree.levels):
        is_test = ~tree.is_leaf[level]
        own = np.where(is_test, holder[place[level]], place[level])
        # Simplifying puts a test's first branch in its place.
        while (is_idle := is_test & ~_same_tests(grown, own, tree, level)).any():
            own[is_idle] = grown.first_child[own[is_idle]]
        origin[level] = own
        if depth < tree.depth:
            place[tree.levels[depth + 1]] = ranges(grown.first_child[own], tree.n_children[level])
    is_cut = np.ones(len(grown), bool)
    is_cut[origin] = tree.is_leaf & ~grown.is_leaf[origin]
    return History(grown, decisions, place, origin, is_cut)


def _same_tests(grown: Tree, nodes: Ints, tree: Tree, level: slice) -> Mask:
    # Weka 3.6 takes any of the thresholds that lie within its slack.
    gap = np.abs(grown.threshold[nodes] - tree.threshold[level])
    return np.asarray((grown.attribute[nodes] == tree.attribute[level]) & ~(gap > 2 * tree.slack))
