"""ARFF's words, and what each means in a column."""

import math
import re
from collections.abc import Collection
from contextlib import suppress

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute
from wekaid3.java.strings import unescape
from wekaid3.support.arrays import Array

NBSP = "\xa0"
# Weka takes these for letters, so they count as blanks only where a line fails otherwise.
WIDE_SPACES = "\u2002\u2003\u2007\u2009\u200b\u202f\u3000"
QUOTES = "'\""
# Commas and control characters separate words as blanks do. A non-breaking space does so only at
# the edge of a word.
_LETTER = r"""[^\x00-\x20,'"{}%\xa0]"""
_TOKEN = re.compile(
    rf"""{_LETTER}+(?:\xa0+{_LETTER}+)*|[{{}}]|'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|%.*|['"]"""
)
_NUMBER = r"\s*([+-]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|Infinity|NaN))[dDfF]?\s*"
_NOT_PLAIN_NUMBER = re.compile(r"[^0-9.eE+?-]")


def tokens_and_comment(line: str) -> tuple[list[str], str]:
    """A line's braces and words, with any quotes. An unclosed quote stands alone."""
    tokens = _TOKEN.findall(line)
    return tokens, tokens.pop() if tokens and tokens[-1][0] == "%" else ""


def token_spans(line: str) -> list[re.Match[str]]:
    return [match for match in _TOKEN.finditer(line) if match[0][0] != "%"]


def is_value(token: str) -> bool:
    return token not in ("{", "}", "'", '"')


def unquote(token: str) -> str:
    if token[0] not in QUOTES:
        return token
    return unescape(token[1:-1]) if "\\" in token else token[1:-1]


def read_number(text: str) -> float:
    """A number as Java reads it. Raises ValueError for anything else."""
    match = re.fullmatch(_NUMBER, text)
    if not match:
        raise ValueError(text)
    return float(match[1])


class ColumnReader(dict[str, float]):
    """Each token's value in one attribute, worked out once. A wrong token raises ValueError."""

    def __init__(self, attribute: Attribute, missing_words: Collection[str] = ()) -> None:
        self.attribute = attribute
        self._codes = {label: code for code, label in enumerate(attribute.labels)}
        self.dtype = np.dtype(np.int32) if attribute.kind == "string" else attribute.dtype
        for word in ("?", *missing_words):
            self[word] = math.nan if attribute.is_numeric else MISSING

    def __missing__(self, token: str) -> float:
        if not is_value(token):
            raise ValueError(token)
        text, kind = unquote(token), self.attribute.kind
        value: float
        if kind != "string" and token.strip(WIDE_SPACES) == "?" and text not in self._codes:
            return self["?"]
        if kind == "numeric":
            return read_number(text)
        if kind == "date":
            from wekaid3.java.dates import parse_date

            value = parse_date(text, self.attribute.date_format)
        elif kind == "string":
            value = self._codes.setdefault(text, len(self._codes))
        elif text in self._codes:
            value = self._codes[text]
        else:
            bare = text.strip(WIDE_SPACES)
            alike = [c for label, c in self._codes.items() if label.strip(WIDE_SPACES) == bare]
            if len(alike) != 1:
                raise ValueError(token)
            value = alike[0]
        self[token] = value
        return value

    def column(self, tokens: list[str]) -> Array:
        if self.attribute.kind == "numeric" and not _NOT_PLAIN_NUMBER.search("".join(tokens)):
            with suppress(ValueError):
                return np.array([math.nan if token == "?" else float(token) for token in tokens])
        return np.fromiter(map(self.__getitem__, tokens), self.dtype, len(tokens))

    @property
    def omits_zero(self) -> bool:
        """Whether a value that a sparse row leaves out is zero, or the first label."""
        return self.attribute.is_numeric or bool(self.attribute.labels)

    def omitted(self) -> float:
        """What it is otherwise: the empty string, or missing for want of any label."""
        return self["''"] if self.attribute.kind == "string" else MISSING

    def finished(self) -> Attribute:
        """The attribute, with the strings that were met."""
        is_string = self.attribute.kind == "string"
        return self.attribute._replace(labels=tuple(self._codes)) if is_string else self.attribute
