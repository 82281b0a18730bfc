"""A table to work by hand, on which each mistake in choosing a split gives a wrong tree."""

import os
import random
from functools import partial
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.formats.arff.writer import write_arff
from wekaid3.grading.judging.causes import CHOOSING, fitting_forms
from wekaid3.grading.judging.referee import Referee
from wekaid3.learners.trees.id3 import Id3
from wekaid3.reports.tables import csv_table
from wekaid3.support.errors import DataError, require
from wekaid3.support.files import PathLike
from wekaid3.support.writing import file_type, write_text

_HEADER = (
    Attribute("weather", "nominal", ("dry", "showers", "storm")),
    Attribute("distance", "nominal", ("near", "middling", "far")),
    Attribute("luggage", "nominal", ("light", "heavy")),
    Attribute("time", "nominal", ("early", "late")),
    Attribute("travel", "nominal", ("walk", "bike", "bus")),
)
FEWEST_ROWS, MOST_ROWS = 10, 40
MOST_CELLS_CHECKED = 250_000
_MOST_ATTRIBUTES = 5
_MOST_LABELS = 5
_MOST_ATTEMPTS, _NEAT_ATTEMPTS = 40, 4
# Changes that bring no progress, before the search starts afresh.
_PATIENCE = 250
# Gains this far apart differ in the third decimal, as they must to be worked by hand.
_CLEAR_LEAD = 0.005


class Exercise(NamedTuple):
    data: Dataset
    # The working, and the tree.
    answer: str
    # The mistakes that give a wrong tree on it.
    exposes: list[str]


def exercise(n_rows: int, seed: int, like: Dataset | None) -> Exercise:
    """Changes a row at a time, keeping each change that leaves the table no worse."""
    require(
        FEWEST_ROWS <= n_rows <= MOST_ROWS, f"--rows must be from {FEWEST_ROWS} to {MOST_ROWS}."
    )
    attributes = _HEADER if like is None else _attributes_like(like)
    wanted = [c for c in CHOOSING if c != "two-class-entropy" or len(attributes[-1].labels) > 2]
    draw, sizes = random.Random(seed), [len(attribute.labels) for attribute in attributes]
    for attempt in range(_MOST_ATTEMPTS):
        # A neat tree is worth some tries, but not all of them.
        flaws_of = partial(_flaws, wanted=wanted, is_neat=attempt < _NEAT_ATTEMPTS)
        table = np.array([[draw.randrange(size) for _ in range(n_rows)] for size in sizes], np.int8)
        best, idle = np.inf, 0
        while idle < _PATIENCE:
            trial, row = table.copy(), draw.randrange(n_rows)
            for column in draw.sample(range(len(sizes)), draw.choice([1, 1, 2])):
                trial[column, row] += draw.randrange(1, sizes[column])
                trial[column, row] %= sizes[column]
            data = Dataset("exercise", attributes, tuple(trial), len(sizes) - 1)
            if not (flaws := flaws_of(data, bar=best)):
                model = Id3().fit(data)
                return Exercise(data, f"{model.explain()}\n{model}\n", wanted)
            idle = 0 if flaws < best else idle + 1
            if flaws <= best:
                table, best = trial, flaws
    lacking = f"found no table of {n_rows} rows that has no tie and shows every mistake"
    raise DataError(f"{lacking}. Try more --rows, or another --seed.")


def _attributes_like(like: Dataset) -> tuple[Attribute, ...]:
    data = Id3().accepted(like)
    usable = [i for i in data.nominal_inputs if 2 <= len(data.attributes[i].labels) <= _MOST_LABELS]
    if len(usable) < 3 or not 2 <= len(data.target.labels) <= _MOST_LABELS:
        needs = f"three attributes and a class that each have 2 to {_MOST_LABELS} labels"
        raise DataError(f"an exercise like it needs {needs}.", like.path)
    return tuple(data.attributes[i] for i in [*usable[:_MOST_ATTRIBUTES], data.class_index])


def _flaws(data: Dataset, wanted: list[str], is_neat: bool, bar: float) -> int:
    """How far the table is from serving. Counting stops once it is worse than `bar`."""
    used = (len(set(column.tolist())) for column in data.columns)
    flaws = sum(len(each.labels) - n for each, n in zip(data.attributes, used))
    judged = Referee(Id3(), data).own_judgement()
    tree, is_leaf = judged.tree, judged.tree.is_leaf[judged.facts.mixed]
    runners_up = np.sort(judged.scores.merit, axis=0)[-2]
    # With each leaf of one class, no rule for ties or for zero gain is needed.
    flaws += int((is_leaf | (judged.best < runners_up + _CLEAR_LEAD)).sum())
    if is_neat:
        flaws += int((tree.weight == 0).sum()) + max(tree.n_tests - max(7, len(data) // 3), 0)
    for cause in wanted:
        if flaws <= bar:
            flaws += len(list(fitting_forms(cause, judged)))
    return flaws


def unexposed(data: Dataset) -> list[str] | None:
    """The mistakes in choosing a split with which a program could still print the right tree.

    None for data that is no ID3 exercise, or is too large for a quick answer.
    """
    n_labels = max(len(each.labels) for each in data.attributes)
    is_small = len(data) * len(data.attributes) <= MOST_CELLS_CHECKED and n_labels <= 100
    has_tests = data.nominal_inputs or data.numeric_inputs
    if not (
        is_small and has_tests and data.target.is_nominal and len(set(data.y[data.y >= 0])) > 1
    ):
        return None
    judged = Referee(Id3(), data).own_judgement()
    hidden = [cause for cause in CHOOSING if list(fitting_forms(cause, judged))]
    return hidden if data.n_classes > 2 else [*hidden, "two-class-entropy"]


def table_type(path: PathLike) -> str:
    return file_type(os.fspath(path), ["csv", "arff"])


def write_table(data: Dataset, path: PathLike, kind: str) -> None:
    if kind == "arff":
        write_arff(data, path)
        return
    columns = [
        [each.labels[code] for code in column]
        for each, column in zip(data.attributes, data.columns)
    ]
    write_text(path, csv_table([[each.name for each in data.attributes], *zip(*columns)]))
