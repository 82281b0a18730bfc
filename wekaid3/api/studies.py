"""Tuning, pruning, batches and experiments."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.data.overlap import note_overlap
from wekaid3.evaluation.testing import Plan
from wekaid3.formats.idle import noting_idle_options
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.formats.options import ReadOptions, named_options
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner
from wekaid3.support.errors import DataError, note, require
from wekaid3.support.files import PathLike, stem
from wekaid3.support.progress import Progress, silently
from wekaid3.support.wildcards import matching_paths

if TYPE_CHECKING:
    from wekaid3.learners.trees.id3 import Id3
    from wekaid3.studies.batch import Batch
    from wekaid3.studies.entrants import Learners
    from wekaid3.studies.experiment import Experiment
    from wekaid3.studies.pruning import Pruning
    from wekaid3.studies.search import Search
    from wekaid3.studies.tuning import Tuning


def _held_out(source: Source, train: Dataset, role: str) -> Dataset:
    rows = as_dataset(source, train)
    note_overlap(train, rows, role)
    return rows


def _give_notes(done: Sequence[str]) -> None:
    if done:
        note("; ".join(done) + ".")


def _for_studies(learner: "Id3 | None") -> "Id3":
    from wekaid3.learners.trees.id3 import Id3

    require(learner is None or isinstance(learner, Id3), "pruning takes an Id3 learner.")
    learner = learner or Id3()
    return replace(learner, empty_leaf=learner.empty_leaf or "majority")


def tune(
    train: Source,
    max_depth: Sequence[int] | Literal["auto"] = "auto",
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    folds: int | Sequence[Source] | None = None,
    validation: Source | None = None,
    test: Source | None = None,
    learner: Learner | str | None = None,
    seed: int = 1,
    progress: Progress = silently,
) -> "Tuning | Search":
    """Choose Id3's depth or, with `vary`, the best combination of any learner's options.

    `vary` has the values to try by option, as in {"min_leaf": [2, 5], "learner.unpruned": [True]}.
    The choice is by `validation` if given, otherwise by `folds`: a number, or the folds. By default
    there are 10, or one for each row if that is fewer. "auto" scores every depth.
    """
    from wekaid3.learners.trees.id3 import Id3
    from wekaid3.studies import grid, search, tuning
    from wekaid3.studies.splits import HeldOut

    is_list = isinstance(max_depth, Iterable) and not isinstance(max_depth, str)
    require(is_list or max_depth == "auto", "max_depth is a list of depths, or 'auto'.")
    depths = list(map(int, max_depth)) if is_list else None
    given: Learner = LEARNERS.make(learner or "Id3")
    if isinstance(given, Id3):
        given = _for_studies(given)
    by_depth = isinstance(given, Id3) and not vary
    if depths is not None:
        require("max_depth" not in (vary or {}), "give the depths only once.")
        vary = {"max_depth": depths, **(vary or {})}
    candidates = None if by_depth else grid.Grid.of(given, vary or {})

    train = as_dataset(train)
    held_out = HeldOut(
        [as_dataset(fold, train) for fold in folds] if isinstance(folds, Sequence) else folds,
        None if validation is None else _held_out(validation, train, "validation"),
        seed,
    )
    test = None if test is None else _held_out(test, train, "test")
    if candidates is not None:
        found = search.search(candidates, train, held_out, test, progress)
        _give_notes(found.chosen.model.learner.notes(train, test, found.chosen.model))
        return found
    assert isinstance(given, Id3)
    # Which numbers are labels is decided once, so that all folds agree with the final tree.
    accepted = given.accepted(train)
    test = None if test is None else match(test, accepted)
    study = tuning.tune(
        given, accepted, held_out.splits(accepted, shuffles=False), depths, test, progress
    )
    _give_notes(given.notes(train, test, study.unlimited.model))
    return study


def prune(
    train: Source, validation: Source, test: Source | None = None, *, learner: "Id3 | None" = None
) -> "Pruning":
    """Grow a tree on `train` and prune it by its errors on `validation`.

    Numbers get threshold tests, unless the learner's `numeric` says otherwise.
    """
    from wekaid3.studies import pruning

    train = as_dataset(train)
    learner = _for_studies(learner)
    learner = replace(learner, numeric=learner.numeric or "threshold")
    validation = _held_out(validation, train, "validation")
    test = None if test is None else _held_out(test, train, "test")
    study = pruning.prune(learner, train, validation, test)
    _give_notes(learner.notes(train, test, study.unpruned.model))
    return study


@noting_idle_options()
def batch(
    paths: PathLike | Sequence[PathLike],
    out: PathLike | None = None,
    *,
    learners: "Learners | None" = None,
    test: PathLike | None = None,
    plots: bool = True,
    weka: str = "3.8",
    folds: int | None = None,
    seed: int = 1,
    progress: Progress = silently,
    **options: Any,
) -> "Batch":
    """Run learners, given as in "IBk -K 5", on files, folders and wildcards.

    `out` is a folder for results. `options` are those of `read`, and hold for every file.
    """
    from wekaid3.reports.batch_folder import PAGE, RESULTS, protect_others_files
    from wekaid3.studies.batch import run_batch
    from wekaid3.studies.families import find_families

    reading = named_options(options, "batch")
    if out is not None:
        # The other files' names are not known until the work is done.
        protect_others_files(os.fspath(out), [RESULTS, PAGE])
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    names = [name for path in given for name in matching_paths(os.fspath(path))]
    families = find_families(names, None if test is None else os.fspath(test))
    result = run_batch(families, learners, weka, reading, Plan(folds=folds, seed=seed), progress)
    if out is not None:
        from wekaid3.pictures.batch_files import write_batch

        write_batch(result, os.fspath(out), plots=plots)
    return result


@noting_idle_options()
def experiment(
    data: Source | Sequence[Source],
    learners: "Learners",
    *,
    runs: int = 10,
    folds: int | None = None,
    measure: str | None = None,
    alpha: float = 0.05,
    by_file: bool = False,
    csv: PathLike | None = None,
    weka: str = "3.8",
    progress: Progress = silently,
    **options: Any,
) -> "Experiment":
    """Cross-validate the learners `runs` times, and test each against the first.

    `data` is files, folders, wildcards or data in memory. `measure` is one of the Experimenter's:
    by default Percent_correct, or Correlation_coefficient for a numeric class. `csv` is a file for
    every measure of every fold. `options` are those of `read`, and hold for all the data.
    """
    from wekaid3.reports.experiment import folds_csv
    from wekaid3.studies.entrants import named_learners
    from wekaid3.studies.experiment import Design, run_experiment
    from wekaid3.support.writing import check_folder, protect_inputs, write_text

    named = named_learners(learners, weka)
    sources = data if isinstance(data, Sequence) and not isinstance(data, str) else [data]
    require(named and sources, "an experiment needs data and a learner.")
    data_sets = _named_data(sources, named_options(options, "experiment"), by_file)
    if csv is not None:
        protect_inputs([os.fspath(csv)], [each.path for _, each in data_sets])
        # Better now than after all the work.
        check_folder(os.fspath(csv))
    design = Design(runs, folds, measure, alpha, all_measures=csv is not None)
    study = run_experiment(data_sets, named, design, progress)
    if csv is not None:
        write_text(csv, folds_csv(study))
    return study


def _named_data(
    sources: Sequence[Source], reading: ReadOptions, by_file: bool
) -> list[tuple[str, Dataset]]:
    """Each data set with the name of its row. Only files may share one, as they do in Weka."""
    from wekaid3.studies.families import files_in

    found: list[tuple[str, Dataset]] = []
    seen = Counter[str]()
    for source in sources:
        parts: Sequence[Source] = [source]
        if is_path := isinstance(source, str | os.PathLike):
            parts = [file for path in matching_paths(os.fspath(source)) for file in files_in(path)]
            if not parts:
                raise DataError("found no data files (.arff, .csv or .tsv).", os.fspath(source))
        for data in (as_dataset(part, None, reading) for part in parts):
            name = stem(data.path) if by_file and data.path else data.relation
            seen[name] += 1
            is_numbered = seen[name] > 1 and (by_file or not is_path)
            found.append((f"{name} ({seen[name]})" if is_numbered else name, data))
    return found
