"""Coding nominal attributes as columns of 0 and 1, for the learners that need numbers."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sparse import Entries, as_sparse
from wekaid3.filters.indicators import Code
from wekaid3.java.dialect import Dialect
from wekaid3.support import limits
from wekaid3.support.arrays import Floats, starts_of


def _codes(header: Dataset) -> dict[int, Code]:
    """As NominalToBinary has them. A numeric attribute, which has no labels, keeps one column."""
    return {index: Code.usual(header.attributes[index]) for index in header.inputs}


def coded_width(header: Dataset) -> int:
    return sum(code.width for code in _codes(header).values())


def coded_names(header: Dataset, dialect: Dialect) -> list[str]:
    return [
        name
        for index, code in _codes(header).items()
        for name in code.names(header.attributes[index], dialect.names_binary_value)
    ]


def coded(data: Dataset, header: Dataset) -> Floats:
    """The inputs, none missing, as numbers of shape (n_columns, n_rows), by the header's labels."""
    limits.TABLE_CELLS.check(coded_width(header) * len(data), data.path)
    matrix = np.empty((coded_width(header), len(data)))
    start = 0
    for index, code in _codes(header).items():
        column, is_numeric = data.columns[index], header.attributes[index].is_numeric
        matrix[start : start + code.width] = column if is_numeric else code.values(column)
        start += code.width
    return matrix


def coded_cells(data: Dataset, header: Dataset) -> Entries:
    """The same without its zeros."""
    codes, columns = _codes(header), as_sparse(data.columns)
    starts = np.zeros(len(header.attributes), np.int32)
    starts[list(codes)] = starts_of(np.array([code.width for code in codes.values()], np.int32))
    # A number stays as it is, and so does the code of one of two labels.
    stays = np.zeros(len(header.attributes), bool)
    stays[header.numeric_inputs] = True
    for index in header.nominal_inputs:
        stays[index] = len(data.attributes[index].labels) == len(codes[index].order) == 2
    recoded = [index for index in codes if not stays[index]]
    limits.FILLED_CELLS.check(len(recoded) * len(data), data.path)
    kept = columns.entries()
    kept = kept.at(stays[kept.columns])
    parts = [kept._replace(columns=starts[kept.columns])]
    for index in recoded:
        for offset, column in enumerate(codes[index].values(columns[index])):
            parts.append(Entries.of_column(starts[index] + offset, column))
    return Entries.joined(parts)
