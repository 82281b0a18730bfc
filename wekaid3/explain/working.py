"""The arithmetic behind each choice in a tree, from the criteria that grew it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.explain.rules import class_counts
from wekaid3.learners.base import Model
from wekaid3.learners.trees.id3 import Id3
from wekaid3.learners.trees.j48 import J48
from wekaid3.support.arrays import TINY, Array, Floats, ranked
from wekaid3.support.errors import UsageError
from wekaid3.trees.growers.criteria import VarianceReduction, node_entropy
from wekaid3.trees.growers.splitter import TIE, Splitter
from wekaid3.trees.level import Inputs, Level, Tests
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
    # J48 only.
    ratio: float | None
    is_chosen: bool
    is_tied: bool


class Choice(NamedTuple):
    path: list[str]
    rows: Group
    options: list[Option]
    # What the node predicts, if it is a leaf.
    leaf: str | None


# From a level of nodes that all have rows: each attribute's gain, ratio and threshold at each.
Scorer = Callable[[Level], tuple[Floats, Floats | None, Floats]]


def growing_rows(model: Model, data: Dataset) -> tuple[Dataset, Scorer]:
    """The rows that grew the model's tree, and the scorer of its tests."""
    learner, prepared = model.learner.core, model.prepare(model.learner.core.training_rows(data))
    if isinstance(learner, J48):
        c45, rows, _ = learner.splitter(prepared)
        return rows, c45.candidates
    if not isinstance(learner, Id3):
        raise UsageError(f"only Id3 and J48 have working to show, not {learner.name}.")
    rows = learner.growing_rows(prepared)
    splitter = Splitter(rows, learner.stopping)

    def score(level: Level) -> tuple[Floats, None, Floats]:
        gain, threshold = splitter.candidates(level, splitter.criterion.summarise(level).counts)
        return gain, None, threshold

    return rows, score


def explain(model: Model, data: Dataset, n_levels: int | None = None) -> list[Choice]:
    """The nodes of the first levels, in printing order."""
    model.tree_for("--explain")
    if isinstance(model.learner, Id3) and model.learner.simplify:
        # The choices were made before the tree was simplified.
        model = replace(model.learner, simplify=False).fit(data)
    tree = model.tree_for("--explain")
    rows, score = growing_rows(model, data)
    inputs, answers = Inputs(rows, rows.inputs), predictions(tree)
    found: dict[int, tuple[Group, list[Option]]] = {}
    for nodes, level in islice(levels_of(tree, rows), n_levels):
        groups = _groups(tree, rows, level, [""] * level.n_nodes)
        found.update((nodes.start + i, (group, [])) for i, group in enumerate(groups))
        is_mixed = np.array(
            [
                group.impurity > TINY and len(group.counts) != rows.target.is_nominal
                for group in groups
            ],
            bool,
        )
        is_mixed &= level.totals() > 0
        level = level.keep(is_mixed)
        gain, ratio, threshold = score(level)
        level = level.by_node()
        ends = [0, *np.bincount(level.node).cumsum().tolist()]
        for place, node in enumerate((is_mixed.nonzero()[0] + nodes.start).tolist()):
            own = level.entries(np.arange(ends[place], ends[place + 1]))
            scores = gain[:, place], None if ratio is None else ratio[:, place], threshold[:, place]
            found[node][1].extend(_options(tree, node, rows, inputs, own, found[node][0], *scores))
    shown = tree.node_depth < (n_levels or len(tree))
    return [
        Choice(path, *found[node], answers[node] if tree.is_leaf[node] else None)
        for node, path in paths(tree, shown)
    ]


def _groups(tree: Tree, data: Dataset, level: Level, names: list[str]) -> list[Group]:
    counts: Array
    if data.target.is_nominal:
        counts = level.class_counts(data.y, data.n_classes)
        impurity = np.where((counts > 0).sum(axis=1) > 1, node_entropy(counts), 0)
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
    gain: Floats,
    ratio: Floats | None,
    threshold: Floats,
) -> Iterator[Option]:
    chosen = int(tree.attribute[node])
    merit = gain if ratio is None else ratio
    is_tied = (np.abs(merit - merit[chosen]) <= TIE) & (gain > -np.inf) & (not tree.is_leaf[node])
    for index in (gain > -np.inf).nonzero()[0].tolist():
        attribute, cut = data.attributes[index], threshold[index]
        branch = Tests(inputs, np.array([index]), np.array([cut])).branches(
            level.rows, 0 * level.rows
        )
        known = level.entries((branch >= 0).nonzero()[0])
        taken, places = ranked(branch[branch >= 0])
        if len(taken) < 2:
            continue
        if attribute.is_numeric:
            names = [f"<= {plain_number(cut)}", f"> {plain_number(cut)}"]
        elif np.isnan(cut):
            names = [f"= {attribute.labels[code]}" for code in taken.tolist()]
        else:
            names = [f"{sign} {attribute.labels[int(cut)]}" for sign in ("=", "!=")]
        branches = _groups(tree, data, known._replace(node=places, n_nodes=len(taken)), names)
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
