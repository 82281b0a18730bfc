"""Testing a program that prints ID3 trees: on the user's table, and on generated ones like it."""

import os
import random
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from wekaid3.data.dataset import Dataset
from wekaid3.formats.loading import as_dataset
from wekaid3.formats.options import ReadOptions
from wekaid3.grading.judging.causes import Cause
from wekaid3.grading.judging.findings import judged_findings
from wekaid3.grading.judging.referee import Referee
from wekaid3.grading.programs.commands import command_words, run_on
from wekaid3.grading.programs.lookalikes import Row, Template
from wekaid3.grading.results import DIFFERENT, HARMLESS, SAME, TROUBLE, Difference
from wekaid3.learners.trees.id3 import Id3
from wekaid3.support.errors import DataError, Note
from wekaid3.support.files import text_of
from wekaid3.trees.text import id3_text

_SIZES = (8, 12, 16, 24, 40, 60)
_MOST_SHRINKING_RUNS = 300
# In multiples of the time limit, since each try of a program that hangs takes all of it.
_MOST_SHRINKING_TIME = 6
_WRONG_TREE, _UNREADABLE = "wrong tree", "unreadable"


class Finding(NamedTuple):
    # "wrong tree", "crash", "hang", "flood" or "unreadable".
    kind: str
    # The table that showed it first, and the fewest of its rows that still do, as a file.
    found_on: str
    table: bytes
    n_rows: int
    detail: str
    printed: str
    faults: list[Difference]
    causes: list[Cause]
    # The right working for those rows.
    working: str


class ProgramTest(NamedTuple):
    """`status` is 0 if no fault was found, 1 for a fault and 2 if its output cannot be read."""

    status: int
    # The rows of each table that was tried. The first is the training file.
    tried: list[int]
    seed: int
    finding: Finding | None = None


class _Try(NamedTuple):
    kind: str = ""
    detail: str = ""
    printed: str = ""
    faults: tuple[Difference, ...] = ()
    causes: tuple[Cause, ...] = ()
    referee: Referee | None = None


class _Bench:
    def __init__(
        self,
        words: list[str],
        train: Dataset,
        learner: Id3,
        options: ReadOptions,
        seconds: float,
        folder: str,
    ) -> None:
        self._words, self._train, self._learner, self._seconds = words, train, learner, seconds
        self._options = options
        self.template = Template(train, options.encoding)
        self._path = os.path.join(folder, os.path.basename(train.path))
        # How many wrong trees each cause has explained.
        self.explained = Counter[str]()

    def try_rows(self, rows: Sequence[Row]) -> _Try:
        with open(self._path, "wb") as file:
            file.write(self.template.content(rows))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Note)
            return self.try_file(self._path, as_dataset(self._path, self._train, self._options))

    def try_file(self, path: str, data: Dataset) -> _Try:
        ran, referee = run_on(self._words, path, self._seconds), Referee(self._learner, data)
        if ran.failure:
            return _Try(ran.failure, ran.detail, referee=referee)
        printed = ""
        try:
            printed = text_of(ran.output, "its output")
            found = judged_findings(referee, printed, "its output")
        except DataError as error:
            return _Try(_UNREADABLE, str(error), printed, referee=referee)
        if found.is_correct:
            return _Try()
        self.explained.update(each.cause for each in found.causes)
        faults = tuple(each for each in found.differences if each.kind not in HARMLESS)
        return _Try(_WRONG_TREE, "", printed, faults, found.causes, referee)


def try_program(
    command: str | Sequence[str],
    train: Dataset,
    learner: Id3,
    options: ReadOptions,
    *,
    n_tables: int,
    seed: int,
    seconds: float,
) -> ProgramTest:
    with tempfile.TemporaryDirectory() as folder:
        bench = _Bench(command_words(command), train, learner, options, seconds, folder)
        draw, rows = random.Random(seed), bench.template.rows
        tried, outcome = [len(rows)], bench.try_file(train.path, train)
        while not outcome.kind and len(tried) <= n_tables:
            rows = bench.template.generated(_SIZES[(len(tried) - 1) % len(_SIZES)], draw)
            tried.append(len(rows))
            outcome = bench.try_rows(rows)
        if not outcome.kind:
            return ProgramTest(SAME, tried, seed)
        if outcome.kind != _UNREADABLE:
            rows, outcome = _shrunk(
                rows, outcome, bench.try_rows, time.monotonic() + _MOST_SHRINKING_TIME * seconds
            )
        if outcome.kind == _WRONG_TREE:
            # A few rows fit many mistakes. Larger tables tell them apart.
            for size in _SIZES[2:] * 2:
                bench.try_rows(bench.template.generated(size, draw))
    causes = sorted(outcome.causes, key=lambda each: -bench.explained[each.cause])
    causes = [
        each
        for each in causes
        if 2 * bench.explained[each.cause] > bench.explained[causes[0].cause]
    ]
    found_on = train.path if len(tried) == 1 else f"generated table {len(tried) - 1}"
    table, working = bench.template.content(rows), _working(outcome.referee)
    finding = Finding(
        outcome.kind,
        found_on,
        table,
        len(rows),
        outcome.detail,
        outcome.printed,
        list(outcome.faults),
        causes,
        working,
    )
    return ProgramTest(TROUBLE if outcome.kind == _UNREADABLE else DIFFERENT, tried, seed, finding)


def _shrunk(
    rows: list[Row], outcome: _Try, attempt: Callable[[list[Row]], _Try], end: float
) -> tuple[list[Row], _Try]:
    """Leave out ever smaller runs of rows for as long as the same thing goes wrong."""
    step, n_runs = max(len(rows) // 2, 1), 0
    while True:
        size, start = len(rows), 0
        while start < len(rows) and len(rows) > step:
            if (n_runs := n_runs + 1) > _MOST_SHRINKING_RUNS or time.monotonic() > end:
                return rows, outcome
            fewer = rows[:start] + rows[start + step :]
            found = attempt(fewer)
            if _is_same_fault(found, outcome):
                rows, outcome = fewer, found
            else:
                start += step
        if step == 1 and len(rows) == size:
            return rows, outcome
        step = max(min(step, len(rows)) // 2, 1)


def _is_same_fault(found: _Try, before: _Try) -> bool:
    if found.kind != before.kind:
        return False
    if found.kind == "crash":
        return _error_name(found) == _error_name(before)
    causes = {each.cause for each in before.causes}
    return not causes or any(each.cause in causes for each in found.causes)


def _error_name(crash: _Try) -> str:
    return crash.detail.splitlines()[-1].partition(":")[0]


def _working(referee: Referee | None) -> str:
    if referee is None or len(referee.data) > max(_SIZES):
        return ""
    model = referee.learner.fit(referee.data)
    tree = id3_text(model.tree_for("diff")).strip("\n")
    return f"{model.explain()}\n\nThe right tree\n{tree}\n"
