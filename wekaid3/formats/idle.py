"""A note for each reading option that none of a run's files had a use for."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from wekaid3.formats.options import ReadOptions
from wekaid3.support.errors import listed, note

Form = Literal["workbook", "text file", "table", "object in memory"]
# The options that suit one form only, and what a note calls them.
_SUITED: dict[str, tuple[Form, str]] = {
    "sheet": ("workbook", "the choice of sheet"),
    "encoding": ("text file", "--encoding"),
    "format": ("text file", "--from"),
    "header": ("table", "--header"),
    "no_header": ("table", "--no-header"),
    "decimal": ("table", "--decimal"),
}
_readings: ContextVar[list[tuple[str, Form, ReadOptions]]] = ContextVar("readings")


def record_reading(path: str, form: Form, options: ReadOptions) -> None:
    """A source may have two forms, as a CSV file is a text file and a table."""
    _readings.get([]).append((path, form, options))


@contextmanager
def noting_idle_options() -> Iterator[None]:
    """Around a whole run, since an option that one file passes over may be meant for another."""
    readings: list[tuple[str, Form, ReadOptions]] = []
    token = _readings.set(readings)
    try:
        yield
    finally:
        _readings.reset(token)
    for field, (suited, name) in _SUITED.items():
        given = [(path, form, getattr(options, field)) for path, form, options in readings]
        # By value, since a test file can have a sheet of its own.
        used = {value for _, form, value in given if form == suited}
        if paths := dict.fromkeys(path for path, _, value in given if value and value not in used):
            note(f"{listed(paths, 3)}: made no use of {name}, which is for a {suited}.")
