"""What a result of Weka's says about how it was made."""

import re
from itertools import pairwise
from typing import NamedTuple

from wekaid3.evaluation.testing import Plan
from wekaid3.grading.weka_results.document import MODEL_TITLES, TREE_TITLES
from wekaid3.support.errors import DataError, excerpt

_RUN_START = re.compile(r"(?m)^[ \t]*=== ?Run information ?===")
_MODEL_START = re.compile(r"(?m)^(?:Options: .*\n\s*)?=== Classifier model \(full training set\)")
_COSTS = re.compile(r"valuation (?i:cost matrix)(?::| ===)\s*?\n((?:[-\d., \t]+\n)+)")
# Weka's command line does not name the learner, but a model's first words do.
_TITLES = {
    "FilteredClassifier": r"FilteredClassifier using ",
    "AttributeSelectedClassifier": r"AttributeSelectedClassifier:",
    "CostSensitiveClassifier": r"CostSensitiveClassifier using ",
    **TREE_TITLES,
    **MODEL_TITLES,
    "OneR": r".*:\n(?:\t.*\t-> .*\n)+\(\d+/\d+ instances correct\)",
}
_TITLE = re.compile("(?m)^(?:" + "|".join(f"({title})" for title in _TITLES.values()) + ")")


class Run(NamedTuple):
    """One run's text, with blank lines before it so that its lines keep their numbers."""

    text: str
    # The learner's name and flags, as far as the text gives them.
    scheme: str | None = None
    relation: str | None = None
    test_mode: str | None = None

    @property
    def learner_name(self) -> str | None:
        return self.scheme and self.scheme.split()[0].rpartition(".")[2]

    @property
    def costs(self) -> str | None:
        """The matrix that it was evaluated with, unless that may have been rounded for print."""
        found = _COSTS.search(self.text)
        if not found or re.search(r"[.,]\d\d", found[1]):
            return None
        return f"[{found[1].strip()}]".replace(",", ".").replace("\n", ";")

    def size(self) -> tuple[int, int] | None:
        """Its rows and attributes, as the Explorer gives them."""
        found = re.search(r"Instances:\s*(\d{1,12})\s*Attributes:\s*(\d{1,12})", self.text)
        return (int(found[1]), int(found[2])) if found else None

    @property
    def is_from_explorer(self) -> bool:
        return self.test_mode is not None

    def plan(self, given: Plan, path: str) -> Plan:
        """By its `Test mode:` line. A test set that we were not given cannot be checked."""
        mode = self.test_mode or ""
        untested = Plan(False, folds=None, seed=given.seed, costs=given.costs)
        if folds := re.match(r"(\d{1,9})-fold", mode):
            return untested._replace(folds=int(folds[1]))
        if split := re.match(r"split (\d+(?:[.,]\d+)?)\s*% train", mode):
            percent = float(split[1].replace(",", "."))
            return untested._replace(split_percent=percent, preserve_order=given.preserve_order)
        if mode.startswith("evaluate on training"):
            return untested._replace(on_training=True)
        if mode.startswith("user supplied"):
            return untested._replace(test=given.test)
        raise DataError(f"the test mode {excerpt(mode)} is not one that we know.", path)


def runs_in(text: str) -> list[Run]:
    text = text.replace("\xa0", " ")
    marks: list[int] = []
    for heading in (_RUN_START, _MODEL_START) if "===" in text else ():
        marks = marks or [match.start() for match in heading.finditer(text)]
    return [
        _run("\n" * text.count("\n", 0, start) + text[start:end])
        for start, end in pairwise([0, *marks[1:], len(text)])
    ]


def _run(text: str) -> Run:
    def line(name: str) -> str | None:
        found = re.search(rf"(?m)^[ \t]*{name}:(.*)", text)
        return found[1].strip(" \t") if found else None

    if "Scheme" in text and _RUN_START.search(text) and (scheme := line("Scheme")):
        return Run(text, scheme, line("Relation"), line("Test mode"))
    if not (title := _TITLE.search(text, 0, len(text) - len(text.lstrip()) + 2_000)):
        return Run(text)
    name, options = list(_TITLES)[(title.lastindex or 1) - 1], line("Options")
    return Run(text, f"{name.split()[0]} {options}" if options else name)
