"""The Experimenter's table and key, byte for byte."""

import math

from wekaid3.evaluation.significance import PairedTest
from wekaid3.java.numbers import rounded_exactly
from wekaid3.java.strings import escape, join_options, quote
from wekaid3.learners.base import Learner
from wekaid3.studies.entrants import without_packages
from wekaid3.studies.experiment import Experiment

_NAME_WIDTH, _COUNT_WIDTH = 25, 5
# What Weka's key shows after each class. Over a wide column, a title reaches that far.
_VERSIONS = {
    "AdaBoostM1": -1178107808933117974,
    "AttributeSelectedClassifier": -1151805453487947577,
    "Bagging": -115879962237199703,
    "CostSensitiveClassifier": -110658209263002404,
    "DecisionStump": 1618384535950391,
    "FilteredClassifier": -4523450618538717400,
    "IBk": -3080186098777067172,
    "Id3": -2693678647096322561,
    "J48": -217733168393644444,
    "Logistic": 3932117032546553727,
    "NaiveBayes": 5995231201785697655,
    "OneR": -3459427003147861443,
    "RandomForest": 1116839470751428698,
    "RandomTree": -9051119597407396024,
    "REPTree": -9216785998198681299,
    "VotedPerceptron": -1072429260104568698,
    "ZeroR": 48055541465867954,
}


def key_options(learner: Learner) -> str:
    """Weka's echo, unless that would hide an option that only we have."""
    words = learner.given_options() if learner.has_own_options else learner.weka_options()
    return join_options(words)


def key_version(learner: Learner) -> int:
    return _VERSIONS.get(learner.name, 0)


def _key_lines(study: Experiment) -> list[str]:
    return [
        without_packages(f"({n}) {each.weka_name} {quote(key_options(each))} {key_version(each)}")
        for n, each in enumerate(study.learners.values(), 1)
    ]


def two_places(value: float) -> str:
    whole, _, fraction = rounded_exactly(value, 2).partition(".")
    return f"{whole}.{fraction:0<2}" if math.isfinite(value) else whole


def _fitted(text: str, width: int) -> str:
    """Cut or padded. Java counts in UTF-16."""
    units = (text + " " * width).encode("utf-16-le", "replace")[: 2 * width]
    return units.decode("utf-16-le", "replace")


def _right_aligned(texts: list[str]) -> list[str]:
    width = max(map(len, texts))
    return [text.rjust(width) for text in texts]


def _column(cells: list[PairedTest], deviations: bool) -> list[str]:
    """Each cell as far as its mark."""
    texts = _right_aligned([two_places(cell.mean) if cell.n else "" for cell in cells])
    if deviations:
        spreads = _right_aligned([two_places(cell.std) if cell.n else "" for cell in cells])
        texts = [
            text + (f"({spread})" if cell.n else f" {spread} ")
            for cell, text, spread in zip(cells, texts, spreads)
        ]
    return [f"   {text} " for text in texts]


def _overwritten(line: str, text: str, end: int) -> str:
    return line[: end - len(text)].ljust(end - len(text)) + text


def table_and_key(study: Experiment, *, deviations: bool) -> str:
    key = _key_lines(study)
    lines = [
        _fitted(quote(escape(row.name)), _NAME_WIDTH)
        + f"({row.cells[-1].n})".rjust(_COUNT_WIDTH)[:_COUNT_WIDTH]
        for row in study.rows
    ]
    width = _NAME_WIDTH + _COUNT_WIDTH
    titles = footer = ""
    for learner, title in enumerate(key):
        cells = [row.cells[learner] for row in study.rows]
        texts = _column(cells, deviations)
        start, mark_at = width, width + len(texts[0])
        if learner == 0:
            marks = ["|"] * len(cells)
            room = mark_at - _NAME_WIDTH - 1
            titles = "Dataset".ljust(_NAME_WIDTH + 1)
            titles += _fitted(title, room - 1) + " |" if key[1:] else _fitted(title, room + 1)
            footer = "(v/ /*) |".rjust(mark_at + 1) if key[1:] else "(v/ /*)".ljust(mark_at) + "|"
        else:
            mark_width = 1 if any(cell.n for cell in cells) else 0
            marks = [cell.mark.ljust(mark_width) for cell in cells]
            titles += " " + _fitted(title, mark_at + mark_width - start - 1)
            footer = _overwritten(footer, " ({}/{}/{})".format(*study.tally(learner)), mark_at + 1)
        lines = [line + text + mark for line, text, mark in zip(lines, texts, marks)]
        width = mark_at + len(marks[0])
    rule = "-" * width
    return "\n".join([titles, rule, *lines, rule, footer[:width], "", "", "Key:", *key, "", ""])
