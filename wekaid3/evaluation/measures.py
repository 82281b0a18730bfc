"""The Experimenter's measures of one fold, under its names."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.evaluation.testing import timed_trial
from wekaid3.java.numbers import ratio
from wekaid3.learners.base import Model
from wekaid3.support.arrays import Floats, total
from wekaid3.support.errors import did_you_mean, require


class TestedFold:
    """A model, and how it did on rows that it has not seen."""

    def __init__(self, model: Model, training_seconds: float, test: Dataset) -> None:
        trial = timed_trial("test", model, test)
        self.model, self.result = model, trial.evaluation
        self.training_seconds, self.testing_seconds = training_seconds, trial.seconds

    @cached_property
    def counts(self) -> dict[str, Floats]:
        """With each class in turn as the positive one."""
        matrix = self.result.confusion
        hits, confused = matrix.diagonal(), matrix * ~np.eye(len(matrix), dtype=bool)
        misses, false_alarms = confused.sum(axis=1), confused.sum(axis=0)
        # Summed, and not what the other three leave, so that none at all is exactly 0.
        rows, columns = matrix.nonzero()
        cells = matrix[rows, columns]
        rejections = [total(cells[(rows != i) & (columns != i)]) for i in range(len(matrix))]
        return {"tp": hits, "fn": misses, "fp": false_alarms, "tn": np.array(rejections)}

    def rate(self, count: str, rest: str) -> Floats:
        """count/(count + rest) for each class, and then their weighted average."""
        counts = self.counts
        with np.errstate(invalid="ignore"):
            rates = counts[count] / (counts[count] + counts[rest])
        actual = counts["tp"] + counts["fn"]
        return np.append(rates, ratio(total((rates * actual)[actual > 0]), total(actual)))

    def macro_f_measure(self) -> float:
        each = self.result.per_class.f_measure[:-1][self.result.confusion.any(axis=1)]
        return ratio(total(each), len(each))

    def micro_f_measure(self) -> float:
        hits, misses, false_alarms = (total(self.counts[name]) for name in ("tp", "fn", "fp"))
        return ratio(2 * hits, 2 * hits + misses + false_alarms)

    def entropy_gain(self) -> float:
        return self.result.information.prior_bits - self.result.information.scheme_bits


Measure = Callable[[TestedFold], float]

_ERRORS: dict[str, Measure] = {
    "Mean_absolute_error": lambda fold: fold.result.errors.mean_absolute,
    "Root_mean_squared_error": lambda fold: fold.result.errors.root_mean_squared,
    "Relative_absolute_error": lambda fold: fold.result.errors.relative_absolute,
    "Root_relative_squared_error": lambda fold: fold.result.errors.root_relative_squared,
    "Number_unclassified": lambda fold: fold.result.unclassified,
    "Percent_unclassified": lambda fold: fold.result.percent(fold.result.unclassified),
}
_SIZES: dict[str, Measure] = {
    "measureTreeSize": lambda fold: len(tree) if (tree := fold.model.tree) else math.nan,
    "measureNumLeaves": lambda fold: tree.n_leaves if (tree := fold.model.tree) else math.nan,
}
_SIZES["measureNumRules"] = _SIZES["measureNumLeaves"]
# These differ from one experiment to the next.
TIMES: dict[str, Measure] = {
    "Elapsed_Time_training": lambda fold: fold.training_seconds,
    "Elapsed_Time_testing": lambda fold: fold.testing_seconds,
}
_INFORMATION: dict[str, Measure] = {
    "SF_prior_entropy": lambda fold: fold.result.information.prior_bits,
    "SF_scheme_entropy": lambda fold: fold.result.information.scheme_bits,
    "SF_entropy_gain": TestedFold.entropy_gain,
    "SF_mean_prior_entropy": lambda fold: ratio(
        fold.result.information.prior_bits, fold.result.total
    ),
    "SF_mean_scheme_entropy": lambda fold: ratio(
        fold.result.information.scheme_bits, fold.result.classified
    ),
    "SF_mean_entropy_gain": lambda fold: ratio(fold.entropy_gain(), fold.result.classified),
    "KB_information": lambda fold: fold.result.information.score,
    "KB_mean_information": lambda fold: ratio(
        fold.result.information.score, fold.result.classified
    ),
    "KB_relative_information": lambda fold: fold.result.information.relative_score,
}


def _by_class(
    first: str, average: str, rates: Callable[[TestedFold], Floats]
) -> dict[str, Measure]:
    return {
        first: lambda fold: rates(fold)[0],
        f"Weighted_avg_{average}": lambda fold: rates(fold)[-1],
    }


_FOR_LABELS: dict[str, Measure] = {
    "Percent_correct": lambda fold: fold.result.accuracy,
    "Percent_incorrect": lambda fold: fold.result.percent(fold.result.incorrect),
    "Number_correct": lambda fold: fold.result.correct,
    "Number_incorrect": lambda fold: fold.result.incorrect,
    "Kappa_statistic": lambda fold: fold.result.kappa,
    **_ERRORS,
    **_INFORMATION,
    "Num_true_positives": lambda fold: fold.counts["tp"][0],
    "Num_false_positives": lambda fold: fold.counts["fp"][0],
    "Num_true_negatives": lambda fold: fold.counts["tn"][0],
    "Num_false_negatives": lambda fold: fold.counts["fn"][0],
    **_by_class("True_positive_rate", "true_positive_rate", lambda f: f.result.per_class.tp_rate),
    **_by_class("False_positive_rate", "false_positive_rate", lambda f: f.result.per_class.fp_rate),
    **_by_class("True_negative_rate", "true_negative_rate", lambda f: f.rate("tn", "fp")),
    **_by_class("False_negative_rate", "false_negative_rate", lambda f: f.rate("fn", "tp")),
    **_by_class("IR_precision", "IR_precision", lambda f: f.result.per_class.precision),
    **_by_class("IR_recall", "IR_recall", lambda f: f.result.per_class.recall),
    **_by_class("F_measure", "F_measure", lambda f: f.result.per_class.f_measure),
    **_by_class("Matthews_correlation", "matthews_correlation", lambda f: f.result.per_class.mcc),
    **_by_class("Area_under_ROC", "area_under_ROC", lambda f: f.result.per_class.roc_area),
    **_by_class("Area_under_PRC", "area_under_PRC", lambda f: f.result.per_class.prc_area),
    "Unweighted_macro_avg_F_measure": TestedFold.macro_f_measure,
    "Unweighted_micro_avg_F_measure": TestedFold.micro_f_measure,
    **_SIZES,
    **TIMES,
}
_FOR_NUMBERS: dict[str, Measure] = {
    "Correlation_coefficient": lambda fold: fold.result.correlation,
    **_ERRORS,
    **_SIZES,
    **TIMES,
}


def measures_for(*, is_nominal: bool) -> dict[str, Measure]:
    """For a class of this kind. The first is the default."""
    return _FOR_LABELS if is_nominal else _FOR_NUMBERS


def measure_named(name: str | None, *, is_nominal: bool) -> str:
    """The name as Weka spells it. Letter case does not count."""
    names = list(measures_for(is_nominal=is_nominal))
    spelt = {each.lower(): each for each in _FOR_LABELS | _FOR_NUMBERS}
    if name is None:
        return names[0]
    advice = did_you_mean(name, names) or f"The measures are {', '.join(names)}."
    require(name.lower() in spelt, f"there is no measure {name!r}. {advice}")
    kind = "numeric" if is_nominal else "nominal"
    require(spelt[name.lower()] in names, f"{name} needs a {kind} class. Try {names[0]}.")
    return spelt[name.lower()]
