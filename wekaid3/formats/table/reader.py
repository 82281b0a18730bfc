"""From the text of a CSV, TSV or space-separated table to a Dataset."""

import heapq
import io
import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset, Origin, find_column, find_columns
from wekaid3.formats.class_type import with_nominal_class
from wekaid3.formats.options import ReadOptions
from wekaid3.formats.table.cells import Table, Texts
from wekaid3.formats.table.layout import Layout, find_layout, find_separator, without_padding
from wekaid3.formats.table.types import (
    Fault,
    is_plain_number,
    read_column,
    read_nominal,
    uses_decimal_comma,
)
from wekaid3.support import limits
from wekaid3.support.arrays import Array
from wekaid3.support.errors import DataError, excerpt
from wekaid3.support.files import line_longer_than, stem

_HEAD = 1 << 18
_WIDE = 500


def read_or_faults(
    text: str, path: str, options: ReadOptions, like: Dataset | None
) -> Iterator[Dataset | DataError]:
    """The table or, if any cell is wrong, each fault. Columns that `like` has take its types."""
    table = _table(text, path, not options.no_header)
    try:
        yield from _typed(table, options, like)
    except DataError as error:
        yield error
        if (first := next(irregular := table.irregular_rows(), None)) and first.line == error.line:
            others = _typed(table._replace(skips_irregular=True), options, like)
            faults = (fault for fault in others if isinstance(fault, DataError))
            yield from heapq.merge(irregular, faults, key=lambda fault: fault.line or 0)


def _typed(
    table: Table, options: ReadOptions, like: Dataset | None
) -> Iterator[Dataset | DataError]:
    path, layout = table.path, table.layout
    names = [name or f"column{number + 1}" for number, name in enumerate(layout.names)]
    known = {a.name: a for a in like.attributes} if like is not None else {}
    if options.no_header and len(known) == len(names) and set(known) != set(names):
        names = list(known)
    nominal = {i for i, name in enumerate(names) if name in known and not known[name].is_numeric}
    if options.nominal and like is None:
        nominal.update(find_columns(options.nominal, names, path))
    decimal_comma = uses_decimal_comma(
        [c for row in layout.sample for c in row][:5000], layout.separator
    )
    as_numbers = set() if decimal_comma else _continuous(layout) - nominal
    read: list[tuple[Attribute, Array]] = []
    faults: list[Fault] = []
    spellings = {}
    cells = table.read(range(len(names)), as_numbers)
    _refuse_totals(table, cells)
    for index, (name, column) in enumerate(zip(names, cells)):
        if not isinstance(column, Texts):
            read.append((Attribute(name), column))
        elif not layout.names[index] and not any(column.texts):
            continue
        elif name in known and known[name].kind == "date":
            read.append(_dates(table, known[name], column))
        elif index in nominal:
            read.append(
                read_nominal(name, column, known[name].labels if name in known else (), path)
            )
        else:
            result = read_column(name, column, name in known, decimal_comma, layout.separator, path)
            if isinstance(result, Fault):
                faults.append(result)
            else:
                read.append(result)
                if result[0].is_numeric and len(column.texts) <= 64:
                    numbers = np.full(len(column.texts), np.nan)
                    numbers[column.codes] = result[1]
                    spellings[name] = dict(zip(numbers.tolist()[::-1], column.texts[::-1]))
    if faults:
        yield from _errors(table, faults)
        return
    attributes, columns = zip(*read)
    target = options.target if like is None else None
    class_index = find_column(target or "last", [a.name for a in attributes], path)
    data = Dataset(
        stem(path), attributes, columns, class_index, path=path, origin=Origin(True, spellings)
    )
    yield data if like is not None or options.numeric_class else with_nominal_class(data)


def _table(text: str, path: str, has_header: bool) -> Table:
    first_end = text.find("\n")
    head_end = text.find("\n", max(_HEAD, 8 * first_end)) + 1 or len(text)
    separator = find_separator(text[:head_end])
    layout = find_layout(without_padding(text[:head_end], separator), separator, has_header, path)
    raw = without_padding(text, separator).encode() + b"\n"
    table = Table(path, layout, lambda: io.BytesIO(raw))
    is_wide = (
        len(layout.names) > _WIDE or line_longer_than(table.block_bytes // 4, text) is not None
    )
    return table._replace(block_bytes=4 * limits.LINE_LENGTH.most) if is_wide else table


def _refuse_totals(table: Table, cells: list[Texts | Array]) -> None:
    """A spreadsheet's last row of sums would pass for one more example."""
    first = cells[0]
    if isinstance(first, Texts) and len(first.codes) > 1:
        word = first.texts[first.codes[-1]]
        is_summary = re.fullmatch(r"(?i)(grand )?totals?:?|sum:?|average:?|mean:?", word)
        has_gap = any(isinstance(c, Texts) and not c.texts[c.codes[-1]] for c in cells)
        is_once = is_summary and first.codes[-1] not in first.codes[:-1]
        if is_once and (has_gap or word.lower().rstrip(":s").endswith("total")):
            raise table.fault(
                len(first.codes) - 1, f"the row {excerpt(word)} sums up others. Remove it."
            )


def _continuous(layout: Layout) -> set[int]:
    """Columns that pyarrow had better read as numbers, since few of their cells are alike."""
    columns = [set(cells) - {""} for cells in zip(*layout.sample)]
    return {
        i for i, cells in enumerate(columns) if len(cells) > 50 and all(map(is_plain_number, cells))
    }


def _dates(table: Table, attribute: Attribute, column: Texts) -> tuple[Attribute, Array]:
    from wekaid3.java.dates import parse_date

    moments = np.full(len(column.texts), np.nan)
    for code, text in enumerate(column.texts):
        with suppress(ValueError):
            moments[code] = parse_date(text, attribute.date_format)
        if np.isnan(moments[code]) and text not in ("", "?"):
            problem = f"{excerpt(text)} in {excerpt(attribute.name)} is not a date"
            row = int(column.rows_with({text}).argmax())
            raise table.fault(row, f"{problem} like {attribute.date_format!r}.")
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
