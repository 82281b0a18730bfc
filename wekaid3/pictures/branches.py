"""The tests in a drawing, with dates as dates. Weka prints them as milliseconds."""

from collections.abc import Callable

import numpy as np

from wekaid3.data.dataset import Attribute
from wekaid3.support.arrays import Array
from wekaid3.trees.text import conditions, plain_number
from wekaid3.trees.tree import Tree

# In milliseconds: an hour, and from 1970 to the year 10000.
_DATE_SIZES = (3.6e6, 2.5e14)


def short_number(value: float) -> str:
    return plain_number(value, 6)


def threshold_text(
    attribute: Attribute, value: float, show: Callable[[float], str] = short_number
) -> str:
    # A date that a filter has scaled is a small number.
    if attribute.kind != "date" or not _DATE_SIZES[0] < abs(value) < _DATE_SIZES[1]:
        return show(value)
    moment = str(np.datetime64(int(value), "ms")).replace("T", " ")
    return moment.removesuffix(".000").removesuffix(":00").removesuffix(" 00:00")


def branch_texts(tree: Tree, *, named: bool) -> Array:
    """With the attribute's name and all digits, or short enough to stand on the branch."""
    show = plain_number if named else short_number
    found = conditions(tree, show, named)
    is_date = np.array([each.kind == "date" for each in tree.header.attributes])
    tested, _, thresholds = tree.tests.at(tree.parent)
    for node in (is_date[tested] & (tree.branch >= 0) & ~tree.is_missing_branch).nonzero()[0]:
        operand = threshold_text(tree.header.attributes[tested[node]], thresholds[node], show)
        found[node] = f"{found[node].rpartition(' ')[0]} {operand}"
    return found
