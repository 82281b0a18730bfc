"""Coding nominal attributes as columns of 0 and 1, for the learners that need numbers."""

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.java.dialect import Dialect
from wekaid3.support import limits
from wekaid3.support.arrays import Floats


def _width(attribute: Attribute) -> int:
    return len(attribute.labels) if len(attribute.labels) > 2 else 1


def coded_width(header: Dataset) -> int:
    return sum(_width(header.attributes[index]) for index in header.inputs)


def coded_names(header: Dataset, dialect: Dialect) -> list[str]:
    names = []
    for attribute in (header.attributes[index] for index in header.inputs):
        labels = attribute.labels
        if len(labels) <= 2:
            labels = labels[1:] if dialect.names_binary_value else ()
        names += [f"{attribute.name}={label}" for label in labels] or [attribute.name]
    return names


def coded(data: Dataset, header: Dataset) -> Floats:
    """The inputs, none missing, as numbers of shape (n_columns, n_rows), by the header's labels."""
    limits.TABLE_CELLS.check(coded_width(header) * len(data), data.path)
    matrix = np.empty((coded_width(header), len(data)))
    start = 0
    for index in header.inputs:
        attribute, column = header.attributes[index], data.columns[index]
        width = _width(attribute)
        if attribute.is_numeric:
            matrix[start] = column
        elif width > 1:
            matrix[start : start + width] = column == np.arange(width)[:, None]
        else:
            # A label that training never declared leans to neither value.
            matrix[start] = np.where(column < len(attribute.labels), column, 0.5)
        start += width
    return matrix
