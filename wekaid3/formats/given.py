"""The rows as the user gave them, to be written out again beside their predictions."""

from dataclasses import replace
from functools import partial

from wekaid3.data.dataset import Dataset, GivenRows, is_missing
from wekaid3.formats.arff.text import value_texts
from wekaid3.support import limits


def rows_as_given(data: Dataset) -> GivenRows:
    """Every column of the source, kept or not, with a text for each row of `data`.

    A table gives its own cells, trimmed. Any other source gives its values, "" if missing, as does
    a Dataset from which rows have been taken.
    """
    return data.given() if data.given else _values(data)


def remembering_rows(data: Dataset) -> Dataset:
    """`data`, able to give its present columns after some are left out or changed."""
    if data.given:
        return data
    return replace(data, given=partial(_values, data))


def _values(data: Dataset) -> GivenRows:
    limits.TABLE_CELLS.check(len(data) * len(data.attributes), data.path)
    columns = []
    for attribute, column in zip(data.attributes, data.columns):
        cells = value_texts(attribute, column, lambda value: repr(value).removesuffix(".0"), str)
        cells[is_missing(column)] = ""
        columns.append(cells)
    return GivenRows([attribute.name for attribute in data.attributes], columns)
