"""Telling a row of names from a row of data, by the rows below it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.data.matching import folded
from wekaid3.formats.table.numbers import BLANKS, NO_NUMBER, loose_number

# Among more labels than this, one that the others lack is nothing special.
_FEW_LABELS = 4


class Signs(NamedTuple):
    """How many of a row's cells speak for each reading."""

    # A word above numbers, which settles it.
    words_over_numbers: int
    # A word that a column of recurring labels lacks.
    new_words: int
    # A label that comes again, or a number in the range of those below.
    like_data: int
    # Numbers above numbers, in range or not, unless they count up as column numbers and years do.
    numbers: int

    @property
    def is_data(self) -> bool:
        if self.words_over_numbers:
            return False
        return self.like_data > 3 * self.new_words or (self.numbers > 0 and not self.new_words)

    @property
    def is_names(self) -> bool:
        return self.words_over_numbers + self.new_words > 2 * (self.like_data + self.numbers)


def signs_of(row: Sequence[str], below: Sequence[Sequence[str]]) -> Signs:
    # A copy of the row may be the header again, so it is no sign.
    others = [cells for cells in below if cells != row]
    counts_up = _counts_up(row)
    words_over_numbers = new_words = like_data = n_numbers = 0
    for index, cell in enumerate(row[:200]):
        column = [cells[index] for cells in others if index < len(cells)]
        column = [text for text in column if text not in BLANKS]
        if cell in BLANKS:
            continue
        labels, own = set(column), loose_number(cell)
        numbers = [n for n in map(loose_number, labels) if n is not None]
        if own is not None and (numbers or not column):
            if not counts_up:
                low, high = min(numbers, default=own), max(numbers, default=own)
                n_numbers += 1
                if 2 * low - high <= own <= 2 * high - low:
                    like_data += 1
        elif cell in labels:
            like_data += 1
        elif 2 * len(numbers) > len(labels - NO_NUMBER):
            if cell not in NO_NUMBER:
                words_over_numbers += 1
        elif len(labels) <= max(_FEW_LABELS, len(column) / 2):
            new_words += 1
    return Signs(words_over_numbers, new_words, like_data, n_numbers)


def _counts_up(row: Sequence[str]) -> bool:
    numbers = [cell for cell in row if loose_number(cell) is not None]
    if not all(re.fullmatch(r"[0-9]{1,4}", cell) for cell in numbers) or len(numbers) < 2:
        return False
    is_long_enough = len(numbers) > 2 or len(numbers) < len(row)
    starts_well = int(numbers[0]) in (0, 1) or int(numbers[0]) >= 1900
    return (
        is_long_enough and starts_well and all(int(a) + 1 == int(b) for a, b in pairwise(numbers))
    )


def training_names(like: Dataset, width: int) -> list[str] | None:
    """The names of a test file's columns if it has no header: training's, with or without class."""
    kept = [attribute.name for attribute in like.attributes]
    whole = [list(like.origin.columns), kept]
    unlabelled = [[name for name in names if name != like.target.name] for names in whole]
    return next((names for names in (*whole, *unlabelled) if len(names) == width), None)


def names_training(row: Sequence[str], like: Dataset) -> bool:
    """Whether the row holds most of the training file's names."""
    cells = set(map(folded, row))
    return 2 * sum(folded(a.name) in cells for a in like.attributes) >= len(like.attributes)


def fits_training(row: Sequence[str], like: Dataset) -> bool:
    """Whether most cells are values that the training file's columns could have."""
    known = {attribute.name: attribute for attribute in like.attributes}
    names = training_names(like, len(row)) or ()
    fits = [_fits(c, known[n]) for c, n in zip(row, names) if n in known and c not in BLANKS]
    return 2 * sum(fits) > len(fits)


def _fits(cell: str, attribute: Attribute) -> bool:
    if attribute.is_numeric:
        return loose_number(cell) is not None
    return cell in attribute.labels
