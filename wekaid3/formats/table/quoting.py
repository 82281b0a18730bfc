"""Bringing the ways in which cells are quoted and padded to the one that CSV readers know."""

import re
from functools import cache

import numpy as np

from wekaid3.java.strings import unescape

_QUOTED = r'"(?:[^"]|"")*+"'
# Stands in for an escaped apostrophe, while the others become double quotes.
_HIDDEN = "\x01"
_BLOCK = 1 << 18


def standard_text(text: str, separator: str) -> str:
    if "'" in text and '"' not in text and _HIDDEN not in text and separator != " ":
        plain = text.replace("\\'", _HIDDEN).replace("\\%", "%") if "\\" in text else text
        if "\\" not in plain and _apostrophes_pair_up(plain, separator):
            return plain.replace("'", '"').replace(_HIDDEN, "'")
    return _without_padding(_with_double_quotes(text, separator), separator)


def without_row_quotes(text: str) -> str:
    """A spreadsheet that had each row in one cell saves each whole line in quotes."""
    whole_line = r'"((?:[^"\n]|"")*+)"'
    if not re.match(rf"\n*(?:{whole_line}(?:\n+|\Z)){{2}}", text):
        return text
    return re.sub(rf"(?m)^{whole_line}$", lambda match: match[1].replace('""', '"'), text)


def _with_double_quotes(text: str, separator: str) -> str:
    """Weka writes 'it\\'s'. An apostrophe quotes only a whole cell, and only within its line."""
    marks = " \t" if separator == " " else separator
    may_open = "'" in text and re.search(rf"'(?<![^{marks}\n ]')", text)
    if not may_open and ("\\" not in text or '\\"' not in text):
        return text
    end = rf"(?= *(?:[{marks}\n]|\Z))"
    escaped = r"""'(?:[^'\\\n]|\\.|'')*+'|"(?:[^"\\\n]|\\.)*+\""""
    cell = rf"(?<![^{marks}\n]) *+(?:{_QUOTED}{end}|({escaped}){end})"

    @cache
    def requoted(word: str) -> str:
        inside = (
            re.sub(r"(\\.)|''", lambda m: m[1] or "'", word[1:-1]) if word[0] == "'" else word[1:-1]
        )
        return '"' + unescape(inside).replace('"', '""') + '"'

    return re.sub(cell, lambda match: requoted(match[1]) if match[1] else match[0], text)


def _apostrophes_pair_up(text: str, separator: str) -> bool:
    """Whether each opens or closes a cell, on one line: the usual case, and quick to tell."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        characters = np.frombuffer(f"\n{text[start:end]}\n".encode(), np.uint8)
        marks = np.flatnonzero(characters == ord("'"))
        edges = np.concatenate([characters[marks[::2] - 1], characters[marks[1::2] + 1]])
        if not ((edges == ord(separator)) | (edges == ord("\n"))).all():
            return False
        if (marks.searchsorted(np.flatnonzero(characters == ord("\n"))) % 2).any():
            return False
        start = end
    return True


def _without_padding(text: str, separator: str) -> str:
    """Blanks that pyarrow would take for cells, or that would hide a quote from it, removed."""
    if separator == " ":
        if re.search(r"[ \t\xa0][ \t\xa0\n]|\n |[\t\xa0]|^ | $", text):
            text = re.sub(r'("[^"\n]*")|[ \t\xa0]+', lambda match: match[1] or " ", text)
            text = text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
    elif '"' in text and (' "' in text or '\xa0"' in text):
        text = re.sub(rf"(?m)(?:^|(?<=[{separator}]))[ \xa0]*({_QUOTED})", r"\1", text)
    return text
