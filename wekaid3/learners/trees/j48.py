"""J48, Weka's C4.5."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sampling import all_but, deal
from wekaid3.data.sorting import has_whole_weights
from wekaid3.formats.arff.text import number_texts
from wekaid3.java.numbers import hundredths, java_text
from wekaid3.java.random import Random
from wekaid3.java.strings import escape, quote
from wekaid3.java.tolerance import EPSILON, clear_argmax
from wekaid3.learners.base import Learner
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Array, Floats, Ints
from wekaid3.support.errors import DataError, counted, require
from wekaid3.support.saved import Saved, weights
from wekaid3.trees.growers.c45.draft import Draft, Figures, Listener
from wekaid3.trees.growers.c45.splitter import Settings, Splitter
from wekaid3.trees.growers.scoring import Scorer
from wekaid3.trees.kinds import EACH_LABEL, ONE_LABEL, kinds_by_attribute
from wekaid3.trees.routing import blend
from wekaid3.trees.saving import opened_tree, saved_tree
from wekaid3.trees.text import conditions, outline, predictions
from wekaid3.trees.tree import Tree


class J48Tree(NamedTuple):
    learner: "J48"
    tree: Tree
    figures: Figures

    def distributions(self, data: Dataset) -> Floats:
        return blend(self.tree, data, self.distributions_at)

    def distributions_at(self, nodes: Ints) -> Floats:
        totals = self.figures.total
        nodes = np.where(totals[nodes] < EPSILON, self.tree.parent[nodes], nodes)
        counts, total = self.tree.counts[nodes], totals[nodes, None]
        if self.learner.laplace:
            return np.asarray((counts + 1) / (total + counts.shape[1]))
        return np.asarray(counts / np.where(total < EPSILON, np.inf, total))

    def classify(self, data: Dataset) -> Ints:
        """For boosting. Weka does not smooth here, and a later class must be clearly likelier."""
        chances = self._replace(learner=replace(self.learner, laplace=False)).distributions(data)
        return clear_argmax(chances)

    def _leaf_texts(self, prefix: str = "") -> Array:
        errors = self.figures.shown_errors
        wrong = np.where(
            errors > EPSILON, number_texts(errors, lambda e: f"/{hundredths(e)})"), ")"
        )
        weights = number_texts(self.figures.shown_total, lambda weight: f" ({hundredths(weight)}")
        return np.asarray(predictions(self.tree, prefix) + weights + wrong)

    def _show_threshold(self, value: float) -> str:
        return java_text(value) if self.learner.binary else self.learner.dialect.decimal(value, 6)

    def text(self) -> str:
        tree, leaves = self.tree, self._leaf_texts(": ")
        return (
            f"J48 {'unpruned' if self.learner.unpruned else 'pruned'} tree\n------------------\n"
            + outline(tree, conditions(tree, self._show_threshold), leaves, "|   ")
            + f"\n\nNumber of Leaves  : \t{tree.n_leaves}\n\nSize of the tree : \t{len(tree)}\n"
        )

    def graph(self) -> str:
        tree, leaves = self.tree, self._leaf_texts()
        spell = quote if self.learner.dialect.old_layout else escape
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

    def saved(self) -> Saved:
        sharing = {"share": self.tree.share, "slack": self.tree.slack}
        return saved_tree(self.tree) | sharing | self.figures._asdict()

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: "J48") -> Self:
        kinds = kinds_by_attribute(header, ONE_LABEL if learner.binary else EACH_LABEL)
        tree = opened_tree(saved, header, kinds)
        share, *figures = (weights(saved, key, (len(tree),)) for key in ("share", *Figures._fields))
        tree = replace(tree, share=share, slack=float(saved["slack"]))
        return cls(learner, tree, Figures(*figures))


def _in_single_precision(value: float) -> str:
    return java_text(float(str(np.float32(value))))


@dataclass(frozen=True, kw_only=True)
class J48(Learner):
    """Quinlan's C4.5 (1993): tests by gain ratio, pruned by estimated errors.

    Growing: `min_leaf`, `binary`, `no_mdl_correction`. Pruning: `unpruned`, `confidence`,
    `no_raising`, `no_collapse`, and `reduced_error` with `folds` and `seed`. Predicting: `laplace`.
    """

    unpruned: bool = option(False, "-U", "do not prune")
    confidence: float = option(
        0.25,
        "-C X",
        "the confidence for pruning",
        unless=("unpruned", "reduced_error"),
        show=_in_single_precision,
    )
    min_leaf: int = option(2, "-M N", "the fewest rows in two of a test's branches", least=0)
    reduced_error: bool = option(False, "-R", "prune on held-out rows", unless=("unpruned",))
    folds: int = option(
        3, "-N N", "with -R, hold out one of this many folds", only_with="reduced_error", least=2
    )
    seed: int = option(1, "-Q N", "with -R, the seed", only_with="reduced_error")
    binary: bool = option(False, "-B", "only two-way tests")
    no_raising: bool = option(False, "-S", "do not raise subtrees", unless=("unpruned",))
    laplace: bool = option(False, "-A", "smooth the probabilities")
    no_mdl_correction: bool = option(False, "-J", "do not charge numeric tests for their threshold")
    no_collapse: bool = option(False, "-O", "keep tests that correct no training error")

    weka_name = "weka.classifiers.trees.J48"
    predictor = J48Tree

    def __post_init__(self) -> None:
        super().__post_init__()
        require(0 < self.confidence < 1, "-C (confidence) must lie between 0 and 1.")

    def training_rows(self, data: Dataset) -> Dataset:
        # Rows without a class still lend their values to thresholds.
        return data

    def depends_on_row_order(self, data: Dataset) -> bool:
        has_fractions = bool(data.gapped) or not has_whole_weights(data)
        return has_fractions or self.reduced_error or self.dialect.tolerant_thresholds

    def splitter(self, everything: Dataset) -> tuple[Splitter, Dataset, Dataset | None]:
        """The splitter, the rows that grow the tree, and any that are held out to prune it."""
        data, held_out = everything.labelled(), None
        if self.reduced_error:
            if len(data) < self.folds:
                rows_had = counted(len(data), "training row")
                message = f"{rows_had} cannot fill the {self.folds} folds of -R. Prune without -R."
                raise DataError(message, data.path)
            folds = deal(data, np.arange(len(data)), self.folds)
            rows = all_but(folds, self.folds - 1)
            data, held_out = (
                data.take(rows[Random(self.seed).permutation(len(rows))]),
                data.take(folds[-1]),
            )
        slack = EPSILON if self.dialect.tolerant_thresholds else 0.0
        settings = Settings(self.min_leaf, self.binary, not self.no_mdl_correction, slack)
        return Splitter(data, everything, settings), data, held_out

    def scorer(self, prepared: Dataset) -> tuple[Dataset, Scorer]:
        splitter, growing, _ = self.splitter(prepared)
        return growing, splitter.candidates

    def train(self, data: Dataset, listen: Listener | None = None) -> J48Tree:
        splitter, _, held_out = self.splitter(data)
        draft = Draft(splitter, listen)
        if not (self.reduced_error or self.no_collapse):
            draft.collapse()
        if not (self.reduced_error or self.unpruned):
            draft.prune(self.confidence, raises_subtrees=not self.no_raising)
        tree, figures = draft.finished()
        if held_out is not None:
            from wekaid3.trees.pruning import judge

            goes = judge(tree, held_out).goes
            kept = tree.reachable(goes)
            tree, figures = tree.made_of(kept, goes), figures.at(kept)
        return J48Tree(self, tree, figures)

    def echoed(self) -> list[str]:
        order = "OUSRNQCBMAJ" if self.dialect.old_layout else "OURNQSBAJCM"
        return [f"-{letter}" for letter in order]
