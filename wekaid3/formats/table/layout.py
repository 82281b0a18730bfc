"""Working out, from its first lines, how a table is laid out."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from wekaid3.support import limits
from wekaid3.support.errors import DataError, counted, excerpt, note

_SAMPLE_ROWS = 200


class Layout(NamedTuple):
    separator: str
    quote: str
    # One for each column; "" where the header gives none.
    names: list[str]
    # The lines before the first row of data.
    n_leading_lines: int
    sample: list[list[str]]


def records(lines: Iterable[str], separator: str, quote: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the number of the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES.most))
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    line = 1
    for row in reader:
        if any(cells := [cell.strip() for cell in row]):
            yield line, cells
        line = reader.line_num + 1


def find_separator(head: str) -> str:
    """The mark that cuts most lines into the same number of cells; a space if none does."""

    def regularity(separator: str) -> float:
        rows = islice(records(io.StringIO(head), separator, '"'), _SAMPLE_ROWS)
        widths = Counter(len(cells) for _, cells in rows)
        usual = max((count for width, count in widths.items() if width > 1), default=0)
        return usual / max(widths.total(), 1)

    # Commas come late, since they may be decimal commas.
    best = max("\t;,|", key=regularity)
    return best if regularity(best) > 0.3 else " "


def without_padding(text: str, separator: str) -> str:
    """Blanks that pyarrow would take for cells, or that would hide a quote from it, removed."""
    if separator == " ":
        if re.search(r"[ \t\xa0][ \t\xa0\n]|\n |[\t\xa0]|^ | $", text):
            text = re.sub(r'("[^"\n]*")|[ \t\xa0]+', lambda match: match[1] or " ", text)
            text = text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
    elif ' "' in text or '\xa0"' in text:
        padded = rf'(?m)(?:^|(?<=[{separator}]))[ \xa0]*("(?:[^"]|"")*+")'
        text = re.sub(padded, r"\1", text)
    return text


def find_layout(head: str, separator: str, has_header: bool, path: str) -> Layout:
    single_quoted = re.search(rf"(?m)(^|[{separator}])'[^'\n]*'([{separator}]|$)", head)
    quote = "'" if single_quoted and '"' not in head else '"'
    rows = list(islice(records(io.StringIO(head), separator, quote), _SAMPLE_ROWS))
    if not rows:
        raise DataError("the file is empty.", path)
    widths = Counter(len(cells) for _, cells in rows)
    width = max(widths, key=lambda width: (width > 1, widths[width]))
    if width < 2:
        raise DataError("found one column only. Separate cells by commas, tabs or spaces.", path)
    limits.ATTRIBUTES.check(width, path)
    while len(rows) > 1 and _is_title(rows[0], rows[1], width, has_header):
        line, cells = rows.pop(0)
        note(f"{path}:{line}: took {excerpt(' '.join(cells).strip())} for a title, not a row.")
    if not has_header:
        names = [f"att{number + 1}" for number in range(width)]
        return Layout(separator, quote, names, rows[0][0] - 1, [cells for _, cells in rows])
    line, names = rows[0]
    if len(rows) > 2 and _holds_units(rows[1][1], rows[2][1]):
        note(f"{path}:{rows.pop(1)[0]}: took this for a row of units, not of data.")
    sample = [cells for _, cells in rows[1:]]
    if any(names[width:]) or any(any(cells[len(names) : width]) for cells in sample):
        message = f"the header has {counted(len(names), 'name')}, but rows have {width} values."
        raise DataError(
            f"{message} Name each column, and quote any that holds {separator!r}.", path, line
        )
    if all(re.fullmatch(r"[-+]?[\d.,]+|\??", name) for name in names):
        raise DataError("the first row holds numbers, not names. Use --no-header.", path, line)
    for name, count in Counter(names).items():
        if name and count > 1:
            advice = "Rename one, or use --no-header if this row is data."
            raise DataError(f"{count} columns are named {excerpt(name)}. {advice}", path, line)
    if not sample:
        raise DataError("the table has a header but no rows.", path)
    return Layout(separator, quote, (names + [""] * width)[:width], rows[1][0] - 1, sample)


def _is_title(
    row: tuple[int, list[str]], following: tuple[int, list[str]], width: int, has_header: bool
) -> bool:
    line, cells = row
    filled = sum(map(bool, cells))
    if not has_header:
        return len(cells) == 1 and not re.match(r"[-+.]?\d", cells[0])
    stands_apart = len(cells) != width and (following[0] > line + 1 or cells[0][:1] in "#%")
    return stands_apart or (bool(cells[0]) and filled <= max(1, width // 3))


def _holds_units(cells: list[str], following: list[str]) -> bool:
    """Nothing but dashes and brackets, of which some stand above numbers."""
    is_decoration = all(re.fullmatch(r"[-=_]*|\(\D*\)|\[\D*\]", cell) for cell in cells)
    return is_decoration and any(a and re.match(r"-?\d", b) for a, b in zip(cells, following))
