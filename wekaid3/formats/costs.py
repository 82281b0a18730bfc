"""Reading a cost matrix: a row for each actual class, a column for each predicted one."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.numbers import java_text
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats
from wekaid3.support.errors import DataError, UnsuitableError, UsageError, counted, excerpt
from wekaid3.support.files import PathLike, read_text

# A file, a text such as "[0 5; 1 0]", or the rows.
CostSource: TypeAlias = PathLike | Sequence[Sequence[float]] | Floats
CostRows = tuple[tuple[float, ...], ...]
# A line's number, and its words.
_Line = tuple[int, list[str]]
# Sums of larger costs could overflow.
_LARGEST_COST = 1e150


def costs_for(source: CostSource, data: Dataset) -> Floats:
    """The matrix, checked against the class of `data`."""
    if not data.target.is_nominal:
        message = f"costs need a nominal class, but {excerpt(data.target.name)} is"
        raise UnsuitableError(f"{message} {data.target.kind}.", data.path)
    if isinstance(source, str | os.PathLike) and not _is_bracketed(source):
        return _read(os.fspath(source), data)
    rows = cost_rows(source)
    _check_size(len(rows), len(rows), data, "")
    return np.array(rows)


def cost_rows(given: CostSource) -> CostRows:
    """A square matrix, from its rows or from Weka's brackets."""
    shape = 'a cost matrix is a square of numbers, as in "[0 5; 1 0]"'
    rows: object = given
    if isinstance(given, str) and _is_bracketed(given):
        rows = [row.split() for row in given.strip()[1:-1].split(";") if row.strip()]
    try:
        matrix = np.array(rows, float)
    except (TypeError, ValueError):
        matrix = np.empty(0)
    is_square = matrix.ndim == 2 and matrix.shape[0] == matrix.shape[1] > 0
    if not (is_square and (np.abs(matrix) <= _LARGEST_COST).all()):
        raise UsageError(f"{shape}, not {excerpt(str(given))}.")
    return tuple(map(tuple, matrix.tolist()))


def bracketed(rows: CostRows) -> str:
    return "[" + "; ".join(" ".join(map(java_text, row)) for row in rows) + "]"


def _is_bracketed(source: PathLike) -> bool:
    return isinstance(source, str) and bool(re.fullmatch(r"(?s)\s*\[.*\]\s*", source))


def _check_size(n_rows: int, n_columns: int, data: Dataset, path: str) -> None:
    if not n_rows == n_columns == data.n_classes:
        target = f"the class {excerpt(data.target.name)} has {counted(data.n_classes, 'label')}"
        raise DataError(f"the cost matrix is {n_rows} by {n_columns}, but {target}.", path)


def _read(path: str, data: Dataset) -> Floats:
    lines = list(_lines(read_text(path)))
    if lines and len(lines[0][1]) == 3:
        return _from_triples(lines, data, path)
    (first_line, size), *rows = lines or [(1, [])]
    if len(size) != 2 or not all(_is_count(word) and int(word) > 0 for word in size):
        message = f"a cost file has the line `{data.n_classes} {data.n_classes}`, and then"
        raise DataError(f"{message} a line of costs for each actual class.", path, first_line)
    n_classes = data.n_classes
    _check_size(int(size[0]), int(size[1]), data, path)
    if len(rows) != n_classes:
        message = f"the size is followed by {counted(len(rows), 'line')} of costs, not {n_classes}."
        raise DataError(message, path)
    for number, words in rows:
        if len(words) < n_classes:
            message = f"this line has {counted(len(words), 'cost')}, not {n_classes}."
            raise DataError(f"{message} Put blanks between them.", path, number)
    return np.array([[_cost(w, path, number) for w in words[:n_classes]] for number, words in rows])


def _lines(text: str) -> Iterator[_Line]:
    for number, line in enumerate(text.split("\n"), 1):
        if words := line.partition("%")[0].split():
            yield number, words


def _from_triples(lines: list[_Line], data: Dataset, path: str) -> Floats:
    """Weka's older form, which lists the mistakes that do not cost 1."""
    matrix = 1 - np.eye(data.n_classes)
    for number, words in lines:
        is_cell = len(words) == 3 and all(map(_is_count, words[:2]))
        actual, predicted = map(int, words[:2]) if is_cell else (0, 0)
        if actual == predicted or max(actual, predicted) >= data.n_classes:
            cell = f"two different classes from 0 to {data.n_classes - 1} and a cost"
            table = f"A whole matrix needs the line `{data.n_classes} {data.n_classes}` first."
            raise DataError(f"expected {cell}. {table}", path, number)
        matrix[actual, predicted] = _cost(words[2], path, number)
        if matrix[actual, predicted] <= EPSILON:
            raise DataError("in this form, a cost must be above 0.", path, number)
    return matrix


def _is_count(word: str) -> bool:
    return word.isdecimal() and len(word) < 10


def _cost(word: str, path: str, line: int) -> float:
    try:
        cost = float(word)
    except ValueError:
        cost = math.nan
    if not abs(cost) <= _LARGEST_COST:
        message = f"expected a cost such as 2.5, not {excerpt(word)}. Formulas are not supported."
        raise DataError(message, path, line)
    return cost
