"""The arithmetic behind each choice in a tree, from the criteria that grew it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.explain.rules import class_counts
from wekaid3.learners.base import Model
from wekaid3.scores.impurity import IMPURITIES
from wekaid3.support.arrays import TINY, Array, Floats, Ints, ranked
from wekaid3.support.errors import UsageError
from wekaid3.trees.growers.criteria import VarianceReduction
from wekaid3.trees.growers.scoring import Scorer, ScoresTests
from wekaid3.trees.growers.splitter import TIE
from wekaid3.trees.kinds import EACH_LABEL, SIGNS, Tests
from wekaid3.trees.level import Inputs, Level, Router
from wekaid3.trees.paths import paths
from wekaid3.trees.routing import levels_of
from wekaid3.trees.text import plain_number, predictions
from wekaid3.trees.tree import Tree


class Group(NamedTuple):
    """Some rows: their weight, that of each class, and their entropy or variance."""

    name: str
    weight: float
    counts: dict[str, float]
    impurity: float


class Option(NamedTuple):
    attribute: str
    branches: list[Group]
    gain: float
    # Only where ratios are compared.
    ratio: float | None
    is_chosen: bool
    is_tied: bool


class Choice(NamedTuple):
    path: list[str]
    rows: Group
    options: list[Option]
    # What the node predicts, if it is a leaf.
    leaf: str | None


def growing_rows(model: Model, data: Dataset) -> tuple[Dataset, Scorer]:
    """The rows that grew the model's tree, and the scorer of its tests."""
    learner = model.learner.core
    if not isinstance(learner, ScoresTests):
        raise UsageError(f"only Id3 and J48 have working to show, not {learner.name}.")
    return learner.scorer(model.prepare(learner.training_rows(match(data, model.header))))


def criterion_of(model: Model) -> str:
    return getattr(model.learner.core, "criterion", "gain")


def explain(model: Model, data: Dataset, n_levels: int | None = None) -> list[Choice]:
    """The nodes of the first levels, in printing order."""
    model.tree_for("--explain")
    if getattr(model.learner, "simplify", False):
        # The choices were made before the tree was simplified.
        unsimplified: dict[str, Any] = {"simplify": False}
        model = replace(model.learner, **unsimplified).fit(data)
    tree = model.tree_for("--explain")
    rows, score = growing_rows(model, data)
    criterion = criterion_of(model)
    inputs, answers = Inputs(rows, rows.inputs), predictions(tree)
    found: dict[int, tuple[Group, list[Option]]] = {}
    for nodes, level in islice(levels_of(tree, rows), n_levels):
        groups = _groups(tree, rows, level, [""] * level.n_nodes, criterion)
        found.update((nodes.start + i, (group, [])) for i, group in enumerate(groups))
        is_mixed = np.array(
            [group.impurity > TINY for group in groups],
            bool,
        )
        is_mixed &= level.totals() > 0
        level = level.keep(is_mixed)
        gain, ratio, threshold, kinds = score(level)
        level = level.by_node()
        ends = [0, *np.bincount(level.node).cumsum().tolist()]
        for place, node in enumerate((is_mixed.nonzero()[0] + nodes.start).tolist()):
            own = level.entries(np.arange(ends[place], ends[place + 1]))
            scores = gain[:, place], None if ratio is None else ratio[:, place], threshold[:, place]
            found[node][1].extend(
                _options(tree, node, rows, inputs, own, found[node][0], criterion, *scores, kinds)
            )
    shown = tree.node_depth < (n_levels or len(tree))
    return [
        Choice(path, *found[node], answers[node] if tree.is_leaf[node] else None)
        for node, path in paths(tree, shown)
    ]


def _groups(
    tree: Tree, data: Dataset, level: Level, names: list[str], criterion: str
) -> list[Group]:
    counts: Array
    if data.target.is_nominal:
        counts = level.class_counts(data.y, data.n_classes)
        impurity = np.where((counts > 0).sum(axis=1) > 1, IMPURITIES[criterion](counts), 0)
    else:
        counts, impurity = level.totals()[:, None], VarianceReduction(data).deviations(level)[1]
    return [
        Group(name, sum(row), class_counts(tree, row), value)
        for name, row, value in zip(names, counts.tolist(), impurity.tolist())
    ]


def _options(
    tree: Tree,
    node: int,
    data: Dataset,
    inputs: Inputs,
    level: Level,
    whole: Group,
    criterion: str,
    gain: Floats,
    ratio: Floats | None,
    threshold: Floats,
    kinds: Ints,
) -> Iterator[Option]:
    chosen = int(tree.attribute[node])
    merit = gain if ratio is None else ratio
    is_tied = (np.abs(merit - merit[chosen]) <= TIE) & (gain > -np.inf) & (not tree.is_leaf[node])
    for index in (gain > -np.inf).nonzero()[0].tolist():
        attribute, cut = data.attributes[index], threshold[index]
        kind = int(kinds[index])
        test = Tests(np.array([index]), np.array([kind]), np.array([cut]))
        branch = Router(inputs, test).branches(level.rows, np.zeros_like(level.rows))
        known = level.entries((branch >= 0).nonzero()[0])
        taken, places = ranked(branch[branch >= 0])
        if len(taken) < 2:
            continue
        if kind == EACH_LABEL:
            names = [f"= {attribute.labels[code]}" for code in taken.tolist()]
        else:
            operand = plain_number(cut) if attribute.is_numeric else attribute.labels[int(cut)]
            names = [f"{sign} {operand}" for sign in SIGNS[kind]]
        branches = _groups(
            tree, data, known._replace(node=places, n_nodes=len(taken)), names, criterion
        )
        # The engine gives a variance's reduction as a share of it.
        amount = max(float(gain[index]), 0.0) * (1 if data.target.is_nominal else whole.impurity)
        own_ratio = None if ratio is None else float(ratio[index])
        yield Option(
            attribute.name,
            branches,
            amount,
            own_ratio,
            index == chosen,
            bool(is_tied[index] and is_tied.sum() > 1),
        )
