"""A tree as a Python module that needs nothing but Python."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from wekaid3.filters.base import single_steps
from wekaid3.filters.bins import Binning
from wekaid3.filters.missing import Filling
from wekaid3.java.tolerance import EPSILON
from wekaid3.learners.base import Model
from wekaid3.learners.trees.id3 import Id3Tree
from wekaid3.learners.trees.j48 import J48Tree

# Users' text reaches the module only through repr, and only as data.
_OPENING = '''"""A decision tree exported by wekaid3.

predict(row) takes a dict from attribute name to value, or a list of values in the order of
ATTRIBUTES. None is a missing value; a date is in milliseconds since 1970. It returns the class, or
None for a row that the tree leaves unclassified.
"""

from bisect import bisect_left
from math import inf, nan  # noqa: F401

'''
_FUNCTIONS = """

def _prepared(row):
    values = dict(row) if hasattr(row, "keys") else dict(zip(ATTRIBUTES, row))
    values = {name: None if value != value else value for name, value in values.items()}
    for name, fill, cuts, labels in PREPARATION:
        if values[name] is None:
            values[name] = fill
        elif cuts is not None:
            values[name] = labels[bisect_left(cuts, float(values[name]))]
    return values


def _branch(kind, operand, value):
    if kind == "<=":
        return int(float(value) - operand >= SLACK if SLACK else float(value) > operand)
    return int(str(value) != operand) if kind == "=" else operand.get(str(value))


def _distribution(values, node, part):
    while NODES[node][1]:
        name, kind, operand, first_child, shares = NODES[node][1]
        if values[name] is None:
            below = [_distribution(values, child, part * share) for child, share in shares]
            total = [0.0] * len(NODES[node][0])
            for distribution in below:
                total = [so_far + more for so_far, more in zip(total, distribution)]
            return total
        branch = _branch(kind, operand, values[name])
        if branch is None:
            break
        node = first_child + branch
    return [part * chance for chance in NODES[node][0]]


def predict(row):
    distribution = _distribution(_prepared(row), 0, 1.0)
    if not CLASSES:
        return None if distribution[0] != distribution[0] else distribution[0]
    return CLASSES[distribution.index(max(distribution))] if max(distribution) > 0 else None
"""


def python_text(model: Model) -> str:
    tree = model.tree_for("--export")
    assert isinstance(model.predictor, Id3Tree | J48Tree)
    attributes, header = tree.header.attributes, model.header
    tested = set(tree.attribute[~tree.is_leaf].tolist())
    branch_of = {
        a.name: {label: i for i, label in enumerate(a.labels)}
        for i, a in enumerate(attributes)
        if i in tested and a.labels
    }
    lines = [
        f"ATTRIBUTES = {header.names(header.inputs)!r}",
        f"CLASSES = {list(model.classes)!r}",
        f"SLACK = {tree.slack!r}",
    ]
    lines += [
        "# In order: (attribute, value if missing, cuts, labels of the bins).",
        "PREPARATION = [",
    ]
    names = tree.header.names(sorted(tested))
    lines += [f"    {step!r}," for step in _preparation(model) if step[0] in names]
    lines += [
        "]",
        "BRANCHES = {",
        *(f"    {name!r}: {codes!r}," for name, codes in branch_of.items()),
        "}",
    ]
    lines += [
        "# Each node: (class probabilities, test). A leaf has no test; otherwise it is (attribute,"
    ]
    lines += ["# kind, operand, first child, where a missing value goes).", "NODES = ["]
    chances = model.predictor.distributions_at(np.arange(len(tree))).tolist()
    for node, (index, threshold) in enumerate(
        zip(tree.attribute.tolist(), tree.threshold.tolist())
    ):
        test = "None"
        if index >= 0:
            attribute = attributes[index]
            if math.isnan(threshold):
                kind = f"'in', BRANCHES[{attribute.name!r}]"
            else:
                kind = (
                    f"'<=', {threshold!r}"
                    if attribute.is_numeric
                    else f"'=', {attribute.labels[int(threshold)]!r}"
                )
            shares = (
                []
                if tree.share is None
                else [
                    (c, float(tree.share[c]))
                    for c in tree.children(node)
                    if tree.weight[c] >= EPSILON
                ]
            )
            test = f"({attribute.name!r}, {kind}, {tree.first_child[node]}, {shares!r})"
        lines.append(f"    ({chances[node]!r}, {test}),")
    return _OPENING + "\n".join(lines) + "\n]\n" + _FUNCTIONS


def _preparation(model: Model) -> Iterator[tuple[str, Any, Any, Any]]:
    for step, header in single_steps(model.filters, model.header):
        if isinstance(step, Filling):
            for attribute, value in zip(header.attributes, step.values):
                if value is not None and (attribute.is_numeric or attribute.labels):
                    fill = attribute.labels[int(value)] if attribute.labels else value
                    yield attribute.name, fill, None, None
        elif isinstance(step, Binning):
            for attribute, cuts in zip(header.attributes, step.cuts):
                if cuts is not None:
                    yield attribute.name, None, cuts, attribute.labels
