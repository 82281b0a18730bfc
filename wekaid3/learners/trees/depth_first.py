"""What REPTree and RandomTree share, as learners and as predictors."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.data.sampling import all_but, deal
from wekaid3.filters.base import run_all
from wekaid3.formats.arff.text import number_texts
from wekaid3.java.random import Random
from wekaid3.java.strings import escape
from wekaid3.learners.base import Model
from wekaid3.learners.general import WithGeneralOptions
from wekaid3.learners.predictor import Predictor, class_prior
from wekaid3.learners.rules.stand_in import StandIn
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Array, Floats, Ints, Mask, blocks
from wekaid3.support.saved import Saved, are_codes, expect, numbers, weights
from wekaid3.trees.growers.depth_first.grower import Grower
from wekaid3.trees.kinds import BELOW, is_on_number, kinds_by_attribute
from wekaid3.trees.saving import opened_tree, saved_tree
from wekaid3.trees.text import conditions, outline, predictions
from wekaid3.trees.tree import Tree
from wekaid3.trees.voting import MOST_CELLS, Ballot, Voter


@dataclass(frozen=True, eq=False, repr=False)
class DepthFirstTree(ABC):
    """A subclass gives the texts of its leaves, and any further figures behind them."""

    learner: Any
    tree: Tree
    # No row reached the leaf.
    is_empty: Mask
    # By name, each with a number for each node or for each input attribute.
    figures: dict[str, Floats]

    _heading: ClassVar[str]
    _graph_name: ClassVar[str]
    _leaf_shape: ClassVar[str]

    @cached_property
    def voter(self) -> Voter:
        return self.learner.voter(self.tree, self.is_empty)  # type: ignore[no-any-return]

    def distributions(self, data: Dataset) -> Floats:
        if len(parts := blocks(len(data), len(data.attributes), MOST_CELLS)) > 1:
            return np.concatenate([self.distributions(data.take(part)) for part in parts])
        ballot = Ballot(data)
        ballot.ask(self.voter, np.arange(len(data)))
        return ballot.sums if data.target.is_nominal else ballot.means()

    def distributions_at(self, nodes: Ints) -> Floats:
        return self.voter.answers_at(nodes, self.tree.parent[nodes])

    @abstractmethod
    def leaf_texts(self) -> Array: ...

    def answer_texts(self, values: Floats) -> Array:
        if self.tree.header.target.is_nominal:
            return predictions(replace(self.tree, value=values), " : ")
        return number_texts(values, lambda mean: f" : {self.learner.number(mean)}")

    def pair_texts(self, first: Array, second: Array, brackets: str) -> Array:
        show, opening, closing = self.learner.number, brackets[0], brackets[1]
        firsts = number_texts(first, lambda value: f" {opening}{show(value)}/")
        return np.asarray(firsts + number_texts(second, lambda value: show(value) + closing))

    def text(self) -> str:
        tests = conditions(self.tree, self.learner.number)
        lines = outline(self.tree, tests, self.leaf_texts(), "|   ")
        return f"\n{self._heading}\n{lines}\n\nSize of the tree : {len(self.tree)}"

    def graph(self) -> str:
        """Weka names the nodes after places in Java's memory. These are numbered."""
        tree, leaves = self.tree, self.leaf_texts()
        edges, numbers = conditions(tree, self.learner.number, named=False), tree.preorder.argsort()
        lines = [f"digraph {self._graph_name} {{", "edge [style=bold]"]
        for number, node in enumerate(tree.preorder.tolist(), 1):
            if node:
                above = numbers[tree.parent[node]] + 1
                lines.append(f'N{above}->N{number} [label=" {escape(edges[node])}"]')
            if tree.is_leaf[node]:
                label = f"{number}{escape(leaves[node])}"
                lines.append(f'N{number} [label="{label}"{self._leaf_shape}]')
            else:
                name = tree.header.attributes[tree.attribute[node]].name
                lines.append(f'N{number} [label="{number}: {escape(name)}"]')
        return "\n".join(lines) + "\n\n}\n"

    def saved(self) -> Saved:
        own = {"share": self.tree.share, "empty": self.is_empty.nonzero()[0]}
        return saved_tree(self.tree) | own | self.figures

    @classmethod
    @abstractmethod
    def figure_lengths(cls, tree: Tree) -> dict[str, int]: ...

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: Any) -> Any:
        if StandIn.is_saved_in(saved):
            return learner.stand_in.opened(saved, header, learner)
        tree = opened_tree(saved, header, kinds_by_attribute(header, numeric=BELOW))
        expect(np.isnan(tree.threshold[~is_on_number(tree.kind)]).all(), "threshold")
        tree = replace(tree, share=weights(saved, "share", (len(tree),)))
        empty = numbers(saved, "empty", (-1,))
        expect(are_codes(empty, 0, len(tree)) and tree.is_leaf[empty.astype(int)].all(), "empty")
        is_empty = np.isin(np.arange(len(tree)), empty)
        expect(np.isfinite(tree.value[~is_empty]).all(), "value")
        lengths = cls.figure_lengths(tree).items()
        return cls(learner, tree, is_empty, {key: numbers(saved, key, (n,)) for key, n in lengths})


@dataclass(frozen=True, kw_only=True)
class DepthFirstOptions(WithGeneralOptions):
    min_variance: float = option(
        0.001, "-V X", "for a numeric class, split only above this part of the root's variance"
    )
    seed: int = option(1, "-S N", "the seed")

    takes_numeric_class = True
    is_randomizable = True


class DepthFirstLearner(DepthFirstOptions):
    stand_in: ClassVar[type[StandIn]] = StandIn

    @abstractmethod
    def grow(self, grower: Grower, rows: Ints, weights: Floats) -> DepthFirstTree:
        """From some of the grower's rows, which all have a class."""

    def seeded(self, seed: int) -> Self:
        """Without checking all the options again, which a forest would do for each tree."""
        twin = copy(self)
        vars(twin)["seed"] = seed
        return twin

    def train(self, data: Dataset) -> Predictor:
        if not data.inputs:
            return self.stand_in.trained(self, data)
        return self.grow(Grower(data), np.arange(len(data)), data.row_weights)

    def bagging(self, data: Dataset) -> Callable[[Self, Ints, Floats], Model] | None:
        """`build` for any seed, rows and weights, with the columns ranked only once."""
        chain, prepared = run_all(self.filters(data), data)
        if not prepared.inputs:
            return None
        grower, header, classes = Grower(prepared), data.header(), data.select([data.class_index])
        has_class = ~is_missing(data.y)
        all_have_class = has_class.all()

        def build(learner: Self, rows: Ints, weights: Floats) -> Model:
            if not all_have_class:
                rows, weights = rows[has_class[rows]], weights[has_class[rows]]
            if data.target.is_nominal:
                # A bag's weights are whole, so the order of adding them does not show.
                counts = np.bincount(data.y.take(rows), weights, data.n_classes) + 1.0
                prior = counts / counts.sum()
            else:
                prior = class_prior(replace(classes.take(rows), weights=weights))
            return Model(learner, header, chain, learner.grow(grower, rows, weights), prior)

        return build


def shuffled_folds(data: Dataset, rows: Ints, n_folds: int, random: Random) -> list[Ints]:
    """Places in `rows`. If they are too few for the folds, each is a fold."""
    order = random.permutation(len(rows))
    if min(n_folds, len(rows)) < 2:
        return [order]
    return deal(data.select([data.class_index]).take(rows), order, min(n_folds, len(rows)))


def without_fold(folds: list[Ints], held_out: int, random: Random) -> Ints:
    """The other folds, shuffled again."""
    rest = all_but(folds, held_out)
    return rest[random.permutation(len(rest))]


def fold_notes(data: Dataset, n_folds: int) -> list[str]:
    n_rows = len(data.labelled())
    return [f"had too few rows for -N {n_folds}, so made each a fold"] if n_rows < n_folds else []
