"""What the words of a print-out can mean, given the training data."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

from wekaid3.data.dataset import MISSING, Dataset
from wekaid3.support.arrays import distinct

# In place of a class: the leaf gives none.
NULL = -1
NUMBER = r"-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?"
_NULL_WORDS = {"null", "none", "nil", "nan", "unknown", "undefined", "empty", "?"}
_MISSING_WORDS = {"?", "nan", "missing"}


class Meaning(NamedTuple):
    """All that one word may stand for. Its place in the print-out settles which."""

    attribute: int | None
    # By attribute: the code of a label or bin, or MISSING.
    codes: Mapping[int, int]
    label: int | None
    number: float | None
    # The numeric attributes that have this number among their values.
    among: frozenset[int]

    @property
    def is_value(self) -> bool:
        return bool(self.codes or self.among)

    @property
    def is_known(self) -> bool:
        return self.attribute is not None or self.label is not None or self.is_value


NOTHING = Meaning(None, {}, None, None, frozenset())


def as_number(text: str) -> float | None:
    return float(text) if len(text) < 400 and re.fullmatch(NUMBER, text) else None


def loosely(text: str) -> str | float:
    """A word without regard to letter case or to how words are joined; a number by its value."""
    text = normalize("NFC", text).strip().strip("'\"")
    # numpy's booleans print as `np.True_`.
    text = text.removesuffix("_") if text in ("True_", "False_") else text
    number = as_number(text)
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", "_", text.casefold()) if number is None else number


class _Names:
    """Words and their positions. A loose spelling counts if only one word has it."""

    def __init__(self, words: Iterable[tuple[int, str]]) -> None:
        self._exact: dict[str, int] = {}
        self._loose: dict[str | float, int | None] = {}
        for position, word in words:
            self._exact[word.strip()] = position
            key = loosely(word)
            self._loose[key] = None if key in self._loose else position

    def __contains__(self, word: str) -> bool:
        return word in self._exact

    def find(self, word: str, key: str | float) -> int | None:
        return self._exact.get(word, self._loose.get(key))


class Vocabulary:
    def __init__(self, data: Dataset, bins: Mapping[int, Sequence[str]]) -> None:
        """`bins` has the labels that our own run gives the numeric attributes that it cuts."""
        self.data = data
        inputs = data.nominal_inputs + data.numeric_inputs
        labels = {index: data.attributes[index].labels for index in data.nominal_inputs}
        self._labels = {**labels, **bins}
        self._attributes = _Names((index, data.attributes[index].name) for index in inputs)
        self._classes = _Names(enumerate(data.target.labels))
        self._values = {index: _Names(enumerate(own)) for index, own in self._labels.items()}
        self._numbers = {i: set(distinct(data.columns[i]).tolist()) for i in data.numeric_inputs}
        self._inputs, self._meanings = inputs, dict[str, Meaning]()
        # The attributes on which a threshold makes sense.
        self.ordered = set(data.numeric_inputs) | {
            index for index, own in labels.items() if None not in map(as_number, own)
        }

    def words(self) -> list[str]:
        values = (label for own in self._labels.values() for label in own)
        return [
            *self.data.names(range(len(self.data.attributes))),
            *self.data.target.labels,
            *values,
        ]

    def meaning(self, word: str) -> Meaning:
        if word not in self._meanings:
            self._meanings[word] = self._looked_up(word)
        return self._meanings[word]

    def as_spelled(self, word: str) -> Meaning:
        """Where `A` is an attribute and `a` a value, each is only that."""
        meaning = self.meaning(word)
        if meaning.attribute is None:
            return meaning
        is_name = word in self._attributes
        is_label = any(word in names for names in (self._classes, *self._values.values()))
        if is_name == is_label:
            return meaning
        if is_name:
            return NOTHING._replace(attribute=meaning.attribute)
        return meaning._replace(attribute=None)

    def _looked_up(self, word: str) -> Meaning:
        key = loosely(word)
        found = ((index, names.find(word, key)) for index, names in self._values.items())
        codes = {index: code for index, code in found if code is not None}
        if key in _MISSING_WORDS:
            gapped = set(self._inputs) & set(self.data.gapped)
            codes = dict.fromkeys(gapped, MISSING) | codes
        label = self._classes.find(word, key)
        if label is None and key in _NULL_WORDS:
            label = NULL
        number = key if isinstance(key, float) else None
        among = frozenset(index for index, own in self._numbers.items() if number in own)
        return Meaning(self._attributes.find(word, key), codes, label, number, among)

    def is_class_name(self, word: str) -> bool:
        return loosely(word) == loosely(self.data.target.name)
