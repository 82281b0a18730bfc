"""REPTree: a tree by information gain or variance, pruned on held-out rows."""

from dataclasses import dataclass, replace

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.random import Random
from wekaid3.learners.base import Model
from wekaid3.learners.general import GENERAL_FLAGS
from wekaid3.learners.rules.stand_in import StandIn
from wekaid3.learners.trees.depth_first import (
    DepthFirstLearner,
    DepthFirstTree,
    fold_notes,
    shuffled_folds,
    without_fold,
)
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Array, Floats, Ints, Mask, quotients, running_sum
from wekaid3.support.errors import require
from wekaid3.trees.growers.depth_first.grower import Grower, Settings
from wekaid3.trees.holding_out import visits, worth_pruning
from wekaid3.trees.tree import Tree
from wekaid3.trees.voting import Voter

# What a leaf prints. An error is a weight, or for a numeric class a mean square.
_FIGURES = ("growing_weight", "growing_error", "held_out_weight", "held_out_error")


class PrunedTree(DepthFirstTree):
    _heading = "REPTree\n============"
    _graph_name, _leaf_shape = "Tree", "shape=box"

    def leaf_texts(self) -> Array:
        weight, error, held_weight, held_error = (self.figures[key] for key in _FIGURES)
        pairs = self.pair_texts(weight, error, "()") + self.pair_texts(
            held_weight, held_error, "[]"
        )
        return np.asarray(self.answer_texts(np.nan_to_num(self.tree.value)) + pairs)

    @classmethod
    def figure_lengths(cls, tree: Tree) -> dict[str, int]:
        return dict.fromkeys(_FIGURES, len(tree))


class _StandIn(StandIn):
    def text(self) -> str:
        return f"No attributes other than class. Using ZeroR.\n\n{self.constant.text()}"


@dataclass(frozen=True, kw_only=True)
class REPTree(DepthFirstLearner):
    """Weka's fast tree, with Quinlan's reduced-error pruning (1987) and back-fitting.

    Growing: `min_leaf`, `min_variance`, `max_depth`. Pruning: `unpruned`, `folds`, `seed`.
    Predicting: `initial_count`, `spread_initial_count`. The text: `decimal_places`.
    Without effect: `batch_size`, `debug`, `unchecked`.
    """

    min_leaf: int = option(2, "-M N", "the least weight in two of a test's branches", least=0)
    folds: int = option(3, "-N N", "hold out one of this many folds for pruning")
    max_depth: int = option(-1, "-L N", "the most tests on a path; negative for no limit")
    unpruned: bool = option(False, "-P", "do not prune")
    initial_count: float = option(0.0, "-I X", "add this to each class's weight", least=0)
    spread_initial_count: bool = option(False, "-R", "divide -I among the classes")

    weka_name = "weka.classifiers.trees.REPTree"
    predictor = PrunedTree
    stand_in = _StandIn
    echo_order = ("-M", "-V", "-N", "-S", "-L", "-P", "-I", "-R", *GENERAL_FLAGS)

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.unpruned or self.folds >= 2, "-N (folds) must be 2 or more, unless with -P.")

    def voter(self, tree: Tree, is_empty: Mask) -> Voter:
        n_sharing = tree.header.n_classes if self.spread_initial_count else 1
        return Voter.of(tree, is_empty, self.initial_count / n_sharing, abstains=False)

    def _answering(self, tree: Tree, is_empty: Mask) -> Tree:
        """With the value that each node predicts."""
        answers = self.voter(tree, is_empty).answers_at(np.arange(len(tree)), tree.parent)
        value = answers.argmax(axis=1) if tree.header.target.is_nominal else answers[:, 0]
        return replace(tree, value=value.astype(float))

    def grow(self, grower: Grower, rows: Ints, weights: Floats) -> PrunedTree:
        data, random = grower.data, Random(self.seed)
        folds = shuffled_folds(data, rows, self.folds, random)
        if self.unpruned or len(folds) < 2:
            growing, held = np.concatenate(folds), folds[0][:0]
        else:
            growing, held = without_fold(folds, 0, random), folds[0]
        settings = Settings(self.min_leaf, self.min_variance, self.max_depth)
        grown = grower.grow(rows[growing], weights[growing], settings)
        is_empty = grown.is_empty
        if data.weights is not None and data.target.is_nominal and not self.initial_count:
            # Weka fails on a leaf whose rows all weigh nothing.
            is_empty = is_empty | ~grown.tree.counts.any(axis=1)
        tree = self._answering(grown.tree, is_empty)

        seen = visits(tree, replace(data.take(rows[held]), weights=weights[held]))
        misses = tree.value[seen.node] - seen.y
        losses = misses * misses if data.target.is_numeric else np.where(misses == 0, 0.0, 1.0)
        errors = seen.total(losses * seen.weight)
        is_leaf = worth_pruning(tree, errors) if len(held) else tree.is_leaf
        kept = tree.reachable(is_leaf)
        is_empty = (is_empty & (seen.total(seen.weight) == 0))[kept]
        tree = tree.made_of(kept, is_leaf)

        if grown.variance is None:
            counts = tree.counts, seen.class_weights(data.n_classes)[kept]
            tree = self._answering(replace(tree, counts=counts[0] + counts[1]), is_empty)
            figures = [each for part in counts for each in _weight_and_errors(part, tree.value)]
        else:
            weight, held_weight = tree.counts[:, 0], seen.total(seen.weight)[kept]
            figures = [
                weight,
                grown.variance[kept],
                held_weight,
                quotients(errors[kept], held_weight),
            ]
            if len(held):
                sums = tree.value * weight + seen.total(seen.weight * seen.y)[kept]
                whole = weight + held_weight
                means = np.where(whole > 0, quotients(sums, whole), tree.value)
                tree = replace(tree, counts=whole[:, None], value=means)
                tree = self._answering(tree, is_empty)
        return PrunedTree(self, tree, is_empty, dict(zip(_FIGURES, figures)))

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        return super().notes(data, test) + ([] if self.unpruned else fold_notes(data, self.folds))


def _weight_and_errors(counts: Array, labels: Floats) -> tuple[Floats, Floats]:
    weight = running_sum(counts, axis=1).astype(float)
    return weight, weight - counts[np.arange(len(counts)), labels.astype(np.intp)]
