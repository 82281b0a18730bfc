"""Weka's quoting of names, labels and option strings."""

import re

import numpy as np

from wekaid3.support.errors import UsageError

_ESCAPES = str.maketrans(
    {"\\": "\\\\", "'": "\\'", '"': '\\"', "%": "\\%", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
    | {"\x1e": "\\u001E"}
)
_NAMED_ESCAPES = dict(zip("abfnrtv", "\a\b\f\n\r\t\v"))


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def quote(text: str) -> str:
    """A name or label as Weka writes it in ARFF."""
    escaped = escape(text)
    is_plain = escaped == text and text not in ("", "?") and not any(c in text for c in " ,{}")
    return text if is_plain else f"'{escaped}'"


def unescape(text: str) -> str:
    """The inside of a quoted word, as Java's StreamTokenizer reads it."""

    def meaning(match: re.Match[str]) -> str:
        octal, other = match.groups()
        return chr(int(octal, 8)) if octal else _NAMED_ESCAPES.get(other, other)

    return re.sub(r"(?s)\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))", meaning, text)


def java_hash(text: str) -> int:
    """String.hashCode."""
    units = np.frombuffer(text.encode("utf-16", "surrogatepass"), np.uint16)[1:]
    # Σ unit·31^(units after it), in arithmetic that wraps around as Java's does.
    powers = np.full(len(units), 31, np.int32)
    powers[:1] = 1
    return int(powers.cumprod(dtype=np.int32) @ units[::-1].astype(np.int32))


def split_options(text: str) -> list[str]:
    """The words of an option string such as `Discretize -R "1, 2"`."""
    words = re.findall(r'"(?:[^"\\]|\\.)*"|\S+', text)
    if any(word[0] == '"' and (len(word) < 2 or word[-1] != '"') for word in words):
        raise UsageError(f"a quote is not closed in {text!r}.")
    return [unescape(word[1:-1]) if word[0] == '"' else word for word in words]


def join_options(words: list[str]) -> str:
    return " ".join(f'"{escape(word)}"' if " " in word or '"' in word else word for word in words)
