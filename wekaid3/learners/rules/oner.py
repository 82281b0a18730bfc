"""OneR: the one attribute whose values best tell the class."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset, is_missing
from wekaid3.java.numbers import java_text
from wekaid3.learners.base import Learner
from wekaid3.learners.rules.stand_in import StandIn
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Floats, Ints, opens_run
from wekaid3.support.saved import Saved, are_codes, expect, numbers


class Rule(NamedTuple):
    header: Dataset
    attribute: int
    # Between the intervals of a numeric attribute. A value equal to one belongs to the upper.
    thresholds: Floats
    # The class of each label or interval.
    classes: Ints
    # The class of a missing value; MISSING if training had none.
    if_missing: int
    n_correct: int
    n_rows: int

    def distributions(self, data: Dataset) -> Floats:
        column = data.columns[self.attribute]
        if self.header.attributes[self.attribute].is_numeric:
            answers = self.classes[self.thresholds.searchsorted(column, "right")]
        else:
            # A label without training rows gives the first class, declared or not.
            answers = np.append(self.classes, 0).take(column, mode="clip")
        answers[is_missing(column)] = max(self.if_missing, 0)
        return np.asarray(answers[:, None] == np.arange(self.header.n_classes), float)

    def _conditions(self) -> list[str]:
        attribute = self.header.attributes[self.attribute]
        if attribute.is_nominal:
            return list(attribute.labels)
        ends = [java_text(threshold) for threshold in self.thresholds.tolist()]
        return [*(f"< {end}" for end in ends), f">= {ends[-1]}"] if ends else ["not ?"]

    def text(self) -> str:
        branches = list(zip(self._conditions(), self.classes.tolist()))
        if self.if_missing != MISSING:
            branches.append(("?", self.if_missing))
        labels = self.header.target.labels
        return (
            f"{self.header.attributes[self.attribute].name}:\n"
            + "".join(f"\t{condition}\t-> {labels[code]}\n" for condition, code in branches)
            + f"({self.n_correct}/{self.n_rows} instances correct)\n"
        )

    def saved(self) -> Saved:
        return {key: value for key, value in self._asdict().items() if key != "header"}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: Learner) -> Any:
        if StandIn.is_saved_in(saved):
            return StandIn.opened(saved, header, learner)
        expect(saved["attribute"] in header.inputs, "attribute")
        index = int(saved["attribute"])
        attribute = header.attributes[index]
        thresholds = numbers(saved, "thresholds", (-1,), finite=False)
        is_ascending = (thresholds[1:] >= thresholds[:-1]).all()
        expect(is_ascending and not np.isnan(thresholds).any(), "thresholds")
        n_branches = len(thresholds) + 1 if attribute.is_numeric else len(attribute.labels)
        classes = numbers(saved, "classes", (n_branches,))
        expect(are_codes(classes, 0, header.n_classes), "classes")
        expect(saved["if_missing"] in range(MISSING, header.n_classes), "if_missing")
        n_correct, n_rows = saved["n_correct"], saved["n_rows"]
        expect(type(n_correct) is type(n_rows) is int and 0 <= n_correct <= n_rows, "n_correct")
        codes = classes.astype(np.intp)
        return cls(header, index, thresholds, codes, int(saved["if_missing"]), n_correct, n_rows)


def _majorities(counts: Ints) -> Ints:
    """`counts.argmax(axis=0)`, which numpy is slow at for few classes."""
    best, most = np.zeros(counts.shape[1], np.intp), counts[0]
    for code in range(1, len(counts)):
        best = np.maximum(best, np.where(counts[code] > most, code, 0))
        most = np.maximum(most, counts[code])
    return best


def _interval_bounds(before: Ints, min_bucket: int) -> list[int]:
    """The values at which intervals open, and then the number of values.

    `before` has the rows of each class below each distinct value, and a last column for all.
    """
    n_values = before.shape[1] - 1
    # An interval that opens at a value is full once some class has enough rows in it.
    full = np.full(n_values, n_values)
    for counted in before:
        # By a class's n-th row, counting from 0, so many values have been passed.
        passed = np.bincount(counted).cumsum()
        full = np.minimum(full, passed.take(counted[:-1] + (min_bucket - 1), mode="clip"))
    # It then takes in the next values for as long as they have its majority.
    majority = _majorities(before[:, 1:] - before[:, :-1])
    stays = _majorities(before.take(full, axis=1) - before[:, :-1])
    starts = opens_run(majority)
    run_ends = np.append(starts.nonzero()[0][1:], n_values).take(starts.cumsum() - 1)
    goes_on = majority.take(full, mode="clip") == stays
    ends = np.where(goes_on, run_ends.take(full, mode="clip"), full).data
    bounds, start = [0], 0
    while start < n_values:
        start = ends[start]
        bounds.append(start)
    return bounds


def _intervals(
    values: Floats, labels: Ints, n_classes: int, min_bucket: int
) -> tuple[Floats, Ints]:
    """The thresholds, and the class counts between them: shape (n_classes, n_intervals)."""
    order = values.argsort()
    values, labels = values.take(order), labels.take(order)
    opens = np.append(opens_run(values), True).nonzero()[0]
    before = np.zeros((n_classes, len(values) + 1), np.intp)
    np.cumsum(
        labels == np.arange(n_classes, dtype=labels.dtype)[:, None], axis=1, out=before[:, 1:]
    )
    before = before.take(opens, axis=1)
    bounds = np.array(_interval_bounds(before, min(max(min_bucket, 1), len(values) + 1)))
    # Neighbours with the same majority are joined.
    bounds = bounds[np.append(opens_run(_majorities(np.diff(before[:, bounds]))), True)]
    above = opens[bounds[1:-1]]
    with np.errstate(invalid="ignore", over="ignore"):
        middles = (values[above - 1] + values[above]) / 2
    return np.where(np.isfinite(middles), middles, values[above]), np.diff(before[:, bounds])


@dataclass(frozen=True, kw_only=True)
class OneR(Learner):
    """Holte (1993): a class for each value of the one attribute that gets most rows right.

    Numbers are cut into intervals, each but the last with `min_bucket` rows of its class.
    """

    min_bucket: int = option(6, "-B N", "the fewest rows of its class in an interval")

    weka_name = "weka.classifiers.rules.OneR"
    predictor = Rule
    takes_weights = False
    has_old_dialect = False

    def depends_on_row_order(self, data: Dataset) -> bool:
        return False

    def train(self, data: Dataset) -> Rule | StandIn:
        tables = [(index, *found) for index in data.inputs if (found := self._table(data, index))]
        if not (tables and len(data)):
            return StandIn.trained(self, data.unweighted())
        n_correct = [int(table.max(axis=0).sum()) for _, _, table in tables]
        index, thresholds, table = tables[n_correct.index(max(n_correct))]
        classes = _majorities(table)
        if_missing = int(classes[0]) if table[:, 0].any() else MISSING
        figures = if_missing, max(n_correct), len(data)
        return Rule(data.header(), index, thresholds, classes[1:], *figures)

    def _table(self, data: Dataset, index: int) -> tuple[Floats, Ints] | None:
        """The thresholds, and the class counts of missing values and then of each branch.

        None for a numeric attribute that is never known.
        """
        values, labels, n_classes = data.columns[index], data.y, data.n_classes
        if data.attributes[index].is_nominal:
            width = len(data.attributes[index].labels) + 1
            cells = np.multiply(labels, width, dtype=np.intp) + values + 1
            return np.empty(0), np.bincount(cells, None, n_classes * width).reshape(-1, width)
        unknown = np.isnan(values)
        if unknown.all():
            return None
        of_missing = np.bincount(labels[unknown], None, n_classes)
        if unknown.any():
            values, labels = values[~unknown], labels[~unknown]
        thresholds, table = _intervals(values, labels, n_classes, self.min_bucket)
        return thresholds, np.column_stack([of_missing, table])
