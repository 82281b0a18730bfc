"""Numbers that stand for labels, such as 0 and 1 for no and yes."""

from collections.abc import Iterable

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.data.matching import as_nominal
from wekaid3.support.arrays import Array, Floats

WIDEST_SPAN = 10
_FIRST_ROWS = 256


def coded_columns(data: Dataset) -> list[int]:
    """The numeric inputs that have two values or, if types were guessed, close whole numbers."""
    found = []
    for index in data.inputs:
        if data.attributes[index].kind == "numeric":
            column, guessed = data.occurring(index), data.origin.guessed_types
            first = column[:_FIRST_ROWS]
            is_open = len(column) > _FIRST_ROWS and _is_undecided(first)
            if (is_open or are_codes(first, guessed)) and are_codes(column, guessed):
                found.append(index)
    return found


def _is_undecided(values: Floats) -> bool:
    """With fewer than two distinct values, later rows may yet make two."""
    return not np.fmin.reduce(values) < np.fmax.reduce(values)


def are_codes(values: Floats, guessed_type: bool) -> bool:
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    if not (np.isfinite(low) and np.isfinite(high)):
        return False
    if low < high and not ((values > low) & (values < high)).any():
        return True
    are_close = bool(high <= low + WIDEST_SPAN)
    return guessed_type and are_close and not (values > np.floor(values)).any()


def with_labels(data: Dataset, indices: Iterable[int]) -> Dataset:
    """`data` with these numeric columns nominal: their values, ascending, as they were spelt."""

    def labelled(index: int, values: Array) -> tuple[Attribute, Array]:
        attribute = data.attributes[index]
        return as_nominal(attribute, values, data.origin.spellings.get(attribute.name))

    return data.recoded((i for i in indices if data.attributes[i].kind == "numeric"), labelled)
