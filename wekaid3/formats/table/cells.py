"""The cells of a table, column by column, before anything is made of them."""

import io
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from typing import IO, Any, NamedTuple
from unicodedata import normalize

import numpy as np
import pyarrow as pa
from pyarrow import csv

from wekaid3.formats.arrow import TEXT, codes_and_texts, numbers_of
from wekaid3.formats.table.layout import Layout, records
from wekaid3.support import limits
from wekaid3.support.arrays import Floats, Ints, Mask
from wekaid3.support.errors import DataError, counted, excerpt


class Texts(NamedTuple):
    """A column as its distinct cells, trimmed and in order of appearance, and each row's one."""

    codes: Ints
    texts: list[str]

    def rows_with(self, wanted: Collection[str]) -> Mask:
        return np.array([text in wanted for text in self.texts], bool)[self.codes]


class Table(NamedTuple):
    path: str
    layout: Layout
    # Opens the table's bytes. It is read again only to find the line of a fault.
    source: Callable[[], AbstractContextManager[IO[bytes]]]
    encoding: str = "utf8"
    # A row must fit in a block, and pyarrow holds dozens of blocks at a time.
    block_bytes: int = 1 << 21
    # Pass over rows with too few or too many cells, in order to check the others.
    skips_irregular: bool = False

    def read(self, wanted: Sequence[int], as_numbers: Collection[int] = ()) -> list[Texts | Floats]:
        """Some columns, without the rows that are blank in all of them."""
        try:
            columns = self._parse(wanted, as_numbers)
        except ValueError as error:
            if as_numbers:
                return self.read(wanted)
            if isinstance(error, DataError):
                raise
            unreadable = DataError(f"cannot read it as a table: {excerpt(str(error))}.", self.path)
            raise next(self.irregular_rows(), unreadable) from None
        blanks = [c.rows_with({""}) if isinstance(c, Texts) else np.isnan(c) for c in columns]
        if not (filled := ~np.logical_and.reduce(blanks)).all():
            columns = [
                Texts(c.codes[filled], c.texts) if isinstance(c, Texts) else c[filled]
                for c in columns
            ]
        named = [(self.layout.names[i], c) for i, c in zip(wanted, columns) if isinstance(c, Texts)]
        for name, column in named:
            self._check_quotes(column, name)
        if len(named) == len(columns) and all(name in column.texts for name, column in named):
            is_header = np.logical_and.reduce([column.rows_with({name}) for name, column in named])
            if is_header.any():
                raise self.fault(int(is_header.argmax()), "the header is repeated here. Remove it.")
        return columns

    def _parse(self, wanted: Sequence[int], as_numbers: Collection[int]) -> list[Texts | Floats]:
        layout = self.layout
        keys = [str(index) for index in range(len(layout.names))]
        types = {keys[index]: pa.float64() if index in as_numbers else TEXT for index in wanted}

        def unless_blank(row: Any) -> str:
            is_blank = not row.text.strip(" \t\xa0\x1a" + layout.separator)
            return "skip" if is_blank or self.skips_irregular else "error"

        with self.source() as stream:
            batches = csv.open_csv(
                stream,
                csv.ReadOptions(
                    use_threads=False,
                    block_size=self.block_bytes,
                    skip_rows=layout.n_leading_lines,
                    column_names=keys,
                    encoding=self.encoding,
                ),
                csv.ParseOptions(
                    delimiter=layout.separator,
                    quote_char=layout.quote,
                    newlines_in_values=True,
                    invalid_row_handler=unless_blank,
                ),
                csv.ConvertOptions(
                    column_types=types, null_values=[""], include_columns=list(types)
                ),
            )
            kept, n_rows = [], 0
            for batch in batches:
                kept.append(batch)
                limits.TABLE_CELLS.check((n_rows := n_rows + len(batch)) * len(wanted), self.path)
        columns = pa.Table.from_batches(kept, batches.schema).columns
        return [numbers_of(c) if i in as_numbers else _trimmed(c) for i, c in zip(wanted, columns)]

    def _check_quotes(self, column: Texts, name: str) -> None:
        """An unclosed quote in the last column swallows whole rows without upsetting the count."""
        enough = len(self.layout.names) - 1
        for text in column.texts if "\n" in "".join(column.texts) else ():
            later_lines = text.split("\n")[1:]
            if later_lines and all(
                line.count(self.layout.separator) >= enough for line in later_lines if line
            ):
                problem = f"a quote in {excerpt(name)} is not closed, before {excerpt(text)}."
                raise self.fault(int(column.rows_with({text}).argmax()), f"{problem} Close it.")

    def _records(self, stream: IO[bytes]) -> Any:
        lines = io.TextIOWrapper(stream, self.encoding, "replace")
        rows = records(lines, self.layout.separator, self.layout.quote)
        return (row for row in rows if row[0] > self.layout.n_leading_lines)

    def lines_of(self, rows: Sequence[int]) -> list[int]:
        """The line of each of some rows, which are in ascending order."""
        with self.source() as stream:
            width = len(self.layout.names)
            regular = (line for line, cells in self._records(stream) if len(cells) == width)
            lines = list(islice(regular, rows[-1] + 1)) or [self.layout.n_leading_lines + 1]
        return [lines[min(row, len(lines) - 1)] for row in rows]

    def fault(self, row: int, message: str) -> DataError:
        return DataError(message, self.path, self.lines_of([row])[0])

    def irregular_rows(self) -> Iterator[DataError]:
        width, separator = len(self.layout.names), self.layout.separator
        with self.source() as stream:
            for line, cells in self._records(stream):
                if len(cells) != width:
                    advice = "Is a cell left out, or a quote not closed?"
                    if len(cells) > width:
                        advice = f"Put double quotes around a cell that holds {separator!r}."
                    found = f"found {counted(len(cells), 'value')} for {width} columns"
                    message = f"{found}, in {excerpt(separator.join(cells))}. {advice}"
                    yield DataError(message, self.path, line)


def _trimmed(column: Any) -> Texts:
    codes, texts = codes_and_texts(column)
    code_of: dict[str, int] = {}
    # An accent may be stored apart from its letter, as macOS does.
    merged = [code_of.setdefault(normalize("NFC", text.strip()), len(code_of)) for text in texts]
    return Texts(codes if len(code_of) == len(texts) else np.array(merged)[codes], list(code_of))
