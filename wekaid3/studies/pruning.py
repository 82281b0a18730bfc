"""Reduced-error pruning of an Id3 tree on validation rows, and what it changed."""

from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.explain.rules import Rule, rules
from wekaid3.formats.loading import Source
from wekaid3.learners.trees.id3 import Id3
from wekaid3.studies.scores import Scored, metric_name, scored, with_classes
from wekaid3.support.files import PathLike
from wekaid3.trees.paths import paths
from wekaid3.trees.pruning import Verdicts, judge
from wekaid3.trees.text import predictions
from wekaid3.trees.tree import Tree

_MOST_LISTED = 5


class Removal(NamedTuple):
    path: list[str]
    tests: int
    leaf: str
    validation_rows: float
    errors_as_leaf: float
    # With what lay below already pruned.
    errors_as_subtree: float


class Pruning(NamedTuple):
    metric: str
    unpruned: Scored
    pruned: Scored
    # The largest subtrees that went.
    removed: list[Removal]
    verdicts: Verdicts

    def draw(self, path: PathLike, *, test: Source | None = None) -> None:
        """The pruned tree, as `Model.draw` does it. The page also shows what was cut."""
        import_module("wekaid3.api.models").draw_pruning(self, path, test)


def prune(learner: Id3, train: Dataset, validation: Dataset, test: Dataset | None) -> Pruning:
    with_classes(train, "train on")
    learner = replace(learner, simplify=True)
    grown = learner.fit(train)
    tree = grown.tree_for("pruning")
    rows = grown.prepare(with_classes(validation, "prune by"))
    verdicts = judge(tree, rows, stray_rows_fail=not learner.fills_empty_leaves(rows))
    pruned = replace(grown, predictor=learner.finish(tree.with_leaves(verdicts.goes)))
    before, after = (
        scored(model, train=train, validation=validation, test=test) for model in (grown, pruned)
    )
    return Pruning(metric_name(train), before, after, _largest_removals(tree, verdicts), verdicts)


def _largest_removals(tree: Tree, verdicts: Verdicts) -> list[Removal]:
    tests = tree.subtree_sums(np.where(tree.is_leaf, 0, 1))
    remaining = tree.reachable(verdicts.goes)
    topmost = remaining[verdicts.goes[remaining]]
    largest = topmost[np.argsort(-tests[topmost], kind="stable")][:_MOST_LISTED]
    path_of, answers = dict(paths(tree, np.isin(np.arange(len(tree)), largest))), predictions(tree)
    return [
        Removal(
            path_of[node],
            int(tests[node]),
            answers[node],
            *(max(float(part[node]), 0) for part in verdicts[:3]),
        )
        for node in largest.tolist()
    ]


def shortest_rules(tree: Tree) -> list[Rule]:
    """Those of the shallowest leaves that have rows, the most used first among equals."""
    leaves = (tree.is_leaf & (tree.weight > 0)).nonzero()[0]
    chosen = leaves[np.lexsort((-tree.weight[leaves], tree.node_depth[leaves]))][:_MOST_LISTED]
    found = rules(tree, np.isin(np.arange(len(tree)), chosen))
    return sorted(found, key=lambda rule: (len(rule.conditions), -rule.support))
