"""Weka's lists of attributes or labels, such as `first-3,7,last`. Ours may hold names too."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from wekaid3.data.dataset import Dataset
from wekaid3.data.ranges import find_columns
from wekaid3.options.declaring import option
from wekaid3.support.errors import UsageError


def range_option(default: str, usage: str, help: str) -> Any:
    return option(default, usage, help, convert=_as_text)


def _as_text(value: Any) -> str:
    """Python may give a number, or a list of numbers and names."""
    parts = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(part, str | int) and not isinstance(part, bool) for part in parts):
        raise UsageError(f"expected a range such as '1,4-6,last', not {value!r}.")
    return ",".join(piece.strip() for part in parts for piece in str(part).split(","))


def others(chosen: Sequence[int], count: int) -> list[int]:
    return sorted(set(range(count)).difference(chosen))


def columns_in(text: str, data: Dataset, invert: bool = False) -> list[int]:
    """The attributes that a list gives, in its order; or all the others."""
    names = [attribute.name for attribute in data.attributes]
    chosen = find_columns(text, names, data.path, numbers_first=True)
    return others(chosen, len(names)) if invert else chosen


def range_text(indices: Sequence[int]) -> str:
    """Positions as Weka lists them: counted from 1, with each ascending run shortened."""
    parts = []
    for _, pairs in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        first, *rest = (index + 1 for _, index in pairs)
        parts.append(f"{first}-{rest[-1]}" if rest else str(first))
    return ",".join(parts)
