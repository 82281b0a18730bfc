"""RandomForest: Bagging of RandomTrees."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wekaid3.java.quicksort import sorted_order
from wekaid3.learners.base import Model
from wekaid3.learners.meta.bagging import BAG_FLAGS, Bagger
from wekaid3.learners.trees.random_tree import TREE_FLAGS, DrawnTree, RandomTree, RandomTreeOptions
from wekaid3.options.declaring import option
from wekaid3.support.arrays import quotients


class Importance(NamedTuple):
    attribute: str
    mean_gain: float
    n_tests: int


@dataclass(frozen=True, kw_only=True)
class RandomForest(RandomTreeOptions, Bagger):
    """Breiman (2001): a vote of `iterations` RandomTrees, each on a bootstrap sample.

    The samples: `bag_percent`, `seed`. As in RandomTree: `n_attributes`, `min_leaf`, `max_depth`,
    `min_variance`, `break_ties_randomly`, `folds`, `allow_unclassified`. The text: `out_of_bag`,
    `out_of_bag_complexity`, `print_members`, `attribute_importance`, `decimal_places`.
    Without effect: `batch_size`, `debug`, `unchecked`, `slots`, `store_out_of_bag`.
    """

    iterations: int = option(100, "-I N", "the number of trees", least=0, most=1_000_000)
    attribute_importance: bool = option(
        False, "-attribute-importance", "print each attribute's mean gain"
    )

    weka_name = "weka.classifiers.trees.RandomForest"
    echo_order = (
        *BAG_FLAGS,
        *("-print", "-attribute-importance", "-I", "-num-slots", "-do-not-check-capabilities"),
        *TREE_FLAGS,
        *("-output-debug-info", "-num-decimal-places", "-batch-size"),
    )

    @cached_property
    def member(self) -> RandomTree:
        options = {each.name: getattr(self, each.name) for each in fields(RandomTree)}
        return replace(RandomTree(**options), unchecked=True)

    @property
    def weighs_copies(self) -> bool:
        return True

    def describe(self, model: Model) -> str:
        text = f"RandomForest\n\n{model.predictor.text()}"
        if not self.attribute_importance:
            return text
        column = self.dialect.column
        lines = (
            f"{column(each.mean_gain, 10, self.decimal_places)} ({column(each.n_tests, 6, 0)})"
            f"  {each.attribute}\n"
            for each in self.importances(model)
        )
        return text + (
            "\n\nAttribute importance based on average impurity decrease "
            f"(and number of nodes using that attribute)\n\n{''.join(lines)}"
        )

    def importances(self, model: Model) -> list[Importance]:
        """What -attribute-importance prints, the greatest first."""
        header = model.prepare(model.header)
        gains, n_splits = np.zeros((2, len(header.attributes)))
        for member in getattr(model.predictor, "members", ()):
            if isinstance(tree := member.predictor, DrawnTree):
                gains[header.inputs] += tree.figures["gain_sums"]
                n_splits[header.inputs] += tree.figures["n_splits"]
        means = quotients(gains, n_splits)
        return [
            Importance(header.attributes[index].name, float(means[index]), int(n_splits[index]))
            for index in sorted_order(means)[::-1]
            if index != header.class_index
        ]
