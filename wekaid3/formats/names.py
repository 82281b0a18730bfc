"""The adapter for lists of labelled names, such as `+ Ada Lovelace`."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset
from wekaid3.formats.options import Features
from wekaid3.support.arrays import Array
from wekaid3.support.errors import DataError, UsageError, did_you_mean, excerpt

_VOWELS = set("aeiou")
_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "phd", "md", "esq"}
_TITLES = {"dr", "prof", "mr", "mrs", "ms", "sir"}
_PARTICLES = set("al bin da de del della den der di dos du el ibn la le ten ter van von".split())  # noqa: SIM905
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ʼ": ""}
)
_NICKNAME = re.compile(r"""["“„][^"“”]*["”“]|\([^)]*\)|(?<!\S)['‘][^'‘’]+['’](?!\S)""")
_LINE = re.compile(r"""["']?([-+−–—‐‑－＋])["']?[\s,;]*(.*)""")


class Name(NamedTuple):
    """Lower-case letters only. A one-word name is both `first` and `last`."""

    first: str
    middle: list[str]
    last: str


class WrittenName(str):
    """What a user's feature gets: the name as it is written, with the parts of its `Name`."""

    first: str
    middle: list[str]
    last: str


class Feature(NamedTuple):
    labels: tuple[str, ...]
    of: Callable[[Name], bool | str]


FEATURES: dict[str, Feature] = {}
_Rule = Callable[[Name], bool | str]


def feature(*labels: str) -> Callable[[_Rule], _Rule]:
    """Make a function an attribute. It returns one of `labels`, or a bool if there are none."""

    def register(rule: _Rule) -> _Rule:
        FEATURES[rule.__name__] = Feature(labels or ("yes", "no"), rule)
        return rule

    return register


@feature()
def first_longer_than_last(name: Name) -> bool:
    return len(name.first) > len(name.last)


@feature()
def has_middle_name(name: Name) -> bool:
    return bool(name.middle)


@feature()
def first_starts_and_ends_alike(name: Name) -> bool:
    return len(name.first) > 1 and name.first[0] == name.first[-1]


@feature()
def first_before_last(name: Name) -> bool:
    return name.first < name.last


@feature()
def second_letter_is_vowel(name: Name) -> bool:
    return name.first[1:2] in _VOWELS


@feature()
def last_length_is_even(name: Name) -> bool:
    return len(name.last) % 2 == 0


@feature()
def first_length_is_even(name: Name) -> bool:
    return len(name.first) % 2 == 0


@feature()
def first_ends_in_vowel(name: Name) -> bool:
    return name.first[-1] in _VOWELS


@feature()
def has_doubled_letter(name: Name) -> bool:
    return bool(re.search(r"(\w)\1", f"{name.first} {name.last}"))


@feature("a-m", "n-z", "other")
def last_initial(name: Name) -> str:
    return "other" if name.last[0] not in _ALPHABET else "a-m" if name.last < "n" else "n-z"


def parse_name(text: str) -> Name | None:
    plain = unicodedata.normalize("NFKD", _NICKNAME.sub(" ", text).strip() or text).casefold()
    plain = re.sub(r"\bph\.\s?d\b|\bm\.d\.$", "phd", plain.translate(_PLAIN_LETTERS))
    words = ["".join(filter(str.isalpha, word)) for word in re.split(r"[\s.,]+", plain)]
    words = [word for word in words if word]
    while (
        len(words) > 1 and words[-1] in _SUFFIXES and (len(words) > 2 or words[-1] in ("jr", "sr"))
    ):
        words.pop()
    while len(words) > 2 and words[0] in _TITLES:
        words.pop(0)
    if not words:
        return None
    start = len(words) - 1
    while start > 1 and words[start - 1] in _PARTICLES:
        start -= 1
    return Name(words[0], words[1:start], "".join(words[start:]))


def _built_in(features: str) -> list[str]:
    names = list(FEATURES)
    if features == "all":
        return names
    chosen = []
    for word in (word.strip() for word in features.split(",")):
        if span := re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", word):
            first, last = int(span[1]), int(span[2] or span[1])
            if 1 <= first <= last <= len(names):
                chosen += names[first - 1 : last]
                continue
        if word not in FEATURES:
            advice = (
                did_you_mean(word, names) or f"Choose by number or name from: {', '.join(names)}."
            )
            raise UsageError(f"there is no feature {word!r}. {advice}")
        chosen.append(word)
    return chosen


def _chosen(features: Features | None) -> list[str | Callable[[Any], Any]]:
    chosen: list[str | Callable[[Any], Any]] = []
    is_list = isinstance(features, Sequence) and not isinstance(features, str)
    for item in features if is_list and features else [features or "all"]:
        chosen += [item] if callable(item) else _built_in(str(item))
    return list(dict.fromkeys(chosen))


def _built_in_column(title: str, names: list[Name]) -> tuple[Attribute, Array]:
    labels, rule = FEATURES[title]
    code_of: dict[bool | str, int] = {True: 0, False: 1}
    code_of.update((label, code) for code, label in enumerate(labels))
    return Attribute(title, "nominal", labels), np.array([code_of[rule(n)] for n in names], np.int8)


def _own_column(title: str, values: list[Any]) -> tuple[Attribute, Array]:
    """Booleans become yes and no, numbers stay so, and the rest are labels. None is missing."""
    known = [value for value in values if value is not None]
    if all(isinstance(value, bool | np.bool_) for value in known):
        values = [None if value is None else "yes" if value else "no" for value in values]
        attribute = Attribute(title, "nominal", ("yes", "no"))
    elif all(isinstance(value, Real) for value in known):
        return Attribute(title), np.array(values, float)
    else:
        attribute = Attribute(title, "nominal", tuple(sorted(set(map(str, known)))))
    code_of = {label: code for code, label in enumerate(attribute.labels)}
    codes = [MISSING if value is None else code_of[str(value)] for value in values]
    return attribute, np.array(codes, attribute.dtype)


def _written(text: str, name: Name) -> WrittenName:
    written = WrittenName(text)
    written.first, written.middle, written.last = name
    return written


def read_or_faults(
    text: str, path: str, features: Features | None
) -> Iterator[Dataset | DataError]:
    chosen = _chosen(features)
    names, spellings, signs, faults = [], [], [], []
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip(" \t\xa0\x1a\ufeff"):
            match = _LINE.fullmatch(line)
            if match and (name := parse_name(match[2])):
                names.append(name)
                spellings.append(match[2])
                signs.append(0 if match[1] in "+＋" else 1)
            else:
                message = (
                    f"expected + or - and a name, as in '+ Ada Lovelace', not {excerpt(line)}."
                )
                faults.append(DataError(message, path, number))
    if faults or not names:
        yield from faults or [DataError("the file is empty.", path)]
        return
    pairs, taken = [], {"label", *(item for item in chosen if isinstance(item, str))}
    for number, item in enumerate(chosen, 1):
        if isinstance(item, str):
            pairs.append(_built_in_column(item, names))
            continue
        title = getattr(item, "__name__", "")
        title = title if title.isidentifier() and title not in taken else f"feature{number}"
        taken.add(title)
        pairs.append(_own_column(title, [item(w) for w in map(_written, spellings, names)]))
    label = Attribute("label", "nominal", ("+", "-")), np.array(signs, np.int8)
    attributes, columns = zip(*pairs, label)
    yield Dataset("names", attributes, columns, len(chosen), path=path)
