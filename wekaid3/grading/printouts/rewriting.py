"""Turning some kinds of print-out into kinds that the readers know. Lines keep their numbers."""

import html
import re
from collections.abc import Iterator, Sequence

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
_PARENT_COLUMN = re.compile(r"(?i)\W*(?:node|id|node[ _]id)\W+parent(?:[ _]id)?\b\D*")
_TWO_IDS = re.compile(r"^(\W*\d+[\s,;|]+)(?=\d)")
_WRAPPED = re.compile(r"'(?<= ')\n *'(?:[^'\n]* '\n *')*[^'\n]*'")
_LOG_PREFIX = re.compile(
    r"(?m)^\[?(?:[\d/-]{8,10}[ T])?\d\d:\d\d:\d\d[.,\d]*\]?(?:[ \[-]{1,3}(?:INFO|DEBUG)\b\]?)?"
    r"|^\[?(?:INFO|DEBUG)(?::[\w.]+:|\]|:)"
)
_FLAG = re.compile(
    r"""(?m)(if[ (]+)(not |!)?(?:\w+(?:\.|\[['"]))?([\w-]+)(?:['"]\])?(?=[ )]*(?:[:{]|$))"""
)
_COMMON_KEYS = ("type", "name", "value", "label", "level", "depth", "size", "class", "feature")
_TRUTHS = {"true": "false", "yes": "no", "1": "0", "t": "f", "y": "n"}
_BETWEEN_RULES = re.compile(r"""(?<=['"]), (?=['"])|; """)
_ELSE_AFTER_BRACE = re.compile(r"\}\s*else\b")
_OR = re.compile(r"(?i)(?<=\))\s*(?:or|v|∨|\|\|?)\s*(?=\()")


def without_wrapping(text: str) -> str:
    """Without a logger's prefixes, and with the strings whole that pprint has broken at a blank."""

    def joined(match: re.Match[str]) -> str:
        return re.sub(r"'\n *'", "", match[0]) + "\n" * match[0].count("\n")

    if _LOG_PREFIX.search(text, 0, _OPENING_LENGTH):
        text = _LOG_PREFIX.sub("", text)
    return _WRAPPED.sub(joined, text) if " '\n" in text else text


def with_flags_compared(text: str, vocabulary: Vocabulary) -> str:
    """`if not x.windy:` as `if windy = false:`."""

    def compared(match: re.Match[str]) -> str:
        opening, negation, name = match.groups()
        attribute = vocabulary.meaning(name).attribute
        for true, false in _TRUTHS.items():
            meanings = map(vocabulary.meaning, (true, false))
            if all(attribute in each.codes or attribute in each.among for each in meanings):
                return f"{opening}{name} = {false if negation else true}"
        return match[0]

    return _FLAG.sub(compared, text) if "if" in text else text


def with_keys_apart(text: str, vocabulary: Vocabulary) -> list[str]:
    """In `"type": "leaf"`, the key is not the attribute of that name. Nothing, if none is such."""
    apart = text
    for key in _COMMON_KEYS:
        if (attribute := vocabulary.meaning(key).attribute) is not None:
            field = re.compile(rf"""(?i)\b{key}(?=['"]? ?[:=] ?['"]?(\w+)| (\d+):)""")
            held = (vocabulary.meaning(match[1] or match[2]) for match in field.finditer(text))
            if any(attribute not in {*each.codes, *each.among} for each in held):
                apart = field.sub(f"_{key}", apart)
    return [] if apart == text else [apart]


def a_rule_a_line(lines: Lines) -> Lines:
    """For a list of rules on one line, and for `yes: (a and b) or (c)`."""
    apart = []
    for number, text in lines:
        first, *others = _OR.split(text)
        terms = [first, *(first.partition("(")[0] + term for term in others)]
        apart += [(number, rule) for term in terms for rule in _BETWEEN_RULES.split(term)]
    return apart


def indented_by_braces(lines: Lines) -> Lines:
    """Code in which only braces show whose each `else` is, indented by them; else nothing."""
    is_flat = not any(text[:1].isspace() for _, text in lines)
    if not (is_flat and _ELSE_AFTER_BRACE.search(" ".join(text for _, text in lines))):
        return []
    indented, depth = [], 0
    for number, text in lines:
        for part in re.split("([{}])", text):
            if part in ("{", "}"):
                depth += 1 if part == "{" else -1
            elif part.strip():
                indented.append((number, " " * depth + part.strip()))
    return indented


def without_markup(text: str) -> str:
    """XML's elements as brackets. In other text, a word in angle brackets is just a word."""

    def as_brackets(tag: re.Match[str]) -> str:
        return "}" if tag[1] else "{" + tag[2] + ("}" if tag[3] else " ")

    text = re.sub(r"\x1b\[[\d;]*m", "", text.replace("\ufeff", ""))
    text = re.sub(r"<(?:\?xml|class ')[^<>\n]*>", "", text)
    if re.search(r"</[A-Za-z_][^<>]*>", text):
        return html.unescape(_TAG.sub(as_brackets, text))
    return re.sub(r"<([\w.-]+(?: [\w.-]+)*)>", r"[\1]", text)


def with_names_for_positions(text: str, vocabulary: Vocabulary) -> list[str]:
    """With names for the likes of `feature_2` and `x[2]`, counted from 0 or 1 as may fit."""
    names = vocabulary.data.names(vocabulary.data.inputs)
    texts: list[str] = []
    # The root is tested near the top, so a large text need not be searched to its end.
    if _POSITION.search(text, 0, _OPENING_LENGTH):
        found = [each for each in _POSITION.finditer(text) if not _is_word(each[0], vocabulary)]
        texts += _with_names(text, found, names)
    if _KEY.search(text, 0, _OPENING_LENGTH):
        texts += _with_names(text, list(_attribute_keys(text)), names)
    return texts


def _with_names(text: str, matches: list[re.Match[str]], names: Sequence[str]) -> Iterator[str]:
    positions = [int(match[match.lastindex or 1]) for match in matches]
    ends = [0, *(match.end() for match in matches)]
    before = [text[end : match.start()] for end, match in zip(ends, matches)]
    for first in (0, 1):
        if positions and first <= min(positions) and max(positions) < len(names) + first:
            parts = (part + names[position - first] for part, position in zip(before, positions))
            yield "".join(parts) + text[ends[-1] :]


def _attribute_keys(text: str) -> Iterator[re.Match[str]]:
    """In `{2: {0: 'no', 1: {3: …`, attributes and values take turns as keys."""
    depth = end = 0
    for match in _KEY.finditer(text):
        depth += text.count("{", end, match.start()) - text.count("}", end, match.start())
        end = match.start()
        if depth % 2:
            yield match


def _is_word(text: str, vocabulary: Vocabulary) -> bool:
    meaning = vocabulary.meaning(text)
    return meaning.attribute is not None or meaning.is_value


def below_their_parents(lines: Lines) -> Lines:
    """Numbered nodes that name their parents, in any order, as an indented tree; else nothing."""
    mentions = [text for _, text in lines if "parent" in text.lower()]
    if not mentions:
        return []
    if _PARENT_COLUMN.fullmatch(mentions[0]):
        lines = [(number, _TWO_IDS.sub(r"\1parent ", text)) for number, text in lines]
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
