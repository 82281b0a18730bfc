"""A sheet of an Excel or OpenDocument workbook, as the CSV text that it stands for."""

import csv
import io
import re
import zipfile
from contextlib import suppress
from typing import Any
from xml.parsers import expat

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from wekaid3.formats.options import ReadOptions
from wekaid3.support import limits
from wekaid3.support.errors import DataError, did_you_mean, excerpt, listed, note

# The row and column of the first and the last of some merged cells.
Span = tuple[tuple[int, int], tuple[int, int]]


def sheet_text(
    raw: bytes, path: str, options: ReadOptions, is_test: bool
) -> tuple[str, str | None]:
    """The text, a line for each row, and its separator: None if whole rows stand in one column."""
    which, decimal_comma = options.sheet, options.decimal == "comma"
    try:
        sheet = _sheet(CalamineWorkbook.from_filelike(io.BytesIO(raw)), which, path, is_test)
        if sheet.start is None:
            raise DataError(f"the sheet {excerpt(sheet.name)} is empty.", path)
        limits.TABLE_CELLS.check(sheet.height * sheet.width, path)
        values = sheet.to_python(preserve_errors=True)
        merged = _merged(sheet, raw)
    except (CalamineError, expat.ExpatError, zipfile.BadZipFile) as error:
        raise DataError(f"cannot read it as a workbook: {excerpt(str(error))}.", path) from None
    rows = [[_text(value, decimal_comma) for value in row] for row in values]
    top, left = sheet.start
    # A label merged over several rows belongs to each of them.
    for (first, column), (last, _) in merged:
        if first >= top and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]
    text = io.StringIO()
    text.write("\n" * top)
    if sheet.width == 1:
        text.writelines(f"{row[0]}\n" for row in rows)
        return text.getvalue(), None
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue(), ","


def _sheet(
    book: CalamineWorkbook, which: str | int | None, path: str, is_test: bool
) -> CalamineSheet:
    names = book.sheet_names
    if which is not None:
        if which in names:
            return _load(book, which)
        if str(which).isdecimal() and 1 <= int(which) <= len(names):
            return _load(book, names[int(which) - 1])
        # --sheet is meant for the training file, and a test file of one sheet leaves no choice.
        if is_test and len(names) == 1:
            return _load(book, names[0])
        advice = did_you_mean(str(which), names) or f"It has {listed(names)}."
        raise DataError(f"there is no sheet {excerpt(str(which))}. {advice}", path)
    shown = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    sheets = (_load(book, name) for name in shown)
    filled = []
    for sheet in (sheet for sheet in sheets if sheet.start is not None):
        filled.append(sheet)
        if _holds_table(sheet):
            break
    if not filled:
        raise DataError("the workbook is empty.", path)
    sheet = filled[-1] if _holds_table(filled[-1]) else max(filled, key=lambda s: s.height)
    if others := [name for name in shown if name != sheet.name]:
        note(f"{path}: read the sheet {excerpt(sheet.name)}, not {listed(others)}. See --sheet.")
    return sheet


def _holds_table(sheet: CalamineSheet) -> bool:
    """False for a cover or a few lines of notes."""
    return sheet.width > 1 and sheet.height > 2


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _merged(sheet: CalamineSheet, raw: bytes) -> list[Span]:
    with suppress(CalamineError):
        if (spans := sheet.merged_cell_ranges) is not None:
            return spans
    # The library cannot tell for .ods, nor for .xlsb, which has no such member.
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if "content.xml" not in archive.namelist():
            return []
        limits.FILE_BYTES.check(archive.getinfo("content.xml").file_size)
        content = archive.read("content.xml")
    return _merged_in_opendocument(content, sheet.name) if b"rows-spanned" in content else []


def _merged_in_opendocument(content: bytes, sheet_name: str) -> list[Span]:
    spans: list[Span] = []
    is_wanted, row, next_row, column = False, 0, 0, 0

    def opens(tag: str, named: dict[str, str]) -> None:
        nonlocal is_wanted, row, next_row, column

        def count(key: str) -> int:
            return int(named[key]) if re.fullmatch("[0-9]{1,9}", named.get(key, "")) else 1

        if tag == "table:table":
            is_wanted, next_row = named.get("table:name") == sheet_name, 0
        elif tag == "table:table-row":
            row, column = next_row, 0
            next_row += count("table:number-rows-repeated")
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            width = count("table:number-columns-repeated")
            if is_wanted and (height := count("table:number-rows-spanned")) > 1:
                repeats = range(column, min(column + width, limits.ATTRIBUTES.most))
                spans.extend(((row, each), (row + height - 1, each)) for each in repeats)
            column += width

    parser = expat.ParserCreate()
    parser.StartElementHandler = opens
    parser.Parse(content, True)
    return spans


def _text(value: Any, decimal_comma: bool) -> str:
    if isinstance(value, float):
        # Spreadsheets show 15 digits, so that 0.1 + 0.2 is 0.3.
        text = f"{value:.0f}" if value.is_integer() and abs(value) < 1e18 else f"{value:.15g}"
        if decimal_comma:
            return text.replace(".", ",")
        # A fourth decimal keeps 1.125 from being taken for 1125.
        return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
    if isinstance(value, bool):
        return str(value).upper()
    return value.value if isinstance(value, CellError) else str(value)
