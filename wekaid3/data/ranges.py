"""Finding attributes or labels by name, by number from 1, and by ranges such as `first-3`."""

from collections.abc import Sequence
from typing import TypeAlias

from wekaid3.support.errors import DataError, did_you_mean, excerpt, listed

# Names, numbers from 1 and ranges: a list, or one text such as "age,4-6,last".
Columns: TypeAlias = str | int | Sequence[str | int]


def find_column(which: str | int, names: Sequence[str], path: str) -> int:
    """The position of a column given by name, by number from 1, or as "first" or "last"."""
    return _position(which, names, path, "attribute", numbers_first=False)


def find_columns(
    ranges: Columns,
    names: Sequence[str],
    path: str,
    what: str = "attribute",
    *,
    numbers_first: bool = False,
) -> list[int]:
    """The positions that a list gives, in its order and each once.

    Weka's flags have `numbers_first`: there, 2 is the second, even if another is named 2.
    """
    if isinstance(ranges, str):
        is_one_name = ranges in names and not numbers_first
        ranges = [ranges] if is_one_name else ranges.split(",") if ranges else []
    found: list[int] = []
    for part in ranges if isinstance(ranges, Sequence) else [ranges]:
        ends = _ends(part, names, numbers_first) if isinstance(part, str) else [part]
        places = [_position(end, names, path, what, numbers_first) for end in ends]
        found += range(min(places), max(places) + 1)
    return list(dict.fromkeys(found))


def _number(word: str, count: int) -> int | None:
    if word.isdecimal() and len(word) < 20:
        return int(word)
    return {"first": 1, "last": count}.get(word.lower())


def _position(
    which: str | int, names: Sequence[str], path: str, what: str, numbers_first: bool
) -> int:
    word = str(which)
    number = _number(word, len(names))
    is_in_range = number is not None and 1 <= number <= len(names)
    is_number = number is not None if numbers_first else is_in_range and word != which
    if not is_number and word in names:
        return names.index(word)
    if number is None or not is_in_range:
        advice = did_you_mean(word, names) if number is None else ""
        advice = advice or f"There are {len(names)}: {listed(names)}."
        raise DataError(f"there is no {what} {excerpt(word)}. {advice}", path)
    return number - 1


def _ends(part: str, names: Sequence[str], numbers_first: bool) -> list[str]:
    """`part` cut at the dash that has a column on each side, since names may hold dashes too."""
    text = part if part in names else part.strip()
    for at in (index for index, character in enumerate(text) if character == "-"):
        ends = [text[:at].strip(), text[at + 1 :].strip()]
        are_numbers = [_number(end, 0) is not None for end in ends]
        if text in names and not (numbers_first and all(are_numbers)):
            continue
        if all(is_number or end in names for end, is_number in zip(ends, are_numbers)):
            return ends
    return [text]
