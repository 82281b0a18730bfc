"""What a user can say about how a file is to be read."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from wekaid3.data.ranges import Columns
from wekaid3.support.errors import did_you_mean, require

Features: TypeAlias = str | Sequence[str | Callable[[Any], Any]]


class ReadOptions(NamedTuple):
    # The class attribute, by name, by number from 1, or as "first" or "last".
    target: str | int | None = None
    # "arff", "table", "names" or "census"; by the file's name and content if not given.
    format: str | None = None
    no_header: bool = False
    nominal: Columns | None = None
    numeric_class: bool = False
    features: Features | None = None
    ignore: Columns | None = None
    use: Columns | None = None
    # The first row holds names, however much it looks like data.
    header: bool = False
    # All the words for a missing value besides "" and "?", as a list or with commas between.
    missing: str | Sequence[str] | None = None
    # "point" or "comma".
    decimal: str | None = None
    encoding: str | None = None
    # A workbook's sheet, by name or by number from 1.
    sheet: str | int | None = None

    @property
    def missing_words(self) -> frozenset[str] | None:
        if self.missing is None:
            return None
        words = self.missing.split(",") if isinstance(self.missing, str) else self.missing
        return frozenset(str(word).strip() for word in words)


def named_options(options: dict[str, Any], owner: str) -> ReadOptions:
    """`options` are the spare keywords of the function `owner`."""
    for name in options:
        advice = did_you_mean(name, ReadOptions._fields)
        require(name in ReadOptions._fields, f"{owner} has no option {name!r}. {advice}".strip())
    return ReadOptions(**options)
