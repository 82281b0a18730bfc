"""Tables with the header and format of a user's file, and other rows."""

import random
import re
from collections.abc import Sequence

from wekaid3.data.dataset import Dataset
from wekaid3.support.errors import DataError
from wekaid3.support.files import decode, read_bytes

Row = tuple[str, ...]
_SEPARATORS = ("\t", ";", ",", "|", " ")
_MOST_VALUES = 6


class Template:
    """A file's lines up to its first row, and each row's cells as they are spelt there."""

    def __init__(self, data: Dataset, encoding: str | None = None) -> None:
        raw, self._path = read_bytes(data.path), data.path
        text, self._encoding = decode(raw, data.path, encoding)
        self._mark = "\ufeff" if raw.startswith("\ufeff".encode()) else ""
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        lines = text.splitlines()
        filled = [
            i for i, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("%")
        ]
        places = filled[-len(data) :]
        self._head = lines[: places[0]] if len(data) else lines
        self._separator, self.rows = self._cut([lines[i] for i in places], len(data.attributes))
        if not len(data) or len(self.rows) != len(data) or self.rows[0][0].startswith("{"):
            raise self._unfit()

    def _unfit(self) -> DataError:
        return DataError(
            "to make tables like it, each row must be one full line of text.", self._path
        )

    def _cut(self, lines: list[str], least_width: int) -> tuple[str, list[Row]]:
        for separator in _SEPARATORS:
            for quoted in ("", r""""[^"]*"|'(?:[^'\\]|\\.)*'|"""):
                cell = rf"(?:{quoted}[^{separator}])"
                pattern = re.compile(
                    f"{cell}+" if separator == " " else rf"(?:^|(?<=[{separator}])){cell}*"
                )
                rows = [tuple(pattern.findall(line)) for line in lines]
                if len(set(map(len, rows))) == 1 and len(rows[0]) >= max(least_width, 2):
                    return separator, rows
        raise self._unfit()

    def values(self) -> list[list[str]]:
        """For each column, its distinct cells that are not missing."""
        columns = (list(dict.fromkeys(cells)) for cells in zip(*self.rows))
        return [
            [cell for cell in cells if cell.strip() not in ("", "?")] or cells for cells in columns
        ]

    def generated(self, n_rows: int, draw: random.Random) -> list[Row]:
        """Each cell is drawn by itself, so the class follows no rule and the tree grows deep."""
        pools = [draw.sample(cells, min(len(cells), _MOST_VALUES)) for cells in self.values()]
        return [tuple(map(draw.choice, pools)) for _ in range(n_rows)]

    def lines(self, rows: Sequence[Row]) -> list[str]:
        return [*self._head, *map(self._separator.join, rows)]

    def content(self, rows: Sequence[Row]) -> bytes:
        text = self._mark + "".join(line + self._line_end for line in self.lines(rows))
        return text.encode(self._encoding)
