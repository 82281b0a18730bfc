"""What a user can say about how a file is to be read."""

from typing import NamedTuple


class ReadOptions(NamedTuple):
    # The class attribute, by name, by number from 1, or as "first" or "last".
    target: str | int | None = None
    # "arff", "table", "names" or "census"; by the file's name and first word if not given.
    format: str | None = None
    no_header: bool = False
    nominal: str | None = None
    numeric_class: bool = False
    features: str | None = None
