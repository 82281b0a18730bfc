"""Numbers as tables write them, and the words that stand where one is missing."""

import math
import re
from collections.abc import Collection, Sequence

import numpy as np

from wekaid3.support.arrays import Floats

BLANKS = frozenset({"", "?"})
# What programs write for a missing value.
NOT_AVAILABLE = frozenset("NA N/A n/a #N/A NaN nan NAN null NULL <NA>".split())  # noqa: SIM905
NONE = frozenset({"none", "None", "NONE"})
# Any of these may be a label, but among numbers it means that there is none.
NO_NUMBER = (
    BLANKS | NOT_AVAILABLE | NONE | {"-", "--", "–", "—", ".", "missing", "na", "Null", "n.a."}
)
_PLAIN = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_THOUSANDS = r"[-+]?[1-9][0-9]{0,2}(?:%s[0-9]{3})+"
_POINTED = re.compile(rf"{_PLAIN}|{_THOUSANDS % ','}(?:\.[0-9]*)?")
_SWAPPED = str.maketrans(",.", ".,")


def is_plain_number(text: str) -> bool:
    return bool(re.fullmatch(_PLAIN, text))


def is_ambiguous(text: str) -> bool:
    """True for 1.200 and 1,200, whose mark may be for decimals or for thousands."""
    return bool(re.fullmatch(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}", text))


def uses_decimal_comma(cells: Sequence[str]) -> bool | None:
    """Judged by the cells that can be read only one way. None if that does not settle it."""
    marked = [_ungrouped(cell) for cell in cells if "," in cell or "." in cell]
    for_comma = sum(1 for cell in marked if _POINTED.fullmatch(cell.translate(_SWAPPED)))
    for_point = sum(1 for cell in marked if _POINTED.fullmatch(cell))
    return None if for_comma == for_point else for_comma > for_point


def _ungrouped(text: str) -> str:
    text = text.replace("−", "-")
    grouping = "[ \xa0\u202f'’]"
    is_grouped = re.fullmatch(_THOUSANDS % grouping + "(?:[.,][0-9]+)?", text)
    return re.sub(grouping, "", text) if is_grouped else text


def number_in(text: str, decimal_comma: bool) -> float:
    """Infinity if it is no number."""
    text = _ungrouped(text)
    if decimal_comma:
        text = text.translate(_SWAPPED)
    return float(text.replace(",", "")) if _POINTED.fullmatch(text) else math.inf


def loose_number(text: str) -> float | None:
    """The number in either format, where it only matters roughly which."""
    if is_plain_number(text):
        return float(text)
    if not text[-1:].isdecimal():
        return None
    return next((n for n in (number_in(text, True), number_in(text, False)) if n < math.inf), None)


def plain_numbers(texts: list[str], missing: Collection[str]) -> Floats | None:
    """The quick way, if every text is missing or a number with no mark but a point."""
    if not re.fullmatch(r"[-+0-9.eE?]*", "".join(texts)):
        return None
    try:
        return np.array([math.nan if text in missing else float(text) for text in texts])
    except ValueError:
        return None
