"""Weka's lists of attributes or labels, such as `first-3,7,last`. Ours may hold names too."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from wekaid3.data.dataset import Dataset
from wekaid3.options.declaring import option
from wekaid3.support.errors import DataError, UsageError, did_you_mean, excerpt, listed


def range_option(default: str, usage: str, help: str) -> Any:
    return option(default, usage, help, convert=_as_text)


def _as_text(value: Any) -> str:
    """Python may give a number, or a list of numbers and names."""
    parts = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(part, str | int) and not isinstance(part, bool) for part in parts):
        raise UsageError(f"expected a range such as '1,4-6,last', not {value!r}.")
    return ",".join(piece.strip() for part in parts for piece in str(part).split(","))


def positions(text: str, names: Sequence[str], what: str, path: str) -> list[int]:
    """The positions that a list gives, in its order and each once. Numbers go before names."""

    def position(word: str) -> int:
        number = int(word) if _is_number(word) else _word_number(word, names)
        if not 1 <= number <= len(names):
            advice = "" if _is_number(word) else did_you_mean(word, names)
            advice = advice or f"There are {len(names)}: {listed(names)}."
            raise DataError(f"there is no {what} {excerpt(word)}. {advice}", path)
        return number - 1

    found: list[int] = []
    for part in text.split(",") if text else ():
        first, dash, last = part.partition("-")
        is_span = all(_is_number(end) or end in ("first", "last") for end in (first, last))
        if not dash or (part in names and not is_span):
            first = last = part
        low, high = sorted([position(first), position(last)])
        found += range(low, high + 1)
    return list(dict.fromkeys(found))


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) < 20


def _word_number(word: str, names: Sequence[str]) -> int:
    if word.lower() == "first":
        return 1
    if word.lower() == "last":
        return len(names)
    return names.index(word) + 1 if word in names else 0


def others(chosen: Sequence[int], count: int) -> list[int]:
    return sorted(set(range(count)).difference(chosen))


def columns_in(text: str, data: Dataset, invert: bool = False) -> list[int]:
    """The attributes that a list gives, in its order; or all the others."""
    names = [attribute.name for attribute in data.attributes]
    chosen = positions(text, names, "attribute", data.path)
    return others(chosen, len(names)) if invert else chosen


def range_text(indices: Sequence[int]) -> str:
    """Positions as Weka lists them: counted from 1, with each ascending run shortened."""
    parts = []
    for _, pairs in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        first, *rest = (index + 1 for _, index in pairs)
        parts.append(f"{first}-{rest[-1]}" if rest else str(first))
    return ",".join(parts)
