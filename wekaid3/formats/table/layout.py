"""Working out, from its first lines, how a table is laid out."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from wekaid3.data.dataset import Dataset
from wekaid3.formats.options import ReadOptions
from wekaid3.formats.table.first_row import fits_training, names_training, signs_of, training_names
from wekaid3.formats.table.numbers import loose_number
from wekaid3.formats.table.quoting import standard_text
from wekaid3.support import limits
from wekaid3.support.errors import DataError, counted, excerpt, note

_SAMPLE_ROWS = 200
# Of those that cut equally well, the first is taken. Commas come late: they may be decimal commas.
_SEPARATORS = "\t;,|"
_Row = tuple[int, list[str]]


class Layout(NamedTuple):
    separator: str
    # One for each column; "" where the header gives none.
    names: list[str]
    # The lines before the first row of data.
    n_leading_lines: int
    sample: list[list[str]]
    has_header: bool = False


def records(lines: Iterable[str], separator: str) -> Iterator[_Row]:
    """Each row that is not blank, with the number of the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES.most))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    for row in reader:
        if any(cells := [cell.strip() for cell in row]):
            yield line, cells
        line = reader.line_num + 1


def find_separator(head: str) -> str:
    """The mark that cuts most lines into the same number of cells; a space if none does."""
    head = "".join(islice(io.StringIO(head), 2 * _SAMPLE_ROWS))

    def regularity(separator: str) -> float:
        if separator not in head:
            return 0
        rows = records(io.StringIO(standard_text(head, separator)), separator)
        widths = Counter(len(cells) for _, cells in islice(rows, _SAMPLE_ROWS))
        usual = max((count for width, count in widths.items() if width > 1), default=0)
        return usual / max(widths.total(), 1)

    best = max(_SEPARATORS, key=regularity)
    return best if regularity(best) > 0.3 else " "


def find_layout(
    head: str, separator: str, path: str, options: ReadOptions, like: Dataset | None = None
) -> Layout:
    """`like` is the training data, if this is a test file."""
    rows = list(islice(records(io.StringIO(head), separator), _SAMPLE_ROWS))
    if not rows:
        raise DataError("the file is empty.", path)
    widths = Counter(len(cells) for _, cells in rows)
    width = max(widths, key=lambda width: (width > 1, widths[width]))
    if width < 2 and (like is None or len(like.inputs) > 1):
        raise DataError("found one column only. Separate cells by commas, tabs or spaces.", path)
    limits.ATTRIBUTES.check(width, path)
    while len(rows) > 1 and width > 1 and _is_title(rows, width, options, like):
        line, cells = rows.pop(0)
        note(f"{path}:{line}: took {excerpt(' '.join(cells).strip())} for a title, not a row.")
    if _has_header(rows, path, options, like):
        return _under_header(rows, width, separator, path, like)
    names = None if like is None else training_names(like, width)
    names = names or [f"att{number + 1}" for number in range(width)]
    return Layout(separator, names, rows[0][0] - 1, [cells for _, cells in rows])


def _has_header(rows: list[_Row], path: str, options: ReadOptions, like: Dataset | None) -> bool:
    if options.header or options.no_header:
        return options.header
    line, first = rows[0]
    if like is not None and names_training(first, like):
        return True
    signs = signs_of(first, [cells for _, cells in rows[1:]])
    # Names do not repeat, as labels such as y and n do.
    repeats = len(set(filter(None, first))) < sum(map(bool, first))
    is_unclear = not signs.words_over_numbers and signs.like_data >= max(signs.new_words, 1)
    if (
        signs.is_data
        or (repeats and is_unclear)
        or (like is not None and fits_training(first, like))
    ):
        names = "att1, att2, …" if like is None else "as in training"
        note(
            f"{path}:{line}: this row looks like data, so there is no header, and the columns are "
            f"named {names}. --header takes it for names; --no-header for data, with no note."
        )
        return False
    has_numbers = any(loose_number(cell) is not None for cell in first)
    if is_unclear or (has_numbers and not signs.words_over_numbers):
        note(f"{path}:{line}: took this row for the header. If it is data, give --no-header.")
    return True


def _under_header(
    rows: list[_Row], width: int, separator: str, path: str, like: Dataset | None
) -> Layout:
    line, names = rows[0]
    if len(rows) > 2 and _holds_units(rows[1][1], rows[2][1]):
        note(f"{path}:{rows.pop(1)[0]}: took this for a row of units, not of data.")
    sample = [cells for _, cells in rows[1:]]
    if len(names) == width + 1 and may_lack_last(names, like):
        width += 1
    if any(names[width:]) or any(any(cells[len(names) : width]) for cells in sample):
        message = f"the header has {counted(len(names), 'name')}, but rows have {width} values."
        advice = f"Name each column, and quote any that holds {separator!r}."
        if len(names) > width:
            advice = "Give each row a value for each name, with ? if it is unknown."
        raise DataError(f"{message} {advice}", path, line)
    for name, count in Counter(names).items():
        if name and count > 1:
            advice = "Rename one, or use --no-header if this row is data."
            raise DataError(f"{count} columns are named {excerpt(name)}. {advice}", path, line)
    if not sample:
        raise DataError("the table has a header but no rows.", path)
    return Layout(separator, (names + [""] * width)[:width], rows[1][0] - 1, sample, True)


def may_lack_last(names: list[str], like: Dataset | None) -> bool:
    """Whether these are a test file's columns, of which the last is the class."""
    return like is not None and names[-1].casefold() == like.target.name.casefold()


def _is_title(rows: list[_Row], width: int, options: ReadOptions, like: Dataset | None) -> bool:
    (line, cells), (next_line, following) = rows[:2]
    if options.no_header:
        return len(cells) == 1 and not re.match(r"[-+.]?\d", cells[0])
    if like is not None and names_training(cells, like):
        return False
    if len(cells) != width and (next_line > line + 1 or cells[0][:1] in ("#", "%")):
        return True
    filled, filled_next = sum(map(bool, cells)), sum(map(bool, following))
    usual = max(sum(map(bool, row)) for _, row in rows[1:20])
    if filled == 1 and usual > 1 and (cells[0] or usual > 2):
        return loose_number("".join(cells)) is None
    # pandas leaves only the first name out, over its index.
    if filled >= usual or (len(cells) == width and all(cells[1:])):
        return False
    below = [row for _, row in rows[2:]]
    if filled_next > filled and below and signs_of(following, below).is_names:
        return True
    return filled <= usual // 3 and not signs_of(cells, [following, *below]).is_data


def _holds_units(cells: list[str], following: list[str]) -> bool:
    """Nothing but dashes and brackets, of which some stand above numbers."""
    is_decoration = all(re.fullmatch(r"[-=_]*|\(\D*\)|\[\D*\]", cell) for cell in cells)
    return is_decoration and any(a and re.match(r"-?\d", b) for a, b in zip(cells, following))


def without_footnotes(text: str, layout: Layout, path: str) -> str:
    """`text` without last lines such as `Source: a survey`, which fill one cell with words."""
    end = len(text)
    while len(layout.names) > 1 and (start := text.rfind("\n", 0, end)) >= 0:
        line = text[start + 1 : end]
        cells = next(records([line], layout.separator), (0, []))[1]
        if cells:
            # With two columns, a label and an empty cell are a row whose class is missing.
            has_room = len(cells) == 1 or len(cells) > 2
            pattern = r"[#*%`].*|.*\w: .*|\S+(?: \S+){3,}" if has_room else r"[#*].*|.*\w: .*"
            is_remark = not any(cells[1:]) and re.fullmatch(pattern, cells[0])
            is_label = sum(row[0] == cells[0] for row in layout.sample) > 1
            if not is_remark or is_label or line.count('"') % 2:
                break
            note(f"{path}: took {excerpt(cells[0])} at the end for a footnote, not a row.")
            text = text[:start]
        end = start
    return text
