"""Deciding whether a table's column holds numbers or labels, and reading it so."""

import math
import re
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from wekaid3.data.codes import are_codes
from wekaid3.data.dataset import MISSING, Attribute, recode
from wekaid3.formats.table.cells import Texts
from wekaid3.formats.table.numbers import (
    BLANKS,
    NO_NUMBER,
    NONE,
    NOT_AVAILABLE,
    is_ambiguous,
    loose_number,
    number_in,
    plain_numbers,
    uses_decimal_comma,
)
from wekaid3.support import limits
from wekaid3.support.arrays import Array, Floats, Mask, count_codes
from wekaid3.support.errors import excerpt, listed, note

_WITH_UNIT = re.compile(r"[-+(]?[$€£¥]\s?-?[\d.,]+\)?|[-+]?[\d.,]+\s?[%$€£¥]|\([\d.,]+\)")
_FEW_LABELS = 10
# So many are no slip of the hand, however long the column.
_MANY_WORDS = 5
# A column with more distinct cells than this is never made labels unasked.
_MOST_SPELLINGS = 64


class Fault(NamedTuple):
    """Cells of one column that cannot be read."""

    rows: Mask
    column: Texts
    name: str
    problem: str

    def message(self, row: int) -> str:
        text = self.column.texts[self.column.codes[row]]
        return f"{excerpt(text)} in {excerpt(self.name)} {self.problem}"


@dataclass
class ColumnTyper:
    """Reads the columns of one table, and gathers what must be told or remembered of them."""

    path: str
    # The user's words for a missing value. If None, it depends on what the column holds.
    missing_words: frozenset[str] | None
    separator: str
    # The table's number format, if known. A column may show another, unless the user fixed it.
    decimal_comma: bool | None = None
    is_format_fixed: bool = True
    spellings: dict[str, dict[float, str]] = field(default_factory=dict)
    # By column, the words that were taken for missing, and those like them that were not.
    _made_missing: dict[str, list[str]] = field(default_factory=dict)
    _kept_as_labels: dict[str, list[str]] = field(default_factory=dict)

    @property
    def blanks(self) -> frozenset[str]:
        return BLANKS | (self.missing_words or frozenset())

    def labels(
        self, name: str, column: Texts, declared: Sequence[str] = (), is_test_class: bool = False
    ) -> tuple[Attribute, Array]:
        """Labels stand in order of appearance, or by value if they are all numbers."""
        blanks = self.blanks
        labels = [text for text in column.texts if text not in blanks]
        limits.LABELS.check(len(labels), self.path)
        doubtful = sorted(NOT_AVAILABLE.intersection(labels).difference(declared))
        if doubtful and self.missing_words is None:
            others = [label for label in labels if label not in doubtful]
            if is_test_class or _are_numbers(declared or others):
                self._made_missing[name], labels = doubtful, others
            else:
                self._kept_as_labels[name] = doubtful
        if _are_numbers(labels):
            labels.sort(key=lambda label: number_in(label, self._format_of(column) or False))
        self._note_twins(name, labels)
        attribute = Attribute(name, "nominal", tuple(labels))
        code_of = {label: code for code, label in enumerate(labels)}
        meanings = [code_of.get(text, MISSING) for text in column.texts]
        return attribute, recode(column.codes, meanings, attribute.dtype)

    def _note_twins(self, name: str, labels: list[str]) -> None:
        spelling: dict[str, str] = {}
        for label in labels:
            twin = spelling.setdefault(normalize("NFKC", label).casefold().rstrip("."), label)
            if twin != label:
                twins = f"{listed([twin, label])} in {excerpt(name)}"
                note(f"{self.path}: {twins} count as different labels.")
                return

    def numbers_or_labels(
        self, name: str, column: Texts, must_be_numeric: bool = False, is_class: bool = False
    ) -> tuple[Attribute, Array] | Fault:
        """A column as numbers if it mostly holds numbers, otherwise as labels."""
        numbers = self._numbers(column)
        words = [column.texts[code] for code in np.isinf(numbers).nonzero()[0].tolist()]
        gaps = {column.texts[code] for code in np.isnan(numbers).nonzero()[0].tolist()}
        gaps -= self.blanks
        way_out = f", or use --nominal {shlex.quote(name)} if they are labels"
        way_out = "" if must_be_numeric else way_out
        if words:
            fault = _fault_of_words(name, column, numbers, words, must_be_numeric, way_out)
            if fault is None and np.isfinite(numbers).any():
                found = f"{excerpt(name)} has {listed(words, 1)} among numbers"
                note(f"{self.path}: {found}, so it is nominal.")
            return fault or self.labels(name, column)
        if unclear := self._unclear(column):
            whole, decimal = re.sub("[.,]", "", unclear[0]), float(unclear[0].replace(",", "."))
            problem = f"may be {whole} or {decimal:g}: its mark may be for thousands or decimals."
            advice = f"Say which the decimal mark is: --decimal point or --decimal comma{way_out}."
            return Fault(column.rows_with({unclear[0]}), column, name, f"{problem} {advice}")
        if not must_be_numeric and self._spells_labels(name, column, numbers, gaps, is_class):
            return self.labels(name, column)
        if gaps:
            self._made_missing[name] = sorted(gaps)
        if len(numbers) <= _MOST_SPELLINGS:
            pairs = zip(numbers.tolist()[::-1], column.texts[::-1])
            self.spellings[name] = {n: text for n, text in pairs if not math.isnan(n)}
        return Attribute(name), numbers[column.codes]

    def _format_of(self, column: Texts) -> bool | None:
        if self.is_format_fixed:
            return self.decimal_comma
        own = uses_decimal_comma(column.texts[:1000])
        return self.decimal_comma if own is None else own

    def _numbers(self, column: Texts) -> Floats:
        """Each text's number: NaN if missing, infinity if it is a word."""
        missing = NO_NUMBER if self.missing_words is None else self.blanks
        numbers = None if self.decimal_comma else plain_numbers(column.texts, missing)
        if numbers is not None:
            return numbers
        comma = self._format_of(column)
        if self.decimal_comma is None:
            self.decimal_comma = comma
        return np.array(
            [math.nan if t in missing else number_in(t, bool(comma)) for t in column.texts]
        )

    def _unclear(self, column: Texts) -> list[str]:
        """The numbers that could be read in two ways, if nothing shows which is meant."""
        if self.decimal_comma is not None:
            return []
        # Semicolons come from the countries where a point marks thousands.
        marks = ",." if self.separator == ";" else ","
        joined = "".join(column.texts)
        if not any(mark in joined for mark in marks) or self._format_of(column) is not None:
            return []
        return [t for t in column.texts if is_ambiguous(t) and t[-4] in marks]

    def _spells_labels(
        self, name: str, column: Texts, numbers: Floats, gaps: Collection[str], is_class: bool
    ) -> bool:
        """Whether a column with no word but those for a gap holds labels all the same."""
        if not gaps and not any(text[:1] == "0" and text[1:2].isdecimal() for text in column.texts):
            return False
        known = numbers[~np.isnan(numbers)]
        if not len(known):
            return bool(gaps)
        if len(known) > _MOST_SPELLINGS or (known != np.rint(known)).any():
            return False
        if (nones := NONE.intersection(gaps)) and len(known) <= _FEW_LABELS and known.min() >= 0:
            found = f"{excerpt(name)} has {listed(sorted(nones))} among a few counts"
            note(f"{self.path}: {found}, so it is nominal. --missing lists what is missing.")
            return True
        digits = [text for text in column.texts if text.isascii() and text.isdecimal()]
        if len({text.lstrip("0") for text in digits}) == len(digits):
            return False
        if is_class or are_codes(known, guessed_type=True):
            note(f"{self.path}: leading zeros tell values of {excerpt(name)} apart: it is nominal.")
            return True
        return False

    def note_missing_words(self) -> None:
        for found, taken, way_out in (
            (self._made_missing, "a missing value", "--missing lists the words that are."),
            (self._kept_as_labels, "a label, as Weka does", "--missing {} makes it missing."),
        ):
            if words := sorted({word for words in found.values() for word in words}):
                advice = way_out.format(
                    shlex.quote(",".join(sorted({*words}.union(*self._made_missing.values()))))
                )
                note(f"{self.path}: took {listed(words)} in {listed(found)} for {taken}. {advice}")


def _are_numbers(labels: Sequence[str]) -> bool:
    return bool(labels) and all(loose_number(label) is not None for label in labels)


def _fault_of_words(
    name: str, column: Texts, numbers: Floats, words: list[str], must_be_numeric: bool, way_out: str
) -> Fault | None:
    """None if the words make it a column of labels."""
    counts = count_codes(column.codes, len(numbers))
    is_word, is_number = np.isinf(numbers), np.isfinite(numbers)
    n_numbers, n_words = int(counts[is_number].sum()), int(counts[is_word].sum())
    # `2, 3, 4, 5more` is a set of labels: few of them, and each one recurs.
    are_few = is_number.sum() <= min(_FEW_LABELS, n_numbers / 2)
    is_common = n_words >= min(n_numbers / 9, _MANY_WORDS)
    are_labels = are_few and counts[is_word].min() > 1 and is_common
    if all(map(_WITH_UNIT.fullmatch, words)) and not _are_numbers(words):
        problem = "is a number with a sign on it. Remove such signs"
    elif _are_numbers(words):
        problem = "has another decimal mark than the table's. Write all numbers alike"
    elif must_be_numeric or (n_numbers > n_words and not are_labels):
        problem = "is not a number, as the rest are. Correct it, list it in --missing"
    else:
        return None
    return Fault(is_word[column.codes], column, name, f"{problem}{way_out}.")
