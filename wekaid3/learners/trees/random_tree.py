"""RandomTree: an unpruned tree that looks at a few attributes, drawn at random, at each node."""

from dataclasses import dataclass, replace

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.learners.base import Model
from wekaid3.learners.general import GENERAL_FLAGS
from wekaid3.learners.seeding import generator_from_rows
from wekaid3.learners.trees.depth_first import (
    DepthFirstLearner,
    DepthFirstOptions,
    DepthFirstTree,
    fold_notes,
    shuffled_folds,
    without_fold,
)
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Array, Floats, Ints, Mask, quotients, running_sum, total
from wekaid3.support.errors import require
from wekaid3.trees.growers.depth_first.grower import Grower, Grown, Settings
from wekaid3.trees.growers.depth_first.tables import scatter
from wekaid3.trees.holding_out import visits
from wekaid3.trees.tree import Tree
from wekaid3.trees.voting import Voter

TREE_FLAGS = ("-K", "-M", "-V", "-S", "-depth", "-N", "-U", "-B")


class DrawnTree(DepthFirstTree):
    _heading = "RandomTree\n=========="
    _graph_name, _leaf_shape = "RandomTree", " shape=box"

    def leaf_texts(self) -> Array:
        tree = self.tree
        weight = running_sum(tree.counts, axis=1)
        is_nominal = tree.header.target.is_nominal
        errors = weight - tree.counts.max(axis=1) if is_nominal else self.figures["variance"]
        # Weka prints the first class, or 0, for an empty leaf, whatever that predicts.
        answers = self.answer_texts(np.where(self.is_empty, 0, tree.value))
        return np.asarray(answers + self.pair_texts(weight, errors, "()"))

    def text(self) -> str:
        depth = self.learner.max_depth
        return super().text() + (f"\nMax depth of tree: {depth}" if depth > 0 else "")

    @classmethod
    def figure_lengths(cls, tree: Tree) -> dict[str, int]:
        by_input = dict.fromkeys(("gain_sums", "n_splits"), len(tree.header.inputs))
        return by_input | ({"variance": len(tree)} if tree.header.target.is_numeric else {})


@dataclass(frozen=True, kw_only=True)
class RandomTreeOptions(DepthFirstOptions):
    """A forest has these too."""

    n_attributes: int = option(
        0, "-K N", "the attributes drawn at a node; 0 for log2 of their number, plus 1"
    )
    min_leaf: float = option(1.0, "-M X", "split only nodes of twice this weight", least=0)
    max_depth: int = option(0, "-depth N", "the most tests on a path; 0 for no limit")
    folds: int = option(0, "-N N", "hold out one of this many folds to refit the leaves")
    allow_unclassified: bool = option(False, "-U", "an empty leaf gives no answer")
    break_ties_randomly: bool = option(False, "-B", "of equal attributes, take the first drawn")

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.folds != 1, "-N (folds) must be 2 or more, or 0 for no back-fitting.")

    def echoed(self) -> list[str]:
        settings = {"-depth": self.max_depth, "-N": self.folds}
        return [flag for flag in super().echoed() if settings.get(flag, 1) > 0]

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        return super().notes(data, test) + fold_notes(data, self.folds)


@dataclass(frozen=True, kw_only=True)
class RandomTree(RandomTreeOptions, DepthFirstLearner):
    """The member of Breiman's random forests (2001), which Weka also offers alone.

    Growing: `n_attributes`, `seed`, `min_leaf`, `min_variance`, `max_depth`, `break_ties_randomly`.
    Back-fitting: `folds`. Predicting: `allow_unclassified`. The text: `decimal_places`.
    Without effect: `batch_size`, `debug`, `unchecked`.
    """

    weka_name = "weka.classifiers.trees.RandomTree"
    predictor = DrawnTree
    echo_order = (*TREE_FLAGS, *GENERAL_FLAGS)

    def voter(self, tree: Tree, is_empty: Mask) -> Voter:
        return Voter.of(tree, is_empty, 0, abstains=self.allow_unclassified)

    def _n_drawn(self, n_inputs: int) -> int:
        return min(self.n_attributes, n_inputs) if self.n_attributes > 0 else n_inputs.bit_length()

    def build(self, data: Dataset) -> Model:
        """Weka echoes the number of attributes that was used."""
        model = super().build(data)
        n_drawn = self._n_drawn(len(model.prepare(model.header).inputs))
        return replace(model, learner=replace(self, n_attributes=n_drawn))

    def grow(self, grower: Grower, rows: Ints, weights: Floats) -> DrawnTree:
        data = grower.data
        random = generator_from_rows(data, self.seed, self, rows)
        settings = Settings(
            self.min_leaf,
            self.min_variance,
            self.max_depth if self.max_depth > 0 else -1,
            self._n_drawn(len(data.inputs)),
            self.break_ties_randomly,
        )
        if self.folds >= 2 and len(rows) >= 2:
            folds = shuffled_folds(data, rows, self.folds, random)
            growing, held = without_fold(folds, 1, random), folds[1]
            grown = grower.grow(rows[growing], weights[growing], settings, random)
            grown = _back_fitted(grown, replace(data.take(rows[held]), weights=weights[held]))
        else:
            grown = grower.grow(rows, weights, settings, random)
        tree, is_empty = grown.tree, grown.is_empty
        if data.weights is not None and data.target.is_nominal:
            # Weka fails on a leaf whose rows all weigh nothing.
            is_empty = is_empty | ~tree.counts.any(axis=1)
        if is_empty.any():
            tree.value[is_empty] = np.nan
            if not self.allow_unclassified:
                of_parent = tree.value.repeat(tree.n_children)
                np.copyto(tree.value[1:], of_parent, where=is_empty[1:])
        figures = {"gain_sums": grown.gain_sums, "n_splits": grown.n_splits.astype(float)}
        if grown.variance is not None:
            figures["variance"] = grown.variance
        return DrawnTree(self, tree, is_empty, figures)


def _back_fitted(grown: Grown, held_out: Dataset) -> Grown:
    """The tree with the shares, and the class weights or means, of the held-out rows."""
    tree, variance = grown.tree, grown.variance
    seen = visits(tree, held_out, refit_shares=True)
    weight = seen.total(seen.weight)
    is_empty = np.bincount(seen.node, minlength=len(tree)) == 0
    lacks_values = ~tree.is_leaf & (np.bincount(tree.parent[1:], seen.share[1:], len(tree)) == 0)
    if variance is None:
        counts = seen.class_weights(held_out.n_classes)
        value = counts.argmax(axis=1).astype(float)
    else:
        sums, squares = seen.total(seen.y * seen.weight), seen.total(seen.y * seen.y * seen.weight)
        counts, variance, value = tree.counts.copy(), variance.copy(), quotients(sums, weight)
        # Such a leaf prints the weight of the whole fold.
        whole = total(held_out.row_weights)
        for node in (lacks_values & ~is_empty).nonzero()[0]:
            counts[node] = whole
            variance[node] = scatter(weight[node], sums[node], squares[node]) / whole
        counts[is_empty], variance[is_empty] = 0, 0
    is_leaf = tree.is_leaf | lacks_values
    kept = tree.reachable(is_leaf)
    tree = replace(tree, counts=counts, value=value, share=seen.share).made_of(kept, is_leaf)
    variance = None if variance is None else variance[kept]
    return grown._replace(tree=tree, is_empty=is_empty[kept], variance=variance)
