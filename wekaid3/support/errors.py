"""The errors and notes that users see."""

import warnings
from collections.abc import Iterable, Sequence

_LONGEST_EXCERPT = 70
_MOST_COMPARED = 5_000


class Error(ValueError):
    """Something the user can put right. The message says what and how."""


class UsageError(Error):
    """An option is unknown, out of range, or at odds with another."""


class DataError(Error):
    """A file or data set cannot be used."""

    def __init__(self, message: str, path: str = "", line: int | None = None) -> None:
        super().__init__(message, path, line)
        self.message, self.path, self.line = message, path, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class UnsuitableError(DataError):
    """The data is sound, but not of a kind that this learner takes."""


class Note(UserWarning):
    """Something was read in a way that the user should know of."""


def note(text: str) -> None:
    warnings.warn(text, Note, stacklevel=2)


def excerpt(text: str) -> str:
    """User's text, quoted and short enough for a message."""
    return repr(text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT] + "...")


def listed(names: Iterable[str], most: int = 6) -> str:
    """The first few names, and a count of the rest."""
    names = list(names)
    shown = ", ".join(map(excerpt, names[:most]))
    return shown if len(names) <= most else f"{shown} and {len(names) - most} more"


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,.10g} {noun if number == 1 else plural or noun + 's'}"


def did_you_mean(word: str, choices: Sequence[str]) -> str:
    """A question naming the nearest choice, or nothing if none is near."""
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices[:_MOST_COMPARED]}
    nearest = difflib.get_close_matches(word[:_LONGEST_EXCERPT].casefold(), by_folded, n=1)
    return f"Did you mean {excerpt(by_folded[nearest[0]])}?" if nearest else ""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise UsageError(otherwise)
