"""An evaluation's tables, as Weka prints them."""

import math

import numpy as np

from wekaid3.formats.arff.text import number_texts
from wekaid3.java.dialect import WEKA_38
from wekaid3.java.logarithm import ln
from wekaid3.java.numbers import fixed, ratio
from wekaid3.java.tolerance import EPSILON
from wekaid3.metrics.evaluation import Evaluation
from wekaid3.support.arrays import TINY, Floats

_NEW_HEAD = (
    "                 TP Rate  FP Rate  Precision  Recall   F-Measure  MCC      "
    "ROC Area  PRC Area  Class\n"
)
_NEW_WIDTHS = (9, 9, 11, 9, 11, 9, 10, 10)
_OLD_HEAD = "               TP Rate   FP Rate   Precision   Recall  F-Measure   ROC Area  Class\n"
_OLD_INDENTS = (0, 3, 4, 3, 3, 4)


def summary(result: Evaluation, with_information: bool = False) -> str:
    def line(title: str, value: float, rest: str = "") -> str:
        return f"{title:35}{result.dialect.column(value, 12, 4)}{rest}\n"

    def count(title: str, value: float) -> str:
        return line(title, value, f"     {result.dialect.column(result.percent(value), 12, 4)} %")

    def bits(title: str, value: float, rows: float) -> str:
        return line(
            title, value, f" bits{result.dialect.column(ratio(value, rows), 12, 4)} bits/instance"
        )

    text = ""
    if result.total > 0:
        if result.is_nominal:
            text += count("Correctly Classified Instances", result.correct)
            text += count("Incorrectly Classified Instances", result.incorrect)
            text += line("Kappa statistic", result.kappa)
            if result.costs is not None:
                text += line("Total Cost", result.total_cost)
                text += line("Average Cost", result.average_cost)
        else:
            text += line("Correlation coefficient", result.correlation)
        if with_information and result.is_nominal and result.has_prior:
            relative, score, prior_bits, scheme_bits = result.information
            text += line("K&B Relative Info Score", relative, " %")
            text += bits("K&B Information Score", score, result.classified)
            text += bits("Class complexity | order 0", prior_bits, result.total)
            text += bits("Class complexity | scheme", scheme_bits, result.classified)
            text += bits(
                "Complexity improvement     (Sf)", prior_bits - scheme_bits, result.classified
            )
        text += line("Mean absolute error", result.errors.mean_absolute)
        text += line("Root mean squared error", result.errors.root_mean_squared)
        if result.has_prior:
            text += line("Relative absolute error", result.errors.relative_absolute, " %")
            text += line("Root relative squared error", result.errors.root_relative_squared, " %")
    if result.unclassified > EPSILON:
        text += count("UnClassified Instances", result.unclassified)
    text += line("Total Number of Instances", result.total)
    if result.ignored > 0:
        text += line("Ignored Class Unknown Instances".ljust(43), result.ignored)
    return text


def class_table(result: Evaluation) -> str:
    rates, labels = result.per_class, result.data.target.labels
    if result.dialect.old_layout:
        head, margin = _OLD_HEAD, 15
        columns = np.array([*rates[:5], rates.roc_area]).T.tolist()

        def cell(value: float, column: int, is_average: bool) -> str:
            is_unknown = math.isnan(value) and not is_average
            return " " * _OLD_INDENTS[column] + (
                "  ?    " if is_unknown else result.dialect.column(value, 7, 3)
            )

        endings = [f"    {label}" for label in labels]
    else:
        head, margin, endings = _NEW_HEAD, 17, list(labels)
        columns = np.array(rates).T.tolist()

        def cell(value: float, column: int, is_average: bool) -> str:
            return ("?" if math.isnan(value) else fixed(value, 3)).ljust(_NEW_WIDTHS[column])

    titles = [""] * len(labels) + ["Weighted Avg."]
    lines = (
        title.ljust(margin)
        + "".join(cell(v, i, bool(title)) for i, v in enumerate(row))
        + ending
        + "\n"
        for title, row, ending in zip(titles, columns, [*endings, ""])
    )
    return "=== Detailed Accuracy By Class ===\n\n" + head + "".join(lines)


def _letters(number: int) -> str:
    """a, b, … z, aa, ab, …"""
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("a") + number % 26)


def confusion_matrix(result: Evaluation) -> str:
    matrix, labels = result.confusion, result.data.target.labels
    # The difference is signed, so 1.25 gets decimals and 1.75 does not.
    places = 2 if (matrix - np.rint(matrix) >= 0.01).any() else 0
    largest, ten, classes, letters = ln(
        np.array([matrix.max() or TINY, 10, len(labels), 26])
    ).tolist()
    width = 1 + max(int(largest / ten + 1.5 * places), int(classes / letters))
    names = [_letters(number).rjust(width) for number in range(len(labels))]
    # Above decimals, a name is cut to the whole part's width, which may be 0.
    heads = (f" {name[len(name) - max(width - 3, 0) :]}   " for name in names)
    head = "".join(heads) if places else "".join(f" {name}" for name in names)
    cells = number_texts(matrix, lambda value: " " + result.dialect.column(value, width, places))
    rows = (
        f"{''.join(row)} | {name} = {label}\n"
        for row, name, label in zip(cells.tolist(), names, labels)
    )
    return f"=== Confusion Matrix ===\n\n{head}   <-- classified as\n{''.join(rows)}"


def cost_table(costs: Floats) -> str:
    # Room is made for a minus sign by taking the number for a larger one.
    sizes = np.where(costs < 0, -11 * costs, costs)
    gap, largest, ten = ln(
        np.array([np.abs(sizes - np.rint(sizes)).max() or TINY, sizes.max() or 1, 10])
    ).tolist()
    places = 2 if gap / ten >= -2 else 0
    width = int(largest / ten + (4 if places else 1))
    cells = number_texts(costs, lambda cost: " " + WEKA_38.column(cost, width, places))
    return "".join("".join(row) + "\n" for row in cells.tolist())
