"""Tuning, pruning and batches."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.data.overlap import note_overlap
from wekaid3.evaluation.testing import Plan, Progress, silently
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.formats.options import ReadOptions
from wekaid3.options.flags import require
from wekaid3.support.errors import did_you_mean, note
from wekaid3.support.files import PathLike
from wekaid3.support.wildcards import matching_paths

if TYPE_CHECKING:
    from wekaid3.learners.trees.id3 import Id3
    from wekaid3.studies.batch import Batch
    from wekaid3.studies.pruning import Pruning
    from wekaid3.studies.tuning import Tuning

_AS_IT_COMES = ReadOptions()


def _held_out(source: Source, train: Dataset, role: str) -> Dataset:
    rows = as_dataset(source, train)
    note_overlap(train, rows, role)
    return rows


def _give_notes(done: Sequence[str]) -> None:
    if done:
        note("; ".join(done) + ".")


def _for_studies(learner: "Id3 | None") -> "Id3":
    from wekaid3.learners.trees.id3 import Id3

    require(learner is None or isinstance(learner, Id3), "tuning and pruning take an Id3 learner.")
    learner = learner or Id3()
    return replace(learner, empty_leaf=learner.empty_leaf or "majority")


def tune(
    train: Source,
    max_depth: Sequence[int] | Literal["auto"] = "auto",
    *,
    folds: int | Sequence[Source] | None = None,
    validation: Source | None = None,
    test: Source | None = None,
    learner: "Id3 | None" = None,
    seed: int = 1,
    progress: Progress = silently,
) -> "Tuning":
    """Choose a depth by `validation` if given, otherwise by `folds`: a number, or the folds.

    "auto" scores every depth. By default there are 10 folds, or one for each row if that is fewer.
    """
    from wekaid3.studies import tuning

    depths = None if isinstance(max_depth, str) else list(map(int, max_depth))
    require(depths is not None or max_depth == "auto", "max_depth is a list of depths, or 'auto'.")
    learner, train = _for_studies(learner), as_dataset(train)
    # Which numbers are labels is decided once, so that all folds agree with the final tree.
    accepted = learner.accepted(train)
    if validation is not None:
        validation = match(_held_out(validation, train, "validation"), accepted)
        splits = tuning.by_validation(accepted, validation)
    elif isinstance(folds, Sequence):
        splits = tuning.by_fold_files([match(as_dataset(fold, train), accepted) for fold in folds])
    else:
        splits = tuning.by_cross_validation(accepted, folds, seed)
    test = None if test is None else match(_held_out(test, train, "test"), accepted)
    study = tuning.tune(learner, accepted, splits, depths, test, progress)
    _give_notes(learner.notes(train, test, study.unlimited.model))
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


def batch(
    paths: PathLike | Sequence[PathLike],
    out: PathLike | None = None,
    *,
    learners: Sequence[str] | None = None,
    test: PathLike | None = None,
    plots: bool = True,
    weka: str = "3.8",
    folds: int | None = None,
    seed: int = 1,
    reading: ReadOptions = _AS_IT_COMES,
    progress: Progress = silently,
    **options: Any,
) -> "Batch":
    """Run learners, given as in "IBk -K 5", on files, folders and wildcards.

    `out` is a folder for results. `options` are those of `read`, and hold for every file.
    """
    from wekaid3.pictures.batch_folder import PAGE, RESULTS, protect_others_files
    from wekaid3.studies.batch import run_batch
    from wekaid3.studies.families import find_families

    for name in options:
        advice = did_you_mean(name, ReadOptions._fields)
        require(name in ReadOptions._fields, f"batch has no option {name!r}. {advice}".strip())
    reading = reading._replace(**options)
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
