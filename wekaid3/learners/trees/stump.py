"""DecisionStump: a tree with one two-way test, and a third branch for missing values."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.data.sorting import has_whole_weights
from wekaid3.filters.base import run_all
from wekaid3.java.numbers import java_text
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.predictor import class_prior
from wekaid3.learners.rules.stand_in import StandIn
from wekaid3.support.arrays import Floats, Ints, running_sum, total
from wekaid3.support.saved import Saved, expect, numbers
from wekaid3.trees.growers.stump.search import Split, StumpSearch
from wekaid3.trees.kinds import LEAF, ONE_LABEL, kinds_by_attribute
from wekaid3.trees.routing import destinations
from wekaid3.trees.saving import opened_tree, saved_tree
from wekaid3.trees.text import conditions
from wekaid3.trees.tree import Tree


class Stump(NamedTuple):
    tree: Tree
    # The distribution, or the mean, at the root and at each of the three leaves.
    answers: Floats

    def distributions(self, data: Dataset) -> Floats:
        return self.distributions_at(destinations(self.tree, data))

    def distributions_at(self, nodes: Ints) -> Floats:
        return self.answers.take(nodes, axis=0)

    def text(self) -> str:
        labels, tests = self.tree.header.target.labels, conditions(self.tree, java_text)[1:]
        values = self.tree.value[1:].tolist()
        answers = [labels[int(value)] if labels else java_text(value) for value in values]
        text = "Decision Stump\n\nClassifications\n\n"
        text += "".join(f"{test} : {answer}\n" for test, answer in zip(tests, answers))
        if labels:
            text += "\nClass distributions\n\n"
            for test, shares in zip(tests, self.answers[1:].tolist()):
                lines = ("\t".join(cells) + "\t\n" for cells in (labels, map(java_text, shares)))
                text += f"{test}\n{''.join(lines)}"
        return text

    def saved(self) -> Saved:
        return saved_tree(self.tree) | {"answers": self.answers}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: Learner) -> Any:
        if StandIn.is_saved_in(saved):
            return StandIn.opened(saved, header, learner)
        tree = opened_tree(saved, header, kinds_by_attribute(header, ONE_LABEL), asks_missing=True)
        expect(len(tree) == 4, "the tree's shape")
        answers = numbers(saved, "answers", (4, header.n_classes))
        expect((tree.value == _values(answers, header)).all(), "answers")
        return cls(tree, answers)


def _values(answers: Floats, header: Dataset) -> Floats:
    return answers.argmax(axis=1).astype(float) if header.target.is_nominal else answers[:, 0]


def _shares(split: Split, data: Dataset) -> Floats:
    """Each node's distribution. A branch without weight answers as that for missing values."""
    everything = split.known + split.table[2]
    has_own = is_missing(data.columns[split.attribute]).any() and split.table[2].any()
    table = np.array([everything, *split.table[:2], split.table[2] if has_own else everything])
    table[running_sum(table, axis=1) == 0] = table[3]
    return np.asarray(table / running_sum(table, axis=1)[:, None])


def _means(split: Split, data: Dataset) -> Floats:
    """Each node's mean. A branch without weight has that of all rows."""
    weights = data.row_weights[split.arriving]
    means = np.full(4, total(data.y[split.arriving] * weights) / total(weights))
    weight, values, _ = split.table.T
    if split.score == np.inf:
        # Weka's answer where no attribute offers a test.
        means[1:] = 0
    else:
        np.divide(values, weight, out=means[1:], where=weight > 0)
    return means[:, None]


def _stump(split: Split, data: Dataset) -> Stump:
    header = data.header()
    answers = _shares(split, data) if data.target.is_nominal else _means(split, data)
    # Taking rows away one by one can leave a sum just below 0.
    counts = np.maximum(split.table[:, : data.n_classes], 0)
    attribute = np.array([split.attribute, LEAF, LEAF, LEAF])
    tree = Tree(
        header,
        attribute,
        kinds_by_attribute(header, ONE_LABEL)[attribute],
        np.array([split.threshold, np.nan, np.nan, np.nan]),
        np.vstack([counts.sum(axis=0), counts]),
        _values(answers, header),
        asks_missing=True,
    )
    return Stump(tree, answers)


class DecisionStump(Learner):
    """Iba and Langley (1992): the one test that leaves the least entropy, or squared error.

    It has no options.
    """

    weka_name = "weka.classifiers.trees.DecisionStump"
    predictor = Stump
    takes_numeric_class = True
    has_old_dialect = False

    def depends_on_row_order(self, data: Dataset) -> bool:
        return data.target.is_numeric or not has_whole_weights(data)

    def train(self, data: Dataset) -> Stump | StandIn:
        return self._train(data, StumpSearch(data))

    def _train(self, data: Dataset, search: StumpSearch) -> Stump | StandIn:
        has_values = any(data.attributes[i].labels for i in data.inputs) or data.numeric_inputs
        if not (has_values and data.row_weights.any()):
            return StandIn.trained(self, data)
        return _stump(search.best(data.weights), data)

    def reweighing(self, data: Dataset) -> Callable[[Floats], Model]:
        """`build` for these rows, which all have a class, under changing weights."""
        chain, prepared = run_all(self.filters(data), data)
        search = StumpSearch(prepared)

        def build(weights: Floats) -> Model:
            rows = replace(prepared, weights=weights)
            return Model(self, data.header(), chain, self._train(rows, search), class_prior(rows))

        return build
