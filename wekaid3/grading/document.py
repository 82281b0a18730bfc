"""A report, from Weka's command line, its Explorer or us, read back into its parts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wekaid3.grading.outline import Knows, Outline, read_outline

Lines = list[tuple[int, str]]
# A figure's name, and its values as text with decimal points.
Figures = dict[str, tuple[str, ...]]

_HEADING = re.compile(r"=== ?(.*?) ?===")
_KINDS = {
    "cross-validation": "cross-validation",
    "training split": "training",
    "test split": "test split",
    "training": "training",
    "test": "test",
}
_TREE_TITLE = re.compile(r"Id3|J48 (un)?pruned tree")
_MODEL_TITLE = re.compile(
    r"Logistic Regression with|IB1 instance-based|VotedPerceptron: |ZeroR predicts"
)
_ASIDE = re.compile(r"Time taken|Options:|Number of Leaves|Size of the tree|-{9,}$|wekaid3: ")
_VALUE = r"(?:-?\d+(?:[.,]\d+)?(?:E-?\d+)?|\?|NaN|-?Infinity)"
_SUMMARY = re.compile(
    r"((?:Correctly|Incorrectly) Classified Instances|UnClassified Instances|Kappa statistic"
    r"|Correlation coefficient|K&B Relative Info Score|K&B Information Score"
    r"|Class complexity \| (?:order 0|scheme)|Complexity improvement|Mean absolute error"
    r"|Root mean squared error|Relative absolute error|Root relative squared error"
    r"|Total Number of Instances|Ignored Class Unknown Instances)(.*)"
)
_COLUMNS = re.compile(r"TP Rate|FP Rate|Precision|Recall|F-Measure|MCC|ROC Area|PRC Area")
_MATRIX_ROW = re.compile(r"([\d.,\s]++)\|\s*[a-z]+ =(.*)")


class Document(NamedTuple):
    path: str
    tree: Outline | None
    # The lines of a model that is no tree.
    model: list[str]
    # By the kind of test and the table: ("training", "summary").
    tables: dict[tuple[str, str], Figures]
    # Only Weka 3.8 has the MCC column, and only it shows 0/0 as `?`.
    has_new_columns: bool


def read_document(text: str, path: str, knows: Knows | None = None) -> Document:
    tree, model = None, []
    tables: dict[tuple[str, str], Figures] = {}
    kind = "unnamed test"
    for heading, lines in _sections(text):
        if heading in ("", "classifier model", "classifier model (full training set)"):
            lines_of_model = _model_lines(lines)
            titled = [
                i for i, (_, line) in enumerate(lines_of_model) if _MODEL_TITLE.match(line.strip())
            ]
            if titled:
                model = [_tidy(line) for _, line in lines_of_model[titled[0] :]]
            else:
                tree = read_outline(lines_of_model, path, knows) or tree
        elif not heading.startswith("classifier model"):
            kind = next((name for words, name in _KINDS.items() if words in heading), kind)
        texts = [line.strip() for _, line in lines]
        if heading.startswith("detailed accuracy"):
            table, figures = "class table", _class_table(texts)
        elif heading.startswith("confusion"):
            table, figures = "confusion matrix", _confusion_matrix(texts)
        elif heading.startswith("predictions"):
            table, figures = "predictions", _predictions(texts)
        else:
            table, figures = "summary", _summary(texts)
        if figures:
            tables[kind, table] = figures
    return Document(path, tree, model, tables, "MCC" in text)


def _sections(text: str) -> Iterator[tuple[str, Lines]]:
    heading, lines = "", Lines()
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        if (
            line.lstrip().startswith("===")
            and (match := _HEADING.fullmatch(line.strip()))
            and match[1].strip("=")
        ):
            yield heading, lines
            heading, lines = match[1].lower(), []
        elif line := line.rstrip():
            lines.append((number, line))
    yield heading, lines


def _model_lines(lines: Lines) -> Lines:
    """Without timings and other asides, and without what precedes a tree's title."""
    start = next(
        (
            i + 1
            for i, (_, line) in enumerate(lines)
            if len(line) < 99 and _TREE_TITLE.fullmatch(line.strip())
        ),
        0,
    )
    return [
        pair for pair in lines[start:] if " = " in pair[1] or not _ASIDE.match(pair[1].lstrip())
    ]


def _tidy(line: str) -> str:
    return re.sub(r"(?<=\d),(?=\d)", ".", " ".join(line.split()))


def _values(text: str) -> tuple[str, ...]:
    """`1,000`, `1.0` and `1` are one value; so are `?` and `NaN`."""
    words = (word.replace(",", ".") for word in re.findall(_VALUE, text))
    return tuple(
        "?" if word in ("?", "NaN") else repr(float(word) + 0.0).removesuffix(".0")
        for word in words
    )


def _summary(lines: list[str]) -> Figures:
    figures = {match[1]: _values(match[2]) for match in map(_SUMMARY.match, lines) if match}
    # Weka prints this only when it is not 0.
    if "Total Number of Instances" in figures:
        figures.setdefault("UnClassified Instances", ("0", "0"))
    return figures


def _class_table(lines: list[str]) -> Figures:
    columns = _COLUMNS.findall(lines[0]) if lines else []
    figures: Figures = {}
    for line in lines[1:]:
        words = line.removeprefix("Weighted Avg.").split(maxsplit=len(columns))
        label = (
            "the weighted average"
            if line.startswith("Weighted Avg.")
            else "".join(words[len(columns) :])
        )
        if len(words) >= len(columns) and all(
            re.fullmatch(_VALUE, word) for word in words[: len(columns)]
        ):
            figures |= {
                f"{column} of {label}": _values(word) for column, word in zip(columns, words)
            }
    return figures


def _confusion_matrix(lines: list[str]) -> Figures:
    rows = [
        (match[2].strip(), _values(match[1]))
        for match in map(_MATRIX_ROW.fullmatch, lines)
        if match
    ]
    figures: Figures = {"classes": tuple(sorted(label for label, _ in rows))} if rows else {}
    for actual, cells in rows:
        counts = sorted(
            f"{cell} as {predicted}" for (predicted, _), cell in zip(rows, cells) if cell != "0"
        )
        figures[f"rows of {actual}"] = tuple(counts)
    return figures


def _predictions(lines: list[str]) -> Figures:
    rows = [line for line in lines if line[:1].isdecimal()]
    return ({"rows": (str(len(rows)),)} if rows else {}) | {
        f"row {i}": (" ".join(row.split()),) for i, row in enumerate(rows, 1)
    }
