"""What the page knows of each node."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from wekaid3.explain.history import History
from wekaid3.explain.rulebooks import Rulebook
from wekaid3.explain.survey import Survey, surveys
from wekaid3.formats.arff.text import number_texts
from wekaid3.pictures.branches import branch_texts, threshold_text
from wekaid3.pictures.palette import RAMP, colour
from wekaid3.reports.arithmetic import decision_lines, impurity_name, number_text
from wekaid3.support.arrays import Array, Floats, Ints, texts
from wekaid3.trees.kinds import ONE_LABEL, SIGNS, is_on_number
from wekaid3.trees.text import plain_number, predictions
from wekaid3.trees.tree import Tree

Node = dict[str, Any]
# Attributes times nodes. Deeper levels go without gains, so that the page still opens quickly.
MOST_GAINS = 1_000_000


class Shading:
    """A colour for each class, or for each band of a numeric class's means."""

    def __init__(self, tree: Tree) -> None:
        self._edges: Floats | None = None
        self.legend = [(label, colour(i)) for i, label in enumerate(tree.header.target.labels)]
        means = tree.value[~np.isnan(tree.value)]
        if not self.legend and len(means):
            self._edges = np.unique(np.quantile(means, np.linspace(0, 1, len(RAMP) + 1)))
            ends = [plain_number(edge, 4) for edge in self._edges]
            bands = [f"{low} to {high}" for low, high in pairwise(ends)] or ends
            self.legend = list(zip(bands, RAMP))

    def of(self, values: Floats) -> Ints:
        """Positions in the legend; −1 for null."""
        shades = values if self._edges is None else self._edges[1:-1].searchsorted(values)
        return np.where(np.isnan(values), -1, shades).astype(int)


def nodes_of(tree: Tree, shading: Shading) -> list[Node]:
    """In the tree's order. `counts` pairs each class that has rows with their weight."""
    columns = {
        "parent": tree.parent,
        "attribute": tree.attribute,
        "edge": branch_texts(tree, named=False),
        "condition": branch_texts(tree, named=True),
        "answer": predictions(tree),
        "shade": shading.of(tree.value),
        "rows": tree.weight.round(4),
    }
    rows = zip(*(column.tolist() for column in columns.values()))
    nodes: list[Node] = [dict(zip(columns, row), counts=[]) for row in rows]
    if tree.header.target.is_nominal:
        places = tree.counts.nonzero()
        for node, label, count in zip(
            *(a.tolist() for a in (*places, tree.counts[places].round(4)))
        ):
            nodes[node]["counts"].append((label, count))
    return nodes


def add_working(
    nodes: list[Node], tree: Tree, rules: Rulebook, *, with_reasons: bool
) -> dict[str, Any]:
    """Gives nodes their `impurity`, `reason` and `scores`. Returns what those have in common."""
    remarks: dict[str, int] = {"": 0}
    n_gains = 0
    for survey in surveys(tree, rules):
        own = zip(nodes[survey.nodes], survey.impurity.tolist(), survey.reasons)
        for node, impurity, reason in own:
            node["impurity"] = number_text(impurity, rules.measure)
            if with_reasons:
                node["reason"] = reason
        n_gains += survey.marks.remarks.size
        if n_gains > MOST_GAINS:
            for index in survey.mixed.tolist():
                nodes[index]["isTooDeep"] = True
        else:
            for index, scores in zip(survey.mixed.tolist(), _scores(tree, rules, survey, remarks)):
                nodes[index]["scores"] = scores
    return {
        "impurity": impurity_name(rules.measure),
        "inputs": tree.header.inputs,
        "remarks": list(remarks),
    }


def _scores(
    tree: Tree, rules: Rulebook, survey: Survey, remarks: dict[str, int]
) -> list[dict[str, Any]]:
    """For each mixed node, lists by attribute. A gain of −1 means that there is no test."""
    marks, found = survey.marks, survey.marks.candidates
    has_test = found.gain > -np.inf
    gains = found.gain.clip(0)
    if rules.measure == "variance":
        # The engine gives a variance's reduction as a share of it.
        gains = gains * survey.impurity[survey.mixed - survey.nodes.start]
    else:
        gains = gains.round(4)
    codes = [remarks.setdefault(text, len(remarks)) for text in marks.remarks.ravel().tolist()]
    tables: dict[str, Array] = {
        "gain": np.where(has_test, gains, -1),
        "test": np.where(has_test, _test_texts(tree, found.kinds, found.threshold, has_test), ""),
        "remark": np.reshape(codes, has_test.shape),
    }
    if (is_outweighed := ~has_test & (marks.plain_gain > -np.inf)).any():
        tables["uncharged"] = np.where(is_outweighed, marks.plain_gain.round(4), 0)
    if found.ratio is not None:
        has_ratio = has_test & (found.ratio > 0) & (gains > 0)
        ratio = np.where(has_ratio, found.ratio, np.inf)
        tables["split"] = (np.where(has_ratio, found.gain, 0) / ratio).round(4)
        tables["ratio"] = np.where(has_ratio, ratio, 0).round(4)
    rows = zip(*(table.T.tolist() for table in tables.values()))
    return [
        dict(
            zip(tables, row),
            best=is_best.nonzero()[0].tolist(),
            average=None if np.isnan(average) else round(max(0.0, average), 4),
        )
        for row, is_best, average in zip(rows, marks.is_best.T, marks.average.tolist())
    ]


def _test_texts(tree: Tree, kinds: Ints, thresholds: Floats, has_test: Array) -> Array:
    """The first branch of each two-way test."""
    result = np.full(thresholds.shape, "", object)
    for index in np.flatnonzero(has_test.any(axis=1)).tolist():
        own = thresholds[index, has_test[index]]
        if is_on_number(kinds[index]):
            operands = number_texts(own, partial(threshold_text, tree.header.attributes[index]))
        elif kinds[index] == ONE_LABEL:
            operands = texts(tree.header.attributes[index].labels)[own.astype(int)]
        else:
            continue
        result[index, has_test[index]] = f"{SIGNS[int(kinds[index])][0]} " + operands
    return result


def add_pruning(nodes: list[Node], grown: list[Node], past: History) -> None:
    """Links the finished tree's nodes to the grown tree's, which get pruning's arithmetic."""
    tree = past.grown
    errors = "errors" if tree.header.target.is_nominal else "squared errors"
    for node, decisions in past.decisions.items():
        grown[node]["pruning"] = [decision_lines(decision, errors) for decision in decisions]
    is_cut_test = past.is_cut & ~tree.is_leaf
    cut_below = tree.subtree_sums(is_cut_test.astype(int))
    n_cut = cut_below[past.place] - np.where(past.is_cut[past.origin], 0, cut_below[past.origin])
    for node in past.is_cut.nonzero()[0].tolist():
        grown[node]["isCut"] = True
    links = zip(nodes, past.place.tolist(), past.origin.tolist(), n_cut.tolist())
    for number, (own, place, origin, count) in enumerate(links):
        own |= {"place": place, "origin": origin, "nCut": count}
        grown[place]["twin"] = grown[origin]["twin"] = number
