"""Judging somebody's tree by the training data, all the way down its own branches."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekaid3.grading.judging.facts import TIE, Facts, Scores
from wekaid3.grading.judging.measures import Measure
from wekaid3.grading.judging.tallies import tally
from wekaid3.grading.printouts.nodes import Node
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats, Ints, Mask
from wekaid3.support.errors import counted
from wekaid3.trees.growers.id3.splitter import Stopping
from wekaid3.trees.kinds import is_on_number

WORSE, EARLY, WRONG_LABEL = "worse split", "stopped early", "wrong label"
MISSING_BRANCH, NO_CLASS = "missing branch", "no class"
TWO_WAY, GROWN = "two-way test", "grown further"
_TOO_FINE, _WRONG_COUNTS = "split not allowed", "wrong counts"
# For each kind of fault, its nodes.
Faults = dict[str, Ints]


class Syllabus(NamedTuple):
    """What the course asks for."""

    measure: Measure
    stopping: Stopping


class Judgement:
    def __init__(self, facts: Facts, sources: list[Node | None], syllabus: Syllabus) -> None:
        self.facts, self.sources, self.syllabus = facts, sources, syllabus
        self.tallied = tally(facts.tree, sources)
        has_label = np.array([node is not None and node.label is not None for node in sources])
        value = np.where(has_label, facts.tree.value, self.tallied.label)
        self.tree = replace(facts.tree, value=value)
        self.is_omitted = np.array([node is None for node in sources])
        self._is_blank = ~has_label & np.isnan(value) & ~self.is_omitted
        self.scores = facts.scores(syllabus.measure)

    @cached_property
    def may_test(self) -> Mask:
        """For each mixed node, whether the limits allow a test."""
        stopping, depths = self.syllabus.stopping, self.tree.node_depth[self.facts.mixed]
        is_shallow = depths < (len(self.tree) if stopping.max_depth is None else stopping.max_depth)
        return np.asarray(
            is_shallow & (self.facts.counts.sum(axis=1) > stopping.min_split - EPSILON)
        )

    @cached_property
    def best(self) -> Floats:
        return np.asarray(self.scores.merit.max(axis=0))

    @cached_property
    def faults(self) -> Faults:
        found = self.faults_of_choice(self.scores) | self.other_faults
        return {kind: nodes for kind, nodes in found.items() if len(nodes)}

    def faults_of_choice(self, scores: Scores) -> Faults:
        """The nodes at which choosing by these scores would have done otherwise.

        Where the test so chosen gains nothing, a program may stop or go on.
        """
        mixed, best = self.facts.mixed, scores.merit.max(axis=0)
        is_leaf = self.tree.is_leaf[mixed]
        gain = np.where(scores.merit >= best - TIE, self.scores.merit, np.inf).min(axis=0)
        must_test = (best >= EPSILON) & (gain >= EPSILON)
        if self.syllabus.stopping.to_purity:
            must_test |= self.facts.can_be_parted()
        is_early = is_leaf & must_test & self.may_test & ~self.is_omitted[mixed]
        return {WORSE: mixed[~is_leaf & (scores.own < best - TIE)], EARLY: mixed[is_early]}

    @cached_property
    def other_faults(self) -> Faults:
        """Those that no way of choosing a test would explain."""
        tree, mixed = self.tree, self.facts.mixed
        places, parts_rows, is_too_fine = self.facts.own_tests()
        tests, has_rows = mixed[places], tree.weight > 0
        # The textbook may test an attribute that parts no rows, but only once on a path.
        is_repeat = self.facts.is_used[tree.attribute[tests], places]
        is_repeat |= is_on_number(tree.kind[tests])
        is_needless = ~tree.is_leaf & has_rows
        is_needless[tests] = (is_repeat & ~parts_rows) | ~self.may_test[places]
        leaves = tree.is_leaf & has_rows & ~self.is_omitted
        said = tree.counts[np.arange(len(tree)), np.nan_to_num(tree.value).astype(np.intp)]
        is_majority = (said >= tree.counts.max(axis=1) - TIE) & ~np.isnan(tree.value)
        found = {
            TWO_WAY: self.facts.lumps_labels(),
            GROWN: is_needless,
            _TOO_FINE: np.isin(np.arange(len(tree)), tests[is_too_fine]),
            WRONG_LABEL: leaves & ~is_majority & ~self._is_blank,
            NO_CLASS: leaves & self._is_blank,
            MISSING_BRANCH: self.is_omitted & has_rows,
            _WRONG_COUNTS: self.tallied.is_wrong,
        }
        return {kind: holds.nonzero()[0] for kind, holds in found.items() if holds.any()}

    @property
    def n_faults(self) -> int:
        return sum(map(len, self.faults.values()))

    @property
    def misfits(self) -> Faults:
        """The faults that a misread tree would have. One that chose its tests badly has none."""
        kinds = (TWO_WAY, GROWN, MISSING_BRANCH, NO_CLASS)
        found = {kind: nodes for kind, nodes in self.faults.items() if kind in kinds}
        pure = np.setdiff1d(self.faults.get(WRONG_LABEL, []), self.facts.mixed).astype(np.intp)
        return found | {WRONG_LABEL: pure} if len(pure) else found

    @cached_property
    def in_order(self) -> list[tuple[int, str]]:
        """Each faulty node and its first fault, from the top down."""
        kind_of = {
            node: kind for kind, nodes in reversed(self.faults.items()) for node in nodes.tolist()
        }
        for kind in (GROWN, TWO_WAY):
            kind_of |= dict.fromkeys(self.faults.get(kind, np.empty(0)).tolist(), kind)
        return sorted(kind_of.items())

    def at_zero_gain(self) -> tuple[bool, bool]:
        """Whether it ever stops, and whether it ever goes on, where no test gains."""
        is_open = self.may_test & (self.best > -np.inf) & (self.best < EPSILON)
        is_leaf = self.tree.is_leaf[self.facts.mixed]
        return bool((is_open & is_leaf).any()), bool((is_open & ~is_leaf).any())

    def place_of(self, node: int) -> int:
        """A node's position among the mixed ones."""
        return int(self.facts.mixed.searchsorted(node))

    def rows_text(self, node: int, *, as_printed: bool = False) -> str:
        counts = self.tallied.counts if as_printed else self.tree.counts
        pairs = zip(counts[node].tolist(), self.tree.header.target.labels)
        return ", ".join(f"{count:.10g} {label}" for count, label in pairs if count) or "no rows"

    def leaf_text(self, node: int) -> str:
        value = self.tree.value[node]
        return "null" if np.isnan(value) else self.tree.header.target.labels[int(value)]

    def scoring(self, node: int, attribute: int | None = None) -> str:
        """What an attribute's best test scores at a mixed node; by default, the node's own test."""
        place = self.place_of(node)
        verb = "gains" if self.syllabus.measure.name == "gain" else "scores"
        if attribute is None:
            attribute, score = int(self.tree.attribute[node]), self.scores.own[place]
        else:
            score = self.scores.merit[attribute, place]
        return f"{self.tree.header.attributes[attribute].name} {verb} {max(score, 0) + 0.0:.6f}"

    def best_attribute(self, node: int) -> int:
        place = self.place_of(node)
        return int((self.scores.merit[:, place] >= self.best[place] - TIE).argmax())

    def fault_text(self, node: int, kind: str) -> str:
        rows = self.rows_text(node, as_printed=kind == _WRONG_COUNTS)
        name = self.tree.header.attributes[self.tree.attribute[node]].name
        if kind in (WORSE, EARLY):
            place, rival = self.place_of(node), self.scoring(node, self.best_attribute(node))
            if kind == EARLY:
                return f"the leaf {self.leaf_text(node)} has {rows}, and {rival}"
            unit = " bits" if self.syllabus.measure.name == "gain" else ""
            shortfall = self.best[place] - self.scores.own[place]
            return f"{self.scoring(node)}, but {rival}: worse by {shortfall:.6f}{unit}"
        return {
            TWO_WAY: f"one value of {name} is set against the rest; ID3 gives each a branch",
            GROWN: f"{name} is tested, but with {rows} no such test is called for",
            _TOO_FINE: f"the test of {name} leaves a branch with too few rows",
            WRONG_LABEL: f"the leaf says {self.leaf_text(node)}, but the rows are {rows}",
            MISSING_BRANCH: f"it is left out, with {counted(self.tree.weight[node], 'row')}",
            _WRONG_COUNTS: f"the counts that are printed do not fit the rows, which are {rows}",
        }[kind]
