"""How Id3 and J48 choose a test or stop, with the reason for each outcome in words.

The figures come from the learners' own scorers. Tables have shape (n_attributes, n_nodes).
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.replace_missing import ReplaceMissingValues
from wekaid3.java.tolerance import EPSILON
from wekaid3.learners.base import Learner
from wekaid3.learners.trees.id3 import Id3
from wekaid3.learners.trees.j48 import J48
from wekaid3.support.arrays import Array, Floats, Mask, texts
from wekaid3.support.errors import UsageError, counted
from wekaid3.trees.growers.id3.splitter import TIE
from wekaid3.trees.growers.scoring import Candidates
from wekaid3.trees.level import Level

_NEAR_AVERAGE = 1e-3
_MERITS = {
    "gain": "gain",
    "gain-ratio": "gain ratio",
    "gini": "fall in Gini impurity",
    "error-rate": "fall in the error rate",
    "variance": "fall in variance",
}
_ONLY_TOGETHER = "Attributes may tell only together, as in XOR: {}--grow-to-purity goes on"


class Assessment(NamedTuple):
    """What a learner makes of each attribute at some nodes."""

    candidates: Candidates
    # Before any charge for the threshold; −∞ where there is nothing to score.
    plain_gain: Floats
    # Why it offers no test, or what else counts against it; often empty.
    remarks: Array
    is_best: Mask
    # For each node, J48's average gain; NaN if there is none.
    average: Floats


def first_that_holds(cases: list[tuple[Mask, str]], otherwise: str = "") -> Array:
    conditions, words = zip(*cases)
    chosen = np.select(np.broadcast_arrays(*conditions), range(len(cases)), len(cases))
    return np.asarray(texts([*words, otherwise])[chosen])


class Id3Rules:
    def __init__(self, learner: Id3, prepared: Dataset) -> None:
        self._learner = learner
        self.rows, self._score = learner.scorer(prepared)
        self.measure = learner.criterion if prepared.target.is_nominal else "variance"
        self.winning = f"the highest {_MERITS[self.measure]}"

    def marks(self, level: Level, varies: Mask) -> Assessment:
        found = self._score(level)
        found.gain[~varies] = found.merit[~varies] = -np.inf
        has_test = found.gain > -np.inf
        too_few = f"a branch would get fewer than {self._learner.min_leaf} rows (--min-leaf)"
        is_best = has_test & (found.merit >= found.merit.max(axis=0) - TIE)
        remarks = first_that_holds([(~has_test, too_few)])
        return Assessment(found, found.gain, remarks, is_best, np.full(level.n_nodes, np.nan))

    def stops(self, marks: Assessment, weight: Floats, depth: int) -> list[tuple[Mask, str]]:
        """Why a node whose rows differ in class is a leaf: the first of these that holds."""
        stopping, best = self._learner.stopping, marks.candidates.gain.max(axis=0)
        is_deep = stopping.max_depth is not None and depth >= stopping.max_depth
        return [
            (np.array(is_deep), f"it is at the depth limit (--max-depth {stopping.max_depth})"),
            (
                weight <= stopping.min_split - EPSILON,
                f"it has fewer than {stopping.min_split} rows (--min-split)",
            ),
            (best == -np.inf, "every test leaves a branch too small (--min-leaf)"),
            (
                ~stopping.worth_testing(best),
                f"no test gains anything. {_ONLY_TOGETHER.format('')}",
            ),
        ]


class J48Rules:
    measure = "gain"
    winning = "the highest gain ratio among tests with at least the average gain"

    def __init__(self, learner: J48, prepared: Dataset) -> None:
        self._least = learner.min_leaf
        self._splitter = learner.splitter(prepared)[0]
        self.rows, self._score = learner.scorer(prepared)
        self._score_free = None
        if prepared.numeric_inputs and not learner.no_mdl_correction:
            self._score_free = replace(learner, no_mdl_correction=True).scorer(prepared)[1]
        self._is_numeric = np.array([[each.is_numeric] for each in prepared.attributes])

    def marks(self, level: Level, varies: Mask) -> Assessment:
        found = self._score(level)
        free = self._score_free(level) if self._score_free else found
        has_test, average = found.gain > -np.inf, self._splitter.average_gain(found)
        is_eligible = has_test & (found.gain >= average - _NEAR_AVERAGE)
        ratio = np.where(is_eligible, found.merit, 0)
        rows = f"{counted(self._least, 'row')} (-M)"
        remarks = first_that_holds(
            [
                (
                    ~has_test & (free.gain > -np.inf),
                    "its gain does not cover the charge for choosing a threshold",
                ),
                (
                    ~has_test & self._is_numeric,
                    "no threshold with enough rows on each side (-M) gains anything",
                ),
                (~has_test, f"fewer than two branches would get {rows}"),
                (
                    ~self._splitter.columns.in_average[:, None],
                    "too many values to count in the average",
                ),
                (~is_eligible, "below the average gain"),
            ]
        )
        is_best = (ratio > EPSILON) & (ratio >= ratio.max(axis=0) - EPSILON)
        found = found._replace(threshold=free.threshold)
        return Assessment(
            found, free.gain, remarks, is_best, np.where(average < np.inf, average, np.nan)
        )

    def stops(self, marks: Assessment, weight: Floats, depth: int) -> list[tuple[Mask, str]]:
        needed = 2 * self._least
        return [
            (needed - weight > EPSILON, f"it has fewer than {needed} rows, which is twice -M"),
            (marks.candidates.gain.max(axis=0) == -np.inf, "no attribute offers a test"),
            (np.isnan(marks.average), "only attributes with too many values offer a test"),
            (
                marks.is_best.sum(axis=0) == 0,
                f"no test gains anything. {_ONLY_TOGETHER.format('Id3 ')}",
            ),
        ]


Rulebook = Id3Rules | J48Rules


def has_rulebook(learner: Learner) -> bool:
    return isinstance(learner, Id3 | J48)


def rulebook(learner: Learner, prepared: Dataset) -> Rulebook:
    if isinstance(learner, Id3):
        return Id3Rules(learner, prepared)
    if isinstance(learner, J48):
        return J48Rules(learner, prepared)
    raise UsageError(f"--explain has no working to show for {learner.name}. Try Id3 or J48.")


def stand_in_rulebook(prepared: Dataset) -> tuple[Rulebook, str]:
    """For the gains in another learner's tree: the plainest rules that take its rows, in words."""
    whose = "Gains on all the training rows that come here"
    if prepared.gapped_inputs:
        if prepared.target.is_nominal:
            return J48Rules(J48(min_leaf=1, no_mdl_correction=True), prepared), whose
        prepared = ReplaceMissingValues().learn(prepared).apply(prepared)
        whose += ", with the mean or mode for a missing value"
    plain = Id3(numeric="threshold")
    return Id3Rules(plain, plain.training_rows(prepared)), whose
