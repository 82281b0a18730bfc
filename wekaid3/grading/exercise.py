"""A table to work by hand, on which each mistake in choosing a split gives a wrong tree."""

import os
import random
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.formats.arff.writer import write_arff
from wekaid3.grading.judging.causes import CHOOSING, fitting
from wekaid3.grading.judging.referee import Referee
from wekaid3.learners.trees.id3 import Id3
from wekaid3.options.flags import require
from wekaid3.reports.tables import csv_table
from wekaid3.support.errors import DataError
from wekaid3.support.files import PathLike
from wekaid3.support.writing import file_type, write_text

_HEADER = (
    Attribute("weather", "nominal", ("dry", "showers", "storm")),
    Attribute("distance", "nominal", ("near", "middling", "far")),
    Attribute("luggage", "nominal", ("light", "heavy")),
    Attribute("time", "nominal", ("early", "late")),
    Attribute("travel", "nominal", ("walk", "bike", "bus")),
)
FEWEST_ROWS, MOST_ROWS = 10, 60
MOST_CELLS_CHECKED = 250_000
_MOST_ATTRIBUTES = 5
_MOST_LABELS = 5
_MOST_STEPS = 6_000
_PATIENCE = 400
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
    table, best, idle = np.zeros((n_rows, len(sizes)), np.int8), np.inf, _PATIENCE
    for _ in range(_MOST_STEPS):
        trial = table.copy()
        if idle >= _PATIENCE:
            trial[:], best = (
                [[draw.randrange(size) for size in sizes] for _ in range(n_rows)],
                np.inf,
            )
        row = draw.randrange(n_rows)
        for column in draw.sample(range(len(sizes)), draw.choice([1, 1, 2])):
            trial[row, column] = draw.randrange(sizes[column])
        data = Dataset("exercise", attributes, tuple(trial.T.copy()), len(sizes) - 1)
        flaws = _flaws(data, wanted, best)
        idle = 0 if flaws < best else idle + 1
        if flaws <= best:
            table, best = trial, flaws
        if not flaws:
            model = Id3().fit(data)
            return Exercise(data, f"{model.explain()}\n{model}\n", wanted)
    advice = "Try more --rows, or another --seed."
    raise DataError(
        f"found no table of {n_rows} rows that has no tie and shows every mistake. {advice}"
    )


def _attributes_like(like: Dataset) -> tuple[Attribute, ...]:
    data = Id3().accepted(like)
    usable = [i for i in data.nominal_inputs if 2 <= len(data.attributes[i].labels) <= _MOST_LABELS]
    if len(usable) < 3 or not 2 <= len(data.target.labels) <= _MOST_LABELS:
        needs = f"three attributes and a class that each have 2 to {_MOST_LABELS} labels"
        raise DataError(f"an exercise like it needs {needs}.", like.path)
    return tuple(data.attributes[i] for i in [*usable[:_MOST_ATTRIBUTES], data.class_index])


def _flaws(data: Dataset, wanted: list[str], bar: float) -> float:
    """How far the table is from serving. Counting stops once it is worse than `bar`."""
    judged = Referee(Id3(), data).own_judgement()
    tree = judged.tree
    runners_up = np.sort(judged.scores.merit, axis=0)[-2]
    is_close = judged.best < runners_up + _CLEAR_LEAD
    flaws = int(is_close[~tree.is_leaf[judged.facts.mixed]].sum())
    # Each leaf has rows, all of one class, and each label is used.
    flaws += int(tree.is_leaf[judged.facts.mixed].sum() + (tree.weight == 0).sum())
    flaws += sum(
        len(each.labels) - len(set(column.tolist()))
        for each, column in zip(data.attributes, data.columns)
    )
    flaws += max(tree.n_tests - max(6, len(data) // 4), 0)
    for cause in wanted:
        if flaws > bar:
            break
        if fitting(cause, judged):
            flaws += 1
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
    is_two_class = data.n_classes < 3
    return [
        c for c in CHOOSING if (c == "two-class-entropy" and is_two_class) or fitting(c, judged)
    ]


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
