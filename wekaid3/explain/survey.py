"""Every attribute's score and every node's reason, a level of the tree at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.explain.rulebooks import Assessment, Rulebook, first_that_holds
from wekaid3.java.tolerance import EPSILON
from wekaid3.scores.impurity import IMPURITIES
from wekaid3.support.arrays import Array, Floats, Ints, Mask, starts_of
from wekaid3.support.errors import DataError
from wekaid3.trees.growers.id3.criteria import VarianceReduction
from wekaid3.trees.level import Level
from wekaid3.trees.routing import levels_of
from wekaid3.trees.text import plain_number
from wekaid3.trees.tree import Tree


class Survey(NamedTuple):
    """One level of a tree."""

    nodes: slice
    # For each of its nodes: the class weights, their entropy or the like, and why it is as it is.
    counts: Array
    impurity: Floats
    reasons: Array
    # The nodes whose rows differ in class, the rows at those, and each attribute's marks there.
    mixed: Ints
    level: Level
    marks: Assessment


def counts_and_impurity(rows: Dataset, level: Level, measure: str) -> tuple[Array, Floats]:
    if measure == "variance":
        return level.totals()[:, None], VarianceReduction(rows).deviations(level)[1]
    counts = level.class_counts(rows.y, rows.n_classes)
    return counts, np.where((counts > 0).sum(axis=1) > 1, IMPURITIES[measure](counts), 0)


def require_same_rows(are_same: bool) -> None:
    if not are_same:
        raise DataError("these are not the rows that the model was trained on.")


def check_rows(tree: Tree, rules: Rulebook) -> None:
    """Other rows than those that grew the tree would give a working that is not its own."""
    counts = counts_and_impurity(rules.rows, Level.root(rules.rows), rules.measure)[0]
    has_same_labels = rules.rows.header().attributes == tree.header.attributes
    require_same_rows(has_same_labels and np.allclose(counts[0], tree.counts[0]))


def surveys(tree: Tree, rules: Rulebook) -> Iterator[Survey]:
    rows = rules.rows
    for depth, (nodes, level) in enumerate(levels_of(tree, rows)):
        counts, impurity = counts_and_impurity(rows, level, rules.measure)
        weight = counts.sum(axis=1)
        has_rows = weight > 0
        is_mixed = has_rows.copy()
        is_mixed[has_rows] = _spread([rows.y], level.keep(has_rows))[0][0]
        level = level.keep(is_mixed)
        varies, is_known = _spread(rows.columns, level)
        varies[rows.class_index] = False
        marks = _with_sameness(rules.marks(level, varies), rows, varies, is_known)

        agreeing = "class" if rows.target.is_nominal else "value"
        reasons = first_that_holds(
            [(has_rows, f"all its rows have the same {agreeing}")], "no training row comes here"
        )
        stops = [
            (varies.sum(axis=0) == 0, f"its rows differ in {agreeing}, but in no attribute"),
            *rules.stops(marks, weight[is_mixed], depth),
        ]
        reasons[is_mixed] = first_that_holds(stops, "its tests changed nothing, and were removed")
        mixed = is_mixed.nonzero()[0] + nodes.start
        for place in (~tree.is_leaf[mixed]).nonzero()[0].tolist():
            node = mixed[place]
            reasons[node - nodes.start] = _why_tested(tree, node, marks, place, rules.winning)
        yield Survey(nodes, counts, impurity, reasons, mixed, level, marks)


def _spread(columns: Sequence[Array], level: Level) -> tuple[Mask, Mask]:
    """For each column and node: whether its known values differ, and whether it has any."""
    rows, starts = level.by_node().rows, starts_of(np.bincount(level.node))
    low, high = np.empty((2, len(columns), level.n_nodes))
    for index, column in enumerate(columns if level.n_nodes else ()):
        values = np.where(is_missing(own := column.take(rows)), np.nan, own)
        low[index], high[index] = np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts)
    return low < high, ~np.isnan(low)


def _with_sameness(marks: Assessment, rows: Dataset, varies: Mask, is_known: Mask) -> Assessment:
    """The plainest reasons for offering no test come before any that a learner gives."""
    has_one_label = np.array([[len(each.labels) == 1] for each in rows.attributes])
    plainest = first_that_holds(
        [
            (~is_known, "missing in all these rows"),
            (has_one_label, "only one label or bin"),
        ],
        "the same value in all these rows",
    )
    is_same = ~varies & (marks.plain_gain == -np.inf)
    return marks._replace(remarks=np.where(is_same, plainest, marks.remarks))


def _why_tested(tree: Tree, node: int, marks: Assessment, place: int, winning: str) -> str:
    chosen, best = tree.attribute[node], marks.is_best[:, place].nonzero()[0].tolist()
    if chosen not in best:
        return "it took the place of a test that was removed"
    reason = f"it has {winning}"
    if rivals := tree.header.names([index for index in best if index != chosen]):
        reason += f", in a tie with {', '.join(rivals)}"
        reason += ". The first wins" if chosen == best[0] else ". Rounding decides, as in Weka"
    if marks.candidates.gain[chosen, place] < EPSILON:
        reason += ". It gains nothing itself, but --grow-to-purity goes on"
    midpoint, threshold = marks.candidates.threshold[chosen, place], tree.threshold[node]
    if tree.share is not None and threshold < midpoint:
        reason += (
            f". Its threshold {plain_number(midpoint)} is lowered to {plain_number(threshold)}, "
            "a value in the training data"
        )
    return reason
