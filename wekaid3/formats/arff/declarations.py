"""What follows one @relation or @attribute. Errors count lines from that one."""

import re
from itertools import pairwise

from wekaid3.data.dataset import ISO_DATE, Attribute
from wekaid3.formats.arff.tokens import (
    NBSP,
    QUOTES,
    WIDE_SPACES,
    is_value,
    read_number,
    token_spans,
    tokens_and_comment,
    unquote,
)
from wekaid3.support import limits
from wekaid3.support.errors import DataError, did_you_mean, excerpt

_TYPES = ["numeric", "real", "integer", "string", "date", "relational"]


def _uncommented(lines: list[str]) -> list[str]:
    return [
        line.removesuffix(tokens_and_comment(line)[1]) if "%" in line else line for line in lines
    ]


def _name(spans: list[re.Match[str]], keyword: str) -> str:
    """One word, or several that lack their quotes."""
    if not spans:
        raise DataError(f"{keyword} needs a name.")
    if spans[0][0] in QUOTES:
        raise DataError(f"a quote is not closed in the name after {keyword}.")
    if keyword == "@attribute" and any(span[0] in ("{", "}") for span in spans):
        raise DataError("a brace stands in the attribute's name. Remove it, or quote the name.")
    if len(spans) == 1:
        return unquote(spans[0][0])
    return spans[0].string[spans[0].start() : spans[-1].end()].replace(NBSP, " ")


def read_relation(lines: list[str]) -> str:
    return _name(token_spans(" ".join(_uncommented(lines))), "@relation")


def read_attribute(lines: list[str]) -> tuple[Attribute, list[list[str]]]:
    """The attribute, and any groups of its labels that only blanks separate."""
    text = "\n".join(_uncommented(lines))
    if not text.isascii():
        text = _with_plain_space(text)
    if "[" in text:
        # KEEL writes a range straight after the type.
        text = re.sub(r"(?i)(?<=\s)(real|integer)(?=\[[^'\"{}]*$)", r"\1 ", text)
    spans = token_spans(text)
    words = [span[0] for span in spans]
    at = _type_position(words)
    name = _name(spans[:at], "@attribute")
    if at == len(words):
        raise _no_type(spans)
    kind, end = words[at].lower(), at + 1
    split: list[list[str]] = []
    if kind == "{":
        if "}" not in words[at:]:
            raise _unclosed_list(name, words[at:], lines[0])
        end = words.index("}", at) + 1
        attribute = Attribute(name, "nominal", _labels(name, words[at + 1 : end - 1]))
        split = _split_labels(spans[at + 1 : end - 1])
    elif kind == "relational":
        raise DataError(f"{excerpt(name)} is relational, which is not supported. Flatten it first.")
    elif kind == "date":
        has_format = end < len(words) and words[end] != "{" and not _breaks(spans, end)
        pattern = [words[end]] if has_format else []
        attribute = Attribute(name, "date", date_format=_date_format(pattern))
        end += len(pattern)
    else:
        attribute = Attribute(name, "string" if kind == "string" else "numeric")
        # Weka passes over a range such as [0,24].
        while end < len(words) and words[end] != "{" and not _breaks(spans, end):
            end += 1
    if words[end : end + 3 : 2] == ["{", "}"]:
        attribute, end = attribute._replace(weight=_weight(name, words[end + 1])), end + 3
    if end < len(words):
        extra = text[spans[end].start() :].partition("\n")[0]
        advice = "If the rows start here, put @data above." if _breaks(spans, end) else "Remove it."
        message = f"{excerpt(extra)} follows the declaration of {excerpt(name)}. {advice}"
        raise DataError(message, line=text.count("\n", 0, spans[end].start()))
    return attribute, split


def _with_plain_space(text: str) -> str:
    """Before the type, where a word processor may have put another kind."""
    text = re.sub(rf"""^([^'"{{]*)[{WIDE_SPACES}](?=\{{)""", r"\1 ", text.lstrip(WIDE_SPACES))
    before_type = rf"(?i)[\xa0{WIDE_SPACES}](?=(?:{'|'.join(_TYPES)})\b[^{{}}'\"]*$)"
    return re.sub(before_type, " ", text, count=1)


def _type_position(words: list[str]) -> int:
    """Where the type stands. It is the second word, unless the name has unquoted spaces."""
    for at in range(1, len(words)):
        # In `birth date numeric`, "date" is still part of the name.
        following = words[at + 1].lower() if at + 1 < len(words) else ""
        has_labels = following == "{" and words[at + 3 : at + 4] != ["}"] and words[at] == "date"
        if words[at] == "{" or (
            words[at].lower() in _TYPES and following not in _TYPES and not has_labels
        ):
            return at
    return len(words)


def _breaks(spans: list[re.Match[str]], at: int) -> bool:
    return "\n" in spans[at].string[spans[at - 1].end() : spans[at].start()]


def _no_type(spans: list[re.Match[str]]) -> DataError:
    name = excerpt(unquote(spans[0][0]))
    choices = "Use numeric, string, date, or a list of labels such as {a,b}."
    if len(spans) < 2 or _breaks(spans, 1):
        return DataError(f"the attribute {name} has no type. {choices}")
    word = spans[1][0]
    return DataError(
        f"{excerpt(word)} is not a type, in {name}. {did_you_mean(word, _TYPES) or choices}"
    )


def _unclosed_list(name: str, words: list[str], line: str) -> DataError:
    has_percent = "}" in tokens_and_comment(line)[1]
    advice = "A label with % needs quotes, as in '50%'." if has_percent else "Add it."
    if any(word in QUOTES for word in words):
        advice = "Check its quotes."
    return DataError(f"the labels of {excerpt(name)} have no closing }}. {advice}")


def _labels(name: str, words: list[str]) -> tuple[str, ...]:
    limits.LABELS.check(len(words))
    labels: dict[str, None] = {}
    for word in words:
        if not is_value(word):
            advice = 'A label that holds one needs quotes around it, as in "owl\'s".'
            what = "a stray brace" if word == "{" else "an unclosed quote"
            raise DataError(f"the labels of {excerpt(name)} have {what}. {advice}")
        if word[0] in "‘“":
            advice = "ARFF needs straight ones: ' or \"."
            raise DataError(f"{excerpt(word)} in {excerpt(name)} has curly quotes. {advice}")
        if (label := unquote(word)) in labels:
            advice = "Remove one, or put quotes around labels that hold spaces."
            raise DataError(f"{excerpt(name)} declares the label {excerpt(label)} twice. {advice}")
        labels[label] = None
    return tuple(labels)


def _split_labels(spans: list[re.Match[str]]) -> list[list[str]]:
    groups = [[span[0]] for span in spans[:1]]
    for before, span in pairwise(spans):
        between = span.string[before.end() : span.start()]
        if "," in between or "\n" in between:
            groups.append([])
        groups[-1].append(span[0])
    return [list(map(unquote, group)) for group in groups if len(group) > 1 and len(groups) > 1]


def _date_format(words: list[str]) -> str:
    from wekaid3.java.dates import date_reader

    pattern = unquote(words[0]) if words else ISO_DATE
    try:
        date_reader(pattern)
    except ValueError as error:
        raise DataError(f"{error}: {excerpt(pattern)}.") from None
    return pattern


def _weight(name: str, word: str) -> float:
    try:
        return read_number(word)
    except ValueError:
        raise DataError(f"the weight {excerpt(word)} of {excerpt(name)} is no number.") from None
