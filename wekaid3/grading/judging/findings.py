"""A printed tree set beside ours: its faults, their likely cause, and harmless differences."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from wekaid3.grading.judging.causes import Cause, causes
from wekaid3.grading.judging.referee import FILLED, Heard, Reading, Referee
from wekaid3.grading.judging.understood import BINS, THRESHOLDS, margins_of, understand, usage_in
from wekaid3.grading.judging.verdicts import NO_CLASS, Judgement
from wekaid3.grading.results import MOST_LISTED, Difference, TreeFindings
from wekaid3.support.arrays import Array, Floats, Ints, Mask, ranges
from wekaid3.support.errors import DataError
from wekaid3.trees.kinds import EACH_LABEL, ONE_LABEL
from wekaid3.trees.text import conditions, predictions
from wekaid3.trees.tree import Tree

_COUNTS = ("the counts in the tree",)
_AT_ZERO_GAIN = {
    (False, False): "Weka's rule and the textbook's agree here",
    (True, False): "it stops at zero gain, as Weka does",
    (False, True): "it goes on through zero gain, as the textbook does",
    (True, True): "it goes on through zero gain in some places, and stops in others",
}


def judged_findings(referee: Referee, text: str, path: str) -> TreeFindings:
    heard = referee.hear(text, path)
    reading, judged = heard.judgements[0]
    ours, tree = referee.own_tree(reading.views), judged.tree
    faults = dict(judged.in_order)
    is_ours = reading.missing == FILLED and referee.is_as_asked(reading)
    nodes, twins = _partings(tree, ours, judged.is_omitted, None)
    twin_of, wording = dict(zip(nodes.tolist(), twins.tolist())), _Wording(tree)
    found = list(faults.items())
    found += [
        (node, _harmless_kind(judged, node, ours, twin) if is_ours else "other reading")
        for node, twin in twin_of.items()
        if node not in faults
    ]
    if not (found or referee.is_as_asked(reading)):
        found.append((0, "other reading"))
    differences = [Difference("tree", "", kind, "") for _, kind in found]
    for number, (node, kind) in enumerate(found[:MOST_LISTED]):
        said = (
            judged.fault_text(node, kind)
            if node in faults
            else _harmless_text(judged, node, kind, ours, twin_of.get(node, 0))
        )
        differences[number] = Difference("tree", wording.place(node), kind, said)
    unchecked = _COUNTS if judged.tallied.has_unchecked else ()
    explained = _causes(referee, heard) if faults else ()
    readings = () if faults else _reading_texts(reading, judged)
    marked = tuple(node for node, _ in found)
    basis = referee.learner, judged.facts.rows
    return TreeFindings(
        differences, not faults, readings, explained, unchecked, tree, marked, basis
    )


def compared_findings(referee: Referee, ours: Tree, text: str, path: str) -> TreeFindings:
    """For a learner whose trees we cannot judge, only compare."""
    printed = referee.read(text, path)[0]
    if printed.doubt:
        raise printed.doubt
    views = usage_in(printed.root, referee.data, path).views
    header = referee.rows(Reading(tuple(views.items()))).header()
    uncut = {
        i for i, a in enumerate(ours.header.attributes) if a.is_numeric and views.get(i) != BINS
    }
    attributes = [
        ours.header.attributes[index] if index in uncut else each
        for index, each in enumerate(header.attributes)
    ]
    tree, sources = understand(printed.root, replace(header, attributes=tuple(attributes)))
    for source in filter(None, sources):
        if not source.branches and source.label is None:
            raise DataError(f"this leaf has {NO_CLASS} of the training file.", path, source.line)
    nodes, twins = _partings(tree, ours, np.zeros(len(tree), bool), margins_of(sources))
    if len(nodes) and printed.guess:
        raise printed.guess
    own, others = _Wording(tree), _Wording(ours)
    differences = [Difference("tree", "", "different", "")] * len(nodes)
    for number, (node, twin) in enumerate(zip(nodes.tolist()[:MOST_LISTED], twins.tolist())):
        said = f"{own.description(node)} against {others.description(twin)}"
        differences[number] = Difference("tree", own.place(node), "different", said)
    unchecked = _COUNTS if any(source and source.counts for source in sources) else ()
    return TreeFindings(differences, unchecked=unchecked, tree=tree, nodes=tuple(nodes.tolist()))


class _Wording:
    """Words for a tree's nodes. A tree with no difference never needs them."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    @cached_property
    def _conditions(self) -> Array:
        return conditions(self._tree)

    def place(self, node: int) -> str:
        return " and ".join(self._conditions[self._tree.path(node)]) or "the root"

    def description(self, node: int) -> str:
        if self._tree.is_leaf[node]:
            return f"the leaf {predictions(self._tree)[node]}"
        return f"a test with the branch {self._conditions[self._tree.first_child[node]]}"


def _partings(tree: Tree, ours: Tree, differs: Mask, margins: Floats | None) -> tuple[Ints, Ints]:
    """The nodes at which the trees part, and their counterparts in ours.

    Thresholds are alike within `margins` or, without those, if they part the rows alike.
    """
    nodes: Ints = np.zeros(1, np.intp)
    twins = nodes
    parted = []
    while len(nodes):
        size = tree.n_children[nodes]
        is_alike = (tree.attribute[nodes] == ours.attribute[twins]) & ~differs[nodes]
        is_alike &= size == ours.n_children[twins]
        gap = np.abs(tree.threshold[nodes] - ours.threshold[twins])
        if margins is None:
            cuts_alike = np.isclose(_first_weights(tree, nodes), _first_weights(ours, twins))
        else:
            cuts_alike = gap <= margins[nodes]
        kind = tree.kind[nodes]
        value, own = tree.value[nodes], ours.value[twins]
        says_alike = (value == own) | (np.isnan(value) & np.isnan(own))
        kinds = [size == 0, kind == EACH_LABEL, kind == ONE_LABEL]
        is_alike &= np.select(kinds, [says_alike, True, gap == 0], cuts_alike)
        parted.append((nodes[~is_alike], twins[~is_alike]))
        nodes = ranges(tree.first_child[nodes[is_alike]], size[is_alike])
        twins = ranges(ours.first_child[twins[is_alike]], size[is_alike])
    nodes, twins = map(np.concatenate, zip(*parted))
    return nodes, twins


def _first_weights(tree: Tree, nodes: Ints) -> Floats:
    return tree.weight.take(tree.first_child[nodes], mode="clip")


def _harmless_kind(judged: Judgement, node: int, ours: Tree, twin: int) -> str:
    tree = judged.tree
    if not tree.weight[node]:
        return "empty leaf"
    if tree.is_leaf[node] and ours.is_leaf[twin]:
        return "tied label"
    return "zero gain" if tree.is_leaf[node] or ours.is_leaf[twin] else "tie"


def _harmless_text(judged: Judgement, node: int, kind: str, ours: Tree, twin: int) -> str:
    if kind == "tie":
        return f"{judged.scoring(node)} and {judged.scoring(node, int(ours.attribute[twin]))}"
    rows = judged.rows_text(node)
    return {
        "empty leaf": "no row comes here",
        "tied label": f"the leaf says {judged.leaf_text(node)}, and the rows are {rows}",
        "zero gain": f"with {rows}, no test gains anything",
        "other reading": "it takes the numbers or the missing values in another way than our run",
    }[kind]


def _reading_texts(reading: Reading, judged: Judgement) -> tuple[str, ...]:
    texts = [_AT_ZERO_GAIN[judged.at_zero_gain()]]
    tested = set(judged.tree.attribute.tolist())
    by_view: dict[str, list[str]] = {}
    for index, view in reading.views:
        if index in tested:
            by_view.setdefault(view, []).append(judged.tree.header.attributes[index].name)
    texts += [
        f"{', '.join(names)} {'by' if view == THRESHOLDS else 'as'} {view}"
        for view, names in by_view.items()
    ]
    return (*texts, f"? {reading.missing}") if reading.has_gaps else tuple(texts)


def _causes(referee: Referee, heard: Heard) -> tuple[Cause, ...]:
    """Under any reading, since a mistake can make the wrong one seem to suit best."""
    found: dict[str, Cause] = {}
    for reading, judged in heard.judgements:
        if NO_CLASS not in judged.faults:
            without_row = partial(referee.judge, heard.printed.root, reading)
            place = _Wording(judged.tree).place(judged.in_order[0][0])
            for cause in causes(judged, without_row, place):
                found.setdefault(cause.cause, cause)
    return tuple(found.values())
