"""The Experimenter: repeated cross-validation, with each learner tested against the first."""

import math
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import product
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sampling import Folds
from wekaid3.evaluation.measures import TIMES, Measure, TestedFold, measure_named, measures_for
from wekaid3.evaluation.significance import PairedTest, compare
from wekaid3.java.numbers import rounded_exactly
from wekaid3.learners.base import Learner
from wekaid3.studies.entrants import Preparation, give_notes
from wekaid3.studies.scores import fold_count, with_classes
from wekaid3.support.arrays import Floats
from wekaid3.support.errors import DataError, excerpt, listed, note, require
from wekaid3.support.kernels import repeated
from wekaid3.support.parallel import in_processes
from wekaid3.support.progress import Progress

# Weka's figures pass through a file with so many decimals.
PLACES = 6
_MOST_RUNS = 10_000


class Design(NamedTuple):
    runs: int
    # None gives each file the default that suits it.
    folds: int | None
    measure: str | None
    alpha: float
    # The others cost more than a small model does, so they are worked out only when wanted.
    all_measures: bool


class Fold(NamedTuple):
    # Both count from 1. The run is also the seed.
    run: int
    fold: int
    n_training: int
    # The weight of the test rows that have a class.
    n_test: float
    # Shape (n_learners, n_measures); NaN where a measure is undefined.
    figures: Floats


class DataSetResults(NamedTuple):
    """The results on one data set."""

    name: str
    folds: list[Fold]
    # One for each learner. The first is the base beside itself.
    cells: list[PairedTest]


class Experiment(NamedTuple):
    """`str(experiment)` is the Experimenter's table."""

    learners: dict[str, Learner]
    # The first is the one that is compared.
    measures: list[str]
    alpha: float
    rows: list[DataSetResults]

    @property
    def measure(self) -> str:
        return self.measures[0]

    def tally(self, learner: int) -> tuple[int, int, int]:
        """On how many data sets it is larger than the base, no different, and smaller."""
        marks = [row.cells[learner].mark for row in self.rows if row.cells[learner].n]
        return marks.count("v"), marks.count(""), marks.count("*")

    def text(self, style: str = "text", *, deviations: bool = False) -> str:
        """As "text", "markdown" or "latex"."""
        # The reports lie above this layer.
        reports = import_module("wekaid3.reports.experiment")
        return str(reports.experiment_text(self, style, deviations=deviations))

    def __str__(self) -> str:
        return self.text()


class _File:
    """A data set, with the types that each learner takes it in."""

    def __init__(self, data: Dataset, learners: Sequence[Learner], folds: int | None) -> None:
        self.data, self.n_folds = data, fold_count(data, folds)
        with_classes(data, "test on")
        self.accepted = [learner.accepted(data) for learner in learners]
        self.shuffles = any(
            learner.depends_on_row_order(rows) for learner, rows in zip(learners, self.accepted)
        )


def run_experiment(
    data_sets: Sequence[tuple[str, Dataset]],
    named: Mapping[str, Learner],
    design: Design,
    progress: Progress,
) -> Experiment:
    """Data sets of the same name share a row, as in Weka."""
    is_in_range = design.runs in range(1, _MOST_RUNS + 1)
    require(is_in_range, f"the runs must be from 1 to {_MOST_RUNS:,}, not {design.runs!r}.")
    require(0 < design.alpha < 1, "the significance level must lie between 0 and 1.")
    named = _distinct(named)
    files = [_File(data, list(named.values()), design.folds) for _, data in data_sets]
    measures = _measures([file.data for file in files], design)
    _give_notes(data_sets, named)
    tested = _tested(files, list(named.values()), design.runs, list(measures.values()), progress)
    merged: dict[str, list[Fold]] = {}
    for (name, _), folds in zip(data_sets, tested):
        merged.setdefault(name, []).extend(folds)
    rows = [
        DataSetResults(name, folds, _compared(folds, design.alpha))
        for name, folds in merged.items()
    ]
    return Experiment(named, list(measures), design.alpha, rows)


def _distinct(named: Mapping[str, Learner]) -> dict[str, Learner]:
    first_names: dict[Learner, str] = {}
    for name, learner in named.items():
        if (first := first_names.setdefault(learner, name)) != name:
            note(f"{excerpt(name)} is the same learner as {excerpt(first)}, so it is run once.")
    return {name: learner for learner, name in first_names.items()}


def _measures(data_sets: Sequence[Dataset], design: Design) -> dict[str, Measure]:
    is_nominal = data_sets[0].target.is_nominal
    for data in data_sets:
        if data.target.is_nominal != is_nominal:
            kinds = f"{data.target.kind}, but the first file's is {data_sets[0].target.kind}"
            message = f"the class {excerpt(data.target.name)} is {kinds}."
            raise DataError(f"{message} Run an experiment for each kind.", data.path)
    known = measures_for(is_nominal=is_nominal)
    names = [measure_named(design.measure, is_nominal=is_nominal)]
    if design.all_measures:
        names += [name for name in known if name not in TIMES]
    return {name: known[name] for name in names}


def _give_notes(data_sets: Sequence[tuple[str, Dataset]], named: Mapping[str, Learner]) -> None:
    paths: dict[str, list[str]] = {}
    for name, data in data_sets:
        paths.setdefault(name, []).append(data.path)
    for name, namesakes in paths.items():
        if len(namesakes) > 1:
            note(
                f"{listed(namesakes, 3)} have the same relation name, {excerpt(name)}, so their "
                "folds are pooled in one row, as in Weka. --by-file gives each file a row."
            )
    give_notes(
        Preparation(spec, data.path or name, text)
        for name, data in data_sets
        for spec, learner in named.items()
        for text in learner.notes(data)
    )


def _tested(
    files: Sequence[_File],
    learners: Sequence[Learner],
    runs: int,
    measures: Sequence[Measure],
    progress: Progress,
) -> list[list[Fold]]:
    """The folds of each file, by run and then by fold."""
    jobs = [
        (file, run, fold)
        for file in files
        for run, fold in product(range(1, runs + 1), range(file.n_folds))
    ]
    builds = [repeated(learner.build, len(jobs)) for learner in learners]

    @lru_cache(maxsize=2)
    def dealt(file: _File, run: int) -> Folds:
        return Folds(file.data, file.n_folds, run, shuffle_training=file.shuffles)

    def test(job: tuple[_File, int, int]) -> Fold:
        file, run, fold = job
        folds = dealt(file, run)
        training, held_out = folds.training(fold), folds.tests[fold]
        # Most learners take the data as it is, and share one copy of these rows.
        parts = {data: (data.take(training), data.take(held_out)) for data in set(file.accepted)}
        figures = []
        for build, data in zip(builds, file.accepted):
            start = time.perf_counter()
            model = build(parts[data][0])
            tested = TestedFold(model, time.perf_counter() - start, parts[data][1])
            figures.append([_as_filed(measure(tested)) for measure in measures])
        n_test = _as_filed(tested.result.total)
        return Fold(run, fold + 1, len(training), n_test, np.array(figures))

    found: dict[_File, list[Fold]] = {file: [] for file in files}
    for fold, (file, _, _) in zip(progress(in_processes(test, jobs), len(jobs)), jobs):
        found[file].append(fold)
    return list(found.values())


def _as_filed(figure: float) -> float:
    return float(rounded_exactly(figure, PLACES)) if math.isfinite(figure) else math.nan


def _compared(folds: Sequence[Fold], alpha: float) -> list[PairedTest]:
    folds = sorted(folds, key=lambda fold: (fold.run, fold.fold))
    share = sum(fold.n_test for fold in folds) / sum(fold.n_training for fold in folds)
    by_learner = np.array([fold.figures[:, 0] for fold in folds]).T
    return [compare(by_learner[0], figures, share, alpha) for figures in by_learner]
