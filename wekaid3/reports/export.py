"""A tree as a Python module that needs nothing but Python."""

from typing import NamedTuple

import numpy as np

from wekaid3.java.tolerance import EPSILON
from wekaid3.learners.base import Model
from wekaid3.learners.predictor import HasTree
from wekaid3.support.errors import UsageError
from wekaid3.trees.kinds import EACH_LABEL, ONE_LABEL, SIGNS
from wekaid3.trees.tree import Tree

# Users' text reaches the module only through repr, and only as data.
_OPENING = '''"""A decision tree exported by wekaid3.

predict(row) takes a dict from attribute name to value, or a list of values in the order of
ATTRIBUTES. None is a missing value; a date is in milliseconds since 1970. It returns the class, or
None for a row that the tree leaves unclassified.
"""

from bisect import bisect_left
from math import inf, nan  # noqa: F401

'''
_FUNCTIONS = '''

def _prepared(row):
    values = dict(row) if hasattr(row, "keys") else dict(zip(ATTRIBUTES, row))
    # NaN and pandas' NA are the values that do not plainly equal themselves.
    values = {name: v if str(v == v) == "True" else None for name, v in values.items()}
    for name, fill, cuts, labels in PREPARATION:
        if values[name] is None:
            values[name] = fill
        elif cuts is not None:
            values[name] = labels[bisect_left(cuts, float(values[name]))]
    return values


def _label(name, value):
    """A label may come in another letter case, as True does, or as a number."""
    labels = LABELS[name]
    if str(value) in labels:
        return labels[str(value)]
    alike = [code for label, code in labels.items() if _plain(label) == _plain(value)]
    return alike[0] if len(alike) == 1 else None


def _plain(value):
    try:
        return float(str(value))
    except ValueError:
        return str(value).casefold()


def _branch(name, kind, operand, value):
    if kind == "<=":
        is_above = float(value) - operand >= SLACK if SLACK else float(value) > operand
        return 1 if is_above else 0
    if kind == "<":
        return 1 if float(value) >= operand else 0
    if kind == "=":
        return 0 if _label(name, value) == operand else 1
    return _label(name, value)


def _distribution(values, node, part):
    while NODES[node][1]:
        name, kind, operand, first_child, shares = NODES[node][1]
        if values[name] is None:
            below = [_distribution(values, child, part * share) for child, share in shares]
            total = [0.0] * len(NODES[node][0])
            for distribution in below:
                total = [so_far + more for so_far, more in zip(total, distribution)]
            return total
        branch = _branch(name, kind, operand, values[name])
        if branch is None:
            break
        node = first_child + branch
    return [part * chance for chance in NODES[node][0]]


def predict(row):
    distribution = _distribution(_prepared(row), 0, 1.0)
    if not CLASSES:
        return None if distribution[0] != distribution[0] else distribution[0]
    return CLASSES[distribution.index(max(distribution))] if max(distribution) > 0 else None
'''


def python_text(model: Model) -> str:
    tree, header = model.tree_for("--export"), model.header
    rules = model.preparation.value_rules(header)
    if rules is None or not isinstance(model.predictor, HasTree):
        advice = "Save the model with -d instead."
        raise UsageError(f"--export cannot write this filter as plain Python. {advice}")
    tested = [
        tree.header.attributes[i] for i in sorted(set(tree.attribute[~tree.is_leaf].tolist()))
    ]
    names = {attribute.name for attribute in tested}
    codes = {a.name: {label: i for i, label in enumerate(a.labels)} for a in tested if a.labels}
    chances = model.predictor.distributions_at(np.arange(len(tree))).tolist()
    tests = [test and tuple(test) for test in plain_tests(tree)]
    lines = [
        f"ATTRIBUTES = {header.names(header.inputs)!r}",
        f"CLASSES = {list(model.classes)!r}",
        f"SLACK = {tree.slack!r}",
        "# In order: (attribute, value if missing, cuts, labels of the bins).",
        "PREPARATION = [",
        *(f"    {tuple(rule)!r}," for rule in rules if rule.attribute in names),
        "]",
        "LABELS = {",
        *(f"    {name!r}: {labels!r}," for name, labels in codes.items()),
        "}",
        "# Each node: (class probabilities, test). A leaf has no test; otherwise it is (attribute,",
        "# kind, operand, first child, where a missing value goes).",
        "NODES = [",
        *(f"    {node!r}," for node in zip(chances, tests)),
    ]
    return _OPENING + "\n".join(lines) + "\n]\n" + _FUNCTIONS


class PlainTest(NamedTuple):
    """A node's test as exported code and the page's script read it."""

    name: str
    # "in" for a branch to each label, or else the sign of the first branch.
    sign: str
    operand: float | None
    first_child: int
    # Each child that gets a part of such a row, and that part.
    ways_if_missing: list[tuple[int, float]]


def plain_tests(tree: Tree) -> list[PlainTest | None]:
    tests: list[PlainTest | None] = [None] * len(tree)
    nodes = (~tree.is_leaf).nonzero()[0]
    columns = (nodes, *tree.tests.at(nodes), tree.first_child[nodes])
    for node, index, kind, threshold, first_child in zip(*(column.tolist() for column in columns)):
        if kind == EACH_LABEL:
            sign, operand = "in", None
        else:
            sign, operand = SIGNS[kind][0], int(threshold) if kind == ONE_LABEL else threshold
        name = tree.header.attributes[index].name
        tests[node] = PlainTest(name, sign, operand, first_child, _ways_if_missing(tree, node))
    return tests


def _ways_if_missing(tree: Tree, node: int) -> list[tuple[int, float]]:
    if tree.asks_missing:
        return [(tree.children(node)[-1], 1.0)]
    if tree.share is None:
        return []
    return [
        (child, float(tree.share[child]))
        for child in tree.children(node)
        # A back-fitted child may have only a share. One without an answer leaves the row without.
        if max(tree.weight[child], tree.share[child]) >= EPSILON or np.isnan(tree.value[child])
    ]
