"""Trees as Weka prints them."""

from collections.abc import Callable

import numpy as np

from wekaid3.formats.arff.text import number_texts
from wekaid3.support.arrays import Array, distinct, texts
from wekaid3.trees.kinds import EACH_LABEL, ONE_LABEL, SIGNS
from wekaid3.trees.tree import Tree


def plain_number(value: float, digits: int = 12) -> str:
    """So many significant digits, never with an exponent and never rounding a whole part."""
    if abs(value) >= 10**digits:
        return f"{value:.0f}"
    text = f"{value + 0.0:.{digits}g}"
    return np.format_float_positional(float(text), trim="-") if "e" in text else text


def conditions(
    tree: Tree, show: Callable[[float], str] = plain_number, named: bool = True
) -> Array:
    """What is true of the rows that reach each node from its parent: `outlook = sunny`."""
    attributes = tree.header.attributes
    tested, kind, threshold = tree.tests.at(tree.parent)
    prefixes = texts(f"{attribute.name} " if named else "" for attribute in attributes)
    result = np.full(len(tree), "", object)
    is_ordinary = (tree.branch >= 0) & ~tree.is_missing_branch

    # Every text that a branch for one label can have, in one table.
    nodes = (is_ordinary & (kind == EACH_LABEL)).nonzero()[0]
    table, start = list[str](), np.zeros(len(attributes), np.intp)
    for index in distinct(tested[nodes]).tolist():
        start[index] = len(table)
        table += [f"{prefixes[index]}= {label}" for label in attributes[index].labels]
    result[nodes] = texts(table)[start[tested[nodes]] + tree.branch[nodes]]

    for two_way, signs in SIGNS.items():
        if len(nodes := (is_ordinary & (kind == two_way)).nonzero()[0]):
            if two_way == ONE_LABEL:
                pairs = zip(tested[nodes].tolist(), threshold[nodes].tolist())
                operands = texts(attributes[index].labels[int(code)] for index, code in pairs)
            else:
                operands = number_texts(threshold[nodes], show)
            comparisons = texts(f"{sign} " for sign in signs)[tree.branch[nodes]]
            result[nodes] = prefixes[tested[nodes]] + comparisons + operands
    result[tree.is_missing_branch] = prefixes[tested[tree.is_missing_branch]] + "is missing"
    return result


def predictions(tree: Tree, prefix: str = "") -> Array:
    """What each node predicts as a leaf."""
    if tree.header.target.is_nominal:
        labels = texts(prefix + label for label in (*tree.header.target.labels, "null"))
        return labels[np.nan_to_num(tree.value, nan=-1).astype(np.intp)]
    means = number_texts(tree.value, lambda mean: prefix + plain_number(mean, 6))
    return np.where(np.isnan(tree.value), prefix + "null", means)


def outline(tree: Tree, tests: Array, leaves: Array, indent: str) -> str:
    """A line for each branch, with its test and, if it ends in a leaf, that leaf's text."""
    if len(tree) == 1:
        return str(leaves[0])
    nodes = tree.preorder[1:]
    pieces = np.empty((len(nodes), 3), object)
    pieces[:, 0] = texts("\n" + indent * depth for depth in range(tree.depth))[
        tree.node_depth[nodes] - 1
    ]
    pieces[:, 1] = tests[nodes]
    pieces[:, 2] = np.where(tree.is_leaf[nodes], leaves[nodes], texts([""]))
    return "".join(pieces.ravel().tolist())


def id3_text(tree: Tree) -> str:
    return outline(tree, conditions(tree), predictions(tree, ": "), "|  ")
