"""Turning some kinds of print-out into kinds that the readers know. Lines keep their numbers."""

import html
import re

from wekaid3.grading.printouts.vocabulary import Vocabulary

Lines = list[tuple[int, str]]
_TAG = re.compile(r"""<(/?)([A-Za-z_](?:[^<>"']|"[^"]*"|'[^']*')*?)(/?)>""")
_POSITION = re.compile(
    r"(?i)\b(?:x|f|a|attr|att|attribute|feat|feature|col|column|var|index)(?:_index|_idx)?"
    r"['\"]?[ _#:=]{0,3}(\d{1,4})\b(?!\.\d)|\b\w+\[(\d{1,4})\]"
)
_KEY = re.compile(r"(?<=\{)(\d{1,4})(?=: *\{)")
_OPENING_LENGTH = 20_000
_OWN_ID = re.compile(r"\D{0,12}(\d+)")
_PARENT_ID = re.compile(r"(?i)parent(?:[ _]?(?:id|node))?\W{0,4}?(\d+)")


def without_markup(text: str) -> str:
    """XML's elements as brackets. In other text, a word in angle brackets is just a word."""

    def as_brackets(tag: re.Match[str]) -> str:
        return "}" if tag[1] else "{" + tag[2] + ("}" if tag[3] else " ")

    text = re.sub(r"\x1b\[[\d;]*m|\ufeff|<\?xml[^<>\n]*>", "", text)
    if re.search(r"</[A-Za-z_][^<>]*>", text):
        return html.unescape(_TAG.sub(as_brackets, text))
    return re.sub(r"<([\w.-]+(?: [\w.-]+)*)>", r"[\1]", text)


def with_names_for_positions(text: str, vocabulary: Vocabulary) -> list[str]:
    """With names for the likes of `feature_2` and `x[2]`, counted from 0 or 1 as may fit."""
    names = vocabulary.data.names(vocabulary.data.inputs)
    # The root is tested near the top, so a large text need not be searched to its end.
    patterns = (each for each in (_POSITION, _KEY) if each.search(text, 0, _OPENING_LENGTH))
    found = next((each.finditer(text) for each in patterns), ())
    matches = [match for match in found if not _is_word(match[0], vocabulary)]
    positions = [int(match[match.lastindex or 1]) for match in matches]
    ends = [0, *(match.end() for match in matches)]
    return [
        "".join(
            text[end : match.start()] + names[position - first]
            for end, match, position in zip(ends, matches, positions)
        )
        + text[ends[-1] :]
        for first in (0, 1)
        if positions and first <= min(positions) and max(positions) < len(names) + first
    ]


def _is_word(text: str, vocabulary: Vocabulary) -> bool:
    meaning = vocabulary.meaning(text)
    return meaning.attribute is not None or meaning.is_value


def below_their_parents(lines: Lines) -> Lines:
    """Numbered nodes that name their parents, in any order, as an indented tree; else nothing."""
    children: dict[str, list[tuple[int, str, str]]] = {}
    others: dict[str, tuple[int, str, str]] = {}
    for number, text in lines:
        own, parent = _OWN_ID.match(text), _PARENT_ID.search(text)
        if own and parent and own.end() <= parent.start() and own[1] != parent[1]:
            rest = text[own.end() : parent.start()] + text[parent.end() :]
            children.setdefault(parent[1], []).append((number, own[1], rest))
        elif own:
            others[own[1]] = (number, own[1], text[own.end() :])
    pending = [(0, others[name]) for name in children if name in others]
    ordered = []
    while pending:
        depth, (number, name, text) = pending.pop()
        ordered.append((number, " " * depth + re.sub(r"^[\s(),:;|]+", "", text)))
        pending += [(depth + 8, child) for child in reversed(children.pop(name, []))]
    return [] if children else ordered
