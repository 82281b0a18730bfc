"""Reading a printed tree, and judging it by ID3 as courses teach it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekaid3.data.codes import coded_columns
from wekaid3.data.dataset import Dataset
from wekaid3.filters.replace_missing import ReplaceMissingValues
from wekaid3.grading.judging.facts import Facts, with_modes
from wekaid3.grading.judging.measures import criterion
from wekaid3.grading.judging.understood import (
    BINS,
    LABELS,
    THRESHOLDS,
    Usage,
    margins_of,
    n_values,
    understand,
    usage_in,
    viewed,
    with_missing_as_label,
)
from wekaid3.grading.judging.verdicts import (
    MISSING_BRANCH,
    NO_CLASS,
    WRONG_LABEL,
    Judgement,
    Syllabus,
)
from wekaid3.grading.printouts.candidates import Printed
from wekaid3.grading.printouts.nodes import Node
from wekaid3.grading.printouts.reading import PrintoutReader
from wekaid3.grading.printouts.vocabulary import Vocabulary
from wekaid3.learners.trees.id3 import Id3
from wekaid3.support.errors import DataError
from wekaid3.trees.tree import Tree

# The ways to deal with `?`. Weka's comes first.
FILLED = "filled in with the commonest value"
OWN_VALUE = "as a value of its own"
_BY_CLASS = "filled in with the commonest value of the row's class"
_BY_NODE = "filled in with the commonest value at the node"
_BY_BOTH = "filled in with the commonest value of the row's class at the node"

Views = tuple[tuple[int, str], ...]


class Reading(NamedTuple):
    """One way to take the data, among those that a course may teach."""

    views: Views
    missing: str = FILLED
    is_rounded: bool = False
    has_gaps: bool = False


class Heard(NamedTuple):
    """A print-out's tree under each reading that was tried, the one that suits it best first."""

    judgements: list[tuple[Reading, Judgement]]
    printed: Printed

    @property
    def judged(self) -> Judgement:
        return self.judgements[0][1]


class Referee:
    def __init__(self, learner: Id3, data: Dataset) -> None:
        """`data` has its numeric columns as the file has them."""
        self.learner = learner
        self.syllabus = Syllabus(criterion(learner.criterion), learner.stopping)
        kept = [index for index, each in enumerate(data.attributes) if each.kind != "string"]
        self.data = learner.training_rows(data.select(kept))
        self._coded = set(coded_columns(self.data))
        self._rows: dict[tuple[Views, str], Dataset] = {}
        self._own_trees: dict[Views, Tree] = {}

    @cached_property
    def _binned(self) -> Dataset:
        """As Id3 cuts the numbers when it is left to."""
        cutter = self.learner
        if cutter.numeric in (None, "threshold"):
            cutter = replace(cutter, numeric="mdl")
        data = self.data
        for each in cutter.filters(data) if data.numeric_inputs else ():
            data = each.run(data)[1]
        return data

    @cached_property
    def _reader(self) -> PrintoutReader:
        bins = {index: self._binned.attributes[index].labels for index in self.data.numeric_inputs}
        return PrintoutReader(Vocabulary(self.data, bins))

    def read(self, text: str, path: str) -> list[Printed]:
        return self._reader.read(text, path)

    def hear(self, text: str, path: str) -> Heard:
        """Raises DataError if the tree cannot be read, or seems wrong but may be misread.

        A misread tree does not fit the rows, so a reading that does is the true one.
        """
        outcomes = list(self._outcomes(self.read(text, path), path))
        if not any(isinstance(each, Heard) and not each.judged.misfits for each in outcomes):
            others = self._reader.read(text, path, every_way=True)
            outcomes += self._outcomes(others, path)
        heard = [each for each in outcomes if isinstance(each, Heard)]
        correct = [each for each in heard if not each.judged.faults]
        fitting = [each for each in heard if not each.judged.misfits]
        slipped = [each for each in heard if not _may_be_misread(each.judged)]
        best = (correct or fitting or slipped or outcomes)[0]
        if isinstance(best, DataError):
            raise best
        return best

    def _outcomes(self, printouts: list[Printed], path: str) -> Iterator[Heard | DataError]:
        for printed in printouts:
            try:
                yield (heard := self._hear(printed, path))
            except DataError as error:
                yield error
            else:
                if not heard.judged.faults:
                    return

    def _hear(self, printed: Printed, path: str) -> Heard:
        tried = []
        for reading in self._readings(usage_in(printed.root, self.data, path)):
            try:
                tried.append((reading, self.judge(printed.root, reading)))
            except DataError as error:
                raise DataError(error.message, path, error.line) from None
            if not tried[-1][1].faults:
                break
        tried.sort(key=lambda pair: pair[1].n_faults)
        judged = tried[0][1]
        if NO_CLASS in judged.faults:
            source = judged.sources[judged.faults[NO_CLASS][0]]
            classes = "found neither a class of the training file nor a test for this branch."
            raise printed.doubt or DataError(classes, path, source.line if source else None)
        if judged.faults and printed.doubt:
            raise printed.doubt
        if MISSING_BRANCH in judged.faults and printed.gap:
            raise printed.gap
        if len(judged.faults.get(MISSING_BRANCH, ())) > 1 and printed.partial:
            raise printed.partial
        if printed.guess and _may_be_misread(judged):
            raise printed.guess
        return Heard(tried, printed)

    def _readings(self, shown: Usage) -> Iterator[Reading]:
        has_gaps = bool(self.data.gapped_inputs)
        ways = [FILLED, OWN_VALUE, _BY_CLASS, _BY_NODE, _BY_BOTH] if has_gaps else [FILLED]
        for each in self._possible_views(shown.views):
            for way in [OWN_VALUE] if shown.has_missing_branch else ways:
                yield Reading(each, way, False, has_gaps)
                if THRESHOLDS in shown.views.values():
                    yield Reading(each, way, True, has_gaps)

    def _possible_views(self, shown: dict[int, str]) -> list[Views]:
        """A column that the tree never tests was taken as the tested ones of its sort were."""
        numeric = self.data.numeric_inputs
        default = THRESHOLDS if self.learner.numeric_method(self.data) == "threshold" else BINS
        seen = [shown[i] for i in numeric if i in shown and i not in self._coded]
        seen_in_codes = [shown[i] for i in numeric if i in shown and i in self._coded]
        others = seen[:1] or [default, *([] if self.learner.numeric else [THRESHOLDS])]
        codes = [default] if self.learner.numeric else [LABELS]
        codes = sorted(set(seen_in_codes), reverse=True)[:1] or codes
        if THRESHOLDS in seen and LABELS in codes:
            codes.append(THRESHOLDS)
        found = (
            {
                index: shown.get(index, of_codes if index in self._coded else of_others)
                for index in numeric
            }
            | {index: view for index, view in shown.items() if view == THRESHOLDS}
            for of_others in others
            for of_codes in codes
        )
        return list(dict.fromkeys(tuple(each.items()) for each in found))

    def is_as_asked(self, reading: Reading) -> bool:
        """Whether it takes numbers as an explicit --numeric says. Two values go any way."""
        asked = THRESHOLDS if self.learner.numeric == "threshold" else BINS
        taken = (view for index, view in reading.views if n_values(self.data, index) > 2)
        return not self.learner.numeric or all(view == asked for view in taken)

    def rows(self, reading: Reading) -> Dataset:
        """The rows that grow the tree. Labels that are filled in at each node are still missing."""
        if reading[:2] not in self._rows:
            rows = viewed(self.data, self._binned, dict(reading.views))
            if reading.missing == OWN_VALUE:
                rows = with_missing_as_label(rows)
            filled = ReplaceMissingValues().run(rows)[1]
            columns = list(filled.columns)
            for index in rows.nominal_inputs if reading.missing != FILLED else ():
                columns[index] = rows.columns[index]
                if reading.missing == _BY_CLASS:
                    columns[index] = with_modes(
                        columns[index], rows.y.clip(0).astype(np.intp), rows.weights
                    )
            self._rows[reading[:2]] = self.learner.growing_rows(
                replace(rows, columns=tuple(columns))
            )
        return self._rows[reading[:2]]

    def judge(self, root: Node, reading: Reading, without_row: int | None = None) -> Judgement:
        rows = self.rows(reading)
        if without_row is not None:
            rows = rows.take(np.arange(len(rows)) != without_row)
        tree, sources = understand(root, rows.header())
        margins = margins_of(sources) if reading.is_rounded else None
        facts = Facts(tree, rows, self.learner.min_leaf, reading.missing == _BY_BOTH, margins)
        return Judgement(facts, sources, self.syllabus)

    def own_tree(self, taken: Views) -> Tree:
        """Ours, with the numeric columns taken in these ways."""
        if taken not in self._own_trees:
            self._own_trees[taken] = self.learner.train(self.rows(Reading(taken))).tree
        return self._own_trees[taken]

    def own_judgement(self) -> Judgement:
        """The facts of our own tree."""
        reading = Reading(self._possible_views({})[0])
        tree = self.own_tree(reading.views)
        sources: list[Node | None] = []
        for value in np.nan_to_num(tree.value).astype(int).tolist():
            sources.append(node := Node(0))
            node.label = value
        return Judgement(
            Facts(tree, self.rows(reading), self.learner.min_leaf), sources, self.syllabus
        )


def _may_be_misread(judged: Judgement) -> bool:
    """One wrong leaf is a slip, and if all are wrong, the classes were swapped."""
    misfits, tree = judged.misfits, judged.tree
    if set(misfits) != {WRONG_LABEL}:
        return bool(misfits)
    n_pure = int((np.count_nonzero(tree.counts[tree.is_leaf], axis=1) == 1).sum())
    return 1 < len(misfits[WRONG_LABEL]) < n_pure
