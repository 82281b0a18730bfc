"""Rows as they were given, with their predictions, as CSV for a spreadsheet."""

import csv
import io

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.formats.arff.text import number_texts
from wekaid3.formats.given import rows_as_given
from wekaid3.metrics.choosing import predicted_classes
from wekaid3.reports.tables import inert
from wekaid3.support.arrays import Array, Floats, Ints, texts
from wekaid3.trees.text import plain_number


def predictions_csv(data: Dataset, rows: Ints | slice, distributions: Floats) -> str:
    """The distributions are those of `rows`, which are written in the order of `data`."""
    numbers = np.arange(len(data))[rows]
    order = numbers.argsort()
    names, given = rows_as_given(data)
    # A spreadsheet that writes decimal commas expects them, and semicolons between the cells.
    point, delimiter = (",", ";") if data.origin.decimal_comma else (".", ",")
    added = _answers(data.target.labels, distributions[order], point)
    heading = [*names, *(_unused(name, names) for name in added)]
    columns = [*(column[numbers[order]] for column in given), *added.values()]
    stream = io.StringIO()
    # Without the mark, Excel takes the text for the local code page.
    stream.write("\ufeff")
    writer = csv.writer(stream, delimiter=delimiter)
    writer.writerow(map(inert, heading))
    writer.writerows(zip(*(_inert_cells(column.tolist()) for column in columns)))
    return stream.getvalue()


def _answers(classes: tuple[str, ...], distributions: Floats, point: str) -> dict[str, Array]:
    """The new columns by name. An unclassified row has empty cells."""

    def cells(values: Floats) -> Array:
        shown = number_texts(values, lambda value: plain_number(value).replace(".", point))
        return np.where(np.isnan(values), "", shown)

    if not classes:
        return {"predicted": cells(distributions[:, 0])}
    predicted = predicted_classes(distributions)
    chances = np.where(predicted[:, None] < 0, np.nan, distributions.round(6))
    return {"predicted": texts([*classes, ""])[predicted]} | {
        f"P({label})": cells(column) for label, column in zip(classes, chances.T)
    }


def _unused(name: str, taken: list[str]) -> str:
    free, number = name, 1
    while free in taken:
        free = f"{name} {(number := number + 1)}"
    return free


def _inert_cells(cells: list[str]) -> list[str]:
    changed = {cell: safe for cell in set(cells) if (safe := inert(cell)) != cell}
    return [changed.get(cell, cell) for cell in cells] if changed else cells
