"""Id3, behind the filters that let it take any data."""

import re
from dataclasses import dataclass, replace
from numbers import Integral
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.filters.base import Filter
from wekaid3.filters.missing import ReplaceMissingValues
from wekaid3.learners.base import Learner, Model
from wekaid3.options.flags import Flag, require, whole
from wekaid3.support.arrays import Floats, Ints, blocks
from wekaid3.support.errors import UnsuitableError, listed
from wekaid3.trees.growers.id3 import grow
from wekaid3.trees.growers.splitter import Stopping
from wekaid3.trees.routing import destinations
from wekaid3.trees.text import id3_text
from wekaid3.trees.tree import Tree

MAX_DEPTH = Flag("--max-depth N", "max_depth", "the most tests on any path", whole)
GROWTH_FLAGS = [
    Flag("--numeric HOW", "numeric", "mdl (default), width:N, freq:N or threshold"),
    Flag("--min-leaf N", "min_leaf", "the fewest rows in a branch that gets any", whole),
    Flag("--grow-to-purity", "grow_to_purity", "go on through zero gain, as XOR needs"),
    Flag("--empty-leaf HOW", "empty_leaf", "null, or the parent's majority"),
    Flag("--simplify", "simplify", "drop tests whose branches are all alike"),
]


class Id3Tree(NamedTuple):
    tree: Tree
    # A row that leaves the training rows' paths gets the last node's answer, in place of none.
    answers_strays: bool

    def distributions(self, data: Dataset) -> Floats:
        return self.distributions_at(destinations(self.tree, data))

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


@dataclass(frozen=True, kw_only=True, eq=False)
class Id3(Learner):
    max_depth: int | None = None
    min_leaf: int = 1
    # By default "mdl"; but "threshold" for a numeric class or to grow to purity.
    numeric: str | None = None
    grow_to_purity: bool = False
    # By default "null"; but "majority", which is then the mean, for a numeric class.
    empty_leaf: str | None = None
    simplify: bool = False

    weka_name = "weka.classifiers.trees.Id3"
    flags = (MAX_DEPTH, *GROWTH_FLAGS)
    takes_numeric_class = True

    def __post_init__(self) -> None:
        depth = 0 if self.max_depth is None else self.max_depth
        require(
            isinstance(depth, Integral) and depth >= 0, "the depth is a whole number from 0 up."
        )
        require(self.min_leaf >= 1, "--min-leaf must be 1 or more.")
        require(self.empty_leaf in (None, "null", "majority"), "--empty-leaf is null or majority.")
        is_known = re.fullmatch(r"mdl|threshold|(width|freq):[1-9]\d{0,4}", self.numeric or "mdl")
        require(is_known, f"--numeric is mdl, width:N, freq:N or threshold, not {self.numeric!r}.")

    @property
    def stopping(self) -> Stopping:
        return Stopping(self.max_depth, self.min_leaf, self.grow_to_purity)

    def numeric_method(self, data: Dataset) -> str:
        needs_thresholds = data.target.is_numeric or self.grow_to_purity
        return self.numeric or ("threshold" if needs_thresholds else "mdl")

    def check(self, data: Dataset) -> None:
        super().check(data)
        if self.numeric == "mdl" and data.target.is_numeric and data.numeric_inputs:
            raise UnsuitableError("--numeric mdl needs a nominal class. Use threshold.", data.path)

    def training_rows(self, data: Dataset) -> Dataset:
        if data.weights is not None and not self.dialect.ignores_weights:
            data = data.take(data.weights > 0)
        return data if self.dialect.filters_see_unlabelled else data.labelled()

    def filters(self, data: Dataset) -> list[Filter]:
        filters = [*super().filters(data), ReplaceMissingValues()]
        method, _, bins = self.numeric_method(data).partition(":")
        if method == "threshold" or not data.numeric_inputs:
            return filters
        from wekaid3.filters.discretize import Discretize, SupervisedDiscretize

        if method == "mdl":
            return [*filters, SupervisedDiscretize(weights_are_rows=self._counts_weights(data))]
        return [*filters, Discretize(int(bins), equal_frequency=method == "freq")]

    def _counts_weights(self, data: Dataset) -> bool:
        return data.weights is not None and not self.dialect.ignores_weights

    def growing_rows(self, prepared: Dataset) -> Dataset:
        return (prepared if self._counts_weights(prepared) else prepared.unweighted()).labelled()

    def train(self, data: Dataset) -> Id3Tree:
        return self.finish(grow(self.growing_rows(data), self.stopping))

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

    def describe(self, model: Model) -> str:
        assert model.tree is not None
        return "Id3\n\n" + id3_text(model.tree)

    def depends_on_row_order(self, data: Dataset) -> bool:
        # Only sums of fractions do, and a mean is one.
        has_means = data.target.is_numeric or any(
            np.isnan(data.columns[i]).any() for i in data.numeric_inputs
        )
        return has_means or data.weights is not None

    def notes(self, data: Dataset, test: Dataset | None = None) -> list[str]:
        notes = super().notes(data)
        files = [data] if test is None else [data, test]
        kept = data.nominal_inputs + data.numeric_inputs
        if gapped := [
            i for i in sorted(kept) if any(is_missing(f.columns[i]).any() for f in files)
        ]:
            notes.append(
                f"filled missing values of {listed(data.names(gapped))} "
                "with the training mean or mode"
            )
        if data.numeric_inputs and (method := self.numeric_method(data)) != "threshold":
            notes.append(f"discretised {listed(data.names(data.numeric_inputs))} by {method}")
        if self._counts_weights(data):
            notes.append("counted each weight as that many rows")
        return notes

    def is_like_weka(self, data: Dataset) -> bool:
        """Whether Weka's Id3 behind the same filters gives the same model."""
        if self.stopping != Stopping() or self.simplify or self.empty_leaf == "majority":
            return False
        if any(attribute.weight != 1 for attribute in data.attributes):
            return False
        method = self.numeric_method(data) if data.numeric_inputs else ""
        refuses_unlabelled = method == "mdl" and self.dialect.filters_see_unlabelled
        is_refused = self._counts_weights(data) or (refuses_unlabelled and is_missing(data.y).any())
        return data.target.is_nominal and method != "threshold" and not is_refused
