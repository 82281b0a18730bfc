"""Deciding whether a table's column holds numbers or labels, and reading it so."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, recode
from wekaid3.formats.table.cells import Texts
from wekaid3.support import limits
from wekaid3.support.arrays import Array, Floats, Mask, count_codes
from wekaid3.support.errors import excerpt, listed, note

_BLANKS = {"", "?"}
_MISSING = _BLANKS | {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "null", "NULL", "<NA>"}
# These may be labels, but among numbers they can only mean that there is none.
_NO_NUMBER = _MISSING | {"-", "--", "–", "—", ".", "None", "none", "missing", "na", "Null", "n.a."}
_PLAIN = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_THOUSANDS = r"[-+]?[1-9][0-9]{0,2}(?:%s[0-9]{3})+"
_WITH_UNIT = re.compile(r"[-+(]?[$€£¥]\s?-?[\d.,]+\)?|[-+]?[\d.,]+\s?[%$€£¥]|\([\d.,]+\)")
_FEW_LABELS = 10


class Fault(NamedTuple):
    """Cells of one column that cannot be read."""

    rows: Mask
    column: Texts
    name: str
    problem: str

    def message(self, row: int) -> str:
        text = self.column.texts[self.column.codes[row]]
        return f"{excerpt(text)} in {excerpt(self.name)} {self.problem}"


def is_plain_number(text: str) -> bool:
    return bool(re.fullmatch(_PLAIN, text))


def uses_decimal_comma(cells: Sequence[str], separator: str) -> bool | None:
    """Judged by the cells that can be read only one way. None if that does not settle it."""
    pointed = rf"{_PLAIN}|{_THOUSANDS % ','}(?:\.[0-9]*)?"
    swapped = str.maketrans(",.", ".,")
    votes = 0
    for cell in cells:
        if "," in cell or "." in cell:
            cell = _ungrouped(cell)
            votes += bool(re.fullmatch(pointed, cell.translate(swapped)))
            votes -= bool(re.fullmatch(pointed, cell))
    if votes == 0 and separator == ";" and any("," in cell for cell in cells):
        return True
    return votes > 0 if votes else None


def _ungrouped(text: str) -> str:
    text = text.replace("−", "-")
    grouping = "[ \xa0\u202f'’]"
    is_grouped = re.fullmatch(_THOUSANDS % grouping + "(?:[.,][0-9]+)?", text)
    return re.sub(grouping, "", text) if is_grouped else text


def _number(text: str, decimal_comma: bool | None) -> float:
    """NaN if missing; infinity if it is no number."""
    if text in _NO_NUMBER:
        return math.nan
    text = _ungrouped(text)
    if decimal_comma:
        text = text.translate(str.maketrans(",.", ".,"))
    if decimal_comma is not None and re.fullmatch(_THOUSANDS % "," + r"(?:\.[0-9]*)?", text):
        text = text.replace(",", "")
    return float(text) if is_plain_number(text) else math.inf


def _numbers(texts: list[str], decimal_comma: bool | None, separator: str) -> Floats:
    if not decimal_comma and re.fullmatch(r"[-+0-9.eE?]*", "".join(texts)):
        try:
            return np.array([math.nan if text in _BLANKS else float(text) for text in texts])
        except ValueError:
            pass
    own = uses_decimal_comma(texts[:1000], separator)
    return np.array([_number(text, decimal_comma if own is None else own) for text in texts])


def read_nominal(
    name: str, column: Texts, declared: Sequence[str], path: str
) -> tuple[Attribute, Array]:
    """Labels stand in order of appearance, or by value if they are all numbers."""
    used = count_codes(column.codes, len(column.texts)) > 0
    texts = [text for text, is_used in zip(column.texts, used.tolist()) if is_used]
    missing = _MISSING.difference(declared) | _BLANKS
    if spelt := [text for text in texts if text in missing - _BLANKS]:
        note(f"{path}: took {listed(spelt)} in {excerpt(name)} for a missing value.")
    labels = [text for text in texts if text not in missing]
    limits.LABELS.check(len(labels), path)
    if all(is_plain_number(label.replace(",", ".")) for label in labels):
        labels.sort(key=lambda label: float(label.replace(",", ".")))
    spelling: dict[str, str] = {}
    for label in labels:
        if (
            twin := spelling.setdefault(normalize("NFKC", label).casefold().rstrip("."), label)
        ) != label:
            note(f"{path}: {listed([twin, label])} in {excerpt(name)} count as different labels.")
            break
    attribute = Attribute(name, "nominal", tuple(labels))
    code_of = {label: code for code, label in enumerate(labels)}
    meanings = [code_of.get(text, MISSING) for text in column.texts]
    return attribute, recode(column.codes, meanings, attribute.dtype)


def read_column(
    name: str,
    column: Texts,
    must_be_numeric: bool,
    decimal_comma: bool | None,
    separator: str,
    path: str,
) -> tuple[Attribute, Array] | Fault:
    """A column as numbers if it mostly holds numbers, otherwise as labels."""
    numbers = _numbers(column.texts, decimal_comma, separator)
    counts = count_codes(column.codes, len(numbers))
    is_word, is_number = np.isinf(numbers), np.isfinite(numbers)
    words = [text for text, flag in zip(column.texts, is_word.tolist()) if flag]
    if not words and (must_be_numeric or is_number.any() or set(column.texts) <= _MISSING):
        return Attribute(name), numbers[column.codes]
    rows = is_word[column.codes]
    way_out = "" if must_be_numeric else f", or use --nominal {excerpt(name)} if they are labels"
    if words and all(re.fullmatch(_THOUSANDS % ",", word) for word in words):
        problem = "may have a decimal comma or a thousands mark. Write numbers as 1234.5"
        return Fault(rows, column, name, f"{problem}{way_out}.")
    if words and all(map(_WITH_UNIT.fullmatch, words)):
        return Fault(
            rows, column, name, f"is a number with a sign on it. Remove such signs{way_out}."
        )
    n_numbers, n_words = int(counts[is_number].sum()), int(counts[is_word].sum())
    if must_be_numeric or (n_numbers > n_words):
        # `2, 3, 4, 5more` is a set of labels: few of them, and each one recurs.
        are_labels = (
            is_number.sum() <= min(_FEW_LABELS, n_numbers / 2) and counts[is_word].min() > 1
        )
        if must_be_numeric or not are_labels or n_words < n_numbers / 9:
            return Fault(
                rows,
                column,
                name,
                f"is not a number, as the rest are. Correct or empty it{way_out}.",
            )
    if n_numbers and words:
        note(f"{path}: {excerpt(name)} has {listed(words, 1)} among numbers, so it is nominal.")
    return read_nominal(name, column, (), path)
