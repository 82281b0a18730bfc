"""The cells of a table, column by column, before anything is made of them."""

import io
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import islice
from typing import IO, Any, NamedTuple, cast
from unicodedata import normalize

import numpy as np
import pyarrow as pa
from pyarrow import csv

from wekaid3.formats.arrow import TEXT, codes_and_texts, numbers_of
from wekaid3.formats.table.layout import Layout, records
from wekaid3.support import limits
from wekaid3.support.arrays import Floats, Ints, Mask, count_codes
from wekaid3.support.errors import DataError, counted, excerpt
from wekaid3.support.files import line_longer_than
from wekaid3.support.parallel import in_threads

_WIDE = 500
_PIECE_BYTES = 1 << 23
# pyarrow would drop one at the start of a piece.
_BYTE_ORDER_MARK = "\ufeff".encode()


class Texts(NamedTuple):
    """A column as its distinct cells, trimmed and in order of appearance, and each row's one."""

    codes: Ints
    texts: list[str]

    def rows_with(self, wanted: Collection[str]) -> Mask:
        return np.array([text in wanted for text in self.texts], bool)[self.codes]

    def first_row(self, text: str) -> int:
        return int(self.rows_with({text}).argmax())

    def take(self, rows: Mask) -> "Texts":
        """These rows, without the texts that only others had."""
        codes = self.codes[rows]
        is_used = count_codes(codes, len(self.texts)) > 0
        texts = [text for text, used in zip(self.texts, is_used.tolist()) if used]
        return Texts((is_used.cumsum() - 1).astype(codes.dtype)[codes], texts)


def take_rows(columns: Sequence[Texts | Floats], rows: Mask) -> list[Texts | Floats]:
    return [c.take(rows) if isinstance(c, Texts) else c[rows] for c in columns]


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
    # Where a backslash, and no quote, protects a separator.
    escape: str | None = None
    # The rows that are left, once those that are no data have been taken out.
    kept_rows: Ints | None = None
    # True for a pipe, whose lines can only be told by counting rows.
    is_stream: bool = False
    # What `source` gives, if that is in memory.
    content: bytes = b""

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
        if all("" in column.texts for column in columns if isinstance(column, Texts)):
            blanks = [c.rows_with({""}) if isinstance(c, Texts) else np.isnan(c) for c in columns]
            if not (filled := ~np.logical_and.reduce(blanks)).all():
                columns = take_rows(columns, filled)
        named = [(self.layout.names[i], c) for i, c in zip(wanted, columns) if isinstance(c, Texts)]
        is_all_text = self.layout.has_header and len(named) == len(columns)
        if is_all_text and all(name in column.texts for name, column in named):
            is_header = np.logical_and.reduce([column.rows_with({name}) for name, column in named])
            if is_header.any():
                advice = "Remove it, or give --no-header if the first row is data."
                raise self.fault(int(is_header.argmax()), f"the header is repeated here. {advice}")
        return columns

    def texts(self, wanted: Sequence[int]) -> list[Texts]:
        """`read` with no column taken as numbers."""
        return cast("list[Texts]", self.read(wanted))

    def _parse(self, wanted: Sequence[int], as_numbers: Collection[int]) -> list[Texts | Floats]:
        layout = self.layout
        keys = [str(index) for index in range(len(layout.names))]
        types = {keys[index]: pa.float64() if index in as_numbers else TEXT for index in wanted}

        def unless_blank(row: Any) -> str:
            is_blank = not row.text.strip(" \t\xa0\x1a" + layout.separator)
            return "skip" if is_blank or self.skips_irregular else "error"

        def parsed(stream: Any, n_skipped: int) -> Any:
            batches = csv.open_csv(
                stream,
                csv.ReadOptions(
                    use_threads=False,
                    block_size=self.block_bytes,
                    skip_rows=n_skipped,
                    column_names=keys,
                    encoding=self.encoding,
                ),
                csv.ParseOptions(
                    delimiter=layout.separator,
                    escape_char=self.escape or False,
                    newlines_in_values=len(pieces) < 2,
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
            return pa.Table.from_batches(kept, batches.schema)

        if len(pieces := self._pieces()) > 1:
            skipped = [layout.n_leading_lines, *[0] * (len(pieces) - 1)]
            jobs = list(zip(map(pa.BufferReader, pieces), skipped))
            columns = pa.concat_tables(in_threads(lambda job: parsed(*job), jobs)).columns
            limits.TABLE_CELLS.check(len(columns[0]) * len(wanted), self.path)
        else:
            with self.source() as stream:
                columns = parsed(stream, layout.n_leading_lines).columns
        return [
            numbers_of(column) if index in as_numbers else self._cells(column, index)
            for index, column in zip(wanted, columns)
        ]

    def _pieces(self) -> list[memoryview]:
        """Runs of whole lines for the cores to share; none if a line end may be inside a cell."""
        content, pieces, start = self.content, [], 0
        if self.escape or b'"' in content or _BYTE_ORDER_MARK in content:
            return []
        while start < len(content):
            end = content.find(b"\n", start + _PIECE_BYTES) + 1 or len(content)
            pieces.append(memoryview(content)[start:end])
            start = end
        return pieces

    def _cells(self, column: Any, index: int) -> Texts:
        cells = Texts(*codes_and_texts(column))
        self._check_quotes(cells, index)
        return _trimmed(*cells)

    def _check_quotes(self, column: Texts, index: int) -> None:
        """Two stray quotes in a column swallow the rows between without upsetting the count."""
        if "\n" not in "".join(column.texts):
            return
        separator, last = self.layout.separator, len(self.layout.names) - 1

        def holds_rows(text: str) -> bool:
            first, *middle, end = text.split("\n")
            # A quote that is never closed runs to the end of the file, past the last line end.
            end_fits = end.count(separator) >= index or (not end and any(middle))
            middle_fits = all(line.count(separator) >= last for line in middle if line)
            return first.count(separator) >= last - index and middle_fits and end_fits

        spanning = [text for text in column.texts if "\n" in text]
        suspects = list(filter(holds_rows, spanning))
        # Among many texts of several lines, a few look like rows by chance.
        if 2 * len(suspects) > len(spanning):
            problem = f"a quote in {excerpt(self.layout.names[index])} swallows whole rows"
            message = f"{problem}: {excerpt(suspects[0])}. Close it or remove it."
            raise self.fault(column.first_row(suspects[0]), message)

    def _records(self, stream: IO[bytes]) -> Any:
        lines = io.TextIOWrapper(stream, self.encoding, "replace")
        rows = records(lines, self.layout.separator)
        return (row for row in rows if row[0] > self.layout.n_leading_lines)

    def lines_of(self, rows: Sequence[int]) -> list[int]:
        """The line of each of some rows, which are in ascending order."""
        if self.kept_rows is not None:
            rows = self.kept_rows[list(rows)].tolist()
        if self.is_stream:
            return [self.layout.n_leading_lines + 1 + row for row in rows]
        with self.source() as stream:
            width = len(self.layout.names)
            regular = (line for line, cells in self._records(stream) if len(cells) == width)
            lines = list(islice(regular, rows[-1] + 1)) or [self.layout.n_leading_lines + 1]
        return [lines[min(row, len(lines) - 1)] for row in rows]

    def fault(self, row: int, message: str) -> DataError:
        return DataError(message, self.path, self.lines_of([row])[0])

    def irregular_rows(self) -> Iterator[DataError]:
        width, separator = len(self.layout.names), self.layout.separator
        if self.is_stream:
            return
        with self.source() as stream:
            for line, cells in self._records(stream):
                if len(cells) != width:
                    advice = "Is a cell left out, or a quote not closed?"
                    if len(cells) > width:
                        advice = f"Put double quotes around a cell that holds {separator!r}."
                    elif len(cells) == 1 and separator in cells[0] and "\n" not in cells[0]:
                        advice = "The whole row is in quotes. Remove them."
                    found = f"found {counted(len(cells), 'value')} for {width} columns"
                    message = f"{found}, in {excerpt(separator.join(cells))}. {advice}"
                    yield DataError(message, self.path, line)


def table_of(text: str, layout: Layout, path: str) -> Table:
    content = text.encode() if text.endswith("\n") else text.encode() + b"\n"
    table = Table(path, layout, partial(io.BytesIO, content), content=content)
    has_long_line = line_longer_than(table.block_bytes // 4, text) is not None
    if len(layout.names) > _WIDE or has_long_line:
        return table._replace(block_bytes=4 * limits.LINE_LENGTH.most)
    return table


def _trimmed(codes: Ints, texts: list[str]) -> Texts:
    code_of: dict[str, int] = {}
    # An accent may be stored apart from its letter, as macOS does.
    merged = [code_of.setdefault(normalize("NFC", text.strip()), len(code_of)) for text in texts]
    return Texts(codes if len(code_of) == len(texts) else np.array(merged)[codes], list(code_of))
