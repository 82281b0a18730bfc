"""Flags in Weka's manner: whole words after one dash, which argparse would take apart."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wekaid3.support.errors import UsageError, did_you_mean


class Flag(NamedTuple):
    """`usage` is as in "-x N". A value "N..." is a list, and "[N]" may be left out."""

    usage: str
    field: str
    help: str
    read: Callable[[str], Any] = str
    repeats: bool = False

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def value_name(self) -> str:
        """Empty for a switch."""
        return self.usage.partition(" ")[2]


def take_flags(words: Sequence[str], flags: Sequence[Flag]) -> tuple[dict[str, Any], list[str]]:
    """The value of each flag among `words`, by field, and the other words in their order."""
    by_name = {flag.name: flag for flag in flags}
    values: dict[str, Any] = {}
    others: list[str] = []
    left = list(reversed(words))
    while left:
        word = left.pop()
        name, equals, attached = word.partition("=")
        if equals and name.startswith("--") and name in by_name and by_name[name].value_name:
            word = name
            left.append(attached)
        flag = by_name.get(word)
        if flag is None:
            others.append(word)
        elif flag.repeats:
            values.setdefault(flag.field, []).append(_take_value(flag, left))
        elif flag.field in values:
            raise UsageError(f"{word} is given twice.")
        else:
            values[flag.field] = _take_value(flag, left)
    return values, others


def _take_value(flag: Flag, left: list[str]) -> Any:
    value_name = flag.value_name
    if not value_name or (value_name[0] == "[" and not (left and left[-1].isdecimal())):
        return True
    if not left or left[-1].startswith("--"):
        raise UsageError(f"{flag.name} needs a value: {flag.usage}")
    words = [left.pop()]
    is_list = value_name.endswith("...")
    while is_list and left and not left[-1].startswith("-"):
        words.append(left.pop())
    try:
        return [flag.read(word) for word in words] if is_list else flag.read(words[0])
    except ValueError as error:
        raise UsageError(f"{flag.name} {words[0]}: {error}") from None


def read_flags(words: Sequence[str], flags: Sequence[Flag], owner: str) -> dict[str, Any]:
    """The value of each flag, refusing any other word."""
    values, others = take_flags(words, flags)
    if others:
        raise unknown_word(others[0], flags, owner)
    return {field: value for field, value in values.items() if value is not None}


def unknown_word(word: str, flags: Sequence[Flag], owner: str) -> UsageError:
    if not word.startswith("-"):
        return UsageError(f"{owner} does not expect {word!r} here.")
    advice = did_you_mean(word, [flag.name for flag in flags]) if len(word) > 3 else ""
    return UsageError(f"{word} is not supported by {owner}. {advice}".strip())


def whole(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise ValueError("expected a whole number.") from None


def real(word: str) -> float:
    try:
        if math.isfinite(number := float(word)):
            return number
    except ValueError:
        pass
    raise ValueError("expected a number.")


def one_of(*choices: str) -> Callable[[str], str]:
    def read(word: str) -> str:
        if word not in choices:
            raise ValueError(f"expected {' or '.join(choices)}.")
        return word

    return read


def as_default(usage: str, value: str) -> Flag:
    """A flag that we take only with Weka's default value."""

    def read(word: str) -> None:
        if word != value:
            raise ValueError("only Weka's default value is supported.")

    return Flag(usage, f"_{usage}", "only with Weka's default value", read)
