"""The arithmetic behind each choice in a tree, from the criteria that grew it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.explain.history import Decision, history
from wekaid3.explain.rulebooks import Rulebook, rulebook
from wekaid3.explain.rules import class_counts
from wekaid3.explain.survey import Survey, check_rows, counts_and_impurity, surveys
from wekaid3.learners.base import Model
from wekaid3.learners.trees.id3 import Id3
from wekaid3.learners.trees.j48 import J48
from wekaid3.scores.entropy import id3_entropy
from wekaid3.support.arrays import Array, Floats, ranked
from wekaid3.trees.kinds import EACH_LABEL, SIGNS, Tests
from wekaid3.trees.level import Inputs, Level, Router
from wekaid3.trees.paths import paths
from wekaid3.trees.text import plain_number, predictions
from wekaid3.trees.tree import Tree


class Group(NamedTuple):
    """Some rows: their weight, that of each class, and their entropy or variance."""

    name: str
    weight: float
    counts: dict[str, float]
    impurity: float


class Contender(NamedTuple):
    attribute: str
    # Of the rows whose value is known; and those rows together, if any other's is missing.
    branches: list[Group]
    known: Group | None
    # What J48 takes off for the choice of a threshold, and the gain after that.
    charge: float
    gain: float
    # Only where ratios are compared.
    split_information: float | None
    ratio: float | None
    is_chosen: bool
    is_tied: bool
    remark: str


class Choice(NamedTuple):
    """A node of the tree as it was grown."""

    path: list[str]
    rows: Group
    options: list[Contender]
    # Each other attribute, and why it offers no test.
    passed_over: dict[str, str]
    average_gain: float | None
    # The attribute tested or, if it is a leaf, what it predicts; and why.
    test: str | None
    leaf: str | None
    reason: str
    # What pruning decided here, and whether the finished tree lacks this node or its test.
    pruning: list[Decision]
    is_cut: bool


class Explanation(NamedTuple):
    choices: list[Choice]
    # "variance", or one of Id3's criteria.
    measure: str
    # J48's confidence for pruning; None for Id3.
    confidence: float | None
    # Attributes that no node could test, because a filter removed them.
    left_out: list[str]


def prepared_rows(model: Model, data: Dataset) -> Dataset:
    """What the model's innermost learner was trained on."""
    return model.learner.prepared_rows(model, match(data, model.header))


def explain(model: Model, data: Dataset, n_levels: int | None = None) -> Explanation:
    """The nodes of the first levels, before any pruning or simplifying, in printing order."""
    learner, prepared = model.learner.core, prepared_rows(model, data)
    rules = rulebook(learner, prepared)
    tree = model.tree_for("--explain")
    check_rows(tree, rules)
    past = history(learner, prepared, tree)
    if past is not None:
        tree = past.grown
    elif isinstance(learner, Id3) and learner.simplify:
        tree = replace(learner, simplify=False).train(prepared).tree
    found: dict[int, Choice] = {}
    for survey in islice(surveys(tree, rules), n_levels):
        found.update(_choices(tree, rules, survey))
    choices = []
    for node, path in paths(tree, tree.node_depth < (n_levels or len(tree))):
        choice = found[node]._replace(path=path)
        if past is not None:
            decisions = past.decisions.get(node, [])
            choice = choice._replace(pruning=decisions, is_cut=bool(past.is_cut[node]))
        choices.append(choice)
    kept = {each.name for each in prepared.attributes}
    left_out = [each.name for each in model.header.attributes if each.name not in kept]
    confidence = learner.confidence if isinstance(learner, J48) else None
    return Explanation(choices, rules.measure, confidence, left_out)


def _groups(tree: Tree, names: list[str], counts: Array, impurity: Floats) -> list[Group]:
    return [
        Group(name, sum(row), class_counts(tree, row), value)
        for name, row, value in zip(names, counts.tolist(), impurity.tolist())
    ]


def _choices(tree: Tree, rules: Rulebook, survey: Survey) -> Iterator[tuple[int, Choice]]:
    rows, marks, answers = rules.rows, survey.marks, predictions(tree)
    groups = _groups(tree, [""] * len(survey.counts), survey.counts, survey.impurity)
    contenders: list[list[Contender]] = [[] for _ in survey.mixed]
    for index in rows.inputs:
        for place, contender in _contenders(tree, rules, survey, index):
            contenders[place].append(contender)
    place_of = {node: place for place, node in enumerate(survey.mixed.tolist())}
    for node, group, reason in zip(range(len(tree))[survey.nodes], groups, survey.reasons):
        test = None if tree.is_leaf[node] else rows.attributes[tree.attribute[node]].name
        leaf = answers[node] if test is None else None
        choice = Choice([], group, [], {}, None, test, leaf, reason, [], False)
        if (at := place_of.get(node)) is not None:
            passed_over = {
                rows.attributes[index].name: _remark(marks.remarks[index, at], gain)
                for index, gain in enumerate(marks.plain_gain[:, at].tolist())
                if index != rows.class_index and marks.candidates.gain[index, at] == -np.inf
            }
            average = None if np.isnan(marks.average[at]) else max(0.0, float(marks.average[at]))
            choice = choice._replace(
                options=contenders[at], passed_over=passed_over, average_gain=average
            )
        yield node, choice


def _remark(remark: str, plain_gain: float) -> str:
    return remark if plain_gain == -np.inf else f"{remark} ({plain_gain:.4f} before it)"


def _contenders(
    tree: Tree, rules: Rulebook, survey: Survey, index: int
) -> Iterator[tuple[int, Contender]]:
    """One attribute's test at each mixed node where it has one, by the node's place."""
    rows, marks = rules.rows, survey.marks
    gains, ratios, thresholds, kinds = marks.candidates
    offers = gains[index] > -np.inf
    if not offers.any():
        return
    level, attribute = survey.level.keep(offers), rows.attributes[index]
    tested = np.full(level.n_nodes, index)
    tests = Tests(tested, kinds[tested], thresholds[index, offers])
    branch = Router(Inputs(rows, [index]), tests).branches(level.rows, level.node)
    known = level.entries((branch >= 0).nonzero()[0])
    width = max(len(attribute.labels), 2)
    taken, numbers = ranked(known.node * width + branch[branch >= 0])

    def name(key: int) -> str:
        if kinds[index] == EACH_LABEL:
            return f"= {attribute.labels[key % width]}"
        cut = tests.threshold[key // width]
        operand = plain_number(cut) if attribute.is_numeric else attribute.labels[int(cut)]
        return f"{SIGNS[int(kinds[index])][key % width]} {operand}"

    def groups(names: list[str], level: Level) -> list[Group]:
        return _groups(tree, names, *counts_and_impurity(rows, level, rules.measure))

    below = known._replace(node=numbers, n_nodes=len(taken))
    branches = groups(list(map(name, taken.tolist())), below)
    ends = taken.searchsorted(np.arange(level.n_nodes + 1) * width).tolist()
    together = groups(["is known"] * level.n_nodes, known)
    unknown = level.entries((branch < 0).nonzero()[0]).totals().tolist()
    for own, place in enumerate(offers.nonzero()[0].tolist()):
        node, parts = survey.mixed[place], branches[ends[own] : ends[own + 1]]
        sizes = np.array([[*(part.weight for part in parts), unknown[own]]], float)
        # The engine gives a variance's reduction as a share of it.
        scale = together[own].impurity if rules.measure == "variance" else 1
        is_best = marks.is_best[:, place]
        yield (
            place,
            Contender(
                attribute.name,
                parts,
                together[own] if unknown[own] else None,
                float(marks.plain_gain[index, place] - gains[index, place]),
                max(0.0, float(gains[index, place])) * scale,
                None if ratios is None else max(0.0, float(id3_entropy(sizes)[0])),
                None if ratios is None else max(0.0, float(ratios[index, place])),
                bool(tree.attribute[node] == index),
                bool(is_best[index] and is_best.sum() > 1 and not tree.is_leaf[node]),
                marks.remarks[index, place],
            ),
        )
