"""Id3, behind the filters that let it take any data."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.codes import coded_columns
from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.filters.base import Filter, run_all
from wekaid3.filters.replace_missing import ReplaceMissingValues
from wekaid3.learners.base import Learner, Model
from wekaid3.options.declaring import option
from wekaid3.scores.impurity import IMPURITIES
from wekaid3.support.arrays import Floats, Ints, blocks
from wekaid3.support.errors import UnsuitableError, listed, require
from wekaid3.support.saved import Saved
from wekaid3.trees.growers.id3.growing import grow
from wekaid3.trees.growers.id3.splitter import Splitter, Stopping
from wekaid3.trees.growers.scoring import Candidates, Scorer
from wekaid3.trees.kinds import kinds_by_attribute
from wekaid3.trees.level import Level
from wekaid3.trees.routing import destinations
from wekaid3.trees.saving import opened_tree, saved_tree
from wekaid3.trees.text import id3_text
from wekaid3.trees.tree import Tree


class Id3Tree(NamedTuple):
    tree: Tree
    # A row that leaves the training rows' paths gets the last node's answer, in place of none.
    answers_strays: bool

    def distributions(self, data: Dataset) -> Floats:
        return self.distributions_at(destinations(self.tree, data))

    def distinct_answers(self, data: Dataset) -> tuple[Floats, Ints]:
        tree, nodes = self.tree, destinations(self.tree, data)
        alike = np.arange(len(tree))
        if tree.header.target.is_nominal and tree.counts.dtype.kind == "i":
            # Most leaves of a large tree are empty or hold one class. One of each stands for all.
            is_null, labels = np.isnan(tree.value), np.nan_to_num(tree.value).astype(np.intp)
            is_pure = (tree.counts[alike, labels] == tree.weight) & (tree.weight > 0) & tree.is_leaf
            of_class = np.zeros(tree.header.n_classes, np.intp)
            of_class[labels[is_pure]] = alike[is_pure]
            alike[is_pure], alike[is_null] = of_class[labels[is_pure]], is_null.argmax()
        nodes = alike.take(nodes)
        is_reached = np.bincount(nodes, minlength=len(tree)) > 0
        return self.distributions_at(is_reached.nonzero()[0]), (is_reached.cumsum() - 1).take(nodes)

    def distributions_at(self, nodes: Ints) -> Floats:
        tree = self.tree
        answers = ~np.isnan(tree.value[nodes]) & (tree.is_leaf[nodes] | self.answers_strays)
        if not tree.header.target.is_nominal:
            return np.where(answers, tree.value[nodes], np.nan)[:, None]
        sources = np.where(answers & (tree.weight[nodes] == 0), tree.parent[nodes], nodes)
        totals = np.where(answers, tree.weight[sources], np.inf)
        result = np.empty((len(nodes), tree.header.n_classes))
        for block in blocks(*result.shape):
            np.divide(tree.counts.take(sources[block], axis=0), totals[block, None], result[block])
        # Simplifying can merge a parent with nodes of another majority. The leaf's label stands.
        empty = (sources != nodes).nonzero()[0]
        labels = tree.value[nodes[empty]].astype(np.intp)
        outvoted = result[empty].argmax(axis=1) != labels
        result[empty[outvoted]] = np.arange(result.shape[1]) == labels[outvoted, None]
        return result

    def text(self) -> str:
        return "Id3\n\n" + id3_text(self.tree)

    def saved(self) -> Saved:
        return saved_tree(self.tree)

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: "Id3") -> Self:
        tree = opened_tree(saved, header, kinds_by_attribute(header))
        return cls(tree, learner.fills_empty_leaves(header))


@dataclass(frozen=True, kw_only=True)
class Id3(Learner):
    """Quinlan (1986): at each node, the test with the most information gain.

    With no options the tree is Weka's. `criterion` and `numeric` choose the tests; `max_depth`,
    `min_leaf`, `min_split` and `grow_to_purity` say when to stop; `empty_leaf` and `simplify`
    finish the tree.
    """

    max_depth: int | None = option(None, "--max-depth N", "the most tests on any path", least=0)
    min_leaf: int = option(1, "--min-leaf N", "the fewest rows in a branch that gets any", least=1)
    min_split: int | None = option(None, "--min-split N", "a leaf below this many rows", least=1)
    criterion: str = option(
        "gain", "--criterion NAME", "gain, gain-ratio, gini or error-rate", choices=(*IMPURITIES,)
    )
    # By default labels for codes, and otherwise as `numeric_method` says.
    numeric: str | None = option(None, "--numeric HOW", "mdl, width:N, freq:N or threshold")
    grow_to_purity: bool = option(
        False, "--grow-to-purity", "go on through zero gain, as XOR needs"
    )
    # By default "null"; but "majority", which is then the mean, for a numeric class.
    empty_leaf: str | None = option(
        None, "--empty-leaf HOW", "null, or the parent's majority", choices=("null", "majority")
    )
    simplify: bool = option(False, "--simplify", "drop tests whose branches are all alike")

    weka_name = "weka.classifiers.trees.Id3"
    predictor = Id3Tree
    takes_numeric_class = True
    takes_weights = False

    def __post_init__(self) -> None:
        super().__post_init__()
        is_known = re.fullmatch(r"mdl|threshold|(width|freq):[1-9]\d{0,4}", self.numeric or "mdl")
        require(is_known, f"--numeric is mdl, width:N, freq:N or threshold, not {self.numeric!r}.")

    @classmethod
    def uses_weights(cls) -> bool:
        """Alone, it counts a weight as that many rows, where Weka's refuses weights."""
        return True

    @property
    def stopping(self) -> Stopping:
        return Stopping(self.max_depth, self.min_leaf, self.grow_to_purity, self.min_split or 0)

    def numbers_as_labels(self, data: Dataset) -> list[int]:
        # MDL judges each attribute alone, so it would lose codes that tell only with others.
        return coded_columns(data) if self.numeric is None and data.target.is_nominal else []

    def keeping_numbers(self) -> Self:
        return replace(
            self, numeric=self.numeric or ("threshold" if self.grow_to_purity else "mdl")
        )

    def numeric_method(self, data: Dataset) -> str:
        needs_thresholds = data.target.is_numeric or self.grow_to_purity
        return self.numeric or ("threshold" if needs_thresholds else "mdl")

    def check(self, data: Dataset) -> None:
        super().check(data)
        if self.numeric == "mdl" and data.target.is_numeric and data.numeric_inputs:
            raise UnsuitableError("--numeric mdl needs a nominal class. Use threshold.", data.path)
        if self.criterion != "gain" and data.target.is_numeric:
            raise UnsuitableError(f"--criterion {self.criterion} needs a nominal class.", data.path)

    def training_rows(self, data: Dataset) -> Dataset:
        if data.weights is not None and not self.dialect.ignores_weights:
            data = data.take(data.weights > 0)
        return data if self.dialect.filters_see_unlabelled else data.labelled()

    def filters(self, data: Dataset) -> list[Filter]:
        filters = [*super().filters(data), ReplaceMissingValues()]
        method, _, count = self.numeric_method(data).partition(":")
        if method == "threshold" or not data.numeric_inputs:
            return filters
        if method == "mdl":
            from wekaid3.filters.supervised_discretize import SupervisedDiscretize

            counts_weights = self._counts_weights(data)
            return [*filters, SupervisedDiscretize(weka=self.weka, weights_are_rows=counts_weights)]
        from wekaid3.filters.discretize import Discretize

        bins = Discretize(weka=self.weka, bins=int(count), equal_frequency=method == "freq")
        return [*filters, bins]

    def _counts_weights(self, data: Dataset) -> bool:
        return data.weights is not None and not self.dialect.ignores_weights

    def growing_rows(self, prepared: Dataset) -> Dataset:
        return (prepared if self._counts_weights(prepared) else prepared.unweighted()).labelled()

    def train(self, data: Dataset) -> Id3Tree:
        return self.finish(grow(self.growing_rows(data), self.stopping, self.criterion))

    def scorer(self, prepared: Dataset) -> tuple[Dataset, Scorer]:
        rows = self.growing_rows(prepared)
        splitter = Splitter(rows, self.stopping, self.criterion)

        def score(level: Level) -> Candidates:
            return splitter.candidates(level, splitter.criterion.summarise(level).counts)

        return rows, score

    def fills_empty_leaves(self, header: Dataset) -> bool:
        return self.empty_leaf == "majority" or (not self.empty_leaf and header.target.is_numeric)

    def finish(self, tree: Tree) -> Id3Tree:
        """Deal with the empty leaves and idle tests of a grown tree."""
        fills_empty = self.fills_empty_leaves(tree.header)
        if fills_empty:
            tree = replace(
                tree, value=np.where(np.isnan(tree.value), tree.value[tree.parent], tree.value)
            )
        if self.simplify:
            from wekaid3.trees.pruning import simplify

            tree = simplify(tree)
        return Id3Tree(tree, fills_empty)

    def depends_on_row_order(self, data: Dataset) -> bool:
        # Only sums of fractions do, and a mean is one.
        has_means = data.target.is_numeric or any(
            np.isnan(data.occurring(i)).any() for i in data.numeric_inputs
        )
        return has_means or data.weights is not None

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        notes = super().notes(data)
        if coded := self.numbers_as_labels(data):
            names = listed(data.names(coded))
            notes.append(f"took the numbers of {names} as labels (--numeric mdl would cut them)")
            data = self.accepted(data)
        files = [data] if test is None else [data, test]
        kept = {*data.nominal_inputs, *data.numeric_inputs}
        if gapped := sorted(kept.intersection(index for each in files for index in each.gapped)):
            notes.append(
                f"filled missing values of {listed(data.names(gapped))} "
                "with the training mean or mode"
            )
        if data.numeric_inputs and (method := self.numeric_method(data)) != "threshold":
            notes.append(f"discretised {listed(data.names(data.numeric_inputs))} by {method}")
            if method == "mdl" and (uncut := self._left_uncut(data, model)):
                notes.append(
                    f"MDL found no cut in {listed(uncut)}, so no test can use "
                    f"{'it' if len(uncut) == 1 else 'them'} (--numeric threshold can)"
                )
        if self._counts_weights(data):
            notes.append("counted each weight as that many rows")
        return notes

    def _left_uncut(self, data: Dataset, model: Model | None) -> list[str]:
        chain = (
            model.preparation if model else run_all(self.filters(data), self.training_rows(data))[0]
        )
        numeric = set(data.names(data.numeric_inputs))
        binned = chain.apply(data.header()).attributes
        return [each.name for each in binned if each.name in numeric and len(each.labels) == 1]

    def is_like_weka(self, data: Dataset) -> bool:
        """Whether Weka's Id3 behind the same filters gives the same model."""
        has_own_rules = self.stopping != Stopping() or self.criterion != "gain" or self.simplify
        if has_own_rules or self.empty_leaf == "majority" or self.numbers_as_labels(data):
            return False
        if any(attribute.weight != 1 for attribute in data.attributes):
            return False
        method = self.numeric_method(data) if data.numeric_inputs else ""
        refuses_unlabelled = method == "mdl" and self.dialect.filters_see_unlabelled
        is_refused = self._counts_weights(data) or (refuses_unlabelled and is_missing(data.y).any())
        return data.target.is_nominal and method != "threshold" and not is_refused
