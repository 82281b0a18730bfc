"""Trees as Weka prints them."""

from collections.abc import Callable

import numpy as np

from wekaid3.formats.arff.text import number_texts
from wekaid3.support.arrays import Array, distinct, texts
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
    tested, threshold = tree.attribute[tree.parent], tree.threshold[tree.parent]
    # Every text that a nominal test can give, in one table.
    table, equal_at, unequal_at = (
        [""],
        np.zeros(len(attributes), int),
        np.zeros(len(attributes), int),
    )
    prefixes = texts(f"{attribute.name} " * named for attribute in attributes)
    is_two_way = ~np.isnan(threshold)
    signs = [("=", equal_at)] + [("!=", unequal_at)] * bool(is_two_way.any())
    for index in distinct(tree.attribute[~tree.is_leaf]).tolist():
        for sign, start in signs:
            start[index] = len(table)
            table += [f"{prefixes[index]}{sign} {label}" for label in attributes[index].labels]
    is_numeric = np.array([attribute.is_numeric for attribute in attributes])[tested]
    code = np.where(is_two_way & ~is_numeric, threshold, tree.branch).astype(np.intp)
    entry = np.where(is_two_way & (tree.branch == 1), unequal_at[tested], equal_at[tested]) + code
    entry[is_numeric] = entry[0] = 0
    result = texts(table)[entry]
    cut = (is_numeric & is_two_way)[1:].nonzero()[0] + 1
    comparisons = texts(["<= ", "> "])[tree.branch[cut]]
    result[cut] = prefixes[tested[cut]] + comparisons + number_texts(threshold[cut], show)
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
