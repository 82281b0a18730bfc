"""Choosing a tree's depth on held-out rows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.learners.trees.id3 import Id3
from wekaid3.studies.scores import Scored, first_best, metric_name, scored, with_classes
from wekaid3.studies.splits import Splits
from wekaid3.support.arrays import TINY, Floats
from wekaid3.support.errors import require
from wekaid3.support.parallel import in_processes
from wekaid3.support.progress import Progress
from wekaid3.trees.routing import destinations


class DepthScore(NamedTuple):
    max_depth: int
    mean: float
    # Over the folds, dividing by their number.
    std: float
    folds: list[float]


class Tuning(NamedTuple):
    metric: str
    method: str
    results: list[DepthScore]
    best: int
    chosen: Scored
    unlimited: Scored


def tune(
    learner: Id3,
    train: Dataset,
    splits: Splits,
    depths: Sequence[int] | None,
    test: Dataset | None,
    progress: Progress,
) -> Tuning:
    """With no `depths`, score each from 1 to that of the deepest fold's tree.

    The learner has accepted `train`, and the other rows are matched to that.
    """
    require(depths is None or (depths and min(depths) >= 0), "give depths of 0 or more, or auto.")
    with_classes(train, "train on")
    # A tree cut at a depth is the top of a deeper one, so each fold is grown once.
    deepest = replace(learner, max_depth=max(depths) if depths else None, simplify=False)
    found = in_processes(lambda i: _scores_by_depth(deepest, *splits.pair(i)), range(splits.size))
    curves = [curve for curve in progress(found, splits.size) if len(curve)]
    if not curves:
        with_classes(splits.pair(0)[1], "choose a depth by")

    def at(depth: int) -> DepthScore:
        scores = np.array([curve[min(depth, len(curve) - 1)] for curve in curves])
        return DepthScore(depth, float(scores.mean()), float(scores.std()), scores.tolist())

    depths = depths or range(1, max(2, *map(len, curves)))
    results = [at(depth) for depth in sorted(set(depths))]
    best = results[first_best([result.mean for result in results], train)].max_depth
    chosen, unlimited = (
        scored(replace(learner, max_depth=depth).build(train), train=train, test=test)
        for depth in (best, None)
    )
    return Tuning(metric_name(train), splits.description, results, best, chosen, unlimited)


def _scores_by_depth(learner: Id3, training: Dataset, held_out: Dataset) -> Floats:
    """The score of the tree cut at each depth from 0 to its own; none if nothing can be scored."""
    model = learner.build(training)
    tree, rows = model.tree_for("tuning"), model.prepare(held_out.labelled())
    weights = rows.row_weights
    if not weights.sum() > 0:
        return np.empty(0)
    nodes, scores = destinations(tree, rows), np.empty(tree.depth + 1)
    for depth in range(tree.depth, -1, -1):
        nodes = np.where(tree.node_depth[nodes] > depth, tree.parent[nodes], nodes)
        answers = (
            tree.is_leaf[nodes]
            | (tree.node_depth[nodes] == depth)
            | learner.fills_empty_leaves(rows)
        )
        predicted = np.where(answers, tree.value[nodes], np.nan)
        if rows.target.is_nominal:
            each = np.where(predicted == rows.y, 100.0, 0.0)
        else:
            each = (predicted - rows.y) ** 2
        known = ~np.isnan(each)
        scores[depth] = (each * weights)[known].sum() / max(weights[known].sum(), TINY)
    return scores
