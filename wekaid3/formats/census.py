"""The adapter for person files of the American Community Survey's microdata (ACS PUMS)."""

import io
import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset
from wekaid3.formats.options import ReadOptions
from wekaid3.formats.table.cells import Table, Texts
from wekaid3.formats.table.layout import find_layout, find_separator
from wekaid3.support.arrays import Array
from wekaid3.support.errors import DataError, excerpt, listed
from wekaid3.support.files import decode, opened

_HEAD_BYTES = 1 << 18
_BLANKS = {"", "nan", "na", "n/a", "#n/a", "null", "none", "?", ".", "-", "b", "bb", "bbb"}
_YES_NO = {1: "yes", 0: "no"}
# The label of each code, in the order of the attributes. None marks a number.
_CODES: dict[str, dict[int, str] | None] = {
    "AGEP": None,
    "JWMNP": None,
    "SEX": {1: "male", 2: "female"},
    **dict.fromkeys(["RACAIAN", "RACASN", "RACBLK", "RACNHPI", "RACWHT"], _YES_NO),
    "HISP": dict.fromkeys(range(2, 100), "yes") | {1: "no"},
    "MAR": {1: "married", 2: "widowed", 3: "divorced", 4: "separated", 5: "never_married"},
}
_SPLIT_RACE = ["RACNH", "RACPI"]


def read_census(path: str, encoding: str | None = None) -> Dataset:
    with opened(path) as (stream, member):
        return _people(_table(stream, path, member, encoding))


def _people(table: Table) -> Dataset:
    path = table.path
    position = {name.upper(): index for index, name in enumerate(table.layout.names)}
    names = list(_CODES)
    if "RACNHPI" not in position and set(_SPLIT_RACE) <= set(position):
        names = [name for name in names if name != "RACNHPI"] + _SPLIT_RACE
    if absent := [name for name in names if name not in position]:
        advice = "A PUMS person file is needed (psam_p… or ss…p…), not a housing file."
        raise DataError(f"it has no column {listed(absent, 10)}. {advice}", path)
    cells = table.texts([position[name] for name in names])
    columns = {name: _column(table, name, own) for name, own in zip(names, cells)}
    if "RACNHPI" not in columns:
        either = np.array([columns[name] for name in _SPLIT_RACE])
        columns["RACNHPI"] = np.where((either == 0).any(axis=0), 0, either.min(axis=0))
    attributes = tuple(map(_attribute, _CODES))
    return Dataset(
        "census", attributes, tuple(map(columns.__getitem__, _CODES)), len(_CODES) - 1, path=path
    )


class _Rejoined(io.RawIOBase):
    """A stream whose start has been read already, whole again."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        start = self._start.read(size)
        return start + self._rest.read(size - len(start) if size >= 0 else -1)


def _table(stream: IO[bytes], path: str, member: str, encoding: str | None) -> Table:
    """These files reach gigabytes, so only the start is read as text; the rest is streamed."""
    start = stream.read(_HEAD_BYTES)
    unread: list[Any] = [_Rejoined(start, stream)]

    @contextmanager
    def source() -> Iterator[IO[bytes]]:
        if unread:
            yield unread.pop()
        else:
            with opened(path, member) as (again, _):
                yield again

    head, encoding = decode(start, path, encoding)
    head = head.replace("\r\n", "\n").replace("\r", "\n")
    layout = find_layout(head, find_separator(head), path, ReadOptions(header=True))
    # The columns that we take are ASCII, so only UTF-16 needs converting.
    encoding = encoding if "16" in encoding else "utf8"
    return Table(path, layout, source, encoding, is_stream=path == "-" or not os.path.isfile(path))


def _attribute(name: str) -> Attribute:
    codes = _CODES.get(name, _YES_NO)
    return (
        Attribute(name, "nominal", tuple(dict.fromkeys(codes.values())))
        if codes
        else Attribute(name)
    )


def _column(table: Table, name: str, cells: Texts) -> Array:
    attribute, codes = _attribute(name), _CODES.get(name, _YES_NO)
    values: list[float] = []
    for text in cells.texts:
        digits = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,]0*)?", plain := text.strip("\"' "))
        if plain.lower() in _BLANKS:
            # Those who do not travel to work have no travel time.
            values.append(0 if name == "JWMNP" else MISSING if codes else math.nan)
        elif digits and not codes:
            values.append(int(digits[1]))
        elif digits and codes and int(digits[1]) in codes:
            values.append(attribute.labels.index(codes[int(digits[1])]))
        else:
            wanted = f"a code from {min(codes)} to {max(codes)}" if codes else "a whole number"
            message = f"{excerpt(text)} in {name} is not {wanted}. Correct it or leave it blank."
            raise table.fault(cells.first_row(text), message)
    return np.array(values, attribute.dtype)[cells.codes]
