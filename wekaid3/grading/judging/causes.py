"""The catalogue of mistakes. One explains a tree if a program that makes it could print it all."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from wekaid3.grading.judging.facts import TIE, Scores
from wekaid3.grading.judging.measures import Measure, criterion
from wekaid3.grading.judging.verdicts import EARLY, WORSE, WRONG_LABEL, Judgement
from wekaid3.java.logarithm import lg, x_lg_x
from wekaid3.scores.entropy import id3_entropy
from wekaid3.support.arrays import TINY, Array, Floats
from wekaid3.trees.kinds import EACH_LABEL

# Raises a ranking above 0, which would read as "gains nothing".
_LIFT = 1e6
_MOST_CLASSES_PAIRED = 6
# The mistakes in choosing a split.
CHOOSING = {
    "gini": "It scores tests by Gini impurity. Use the entropy of the classes.",
    "gain-ratio": "It divides each gain by the split information, as C4.5 does. Leave that out.",
    "unweighted-entropy": "It does not weigh each branch's entropy by its share of the rows.",
    "error-rate": "It scores tests by the share of misclassified rows. Use the entropy.",
    "shared-attribute-list": "It removes a tested attribute from one list that all branches share, "
    "so later branches cannot use it. Give each recursive call its own copy.",
    "whole-data-gain": "It works out gains on the whole table. Use the rows that reach the node.",
    "least-gain": "It takes the attribute with the least gain. Look for a min in place of a max, "
    "or a lost minus sign.",
    "file-order": "It takes the attributes in the order of the file, whatever they gain.",
    "two-class-entropy": "Its entropy allows for two classes only. Sum over all of them.",
}
# Where several explain a tree, a common mistake or a slip comes before a rare mistake.
_LIKELIEST_FIRST = [
    *("depth-limit", "min-split", "wrong-majority"),
    *("gini", "gain-ratio", "unweighted-entropy", "ignored-attribute", "lost-row", "error-rate"),
    *("shared-attribute-list", "whole-data-gain", "least-gain", "file-order", "two-class-entropy"),
]


class Cause(NamedTuple):
    cause: str
    # What the program does, and the figures at the first node that shows it.
    text: str
    arithmetic: list[str]
    # What was found, where the mistake has it. The row is counted from 1.
    limit: int | None = None
    attribute: str | None = None
    row: int | None = None


def _two_terms(pair: tuple[int, int], counts: Array) -> Floats:
    """Entropy's terms for two of the classes, with the shares taken of all rows."""
    own, size = counts[:, pair], counts.sum(axis=1)
    terms = own.sum(axis=1) * lg(size) - x_lg_x(own).sum(axis=1)
    return np.asarray(terms / np.maximum(size, TINY))


def _of_two(pair: tuple[int, int], counts: Array) -> Floats:
    return id3_entropy(counts[:, pair])


def _one_against_rest(label: int, counts: Array) -> Floats:
    return id3_entropy(np.column_stack([counts[:, label], counts.sum(axis=1) - counts[:, label]]))


@cache
def measures_of(cause: str, n_classes: int) -> list[Measure]:
    """The forms that a mistake in the arithmetic can take."""
    if cause in ("gini", "gain-ratio", "error-rate"):
        return [criterion(cause)]
    if cause == "unweighted-entropy":
        return [
            Measure("unweighted entropy", id3_entropy, way)
            for way in ("sum", "mean", "mean of all")
        ]
    if cause != "two-class-entropy" or n_classes < 3:
        return []
    labels = range(min(n_classes, _MOST_CLASSES_PAIRED))
    forms: list[Callable[[Array], Floats]] = [partial(_one_against_rest, label) for label in labels]
    forms += [
        partial(form, pair) for pair in combinations(labels, 2) for form in (_two_terms, _of_two)
    ]
    return [Measure("two-class entropy", form) for form in forms]


def _rankings(cause: str, judged: Judgement) -> Iterator[Scores]:
    """How a program ranks the attributes at each node, if its arithmetic is right."""
    tree, mixed, merit = judged.tree, judged.facts.mixed, judged.scores.merit
    ranked = []
    if cause == "whole-data-gain" and len(mixed):
        ranked = [_LIFT + merit[:, :1]]
    elif cause == "least-gain":
        ranked = [_LIFT - merit, np.where(merit > TIE, _LIFT - merit, 0)]
    elif cause == "file-order":
        ranked = [_LIFT - np.arange(len(merit))[:, None]]
    elif cause == "shared-attribute-list":
        tests = (tree.kind == EACH_LABEL).nonzero()[0]
        if len(set(tree.attribute[tests].tolist())) == len(tests):
            yield from _with_shared_list(judged, tests.tolist())
    for ranks in ranked:
        ranks = np.where(merit > -np.inf, ranks, -np.inf)
        yield Scores(ranks, ranks[tree.attribute[mixed], np.arange(len(mixed))])


def _with_shared_list(judged: Judgement, tests: list[int]) -> Iterator[Scores]:
    """Branches may grow in any order, so what is tested outside a subtree may be gone."""
    tree, mixed = judged.tree, judged.facts.mixed
    merit = judged.scores.merit.copy()
    for test in tests:
        merit[tree.attribute[test], ~np.isin(mixed, [0, *tree.path(test)])] = -np.inf
    yield Scores(merit, judged.scores.own)


def _fits(judged: Judgement, scores: Scores) -> bool:
    with np.errstate(invalid="ignore"):
        return not any(map(len, judged.faults_of_choice(scores).values()))


def fitting_forms(cause: str, judged: Judgement) -> Iterator[Measure | None]:
    """The forms of a mistake in choosing that could give this tree; None if it has no measure."""
    for measure in measures_of(cause, judged.tree.header.n_classes):
        if measure != judged.syllabus.measure and _fits(judged, judged.facts.scores(measure)):
            yield measure
    yield from (None for scores in _rankings(cause, judged) if _fits(judged, scores))


def causes(judged: Judgement, without_row: Callable[[int], Judgement], place: str) -> list[Cause]:
    """The mistakes that explain all of a wrong tree, the likeliest first.

    `without_row` judges it as if a row were not there. `place` is that of its first fault.
    """
    kinds, (node, kind) = set(judged.faults), judged.in_order[0]
    found = _limits(judged, node, place) if kinds == {EARLY} else []
    is_mixed = np.isin(judged.faults.get(WRONG_LABEL, []), judged.facts.mixed)
    if kinds == {WRONG_LABEL} and is_mixed.all():
        text = "A leaf whose rows differ does not get their commonest class."
        found.append(
            Cause("wrong-majority", text, [f"At {place}, {judged.fault_text(node, kind)}."])
        )
    if kinds <= {WORSE, EARLY}:
        for cause, habit in CHOOSING.items():
            for measure in islice(fitting_forms(cause, judged), 1):
                advice = _advice(habit, measure, judged.syllabus.measure)
                found.append(Cause(cause, advice, _arithmetic(judged, node, place, measure)))
        found += _ignored(judged, node, place)
    found += _lost_rows(judged, without_row, node, place)
    order = _LIKELIEST_FIRST
    if EARLY in kinds and not judged.tree.depth:
        # Nobody means to stop at the root, but these often see no gain there.
        order = ["error-rate", "least-gain", *order]
    elif EARLY in kinds:
        order = ["depth-limit", "min-split", "error-rate", *order]
    return sorted(found, key=lambda each: order.index(each.cause))


def _advice(habit: str, mistaken: Measure | None, asked: Measure) -> str:
    if mistaken is None or asked.name == "gain":
        return habit
    return f"{habit.partition('. ')[0].rstrip('.')}. The criterion asked for is {asked.name}."


def _arithmetic(judged: Judgement, node: int, place: str, mistaken: Measure | None) -> list[str]:
    facts, at = judged.facts, judged.place_of(node)
    contenders = [judged.best_attribute(node), *([] if judged.tree.is_leaf[node] else [None])]
    lines = [f"At {place}, with {judged.rows_text(node)}:"]
    for measure in filter(None, (judged.syllabus.measure, mistaken)):
        lines += [
            f"  by {measure.name}, {facts.arithmetic(measure, at, each)}" for each in contenders
        ]
    return lines


def _limits(judged: Judgement, node: int, place: str) -> list[Cause]:
    tree, early, found = judged.tree, judged.faults[EARLY], []
    arithmetic = _arithmetic(judged, node, place, None)
    if (tree.node_depth[early] == tree.depth).all():
        text = f"It stops at depth {tree.depth}, though a test would still gain. Lift the limit."
        found.append(Cause("depth-limit", text, arithmetic, limit=tree.depth))
    limit = int(tree.weight[early].max()) + 1
    if (tree.weight[~tree.is_leaf] >= limit).all():
        text = f"It makes a leaf wherever fewer than {limit} rows come, though a test would gain."
        found.append(Cause("min-split", text, arithmetic, limit=limit))
    return found


def _ignored(judged: Judgement, node: int, place: str) -> list[Cause]:
    index = judged.best_attribute(node)
    merit = judged.scores.merit.copy()
    merit[index] = -np.inf
    if index in judged.tree.attribute or not _fits(judged, Scores(merit, judged.scores.own)):
        return []
    name = judged.tree.header.attributes[index].name
    text = f"It never considers {name}. Check the bounds of the loop over the attributes."
    return [
        Cause("ignored-attribute", text, _arithmetic(judged, node, place, None), attribute=name)
    ]


def _lost_rows(
    judged: Judgement, without_row: Callable[[int], Judgement], node: int, place: str
) -> list[Cause]:
    tree, n_rows = judged.tree, len(judged.facts.rows)
    # One row changes only what lies on its path, and the branches just off it.
    nodes = [node for node, _ in judged.in_order]
    on_path = {0, *tree.path(nodes[-1])}
    if n_rows < 2 or not all(each in on_path for each in nodes):
        return []
    hints = {
        0: ("first", "Is it taken for a header?"),
        n_rows - 1: ("last", "Check where the loop over the rows ends."),
    }
    shown = [f"At {place}, {judged.fault_text(*judged.in_order[0])}."]
    return [
        Cause(
            "lost-row",
            f"It is the right tree for the table without its {which} row. {hint}",
            shown,
            row=row + 1,
        )
        for row, (which, hint) in hints.items()
        if not without_row(row).faults
    ][:1]
