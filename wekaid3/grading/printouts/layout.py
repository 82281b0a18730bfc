"""A print-out's words in a row, each with how deep it stands: by indentation, or by brackets."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from wekaid3.grading.printouts.rewriting import Lines
from wekaid3.grading.printouts.words import Scanner, Word

_HEADING = re.compile(r"(?i)tree\b|^\s*[-=*#_]{5}")
_MOST_HEADINGS = 10


class Token(NamedTuple):
    word: Word
    line: int
    depth: int
    # Words on one line, or in one pair of brackets, have the same place.
    place: int


def by_indentation(lines: Lines, scanner: Scanner, of_marks: bool = False) -> list[Token]:
    tokens = []
    for place, (number, text) in enumerate(lines):
        line = scanner.line(text)
        depth = line.mark_indent if of_marks else line.indent
        for word in line.words:
            if not word.opens:
                tokens.append(Token(word, number, depth, place))
    return _without_figures(tokens) if scanner.trusts_cues else tokens


def flat(tokens: list[Token]) -> list[Token]:
    return [token._replace(depth=0) for token in tokens]


def value_last(tokens: list[Token]) -> list[Token]:
    """For lines such as `humidity (sunny)`, where the value that leads to a node follows it."""
    turned = []
    for _, group in groupby(tokens, lambda token: token.place):
        line = list(group)
        if len(line) > 1 and (line[1].word.meaning.is_value or line[1].word.sign):
            line[:2] = line[1], line[0]
        turned += line
    return turned


def after_headings(tokens: list[Token], lines: Lines) -> list[int]:
    """The positions at which a line such as `Final tree:` parts the tokens."""
    numbers = [token.line for token in tokens]
    used = set(numbers)
    headings = [number for number, text in lines if number not in used and _HEADING.search(text)]
    starts = {bisect(numbers, heading) for heading in headings[-_MOST_HEADINGS:]}
    return sorted(starts - {0, len(tokens)})


def by_brackets(text: str, scanner: Scanner, value_first: bool | None = None) -> list[Token]:
    """With `value_first`, a record's fields are put in order: its value before or after its
    attribute, and both before its children. Sorted keys give other orders.
    """
    # The keyed words, and all the others, of each open bracket.
    groups: list[tuple[int, list[Token], list[Token]]] = [(0, [], [])]
    n_opened = 0
    lines = [scanner.line(line).words for line in _short_lists_joined(text).split("\n")]
    named = (word for line in lines for word in line if word.meaning.attribute is not None)
    name_keys = set() if value_first is None else {word.cue for word in named}

    def close() -> None:
        _, fields, rest = groups.pop()
        fields.sort(key=lambda token: _rank(token.word, bool(value_first), name_keys))
        groups[-1][2].extend(fields + rest)

    for number, line in enumerate(lines, 1):
        for word in line:
            if word.opens > 0:
                groups.append((n_opened := n_opened + 1, [], []))
            elif not word.opens:
                place, fields, rest = groups[-1]
                is_keyed = word.cue and (word.meaning.is_known or not word.side)
                is_field = value_first is not None and place and is_keyed
                (fields if is_field else rest).append(Token(word, number, len(groups), place))
            elif len(groups) > 1:
                close()
    while len(groups) > 1:
        close()
    return _without_figures(groups[0][2]) if scanner.trusts_cues else groups[0][2]


def _rank(word: Word, value_first: bool, name_keys: set[str]) -> int:
    """A key that holds the attribute of a test holds the class of a leaf."""
    if word.meaning.attribute is not None:
        return 1
    if word.is_threshold:
        return 2
    is_class = word.says_class or (word.cue in name_keys and word.meaning.label is not None)
    if word.sign or (word.meaning.is_value and not is_class):
        return 0 if value_first else 2
    return 3


def _short_lists_joined(text: str) -> str:
    """Counts that JSON spreads over several lines, on the first of them."""

    def joined(match: re.Match[str]) -> str:
        return " ".join(match[0].split()) + "\n" * match[0].count("\n")

    return re.sub(
        r"[\[{][ \t\r]*+\n\s*+(?=[^\[\]{}]*+[\]}])[^\[\]{}]{0,400}\d\s*+[\]}]", joined, text
    )


def _without_figures(tokens: list[Token]) -> list[Token]:
    """Where some number is no value and no class, those in the same setting are none either."""
    numbers = [token.word for token in tokens if token.word.meaning.number is not None]
    settings = {word.setting for word in numbers if not (word.meaning.is_known or word.sign)}
    return list(_demoted(tokens, settings)) if settings else tokens


def _demoted(tokens: list[Token], settings: set[tuple[str, str]]) -> Iterator[Token]:
    for token in tokens:
        word = token.word
        if word.meaning.number is None or word.sign or word.setting not in settings:
            yield token
        elif word.is_in_brackets:
            yield token._replace(word=word.as_count())
