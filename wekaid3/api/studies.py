"""Tuning, pruning and batches."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from wekaid3.data.dataset import Dataset
from wekaid3.evaluation.testing import Plan, Progress, silently
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.formats.options import ReadOptions
from wekaid3.options.flags import require
from wekaid3.support.files import PathLike

if TYPE_CHECKING:
    from wekaid3.learners.trees.id3 import Id3
    from wekaid3.studies.batch import Batch
    from wekaid3.studies.pruning import Pruning
    from wekaid3.studies.tuning import Tuning

_AS_IT_COMES = ReadOptions()


def _matched(source: Source | None, train: Dataset) -> Dataset | None:
    return None if source is None else as_dataset(source, train)


def _for_studies(learner: "Id3 | None") -> "Id3":
    from wekaid3.learners.trees.id3 import Id3

    require(learner is None or isinstance(learner, Id3), "tuning and pruning take an Id3 learner.")
    learner = learner or Id3()
    return replace(learner, empty_leaf=learner.empty_leaf or "majority")


def tune(
    train: Source,
    max_depth: Sequence[int] | Literal["auto"] = "auto",
    *,
    folds: int | Sequence[Source] = 10,
    validation: Source | None = None,
    test: Source | None = None,
    learner: "Id3 | None" = None,
    seed: int = 1,
    progress: Progress = silently,
) -> "Tuning":
    """Choose a depth by `validation` if given, otherwise by `folds`: a number, or the folds."""
    from wekaid3.studies import tuning

    train = as_dataset(train)
    if validation is not None:
        splits = tuning.by_validation(train, as_dataset(validation, train))
    elif isinstance(folds, Sequence):
        splits = tuning.by_fold_files([as_dataset(fold, train) for fold in folds])
    else:
        splits = tuning.by_cross_validation(train, int(folds), seed)
    depths = None if isinstance(max_depth, str) else list(map(int, max_depth))
    require(depths is not None or max_depth == "auto", "max_depth is a list of depths, or 'auto'.")
    return tuning.tune(
        _for_studies(learner), train, splits, depths, _matched(test, train), progress
    )


def prune(
    train: Source, validation: Source, test: Source | None = None, *, learner: "Id3 | None" = None
) -> "Pruning":
    """Grow a tree on `train` and prune it by its errors on `validation`."""
    from wekaid3.studies import pruning

    train = as_dataset(train)
    return pruning.prune(
        _for_studies(learner), train, as_dataset(validation, train), _matched(test, train)
    )


def batch(
    paths: PathLike | Sequence[PathLike],
    out: PathLike | None = None,
    *,
    learners: Sequence[str] | None = None,
    test: PathLike | None = None,
    plots: bool = True,
    weka: str = "3.8",
    folds: int = 10,
    seed: int = 1,
    reading: ReadOptions = _AS_IT_COMES,
    progress: Progress = silently,
) -> "Batch":
    """Run learners, given as in "IBk -K 5", on files and folders. `out` is a folder for results."""
    from wekaid3.studies.batch import run_batch
    from wekaid3.studies.families import find_families

    names = [
        os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
    families = find_families(names, None if test is None else os.fspath(test))
    result = run_batch(families, learners, weka, reading, Plan(folds=folds, seed=seed), progress)
    if out is not None:
        from wekaid3.pictures.batch_files import write_batch

        write_batch(result, os.fspath(out), plots=plots)
    return result
