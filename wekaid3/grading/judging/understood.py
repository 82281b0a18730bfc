"""A printed tree as a Tree. The tree itself shows how each numeric column was taken."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekaid3.data.codes import with_labels
from wekaid3.data.dataset import MISSING, Attribute, Dataset, is_missing, recode
from wekaid3.grading.printouts.nodes import OTHERWISE, Condition, Node
from wekaid3.grading.printouts.vocabulary import NULL
from wekaid3.support.arrays import Floats, Ints, distinct
from wekaid3.support.errors import DataError, excerpt
from wekaid3.trees.kinds import AT_MOST, BELOW, EACH_LABEL, LEAF, ONE_LABEL
from wekaid3.trees.tree import Tree, check_size

# The ways to take a numeric column.
LABELS, THRESHOLDS, BINS = "labels", "thresholds", "bins"
MISSING_LABEL = "?"


class Understood(NamedTuple):
    # Its counts are all 0.
    tree: Tree
    # For each of its nodes the printed one; None for a branch that was left out.
    sources: list[Node | None]


class Usage(NamedTuple):
    """What a printed tree shows of the way that it read the data."""

    views: dict[int, str]
    has_missing_branch: bool


def usage_in(root: Node, data: Dataset, path: str) -> Usage:
    views: dict[int, str] = {}
    has_missing_branch = False
    for node in root.descendants():
        for condition in node.branches:
            if condition.operand == MISSING and not condition.is_number:
                has_missing_branch = True
            elif condition != OTHERWISE and node.attribute is not None:
                attribute = data.attributes[node.attribute]
                view = LABELS if condition.is_number or attribute.is_nominal else BINS
                view = THRESHOLDS if condition.is_bound else view
                if views.setdefault(node.attribute, view) != view:
                    ways = f"by {view} here, and by {views[node.attribute]} elsewhere"
                    raise DataError(f"{excerpt(attribute.name)} is tested {ways}.", path, node.line)
    # With two values, a threshold is only another way to print them.
    two_valued = [i for i, view in views.items() if view == THRESHOLDS and n_values(data, i) <= 2]
    return Usage(views | dict.fromkeys(two_valued, LABELS), has_missing_branch)


def n_values(data: Dataset, index: int) -> int:
    column = data.columns[index]
    return len(data.attributes[index].labels or distinct(column[~is_missing(column)]))


def viewed(data: Dataset, binned: Dataset, views: Mapping[int, str]) -> Dataset:
    """`data` with its columns taken in these ways. `binned` has them in bins."""
    data = with_labels(data, [index for index, view in views.items() if view == LABELS])
    attributes, columns = list(data.attributes), list(data.columns)
    for index, view in views.items():
        if view == BINS:
            attributes[index], columns[index] = binned.attributes[index], binned.columns[index]
        elif view == THRESHOLDS and attributes[index].is_nominal:
            numbers = [float(label) for label in attributes[index].labels]
            attributes[index] = Attribute(attributes[index].name)
            columns[index] = recode(columns[index], numbers, np.dtype(float))
    return replace(data, attributes=tuple(attributes), columns=tuple(columns))


def with_missing_as_label(data: Dataset) -> Dataset:
    def labelled(index: int, codes: Ints) -> tuple[Attribute, Ints]:
        old = data.attributes[index]
        new = old._replace(labels=(*old.labels, MISSING_LABEL))
        return new, np.where(is_missing(codes), len(old.labels), codes.astype(new.dtype))

    return data.recoded(set(data.nominal_inputs) & set(data.gapped), labelled)


def understand(root: Node, header: Dataset) -> Understood:
    """`header` has each tested attribute as the tree takes it."""
    sources: list[Node | None] = [root]
    tests: list[tuple[int, int, float]] = []
    for node in sources:
        if node is None or node.attribute is None:
            tests.append((LEAF, LEAF, np.nan))
            continue
        attribute = header.attributes[node.attribute]
        test_of = _on_number if attribute.is_numeric else _on_label
        kind, threshold, children = test_of(node, attribute)
        tests.append((node.attribute, kind, threshold))
        sources += children
        check_size(len(sources), header)
    tested, kinds, thresholds = np.array(tests, float).T
    labels = [None if node is None or node.label == NULL else node.label for node in sources]
    counts = np.zeros((len(sources), header.n_classes))
    attributes, values = tested.astype(np.intp), np.array(labels, float)
    tree = Tree(header, attributes, kinds.astype(np.int8), thresholds, counts, values)
    return Understood(tree, sources)


def margins_of(sources: list[Node | None]) -> Floats:
    """How far each node's threshold may be off, having been rounded for print."""
    return np.array([node.margin * (1 + 1e-9) if node else 0.0 for node in sources])


def _on_number(node: Node, attribute: Attribute) -> tuple[int, float, list[Node | None]]:
    bounds = [condition for condition in node.branches if condition.is_bound]
    if not bounds:
        raise DataError(f"the test of {excerpt(attribute.name)} has no threshold.", "", node.line)
    side = {bound.sign[0]: node.branches[bound] for bound in bounds}
    children = [side.get(sign, node.branches.get(OTHERWISE)) for sign in "<>"]
    return AT_MOST if bounds[0].sign in ("<=", ">") else BELOW, bounds[0].operand, children


def _on_label(node: Node, attribute: Attribute) -> tuple[int, float, list[Node | None]]:
    first, *others = node.branches
    rest = node.branches.get(OTHERWISE)
    # `else` is the remaining labels, unless another attribute is tested for all of them at once.
    rest_has_test = rest is not None and rest.attribute not in (None, node.attribute)
    is_halved = rest_has_test and others == [OTHERWISE]
    codes = range(len(attribute.labels))
    if len(codes) > 2 and (is_halved or any(each.sign == "!=" for each in node.branches)):
        singled = first._replace(sign="=")
        code = next((code for code in codes if _holds(singled, code, attribute)), 0)
        children = [node.branches.get(each, rest) for each in (singled, singled.opposite())]
        return ONE_LABEL, code, children
    if all(each.sign == "=" and not each.is_number and each.operand >= 0 for each in node.branches):
        by_code = {each.operand: child for each, child in node.branches.items()}
        return EACH_LABEL, np.nan, list(map(by_code.get, codes))
    return EACH_LABEL, np.nan, [_child_for(node, code, attribute) for code in codes]


def _child_for(node: Node, code: int, attribute: Attribute) -> Node | None:
    while True:
        for condition, child in node.branches.items():
            if condition != OTHERWISE and _holds(condition, code, attribute):
                return child
        rest = node.branches.get(OTHERWISE)
        if rest is None or rest.attribute != node.attribute:
            return rest
        node = rest


def _holds(condition: Condition, code: int, attribute: Attribute) -> bool:
    label, operand = attribute.labels[code], condition.operand
    value: float = MISSING if label == MISSING_LABEL and operand != code else code
    if condition.is_number:
        value = np.nan if label == MISSING_LABEL else float(label.replace(",", "."))
    outcomes = {"=": value == operand, "!=": value != operand, "<=": value <= operand}
    outcomes |= {"<": value < operand, ">": value > operand, ">=": value >= operand}
    return outcomes[condition.sign]
