"""Choosing among a grid of learners on held-out rows."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.learners.base import Learner
from wekaid3.studies.grid import Grid, Settings
from wekaid3.studies.scores import Scored, first_best, metric_name, score, scored, with_classes
from wekaid3.studies.splits import HeldOut, Splits
from wekaid3.support.kernels import repeated
from wekaid3.support.parallel import in_processes
from wekaid3.support.progress import Progress


class OptionsScore(NamedTuple):
    options: Settings
    mean: float
    # Over the folds, dividing by their number.
    std: float
    folds: list[float]


class Search(NamedTuple):
    metric: str
    method: str
    varied: list[str]
    results: list[OptionsScore]
    best: Settings
    # The best learner and the given one, trained on all the training rows.
    chosen: Scored
    untuned: Scored


def search(
    grid: Grid, train: Dataset, held_out: HeldOut, test: Dataset | None, progress: Progress
) -> Search:
    """Of equal scores, the first wins."""
    learners = list(grid.candidates)
    with_classes(train, "train on")
    splits = _splits_for(learners, train, held_out)
    jobs = list(product(range(splits[0].size), range(len(learners))))
    builds = [repeated(learner.build, splits[0].size) for learner in learners]
    pair = lru_cache(maxsize=2)(lambda own_splits, fold: own_splits.pair(fold))

    def held_out_score(job: tuple[int, int]) -> float:
        fold, learner = job
        training, rows = pair(splits[learner], fold)
        return score(builds[learner](training), rows)

    found = progress(in_processes(held_out_score, jobs), len(jobs))
    by_fold = np.array(list(found)).reshape(-1, len(learners))
    # A fold with no class to test by has no score.
    if not len(by_fold := by_fold[~np.isnan(by_fold).all(axis=1)]):
        with_classes(splits[0].pair(0)[1], "choose by")
    results = [
        OptionsScore(settings, float(scores.mean()), float(scores.std()), scores.tolist())
        for settings, scores in zip(grid.candidates.values(), by_fold.T)
    ]
    best = first_best([result.mean for result in results], train)
    models = {each: _retrained(each, train, test) for each in {learners[best], grid.untuned}}
    return Search(
        metric_name(train),
        splits[0].description,
        grid.varied,
        results,
        results[best].options,
        models[learners[best]],
        models[grid.untuned],
    )


def _splits_for(learners: list[Learner], train: Dataset, held_out: HeldOut) -> list[Splits]:
    """The same rows for all. Learners that take them in the same types share one Splits."""
    by_types: dict[object, Splits] = {}
    found = []
    for learner in learners:
        accepted = learner.accepted(train)
        if accepted.attributes not in by_types:
            by_types[accepted.attributes] = held_out.splits(accepted, shuffles=True)
        found.append(by_types[accepted.attributes])
    return found


def _retrained(learner: Learner, train: Dataset, test: Dataset | None) -> Scored:
    model = learner.fit(train)
    return scored(
        model, train=model.training, test=None if test is None else match(test, model.header)
    )
