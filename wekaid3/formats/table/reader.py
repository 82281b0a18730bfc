"""From the text of a CSV, TSV or space-separated table to a Dataset."""

import heapq
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset, GivenRows, Origin
from wekaid3.data.matching import find_names
from wekaid3.formats.choosing import ChosenColumns, choose, with_missing
from wekaid3.formats.options import ReadOptions
from wekaid3.formats.table.cells import Table, Texts, table_of, take_rows
from wekaid3.formats.table.layout import (
    Layout,
    find_layout,
    find_separator,
    may_lack_last,
    records,
    without_footnotes,
)
from wekaid3.formats.table.numbers import is_ambiguous, is_plain_number, uses_decimal_comma
from wekaid3.formats.table.quoting import standard_text, without_row_quotes
from wekaid3.formats.table.summaries import data_rows
from wekaid3.formats.table.types import ColumnTyper, Fault
from wekaid3.support.arrays import Array, Floats, texts
from wekaid3.support.errors import DataError, counted, excerpt, listed, note
from wekaid3.support.files import stem

_HEAD = 1 << 18


def read_or_faults(
    text: str, path: str, options: ReadOptions, like: Dataset | None, separator: str | None = None
) -> Iterator[Dataset | DataError]:
    """The table or, if any cell is wrong, each fault. Columns that `like` has take its types.

    With a `separator`, the text is known to be standard CSV.
    """
    if separator is None:
        text = without_row_quotes(text)
        separator = find_separator(_head(text))
        text = standard_text(text, separator)
    layout = find_layout(_head(text), separator, path, options, like)
    text = without_footnotes(text, layout, path)
    table = table_of(text, layout, path)
    try:
        try:
            yield from _typed(table, options, like)
        except DataError:
            if not may_lack_last(layout.names, like) or not (filled := _filled(text, table)):
                raise
            yield from _typed(table := table_of(filled, layout, path), options, like)
    except DataError as error:
        yield error
        if (first := next(irregular := table.irregular_rows(), None)) and first.line == error.line:
            others = _typed(table._replace(skips_irregular=True), options, like)
            faults = (fault for fault in others if isinstance(fault, DataError))
            yield from heapq.merge(irregular, faults, key=lambda fault: fault.line or 0)


def _head(text: str) -> str:
    return text[: text.find("\n", max(_HEAD, 8 * text.find("\n"))) + 1 or len(text)]


def _filled(text: str, table: Table) -> str | None:
    """`text` with an empty class for each row that is one cell short; None if none is."""
    layout, lines = table.layout, text.split("\n")
    short = [
        line - 1 + sum(cell.count("\n") for cell in cells)
        for line, cells in records(io.StringIO(text), layout.separator)
        if len(cells) == len(layout.names) - 1 and line > layout.n_leading_lines
    ]
    for index in short:
        lines[index] += layout.separator
    if not short:
        return None
    note(f"{table.path}: took the class as unknown in {counted(len(short), 'short row')}.")
    return "\n".join(lines)


def _typed(
    table: Table, options: ReadOptions, like: Dataset | None
) -> Iterator[Dataset | DataError]:
    path, layout = table.path, table.layout
    names = [name or f"column{number + 1}" for number, name in enumerate(layout.names)]
    unnamed = {index for index, name in enumerate(layout.names) if not name}
    known: dict[int, Attribute] = {}
    if like is None:
        choice = choose(names, options, path, unnamed=unnamed | _empty_margin(layout))
    else:
        known = {i: a for a, i in zip(like.attributes, find_names(like, names)) if i is not None}
        kept = [index for index in range(len(names)) if index in known or index not in unnamed]
        choice = ChosenColumns(
            kept, kept[-1], [i for i in kept if i not in known or not known[i].is_numeric]
        )
    typer = _typer(table, options, like)
    has_points = layout.separator == ";" and any("." in c for row in layout.sample for c in row)
    may_be_thousands = typer.decimal_comma is None and has_points
    as_numbers = set() if typer.decimal_comma or may_be_thousands else _continuous(layout)
    as_numbers -= {*choice.nominal, *(i for i, a in known.items() if a.kind == "date")}
    cells = table.read(range(len(names)), as_numbers)
    if (is_data := data_rows(table, cells)) is not None:
        table = table._replace(kept_rows=is_data.nonzero()[0])
        cells = take_rows(cells, is_data)
    if not options.use and not options.ignore:
        _note_unnamed(sorted(set(range(len(names))).difference(choice.kept)), cells, path)
    read: list[tuple[Attribute, Array] | Fault] = []
    for index in choice.kept:
        name, column, wanted = names[index], cells[index], known.get(index)
        if not isinstance(column, Texts):
            read.append((Attribute(name), column))
        elif like is not None and wanted is None:
            read.append((Attribute(name, "string", tuple(column.texts)), column.codes))
        elif wanted and wanted.kind == "date":
            read.append(_dates(table, wanted, column, typer.blanks))
        elif like is not None and wanted and not wanted.is_numeric:
            read.append(typer.labels(name, column, wanted.labels, wanted == like.target))
        elif index in choice.nominal:
            read.append(typer.labels(name, column))
        else:
            is_class = index == choice.target and not options.numeric_class
            read.append(typer.numbers_or_labels(name, column, wanted is not None, is_class))
    if faults := [result for result in read if isinstance(result, Fault)]:
        yield from _errors(table, faults)
        return
    typer.note_missing_words()
    attributes, columns = zip(*read)
    origin = Origin(
        guessed_types=True,
        spellings=typer.spellings,
        decimal_comma=typer.decimal_comma,
        columns=tuple(names),
    )
    class_index = choice.kept.index(choice.target)
    data = Dataset(
        stem(path),
        attributes,
        columns,
        class_index,
        path=path,
        origin=origin,
        given=partial(_given, table),
    )
    yield with_missing(data, options.missing_words)


def _empty_margin(layout: Layout) -> set[int]:
    """With no header, a separator at the end of each row makes a last column that is none."""
    last = len(layout.names) - 1
    is_empty = not layout.has_header and not any(any(row[last:]) for row in layout.sample)
    return {last} if is_empty else set()


def _note_unnamed(indices: list[int], cells: Sequence[Texts | Floats], path: str) -> None:
    for index in indices:
        column = cells[index]
        if not isinstance(column, Texts):
            note(f"{path}: left out column {index + 1}, which has no name.")
        elif held := list(filter(None, column.texts)):
            note(f"{path}: left out column {index + 1}, which has no name: {listed(held, 2)}.")


def _typer(table: Table, options: ReadOptions, like: Dataset | None) -> ColumnTyper:
    """The number format is the user's, or what the first rows show, or the training file's."""
    separator = table.layout.separator
    sample = [cell for row in table.layout.sample for cell in row][:5000]
    comma = options.decimal == "comma" if options.decimal else uses_decimal_comma(sample)
    if comma is None and like is not None:
        comma = like.origin.decimal_comma
    if comma is None and separator == ";" and any("," in c and is_ambiguous(c) for c in sample):
        comma = True
    return ColumnTyper(table.path, options.missing_words, separator, comma, bool(options.decimal))


def _continuous(layout: Layout) -> set[int]:
    """Columns that pyarrow had better read as numbers, since few of their cells are alike."""
    columns = [set(cells) - {""} for cells in zip(*layout.sample)]
    return {
        i for i, cells in enumerate(columns) if len(cells) > 50 and all(map(is_plain_number, cells))
    }


def _given(table: Table) -> GivenRows:
    names, columns = [], []
    rows = slice(None) if table.kept_rows is None else table.kept_rows
    for name, cells in zip(table.layout.names, table.texts(range(len(table.layout.names)))):
        if name or any(cells.texts):
            names.append(name)
            columns.append(texts(cells.texts)[cells.codes[rows]])
    return GivenRows(names, columns)


def _dates(
    table: Table, attribute: Attribute, column: Texts, blanks: frozenset[str]
) -> tuple[Attribute, Array]:
    from wekaid3.java.dates import parse_date

    moments = np.full(len(column.texts), np.nan)
    for code, text in enumerate(column.texts):
        with suppress(ValueError):
            moments[code] = parse_date(text, attribute.date_format)
        if np.isnan(moments[code]) and text not in blanks:
            problem = f"{excerpt(text)} in {excerpt(attribute.name)} is not a date"
            raise table.fault(column.first_row(text), f"{problem} like {attribute.date_format!r}.")
    return attribute, moments[column.codes]


def _errors(table: Table, faults: list[Fault]) -> Iterator[DataError]:
    rows, which = np.array([fault.rows for fault in faults]).T.nonzero()
    # Most callers stop at the first, and finding lines means reading up to the last.
    for part in (slice(1), slice(1, None)):
        some = rows[part].tolist()
        for row, line, index in zip(
            some, table.lines_of(some) if some else (), which[part].tolist()
        ):
            yield DataError(faults[index].message(row), table.path, line)
