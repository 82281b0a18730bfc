"""A spreadsheet's rows of totals and averages, which would pass for more examples."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from wekaid3.formats.table.cells import Table, Texts
from wekaid3.formats.table.numbers import NO_NUMBER, loose_number, number_in
from wekaid3.support.arrays import Floats, Mask
from wekaid3.support.errors import excerpt, listed, note

_TOTAL = r"(?:.* )?(?:sub-? ?)?totals?(?: .*)?"
# Each pattern's sum or mean. The other words are also names and labels, such as Max.
_SURE: dict[str, Callable[[Floats], Any]] = {
    rf"{_TOTAL}|sum|summe|gesamt|totaal|totale|suma|итого|合计": np.sum,
    r"average|avg|mean|mittelwert|durchschnitt|moyenne|promedio": np.mean,
}
_OTHER = r"min(?:imum)?|max(?:imum)?|median|mode|count|n|variance|sd|st(?:an)?d(?:ard)?.{0,12}"
# With a gap in its row, one of these needs no arithmetic: it may be above counts or formulas.
_PLAINLY_SUMS = {"total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt", "avg"}
_LAST_ROWS = 12
_FIRST_COLUMNS = 3
_MOST_SUBTOTALS = 1000


def data_rows(table: Table, cells: Sequence[Texts | Floats]) -> Mask | None:
    """The rows that sum up no others; None if that is all of them."""
    n_rows = len(cells[0].codes if isinstance(cells[0], Texts) else cells[0])
    titles = _titled_rows(cells, n_rows) if n_rows > 2 else {}
    if not 0 < len(titles) < n_rows:
        return None
    is_data = np.ones(n_rows, bool)
    is_data[list(titles)] = False
    sheet = _Sheet(cells, is_data)
    proven = {row for row, title in titles.items() if sheet.sums_up(row, title)}
    # A word that also stands in ordinary rows is a label.
    labels = {title for row, title in titles.items() if row not in proven}
    found = {row for row in proven if titles[row] not in labels}
    closing = [row for row in titles if not is_data[row:].any()]
    if found.intersection(closing):
        first = min(found.intersection(closing))
        found.update(row for row in closing if row > first or sheet.has_gap(row))
    elif (
        closing and sheet.numbers and re.fullmatch("(?:grand )?totals?", _word(titles[closing[-1]]))
    ):
        problem = f"the row {excerpt(titles[closing[-1]])} seems to sum up others."
        if list(titles.values()).count(titles[closing[-1]]) == 1:
            raise table.fault(closing[-1], f"{problem} Remove it or, if it is data, move it up.")
    if not found:
        return None
    named = listed(dict.fromkeys(titles[row] or "with no label" for row in sorted(found)))
    note(f"{table.path}: left out the summary {'row' if len(found) == 1 else 'rows'} {named}.")
    return ~np.isin(np.arange(n_rows), list(found))


def _word(title: str) -> str:
    return title.casefold().strip(":.* ")


def _titled_rows(cells: Sequence[Texts | Floats], n_rows: int) -> dict[int, str]:
    """In order, the rows that start with a word for a total or, at the end, for any statistic."""
    titles: dict[int, str] = {}
    statistic = "|".join([*_SURE, _OTHER])
    for column in cells[:_FIRST_COLUMNS]:
        if not isinstance(column, Texts):
            continue
        start = n_rows
        while start > max(2, n_rows - _LAST_ROWS):
            if not re.fullmatch(statistic, _word(column.texts[column.codes[start - 1]])):
                break
            start -= 1
        is_title = np.zeros(len(column.texts), bool)
        is_title[column.codes[start:]] = True
        if "total" in "".join(column.texts).lower():
            is_title |= [bool(re.fullmatch(_TOTAL, _word(text))) for text in column.texts]
        rows = is_title[column.codes].nonzero()[0] if is_title.any() else np.empty(0, int)
        if len(rows) <= _MOST_SUBTOTALS:
            titles |= {row: column.texts[column.codes[row]] for row in rows.tolist()}
    if not titles and _is_blank(cells[0], n_rows - 1):
        titles[n_rows - 1] = ""
    return dict(sorted(titles.items()))


def _is_blank(column: Texts | Floats, row: int) -> bool:
    return (
        not column.texts[column.codes[row]] if isinstance(column, Texts) else np.isnan(column[row])
    )


class _Sheet:
    """What the ordinary rows hold, to hold a titled row against."""

    def __init__(self, cells: Sequence[Texts | Floats], is_data: Mask) -> None:
        self._is_data = is_data
        self._full = [
            c for c in cells if isinstance(c, Texts) and not c.rows_with({""})[is_data].any()
        ]
        # Each numeric column, as read with a decimal point and with a decimal comma.
        self.numbers: list[list[Floats]] = []
        for column in cells:
            if not isinstance(column, Texts):
                self.numbers.append([column])
                continue
            first = {column.texts[code] for code in column.codes[is_data][:50].tolist()} - NO_NUMBER
            if first and all(loose_number(text) is not None for text in first):
                readings = [[number_in(t, comma) for t in column.texts] for comma in (False, True)]
                self.numbers.append([np.array(reading)[column.codes] for reading in readings])

    def has_gap(self, row: int) -> bool:
        """Whether the row leaves blank a column that all ordinary rows fill."""
        return any(_is_blank(column, row) for column in self._full)

    def sums_up(self, row: int, title: str) -> bool:
        word = _word(title)
        statistic = next((f for p, f in _SURE.items() if re.fullmatch(p, word or "sum")), None)
        if statistic is None:
            return False
        has_gap = self.has_gap(row)
        filled = [c for c in self.numbers if any(np.isfinite(reading[row]) for reading in c)]
        # A group of one row has its own value for a sum, which shows little without a gap.
        fewest = 1 if has_gap and word else 2
        agree = [c for c in filled if any(self._agrees(r, row, statistic, fewest) for r in c)]
        if not word:
            return has_gap and 0 < len(agree) == len(filled)
        return 2 * len(agree) > len(filled) or (has_gap and (bool(agree) or word in _PLAINLY_SUMS))

    def _agrees(
        self, column: Floats, row: int, statistic: Callable[[Floats], Any], fewest: int
    ) -> bool:
        """Whether the cell is the statistic, rounded, of all rows above or of the last group."""
        value = float(column[row])
        decimals = len(repr(value).removesuffix(".0").partition(".")[2])
        margin = (0.501 * 10.0**-decimals if decimals else 0.0) + 1e-9 * abs(value)
        group_start = max((~self._is_data[:row]).nonzero()[0].tolist(), default=0)
        for start in (0, group_start):
            above = column[start:row][self._is_data[start:row]]
            above = above[np.isfinite(above)]
            is_telling = np.count_nonzero(above) >= fewest and (
                fewest == 1 or (above != value).any()
            )
            if is_telling and np.isfinite(value) and abs(statistic(above) - value) <= margin:
                return True
        return False
