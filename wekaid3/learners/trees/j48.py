"""J48, Weka's C4.5."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sampling import all_but, deal
from wekaid3.formats.arff.text import number_texts
from wekaid3.java.numbers import java_text
from wekaid3.java.random import Random
from wekaid3.java.strings import escape, quote
from wekaid3.java.tolerance import EPSILON
from wekaid3.learners.base import Learner, Model
from wekaid3.options.flags import Flag, real, require, whole
from wekaid3.support.arrays import Array, Floats, Ints
from wekaid3.trees.growers.c45.draft import Figures
from wekaid3.trees.growers.c45.growing import grow
from wekaid3.trees.growers.c45.pruning import collapse, prune
from wekaid3.trees.growers.c45.splitter import Settings, Splitter
from wekaid3.trees.routing import blend
from wekaid3.trees.text import conditions, outline, predictions
from wekaid3.trees.tree import Tree


class J48Tree(NamedTuple):
    tree: Tree
    figures: Figures
    laplace: bool

    def distributions(self, data: Dataset) -> Floats:
        return blend(self.tree, data, self.distributions_at)

    def distributions_at(self, nodes: Ints) -> Floats:
        totals = self.figures.total
        nodes = np.where(totals[nodes] < EPSILON, self.tree.parent[nodes], nodes)
        counts, total = self.tree.counts[nodes], totals[nodes, None]
        if self.laplace:
            return np.asarray((counts + 1) / (total + counts.shape[1]))
        return np.asarray(counts / np.where(total < EPSILON, np.inf, total))

    def leaf_texts(self, prefix: str = "") -> Array:
        def show(weight: float) -> str:
            return java_text(math.floor(100 * weight + 0.5) / 100)

        errors = self.figures.shown_errors
        wrong = np.where(errors > EPSILON, number_texts(errors, lambda e: f"/{show(e)})"), ")")
        weights = number_texts(self.figures.shown_total, lambda weight: f" ({show(weight)}")
        return np.asarray(predictions(self.tree, prefix) + weights + wrong)


@dataclass(frozen=True, kw_only=True, eq=False)
class J48(Learner):
    unpruned: bool = False
    confidence: float = 0.25
    min_leaf: int = 2
    reduced_error: bool = False
    folds: int = 3
    seed: int = 1
    binary: bool = False
    no_raising: bool = False
    laplace: bool = False
    no_mdl_correction: bool = False
    no_collapse: bool = False

    weka_name = "weka.classifiers.trees.J48"
    flags = (
        Flag("-U", "unpruned", "do not prune"),
        Flag("-C X", "confidence", "the confidence for pruning (0.25)", real),
        Flag("-M N", "min_leaf", "the fewest rows in two of a test's branches (2)", whole),
        Flag("-R", "reduced_error", "prune on held-out rows"),
        Flag("-N N", "folds", "with -R, hold out one of this many folds (3)", whole),
        Flag("-Q N", "seed", "with -R, the seed (1)", whole),
        Flag("-B", "binary", "only two-way tests"),
        Flag("-S", "no_raising", "do not raise subtrees"),
        Flag("-A", "laplace", "smooth the probabilities"),
        Flag("-J", "no_mdl_correction", "do not charge numeric tests for their threshold"),
        Flag("-O", "no_collapse", "keep tests that correct no training error"),
    )

    def __post_init__(self) -> None:
        require(0 < self.confidence < 1, "the confidence (-C) must lie between 0 and 1.")
        require(self.min_leaf >= 0, "-M must be 0 or more.")
        require(
            not (self.unpruned and (self.no_raising or self.reduced_error)),
            "-U rules out -S and -R.",
        )
        is_estimating = not (self.unpruned or self.reduced_error)
        require(is_estimating or self.confidence == J48.confidence, "-C has no use with -U or -R.")
        require(
            self.reduced_error or (self.folds, self.seed) == (J48.folds, J48.seed),
            "-N and -Q go with -R.",
        )

    def training_rows(self, data: Dataset) -> Dataset:
        # Rows without a class still lend their values to thresholds.
        return data

    def splitter(self, everything: Dataset) -> tuple[Splitter, Dataset, Dataset | None]:
        """The splitter, the rows that grow the tree, and any that are held out to prune it."""
        data, held_out = everything.labelled(), None
        if self.reduced_error:
            folds = deal(data, np.arange(len(data)), self.folds)
            rows = all_but(folds, self.folds - 1)
            data, held_out = (
                data.take(rows[Random(self.seed).permutation(len(rows))]),
                data.take(folds[-1]),
            )
        slack = EPSILON if self.dialect.tolerant_thresholds else 0.0
        settings = Settings(self.min_leaf, self.binary, not self.no_mdl_correction, slack)
        return Splitter(data, everything, settings), data, held_out

    def train(self, data: Dataset) -> J48Tree:
        splitter, growing, held_out = self.splitter(data)
        draft = grow(growing, splitter)
        if not (self.reduced_error or self.no_collapse):
            collapse(draft)
        if not (self.reduced_error or self.unpruned):
            prune(draft, self.confidence, not self.no_raising)
        tree, figures = draft.finished()
        if held_out is not None:
            from wekaid3.trees.pruning import judge

            goes = judge(tree, held_out).goes
            kept = tree.reachable(goes)
            tree, figures = tree.made_of(kept, goes), figures.at(kept)
        return J48Tree(tree, figures, self.laplace)

    def _show_threshold(self, value: float) -> str:
        return java_text(value) if self.binary else self.dialect.decimal(value, 6)

    def describe(self, model: Model) -> str:
        assert isinstance(model.predictor, J48Tree)
        tree, leaves = model.predictor.tree, model.predictor.leaf_texts(": ")
        return (
            f"J48 {'un' * self.unpruned}pruned tree\n------------------\n"
            + outline(tree, conditions(tree, self._show_threshold), leaves, "|   ")
            + f"\n\nNumber of Leaves  : \t{tree.n_leaves}\n\nSize of the tree : \t{len(tree)}\n"
        )

    def graph(self, model: Model) -> str:
        assert isinstance(model.predictor, J48Tree)
        tree, leaves = model.predictor.tree, model.predictor.leaf_texts()
        spell = quote if self.dialect.old_layout else escape
        edges = conditions(tree, self._show_threshold, named=False)
        number = tree.preorder.argsort()
        lines = ["digraph J48Tree {"]
        for place, node in enumerate(tree.preorder.tolist()):
            if node:
                lines.append(
                    f'N{number[tree.parent[node]]}->N{place} [label="{spell(edges[node])}"]'
                )
            if tree.is_leaf[node]:
                lines.append(f'N{place} [label="{spell(leaves[node])}" shape=box style=filled ]')
            else:
                name = tree.header.attributes[tree.attribute[node]].name
                lines.append(f'N{place} [label="{spell(name)}" ]')
        return "\n".join(lines) + "\n}\n"

    def weka_options(self) -> list[str]:
        is_estimating = not (self.unpruned or self.reduced_error)
        words = {
            "O": "-O" * self.no_collapse,
            "U": "-U" * self.unpruned,
            "R": f"-R -N {self.folds} -Q {self.seed}" * self.reduced_error,
            "S": "-S" * self.no_raising,
            "C": f"-C {java_text(float(str(np.float32(self.confidence))))}" * is_estimating,
            "B": "-B" * self.binary,
            "M": f"-M {self.min_leaf}",
            "A": "-A" * self.laplace,
            "J": "-J" * self.no_mdl_correction,
        }
        order = "OUSRCBMAJ" if self.dialect.old_layout else "OURSBAJCM"
        return " ".join(words[letter] for letter in order).split()
