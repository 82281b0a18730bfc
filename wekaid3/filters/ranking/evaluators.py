"""The merit of each attribute, taken alone."""

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from wekaid3.data.condensed import Column, Condensed
from wekaid3.data.dataset import Dataset
from wekaid3.filters.ranking import EVALUATORS
from wekaid3.filters.supervised_discretize import SupervisedDiscretize
from wekaid3.java.logarithm import LN2, x_ln_x
from wekaid3.java.tolerance import EPSILON
from wekaid3.options.declaring import option
from wekaid3.options.scheme import Scheme
from wekaid3.scores.entropy import table_entropy
from wekaid3.support import limits
from wekaid3.support.arrays import TINY, Array, Floats, blocks, running_sum


@dataclass(frozen=True, kw_only=True)
class Evaluator(Scheme, ABC):
    missing_as_value: bool = option(False, "-M", "count a missing value as one more label")

    # As Weka's listing calls it.
    title: ClassVar[str]
    has_old_dialect = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        EVALUATORS.add(cls)

    @abstractmethod
    def merits_of(self, tables: Array) -> Floats:
        """From weights of shape (n_attributes, n_labels, n_classes)."""

    def merits(self, data: Dataset, indices: list[int]) -> Floats:
        """Those of some inputs. All rows have a class, and none of these is a string."""
        chosen = data.select([*indices, data.class_index])
        binned = SupervisedDiscretize(better_encoding=True, weights_are_rows=True).run(chosen)[1]
        by_size = defaultdict(list)
        for index in binned.inputs:
            by_size[len(binned.attributes[index].labels)].append(index)
        merits, columns = np.zeros(len(indices)), Condensed(binned)
        for n_labels, alike in by_size.items():
            n_cells = (n_labels + 1) * data.n_classes
            limits.TABLE_CELLS.check(n_cells, data.path)
            for part in blocks(len(alike), n_cells) if n_labels else ():
                tables = [_table(columns[i], n_labels, data.n_classes) for i in alike[part]]
                merits[alike[part]] = self.merits_of(self._with_missing(np.array(tables)))
        return merits

    def _with_missing(self, tables: Array) -> Array:
        """Rows without a value come first in `tables`. They go last, or are shared out."""
        unknown, known = tables[:, :1], tables[:, 1:]
        if self.missing_as_value:
            return np.concatenate([known, unknown], axis=1)
        if not unknown.any():
            return known
        by_label = running_sum(known, axis=2)
        shares = by_label / np.maximum(running_sum(by_label, axis=1), TINY)[:, None]
        return np.asarray(known + shares[:, :, None] * unknown)


def _table(column: Column, n_labels: int, n_classes: int) -> Array:
    cells = np.add(column.values, 1, dtype=np.intp) * n_classes + column.classes
    return np.bincount(cells, column.weights, (n_labels + 1) * n_classes).reshape(-1, n_classes)


class InfoGainAttributeEval(Evaluator):
    """Quinlan (1986): the bits of the class's entropy that an attribute removes.

    Numbers are first cut by supervised Discretize. Rows with a missing value are shared among the
    labels, unless `missing_as_value`.
    """

    weka_name = "weka.attributeSelection.InfoGainAttributeEval"
    title = "Information Gain Ranking Filter"

    def merits_of(self, tables: Array) -> Floats:
        by_label = running_sum(tables, axis=2)
        # The last bits order equal merits, so the terms are added as Weka adds them.
        terms = np.concatenate([x_ln_x(tables), -x_ln_x(by_label)[:, :, None]], axis=2)
        weight = np.maximum(running_sum(by_label, axis=1), TINY)
        after = -running_sum(terms.reshape(len(tables), -1), axis=1) / (weight * LN2)
        return np.asarray(table_entropy(running_sum(tables, axis=1).T) - after)


class GainRatioAttributeEval(Evaluator):
    """Quinlan (1986): the information gain over the attribute's own entropy.

    Numbers and `missing_as_value` are as for InfoGainAttributeEval.
    """

    weka_name = "weka.attributeSelection.GainRatioAttributeEval"
    title = "Gain Ratio feature evaluator"

    def merits_of(self, tables: Array) -> Floats:
        by_class = running_sum(tables, axis=1)
        whole = x_ln_x(running_sum(by_class, axis=1))
        labels = running_sum(x_ln_x(running_sum(tables, axis=2)), axis=1)
        before = running_sum(x_ln_x(by_class), axis=1) - whole
        after = running_sum(x_ln_x(tables).reshape(len(tables), -1), axis=1) - labels
        split = labels - whole
        is_split = np.abs(split) >= EPSILON
        return np.where(is_split, (before - after) / np.where(is_split, split, 1), 0.0)
