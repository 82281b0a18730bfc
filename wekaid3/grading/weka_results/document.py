"""A report, from Weka's command line, its Explorer or us, read back into its parts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wekaid3.grading.weka_results.outline import (
    Lines,
    Outline,
    canonical_number,
    read_outline,
    tidy,
)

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
_MATRIX = "confusion matrix"
_MODEL_HEADINGS = ("", "classifier model", "classifier model (full training set)")
_OTHER_HEADINGS = (
    r"run information|detailed accuracy|confusion|predictions|evaluation cost"
    r"|classifier model \((?!full)"
)
# The first words of each learner's model. These trees are read as trees, and all else as lines.
TREE_TITLES = {"Id3": r"Id3\s*$", "J48 -U": "J48 unpruned tree", "J48": "J48 pruned tree"}
MODEL_TITLES = {
    "AdaBoostM1": r"AdaBoostM1: ",
    "RandomForest": r"RandomForest\s*$",
    "Bagging": r"Bagging with \d+ iterations",
    "REPTree": r"REPTree\s*$",
    "RandomTree": r"RandomTree\s*$",
    "DecisionStump": r"Decision Stump\s*$",
    "NaiveBayes": r"Naive Bayes Classifier",
    "Logistic": r"Logistic Regression with ridge",
    "IBk": r"IB1 instance-based classifier",
    "VotedPerceptron": r"VotedPerceptron: Number",
    "ZeroR": r"ZeroR predicts class value",
}
_TREE_TITLE = re.compile("|".join(TREE_TITLES.values()))
_MODEL_TITLE = re.compile("|".join(MODEL_TITLES.values()))
_ASIDE = re.compile(r"Time taken|Options:|Number of Leaves|Size of the tree|-{9,}$|wekaid3: ")
_VALUE = r"(?:-?\d+(?:[.,]\d+)?(?:E-?\d+)?|\?|NaN|-?Infinity)"
_SUMMARY = re.compile(
    r"((?:Correctly|Incorrectly) Classified Instances|UnClassified Instances|Kappa statistic"
    r"|Correlation coefficient|K&B Relative Info Score|K&B Information Score"
    r"|Class complexity \| (?:order 0|scheme)|Complexity improvement|Mean absolute error"
    r"|Root mean squared error|Relative absolute error|Root relative squared error"
    r"|Total Number of Instances|Ignored Class Unknown Instances|Total Cost|Average Cost"
    r"|Coverage of cases \(0[.,]95 level\)|Mean rel\. region size \(0[.,]95 level\))(.*)"
)
_COLUMNS = re.compile(r"TP Rate|FP Rate|Precision|Recall|F-Measure|MCC|ROC Area|PRC Area")
_MATRIX_ROW = re.compile(r"([\d.,\s]++)\|\s*[a-z]+ =(.*)")


class Document(NamedTuple):
    path: str
    tree: Outline | None = None
    # The lines of any other model.
    model: list[str] = []
    # By the kind of test and the table: ("training", "summary").
    tables: dict[tuple[str, str], Figures] = {}
    # Only Weka 3.8 has the MCC column, and only it shows 0/0 as `?`.
    has_new_columns: bool = False

    @property
    def classes(self) -> set[str] | None:
        """Those of its confusion matrix."""
        found = (figures for (_, table), figures in self.tables.items() if table == _MATRIX)
        return next((set(figures["classes"]) for figures in found), None)

    @property
    def has_information(self) -> bool:
        return any("K&B Information Score" in figures for figures in self.tables.values())


def read_document(text: str, path: str, *, with_model: bool = True) -> Document:
    tree, model = None, list[str]()
    tables: dict[tuple[str, str], Figures] = {}
    kind = "unnamed test"
    # A large tree on its own is soon passed over.
    has_figures = with_model or any(word in text for word in ("===", "Instances", "error", "Kappa"))
    for heading, lines in _sections(text) if has_figures else ():
        if heading in _MODEL_HEADINGS and with_model:
            found, own_lines = _model(lines, path, is_headed=bool(heading))
            tree, model = found or tree, own_lines or model
        elif not heading.startswith(("classifier model", "run information")):
            kind = next((name for words, name in _KINDS.items() if words in heading), kind)
        texts = [line.strip() for _, line in lines]
        if heading.startswith("detailed accuracy"):
            table, figures = "class table", _class_table(texts)
        elif heading.startswith("confusion"):
            table, figures = _MATRIX, _confusion_matrix(texts)
        elif heading.startswith("predictions"):
            table, figures = "predictions", _predictions(texts)
        else:
            # An ensemble's own figures are a part of its text.
            table, figures = "summary", {} if heading in _MODEL_HEADINGS[1:] else _summary(texts)
        if figures:
            tables[kind, table] = figures
    return Document(path, tree, model, tables, "MCC" in text)


def _model(lines: Lines, path: str, is_headed: bool) -> tuple[Outline | None, list[str]]:
    """A tree of Id3's or J48's, or else the lines of the model."""
    kept = _without_asides(lines)
    titles = (i for i, (_, line) in enumerate(kept) if _MODEL_TITLE.match(line.strip()))
    start = next(titles, None)
    if start is None and (tree := read_outline(_without_asides(_after_tree_title(lines)), path)):
        return tree, []
    is_model = start is not None or is_headed
    return None, [_with_points(line) for _, line in kept[start:]] if is_model else []


def model_text(text: str) -> str:
    """With all lines blank that are plainly no part of a tree, such as Weka's tables."""
    if not any(word in text for word in ("===", "Instances", "Id3")):
        return text
    own = [
        pair
        for heading, lines in _sections(text)
        if not re.match(_OTHER_HEADINGS, heading)
        for pair in lines
        if not _SUMMARY.match(pair[1].strip())
    ]
    by_number = dict(_without_asides(_after_tree_title(own)))
    return "\n".join(by_number.get(number, "") for number in range(1, text.count("\n") + 2))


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


def _after_tree_title(lines: Lines) -> Lines:
    titles = (i for i, (_, line) in enumerate(lines) if _TREE_TITLE.fullmatch(line.strip()))
    return lines[next(titles, -1) + 1 :]


def _without_asides(lines: Lines) -> Lines:
    return [pair for pair in lines if " = " in pair[1] or not _ASIDE.match(pair[1].lstrip())]


def _with_points(line: str) -> str:
    return re.sub(r"(?<=\d),(?=\d)", ".", tidy(line))


def _values(text: str) -> tuple[str, ...]:
    """`1,000`, `1.0` and `1` are one value; so are `?` and `NaN`."""
    words = re.findall(_VALUE, text)
    return tuple("?" if word in ("?", "NaN") else canonical_number(word) for word in words)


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
            else tidy("".join(words[len(columns) :]))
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
        (tidy(match[2]), _values(match[1])) for match in map(_MATRIX_ROW.fullmatch, lines) if match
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
