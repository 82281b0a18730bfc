"""A tree's leaves as rules, and the path of one row."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.formats.arff.text import value_texts
from wekaid3.learners.base import Model
from wekaid3.options.flags import require
from wekaid3.support.arrays import TINY, Mask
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


class Step(NamedTuple):
    condition: str
    value: str


class Route(NamedTuple):
    steps: list[Step]
    # Less than 1 where J48 divides a row with a missing value.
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
    """How the tree answers row `number`, counted from 1."""
    tree = model.tree_for("--why")
    require(1 <= number <= len(data), f"--why takes a row from 1 to {len(data)}, not {number}.")
    row = data.take(slice(number - 1, number)).unweighted()
    values = {
        a.name: value_texts(a, c, plain_number, str)[0] for a, c in zip(row.attributes, row.columns)
    }
    prepared = model.prepare(row)
    gaps = {a.name for a, column in zip(row.attributes, row.columns) if is_missing(column)[0]}
    for name in gaps:
        values[name] = "missing" if tree.share is not None else "missing, so filled from training"
    tests, answers = conditions(tree), predictions(tree)

    def tested(node: int) -> str:
        return tree.header.attributes[int(tree.attribute[node])].name

    ends = resting_places(tree, prepared)
    routes = [
        Route(
            [Step(tests[step], values[tested(tree.parent[step])]) for step in tree.path(node)],
            part,
            class_counts(tree, tree.counts[node].tolist()),
            answers[node],
            None if tree.is_leaf[node] else f"{tested(node)} = {values[tested(node)]}",
        )
        for node, part in zip(ends.node.tolist(), ends.entry_weights.tolist())
    ]
    answer = model.answers(model.distributions(row))[0]
    shown = answer if model.classes else plain_number(answer, 6)
    return Why(
        number, values[row.target.name], "unclassified" if shown in (None, "nan") else shown, routes
    )
