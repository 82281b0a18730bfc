"""Weka's listings of predictions, a line for each row."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.ranges import find_columns
from wekaid3.evaluation.testing import Trial
from wekaid3.formats.arff.text import number_texts, value_texts
from wekaid3.java.strings import quote, split_options
from wekaid3.metrics.evaluation import Evaluation
from wekaid3.options.flags import Flag, read_flags, whole
from wekaid3.support.arrays import Array, ranges, texts
from wekaid3.support.errors import UsageError, require

_PACKAGE = "weka.classifiers.evaluation.output.prediction."
_TITLES = {
    "training": "on training data",
    "test": "on test data",
    "split": "on test split",
    "cross_validation": "under cross-validation",
}
_FLAGS = [
    Flag("-p RANGE", "attributes", "attributes to show"),
    Flag("-distribution", "distribution", "every class's probability"),
    Flag("-decimals N", "decimals", "decimals to show", whole),
]


class Listing(NamedTuple):
    attributes: str = "0"
    distribution: bool = False
    decimals: int = 3
    as_csv: bool = False


def parse_listing(text: str) -> Listing:
    """From the value of -classifications."""
    name, *words = split_options(text) or [""]
    kind = name.removeprefix(_PACKAGE)
    if kind not in ("PlainText", "CSV"):
        raise UsageError(f"{name!r} is not supported; use PlainText or CSV.")
    options = Listing(**read_flags(words, _FLAGS, kind), as_csv=kind == "CSV")
    require(0 <= options.decimals <= 30, "-decimals must be from 0 to 30.")
    return options


def listing(trial: Trial, options: Listing) -> str:
    result = trial.evaluation
    head, lines = head_and_lines(result, options)
    kind = "test" if trial.kind == "split" and result.dialect.old_layout else trial.kind
    return f"\n\n=== Predictions {_TITLES[kind]} ===\n\n{head}\n{''.join(lines)}\n"


def head_and_lines(result: Evaluation, options: Listing) -> tuple[str, list[str]]:
    """The columns' names, and one text for the rows of each fold."""
    data = result.data
    names = [attribute.name for attribute in data.attributes]
    asked = "" if options.attributes == "0" else options.attributes
    shown = sorted(find_columns(asked, names, data.path, numbers_first=True))
    # Weka's heading has its brackets even if the class, which it leaves out, was all.
    has_brackets = bool(shown)
    shown = [index for index in shown if index != data.class_index]
    number_width = 0 if options.as_csv else 6 if result.dialect.old_layout else 9
    sizes = np.array(result.part_sizes)
    numbers = texts([str(n).rjust(number_width) for n in range(1, sizes.max() + 1)])
    pieces: list[Array | str] = [numbers[ranges(0 * sizes, sizes)]]
    pieces += (_class_pieces if result.is_nominal else _number_pieces)(result, options)
    values = [
        value_texts(
            data.attributes[i], data.columns[i][result.rows], lambda v: result.dialect.decimal(v, 6)
        )
        for i in shown
    ]
    opening, closing = (",", "\n") if options.as_csv else (" (", ")\n")
    for position, column in enumerate(values):
        pieces += ["," if position else opening, column]
    pieces.append(closing if values else "\n" if options.as_csv else " \n")
    table = np.empty((len(result.actual), len(pieces)), object)
    for position, piece in enumerate(pieces):
        table[:, position] = piece
    head = _head(result, options, data.names(shown), has_brackets, number_width)
    return head, ["".join(part.ravel().tolist()) for part in np.split(table, sizes.cumsum()[:-1])]


def _head(
    result: Evaluation, options: Listing, names: list[str], has_brackets: bool, number_width: int
) -> str:
    last = "distribution" if options.distribution else "prediction"
    if options.as_csv:
        spare = [""] * (result.data.n_classes - 1) if options.distribution else []
        chances = [last, *spare] if result.is_nominal else []
        return ",".join(["inst#", "actual", "predicted", "error", *chances, *names])
    rest = f"error {last}" if result.is_nominal else "     error"
    shown = f" ({','.join(names)})" if has_brackets else ""
    return f"{'inst#':>{number_width}}     actual  predicted {rest}{shown}"


def _field(text: str, result: Evaluation, options: Listing) -> str:
    if options.as_csv:
        return f",{text}"
    # Weka 3.6 cuts a long label off; 3.8 lets it push the rest along.
    return " " + (text[:10] if result.dialect.old_layout else text).rjust(7 + options.decimals)


def _class_pieces(result: Evaluation, options: Listing) -> list[Array | str]:
    labels, predicted = list(enumerate(result.data.target.labels, 1)), result.predicted
    actual_texts = [*(f"{number}:{quote(label)}" for number, label in labels), "1:?"]
    predicted_texts = [*(f"{number}:{label}" for number, label in labels), "?"]
    is_wrong = (result.actual != predicted) & (result.actual >= 0) & (predicted >= 0)
    marks = [",,", ",+,"] if options.as_csv else ["       ", "   +   "]
    rows = np.arange(len(predicted))
    chances = (
        result.distributions
        if options.distribution
        else result.distributions[rows, predicted, None]
    )
    cells = number_texts(chances, lambda value: result.dialect.decimal(value, options.decimals))
    pieces: list[Array | str] = [
        texts(_field(text, result, options) for text in actual_texts)[result.actual],
        texts(_field(text, result, options) for text in predicted_texts)[predicted],
        texts(marks)[is_wrong.astype(np.intp)],
    ]
    cells[predicted < 0] = ""
    cells[predicted < 0, 0] = "?"
    for label, column in enumerate(cells.T):
        if options.distribution:
            comma = "," if label else ""
            mark = np.select([predicted < 0, predicted == label], [0, 2], 1)
            pieces.append(texts(["", comma, comma + "*"])[mark])
        pieces.append(column)
    return pieces


def _number_pieces(result: Evaluation, options: Listing) -> list[Array | str]:
    def show(value: float) -> str:
        text = result.dialect.column(value, 7 + options.decimals, options.decimals)
        return f",{text.strip()}" if options.as_csv else f" {text}"

    predicted = result.predicted
    if not result.dialect.old_layout:
        # Weka 3.8 lists a prediction of exactly 0 as if there were none.
        predicted = np.where(predicted == 0, np.nan, predicted)
    columns = (result.actual, predicted, predicted - result.actual)
    unknown = _field("?", result, options)
    return [np.where(np.isnan(column), unknown, number_texts(column, show)) for column in columns]
