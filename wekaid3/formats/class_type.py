"""Telling a class written as numbers from a numeric one, where no header says which."""

from dataclasses import replace

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import as_nominal
from wekaid3.support.arrays import distinct
from wekaid3.support.errors import excerpt, note

_MOST_CLASSES = 20


def with_nominal_class(data: Dataset) -> Dataset:
    """`data` with a class of a few whole numbers made nominal; any other as it is."""
    if data.target.kind != "numeric":
        return data
    known = data.y[~np.isnan(data.y)]
    values = distinct(known)
    few = min(_MOST_CLASSES, max(3, len(known) // 2))
    if not 0 < len(values) <= few or (values != np.rint(values)).any():
        return data
    note(
        f"{data.path or 'data'}: the class {excerpt(data.target.name)} has only {len(values)} "
        "whole numbers, so it is taken as nominal. "
        "--numeric-class (numeric_class=True) keeps it numeric."
    )
    attributes, columns = list(data.attributes), list(data.columns)
    attributes[data.class_index], columns[data.class_index] = as_nominal(data.target, data.y)
    return replace(data, attributes=tuple(attributes), columns=tuple(columns))
