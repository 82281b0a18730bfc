"""Judging somebody's tree by the training data, all the way down its own branches."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.explain.working import growing_rows
from wekaid3.grading.outline import Outline
from wekaid3.grading.vocabulary import OMITTED, Vocabulary
from wekaid3.learners.base import Model
from wekaid3.learners.trees.id3 import Id3
from wekaid3.scores.entropy import id3_entropy
from wekaid3.support.arrays import TINY, Array, Floats, Ints, Mask
from wekaid3.support.errors import DataError, counted
from wekaid3.trees.routing import levels_of
from wekaid3.trees.tree import Tree

_TIE = 1e-9
# A tree with no verdicts but these is a correct ID3 tree.
HARMLESS = ("tie", "tied label", "empty leaf")


class Verdict(NamedTuple):
    # In the outline.
    node: int
    kind: str
    text: str


class _Facts(NamedTuple):
    """For each node of the tree under judgement."""

    tree: Tree
    gain: Floats
    best: Floats
    best_attribute: Ints
    should_split: Mask


class Referee:
    """Knows the data and the rules by which an Id3 model was grown."""

    def __init__(self, model: Model, data: Dataset, learner: Id3) -> None:
        self._rows, self._score = growing_rows(model, data)
        self._stopping, self._simplifies = learner.stopping, learner.simplify
        self._vocabulary = Vocabulary(self._rows)
        self.knows = self._vocabulary.knows

    def judge(self, outline: Outline, rivals: dict[int, str]) -> list[Verdict]:
        """A verdict on each node that is wrong, and on each where our tree has a rival test."""
        try:
            tree, sources = self._vocabulary.tree(outline)
        except DataError as error:
            return [Verdict(0, "not a tree for this data", error.message)]
        facts, verdicts = self._facts(tree), []
        for node in _suspects(facts, np.isin(sources, [OMITTED, *rivals])).tolist():
            source = sources[node]
            if source == OMITTED:
                verdicts.append(_on_omission(tree, node, sources[tree.parent[node]]))
                continue
            differs = source in rivals
            if differs and (rival := self._vocabulary.branch(rivals[source])):
                facts.best_attribute[node] = rival.attribute
            # A simplified tree departs from the gains on purpose.
            if differs or not self._simplifies:
                found = _on_node(facts, node, outline.leaf[source], differs)
                verdicts += [Verdict(source, *found)] if found else []
        return sorted(verdicts)

    def _facts(self, tree: Tree) -> _Facts:
        best, best_attribute = np.full(len(tree), -np.inf), np.zeros(len(tree), int)
        for depth, (nodes, level) in enumerate(levels_of(tree, self._rows)):
            tree.counts[nodes] = level.class_counts(self._rows.y, self._rows.n_classes)
            is_open = (tree.counts[nodes] > 0).sum(axis=1) > 1
            if self._stopping.max_depth is None or depth < self._stopping.max_depth:
                gains = self._score(level.keep(is_open))[0]
                best[nodes][is_open] = gains.max(axis=0)
                best_attribute[nodes][is_open] = gains.argmax(axis=0)
        return _Facts(
            tree, _own_gains(tree), best, best_attribute, self._stopping.worth_testing(best)
        )


def _own_gains(tree: Tree) -> Floats:
    entropy = id3_entropy(tree.counts)
    after = np.bincount(tree.parent[1:], (entropy * tree.weight)[1:], len(tree))
    return np.asarray(entropy - after / np.maximum(tree.weight, TINY))


def _suspects(facts: _Facts, differs: Array) -> Array:
    """The nodes that need a closer look; the others are plainly right."""
    tree = facts.tree
    has_majority = (tree.value == tree.counts.argmax(axis=1)) & (tree.weight > 0)
    is_plain_leaf = ~facts.should_split & (
        has_majority | (np.isnan(tree.value) & (tree.weight == 0))
    )
    is_plain_test = facts.should_split & (np.abs(facts.best - facts.gain) <= _TIE)
    return np.asarray(
        (differs | ~np.where(tree.is_leaf, is_plain_leaf, is_plain_test)).nonzero()[0]
    )


def _counts_text(tree: Tree, node: int) -> str:
    pairs = zip(tree.counts[node].tolist(), tree.header.target.labels)
    return ", ".join(f"{count:.10g} {label}" for count, label in pairs if count) or "no rows"


def _on_node(facts: _Facts, node: int, leaf: str | None, differs: bool) -> tuple[str, str] | None:
    tree, gain, best = facts.tree, facts.gain[node], facts.best[node]
    own_name, rival_name = tree.header.names([tree.attribute[node], facts.best_attribute[node]])
    own, rival = f"{own_name} gains {max(gain, 0):.6f}", f"{rival_name} gains {best:.6f}"
    rows = _counts_text(tree, node)
    if leaf is not None and facts.should_split[node]:
        return "stopped early", f"the leaf {leaf} has {rows}, and {rival}"
    if leaf is not None:
        return _on_leaf(tree, node, leaf, differs)
    if not facts.should_split[node]:
        return "grown further", f"{own}; with {rows}, no test is called for"
    if best - gain > _TIE:
        return "worse split", f"{own}, but {rival}: worse by {best - gain:.6f} bits"
    if gain - best > _TIE:
        return "split not allowed", f"{own}, but leaves a branch with too few rows"
    return ("tie", f"{own} and {rival}") if differs else None


def _on_leaf(tree: Tree, node: int, leaf: str, differs: bool) -> tuple[str, str] | None:
    value, is_empty = tree.value[node], tree.weight[node] == 0
    judged = int(tree.parent[node]) if is_empty else node
    counts, says = tree.counts[judged], f"the leaf says {leaf}"
    is_majority = value >= 0 and counts[int(value)] >= counts.max() - _TIE
    if is_empty and (is_majority or np.isnan(value)):
        customs = "Weka says null, textbooks the parent's majority"
        return ("empty leaf", f"no row comes here, and {says}. {customs}") if differs else None
    whose = "no row comes here, and the parent has" if is_empty else "the rows are"
    rows = f"{whose} {_counts_text(tree, judged)}"
    if not is_majority:
        return "wrong label", f"{says}, but {rows}"
    return ("tied label", f"{says}, and {rows}") if differs else None


def _on_omission(tree: Tree, node: int, source: int) -> Verdict:
    attribute = tree.header.attributes[tree.attribute[tree.parent[node]]]
    outcome = ([f"= {label}" for label in attribute.labels] or ["<=", ">"])[tree.branch[node]]
    omission = f"{attribute.name} {outcome} is left out"
    if weight := tree.weight[node]:
        return Verdict(source, "missing branch", f"{omission}, with {counted(weight, 'row')}")
    return Verdict(source, "empty leaf", f"{omission}, and no row comes there")
