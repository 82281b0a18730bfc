"""Judging somebody's tree by the training data, all the way down its own branches."""

from typing import NamedTuple

import numpy as np

from wekaid3.base.arrays import Array, Floats
from wekaid3.base.errors import DataError, counted, excerpt
from wekaid3.data.dataset import Dataset
from wekaid3.experiments.diff.outline import Outline, canonical
from wekaid3.experiments.working import growing_rows
from wekaid3.java.tolerance import EPSILON
from wekaid3.learners.base import Model
from wekaid3.learners.id3 import Id3
from wekaid3.trees.criteria import node_entropy
from wekaid3.trees.routing import levels_of
from wekaid3.trees.tree import LEAF, Tree, check_size

_TIE = 1e-9
_OMITTED, _UNKNOWN_CLASS = -1, -2
# A tree with no verdicts but these is a correct ID3 tree.
HARMLESS = ("tie", "tied label", "empty leaf")


class Verdict(NamedTuple):
    # In the outline.
    node: int
    kind: str
    text: str


class Referee:
    """Knows the data and the rules by which an Id3 model was grown."""

    def __init__(self, model: Model, data: Dataset, learner: Id3) -> None:
        self._rows, self._score = growing_rows(model, data)
        self._rules, self._simplifies = learner.rules, learner.simplify
        self._classes = {label.strip(): code for code, label in enumerate(model.classes)}
        # The (attribute, label) pairs that print as each test.
        self._tests: dict[str, list[tuple[int, int]]] = {}
        for index in self._rows.nominal_inputs:
            attribute = self._rows.attributes[index]
            for code, label in enumerate(attribute.labels):
                self._tests.setdefault(canonical(f"{attribute.name} = {label}"), []).append(
                    (index, code)
                )
        self._numeric = {
            self._rows.attributes[index].name.strip(): index for index in self._rows.numeric_inputs
        }

    def knows(self, test: str, leaf: str) -> bool:
        return (leaf in self._classes or leaf == "null") and (
            not test or self._meaning(test, 0) is not None
        )

    def _meaning(self, test: str, repeat: int) -> tuple[int, float, int] | None:
        """A test's attribute, threshold and branch."""
        if repeat < len(pairs := self._tests.get(test, [])):
            return pairs[repeat][0], np.inf, pairs[repeat][1]
        name, sign, value = ["", "", *test.rsplit(" ", 2)][-3:]
        if name in self._numeric and sign in ("<=", ">") and not repeat:
            try:
                return self._numeric[name], float(value), int(sign == ">")
            except ValueError:
                return None
        return None

    def _as_tree(self, outline: Outline) -> tuple[Tree, list[int]]:
        """The outline as a Tree, and the outline's node for each of its own; _OMITTED if none."""
        sources, attribute, threshold, value = [0], [], [], []
        for source in sources:
            leaf = "null" if source == _OMITTED else outline.leaf[source]
            if leaf is not None:
                attribute.append(LEAF)
                threshold.append(np.nan)
                value.append(self._classes.get(leaf, np.nan if leaf == "null" else _UNKNOWN_CLASS))
                continue
            branches, tests = {}, set()
            for (test, repeat), child in outline.children[source].items():
                if (meaning := self._meaning(test, repeat)) is None:
                    raise DataError(
                        f"{excerpt(test)} is {'repeated' if repeat else 'no test on this data'}"
                    )
                tests.add(meaning[:2])
                branches[meaning[2]] = child
            if len(tests) != 1:
                raise DataError(
                    f"the branches beside {excerpt(test)} do not test one and the same thing"
                )
            index, cut = tests.pop()
            labels = self._rows.attributes[index].labels
            attribute.append(index)
            threshold.append(np.nan if labels else cut)
            value.append(np.nan)
            sources += [branches.get(branch, _OMITTED) for branch in range(len(labels) or 2)]
            check_size(len(sources), self._rows)
        counts = np.zeros((len(sources), self._rows.n_classes))
        return Tree(
            self._rows.header(),
            np.array(attribute),
            np.array(threshold),
            counts,
            np.array(value, float),
        ), sources

    def judge(self, outline: Outline, rivals: dict[int, str]) -> list[Verdict]:
        """A verdict on each node that is wrong, and on those where our tree does `rivals[node]`."""
        try:
            tree, sources = self._as_tree(outline)
        except DataError as error:
            return [Verdict(0, "not a tree for this data", error.message)]
        best, best_attribute = np.full(len(tree), -np.inf), np.zeros(len(tree), int)
        rival_tests = {
            node: self._meaning(rivals[source], 0)
            for node, source in enumerate(sources)
            if source in rivals
        }
        for depth, (nodes, level) in enumerate(levels_of(tree, self._rows)):
            tree.counts[nodes] = level.class_counts(self._rows.y, self._rows.n_classes)
            is_open = (tree.counts[nodes] > 0).sum(axis=1) > 1
            if self._rules.max_depth is None or depth < self._rules.max_depth:
                gains = self._score(level.keep(is_open))[0]
                best[nodes][is_open], best_attribute[nodes][is_open] = (
                    gains.max(axis=0),
                    gains.argmax(axis=0),
                )
        for node, meaning in rival_tests.items():
            best_attribute[node] = meaning[0] if meaning else best_attribute[node]
        facts = _Facts(
            tree,
            _own_gains(tree),
            best,
            best_attribute,
            best > -np.inf if self._rules.to_purity else best >= EPSILON,
        )
        verdicts = []
        for node in _suspects(facts, np.isin(sources, [_OMITTED, *rivals])).tolist():
            source = sources[node]
            if source == _OMITTED:
                verdicts += _on_omission(tree, node, sources[tree.parent[node]])
            elif found := self._on_node(facts, node, outline.leaf[source], source in rivals):
                verdicts.append(Verdict(source, *found))
        return sorted(verdicts)

    def _on_node(
        self, facts: "_Facts", node: int, leaf: str | None, differs: bool
    ) -> tuple[str, str] | None:
        tree, gain, best = facts.tree, facts.gain[node], facts.best[node]
        names = [attribute.name for attribute in tree.header.attributes]
        rival = f"{names[facts.best_attribute[node]]} gains {best:.6f}"
        if leaf is not None:
            if facts.should_split[node] and not (self._simplifies and not differs):
                return (
                    "stopped early",
                    f"the leaf {leaf} has {_counts_text(tree, node)}, and {rival}",
                )
            return _on_leaf(tree, node, leaf, differs)
        own = f"{names[tree.attribute[node]]} gains {max(gain, 0):.6f}"
        if not facts.should_split[node]:
            reason = (
                "no test that is allowed gains anything"
                if (tree.counts[node] > 0).sum() > 1
                else "nothing is left to tell apart"
            )
            return "grown further", f"{own}; with {_counts_text(tree, node)}, {reason}"
        if self._simplifies and not differs:
            return None
        if best - gain > _TIE:
            return "worse split", f"{own}, but {rival}: worse by {best - gain:.6f} bits"
        if gain - best > _TIE:
            return "split not allowed", f"{own}, but leaves a branch with too few rows"
        return ("tie", f"{own} and {rival}") if differs else None


class _Facts(NamedTuple):
    tree: Tree
    gain: Floats
    best: Floats
    best_attribute: Array
    should_split: Array


def _own_gains(tree: Tree) -> Floats:
    entropy = node_entropy(tree.counts)
    after = np.bincount(tree.parent[1:], (entropy * tree.weight)[1:], len(tree))
    return np.asarray(entropy - after / np.maximum(tree.weight, 1e-300))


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


def _on_leaf(tree: Tree, node: int, leaf: str, differs: bool) -> tuple[str, str] | None:
    value, is_empty = tree.value[node], tree.weight[node] == 0
    judged = int(tree.parent[node]) if is_empty else node
    is_majority = value >= 0 and tree.counts[judged, int(value)] >= tree.counts[judged].max() - _TIE
    if is_empty and (is_majority or np.isnan(value)):
        text = f"no row comes here; the tree says {leaf}. Weka says null, textbooks the parent's majority"
        return ("empty leaf", text) if differs else None
    rows = f"{'no row comes here, and the parent has' if is_empty else 'the rows are'} {_counts_text(tree, judged)}"
    if not is_majority:
        return "wrong label", f"the leaf says {leaf}, but {rows}"
    return ("tied label", f"the leaf says {leaf}, and {rows}") if differs else None


def _on_omission(tree: Tree, node: int, source: int) -> list[Verdict]:
    attribute, branch = tree.header.attributes[tree.attribute[tree.parent[node]]], tree.branch[node]
    test = f"{attribute.name} " + (
        f"= {attribute.labels[branch]}" if attribute.labels else ("<=", ">")[branch]
    )
    if tree.weight[node]:
        return [
            Verdict(
                source,
                "missing branch",
                f"{test} is left out, with {counted(tree.weight[node], 'row')}",
            )
        ]
    return [Verdict(source, "empty leaf", f"{test} is left out, and no row comes there")]
