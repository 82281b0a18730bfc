"""A tree's leaves as rules, and the path of one row."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.formats.arff.text import value_texts
from wekaid3.learners.base import Model
from wekaid3.learners.predictor import TellsWhy, Working
from wekaid3.support.arrays import TINY, Mask
from wekaid3.support.errors import require
from wekaid3.trees.paths import paths
from wekaid3.trees.routing import resting_places
from wekaid3.trees.text import conditions, plain_number, predictions
from wekaid3.trees.tree import Tree


class Rule(NamedTuple):
    conditions: list[str]
    prediction: str
    # The training rows that it covers, and the percentage of them that it gets right.
    support: float
    accuracy: float | None


class Turn(NamedTuple):
    condition: str
    value: str


class Route(NamedTuple):
    steps: list[Turn]
    # Less than 1 where a row with a missing value is divided.
    part: float
    counts: dict[str, float]
    prediction: str
    # The attribute whose value has no branch, if the row does not reach a leaf.
    stopped_at: str | None


class Why(NamedTuple):
    row: int
    actual: str
    prediction: str
    routes: list[Route]
    # In place of routes, from a model that is not one tree.
    working: Working | None


def rules(tree: Tree, leaves: Mask | None = None) -> list[Rule]:
    answers = predictions(tree)
    right = tree.counts.max(axis=1) / np.maximum(tree.weight, TINY)
    has_accuracy = (tree.weight > 0) & tree.header.target.is_nominal
    return [
        Rule(
            path,
            answers[node],
            float(tree.weight[node]),
            100 * float(right[node]) if has_accuracy[node] else None,
        )
        for node, path in paths(tree, tree.is_leaf if leaves is None else leaves)
    ]


def class_counts(tree: Tree, counts: list[float]) -> dict[str, float]:
    labels = tree.header.target.labels or ["rows"]
    return {label: count for label, count in zip(labels, counts) if count > 0}


def why(model: Model, data: Dataset, number: int) -> Why:
    """How the model answers row `number`, counted from 1, of rows that match its header."""
    require(1 <= number <= len(data), f"--why takes a row from 1 to {len(data)}, not {number}.")
    row = data.take(slice(number - 1, number)).unweighted()
    routes, working = [], None
    if isinstance(model.predictor, TellsWhy):
        working = model.predictor.why(model.prepare(row))
    else:
        routes = _routes(model.tree_for("--why"), row, model.prepare(row))
    answer = model.answers(model.distributions(row))[0]
    shown = answer if model.classes else plain_number(answer, 6)
    is_unclassified = answer is None or answer != answer
    actual = _values(row)[row.target.name] or "missing"
    return Why(number, actual, "unclassified" if is_unclassified else shown, routes, working)


def _values(row: Dataset) -> dict[str, str | None]:
    return {
        a.name: None if is_missing(column)[0] else value_texts(a, column, plain_number, str)[0]
        for a, column in zip(row.attributes, row.columns)
    }


def _routes(tree: Tree, row: Dataset, prepared: Dataset) -> list[Route]:
    given, seen = _values(row), _values(prepared)
    tests, answers = conditions(tree), predictions(tree)
    numeric = {attribute.name for attribute in prepared.attributes if attribute.is_numeric}

    def tested(node: int) -> str:
        return tree.header.attributes[int(tree.attribute[node])].name

    def value(node: int) -> str:
        name = tested(node)
        if seen[name] is None:
            return "missing"
        # A filter may have made the attribute.
        own = given.get(name, seen[name])
        if own is None:
            return "missing, so filled from training"
        is_rescaled = name in numeric and seen[name] != own
        return f"{seen[name]}, filtered from {own}" if is_rescaled else own

    ends = resting_places(tree, prepared)
    return [
        Route(
            [Turn(tests[step], value(tree.parent[step])) for step in tree.path(node)],
            part,
            class_counts(tree, tree.counts[node].tolist()),
            answers[node],
            None if tree.is_leaf[node] else f"{tested(node)} = {value(node)}",
        )
        for node, part in zip(ends.node.tolist(), ends.entry_weights.tolist())
    ]
