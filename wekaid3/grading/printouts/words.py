"""One line of a print-out as the words that matter. All else in it is passed over."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wekaid3.grading.printouts.counts import CountPatterns, Counts
from wekaid3.grading.printouts.vocabulary import NOTHING, NULL, NUMBER, Meaning, Vocabulary

_SIGNS = {
    "<=": r"<=|≤|\b(?:less than or equal to|at most|le|leq|lte)\b",
    ">=": r"(?<![-=])>=|≥|\b(?:greater than or equal to|at least|ge|geq|gte)\b",
    "!=": r"!==?|≠|<>|\bnot\b",
    "<": r"<(?![-=])|\b(?:less than|below|lt)\b",
    ">": r"(?<![-=>─])>(?!>)|\b(?:greater than|more than|above|gt)\b",
}
# Which way a two-way test goes.
_SIDES = dict.fromkeys(["true", "left", "yes"], "true")
_SIDES |= dict.fromkeys(["false", "right", "no"], "false")
_SIDES |= dict.fromkeys(["else", "elif", "elsif", "otherwise"], "else")
# A word before another, such as a key, can say what that one is.
_BEFORE_FIGURE = re.compile(
    r"(?:^|_)(?:gain|entropy|gini|impurity|ig|ratio|samples?|n|num|counts?|size|depth|level|id|node"
    r"|parent|rule|step|support|accuracy|confidence|prob|probability|errors?|total|rows|examples"
    r"|instances|weight|index)$|gain|entropy"
)
_BEFORE_CLASS = re.compile(
    r"class|label|predict|leaf|result|decision|answer|output|target|return|^then$"
)
_BEFORE_ASIDE = re.compile(
    r"majority|default(?!dict)|common|fallback|plurality|^is_?leaf|^is_?terminal"
)
_BEFORE_THRESHOLD = re.compile(r"thresh|cut|split_?(?:value|point|at)|pivot")
_NUMBERING = re.compile(r"\s*\d+(?:\.\d+)*[.)]\s+(?=\w)")
_AFTER_FIGURE = re.compile(r"\s*(?:%|(?:samples?|rows?|examples?|instances?|cases?|bits?)\b)")
# Words between a cue and what it points to, as in `'label': np.int64(1)`.
_FILLER = re.compile(r"np|numpy|(?:int|float|str|bool)(?:\d*|_)|of|is|equals?|to")
_MOST_REMEMBERED = 1 << 16
_NO_SETTING = ("", "")
# A word's meaning, sign, margin and side.
_Sense = tuple[Meaning, str, float, str]
_LEAD = re.compile(r"([\s|│]*)[^\w}]*")


class Word(NamedTuple):
    meaning: Meaning = NOTHING
    # The comparison that stands before it, and how far a rounded number may be off.
    sign: str = ""
    margin: float = 0.0
    side: str = ""
    counts: Counts | None = None
    # 1 for an opening bracket, −1 for a closing one.
    opens: int = 0
    # The unknown word just before it, such as a key.
    cue: str = ""
    # What stands around a number, by which those of one kind can be told from others.
    setting: tuple[str, str] = ("", "")
    column: int = 0

    @property
    def says_class(self) -> bool:
        return self.meaning.label is not None and bool(_BEFORE_CLASS.search(self.cue))

    @property
    def is_threshold(self) -> bool:
        return bool(self.sign and _BEFORE_THRESHOLD.search(self.cue))

    @property
    def is_in_brackets(self) -> bool:
        """A number alone in brackets, as in `yes (4)`, may be a count."""
        before, after = self.setting
        return self.meaning.number is not None and before[-1:] + after in ("()", "[]")

    def as_count(self) -> "Word":
        return Word(counts=Counts((self.meaning.number or 0.0,)), column=self.column)


_OPENING, _CLOSING = Word(opens=1), Word(opens=-1)


class Line(NamedTuple):
    # Where its first word stands, and where a mark before that does, as in `├── sunny`.
    indent: int
    mark_indent: int
    words: tuple[Word, ...]


class Scanner:
    """With `trusts_cues`, keys, brackets and letter case say what a word is. They may mislead."""

    def __init__(self, vocabulary: Vocabulary, *, trusts_cues: bool) -> None:
        self.vocabulary, self.trusts_cues = vocabulary, trusts_cues
        self._counts = CountPatterns(vocabulary, any_numbers=trusts_cues)
        odd = {word.strip() for word in vocabulary.words()}
        odd = {word for word in odd if not re.fullmatch(rf"\w*|{NUMBER}", word)}
        names = "|".join(map(re.escape, vocabulary.data.names(vocabulary.data.inputs)))
        parts = {
            "counts": self._counts.pattern,
            "odd": "|".join(map(_bounded, sorted(odd, key=len, reverse=True))) or "(?!)",
            "sign": rf"(?=[<>≤≥!≠abglmn])(?:{'|'.join(_SIGNS.values())})",
            "number": rf"(?:(?<![\w.-])|(?<!\w)(?=\d)){NUMBER}(?!\w|\.\d)",
            "prefix": r"""(?<!['"\w])[bu](?=['"][^\s,:)}\]])""",
            # The `x` of `x.odor`, which may be a value too.
            "row": rf"\b(?=[a-z](?:\.[a-z]{{2}}|\[['\"][a-z]))(?!(?:{names})\b).",
            "size": r"(?:(?<=\()|(?<=, ))n ?= ?\d+(?=[,)])",
            "default": r"(?<=[{ ])(?-i:None)(?=: ['\"])|(?<=\{)(?-i:None)(?=: )",
            "plain": r"\w+|(?<![\w?)\]])\?",
            "bracket": r"[\[\](){}]",
        }
        choices = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in parts.items())
        # Most of a large print-out is padding, which is not worth trying each choice on.
        padding = re.escape("".join(set(" ,:;|│─├└=") - {word[:1] for word in odd}))
        self._pattern = re.compile(rf"[{padding}]*+(?:{choices}|.|$)", re.I)
        self._lines: dict[str, Line] = {}
        self._senses = lru_cache(_MOST_REMEMBERED)(self._looked_up)

    def line(self, text: str) -> Line:
        """The lines of a large tree repeat, so each is scanned once."""
        if text not in self._lines:
            spaced = text.expandtabs()
            if numbering := _NUMBERING.match(spaced):
                spaced = spaced[numbering.end() :].rjust(len(spaced))
            words = tuple(self._without_asides(list(self._words(spaced))))
            marks = _LEAD.match(spaced)
            lead, blanks = (marks.end(), marks.end(1)) if marks else (0, 0)
            if _opens_with_bullet(words, lead):
                words = words[1:]
            first = next((word.column for word in words if not word.opens), lead)
            self._lines[text] = Line(min(lead, first), blanks, words)
        return self._lines[text]

    def _words(self, text: str) -> Iterator[Word]:
        cue, sign, end, start = "", "", 0, None
        for match in self._pattern.finditer(text):
            if not (kind := match.lastgroup):
                continue
            found, column = match[kind], match.start(kind)
            if kind == "bracket":
                yield _OPENING if found in "[({" else _CLOSING
                if text.endswith(("{}", "[]"), 0, column + 1):
                    cue = ""
            elif kind == "sign":
                sign, start = _sign_of(found), column
            elif kind == "counts":
                yield Word(counts=self._counts.read(found), cue=cue, column=column)
                # Its brackets may pair with others outside it.
                opens = sum(map(found.count, "([{")) - sum(map(found.count, ")]}"))
                yield from [_OPENING if opens > 0 else _CLOSING] * abs(opens)
                cue, sign, start = "", "", None
            elif kind == "default" and self.trusts_cues:
                cue = "default"
            elif kind not in ("prefix", "row", "size"):
                senses, own_cue = self._senses(found, cue, sign)
                gap, end = text[end:column] if end else "^", match.end()
                for meaning, compared, margin, side in senses:
                    is_number, setting = meaning.number is not None, _NO_SETTING
                    if is_number and not compared and _AFTER_FIGURE.match(text, end):
                        continue
                    if is_number or cue:
                        setting = cue + "".join(gap.split()), text[end : end + 20].lstrip()[:1]
                    at = column if start is None else start
                    yield Word(meaning, compared, margin, side, None, 0, cue, setting, at)
                if own_cue is not None:
                    cue, sign, start = own_cue, "", None

    def _looked_up(self, text: str, cue: str, sign: str) -> tuple[list[_Sense], str | None]:
        """What a word says after this cue and sign, and the cue that it leaves, if a new one."""
        look_up = self.vocabulary.as_spelled if self.trusts_cues else self.vocabulary.meaning
        meaning = look_up(text)
        if meaning.number is not None:
            sign = sign or ("<=" if _BEFORE_THRESHOLD.search(cue) else "")
            is_figure = not sign and _BEFORE_FIGURE.search(cue)
            return [] if is_figure else [(meaning, sign, _half_of_last_digit(text), "")], ""
        side = _SIDES.get(re.sub("_?(?:branch|child|tree|node)$", "", text.lower()), "")
        if meaning.is_known or side:
            return [(meaning, sign, 0.0, side)], ""
        # scikit-learn's users name a column of 0 and 1 `outlook_sunny`.
        for joint in re.finditer("_", text[:200]):
            name, value = map(self.vocabulary.meaning, (text[: joint.start()], text[joint.end() :]))
            if name.attribute in value.codes or name.attribute in value.among:
                return [(name, sign, 0.0, ""), (value, "", 0.0, "")], ""
        if _FILLER.fullmatch(text):
            return [], None
        return [], "class" if self.vocabulary.is_class_name(text) else text.lower()

    def _without_asides(self, words: list[Word]) -> list[Word]:
        """Without gains, inner nodes' majorities, and the fields that a record leaves empty."""
        dropped: set[int] = set()
        for place in [place for place, word in enumerate(words) if word.side or _tells(word)]:
            word, meaning = words[place], words[place].meaning
            following = next((i for i in range(place + 1, len(words)) if not words[i].opens), None)
            later = NOTHING if following is None else words[following].meaning
            is_scored = meaning.attribute is not None and "gain" in word.cue
            is_childless = word.side and not meaning.is_known and later.label == NULL
            is_blank = meaning.label == NULL and word.cue and not meaning.is_value
            is_answer = meaning.attribute is None and not word.counts
            is_aside = is_answer and _BEFORE_ASIDE.search(word.cue)
            if following and ((is_scored and later.number is not None) or is_childless):
                dropped |= {place, following}
            elif is_aside or (is_blank and not word.says_class):
                dropped.add(place)
            elif self.trusts_cues and word.says_class:
                words[place] = word._replace(meaning=NOTHING._replace(label=meaning.label))
        return [word for place, word in enumerate(words) if place not in dropped]


def _tells(word: Word) -> bool:
    """Whether the cue before it may change what it is."""
    return bool(word.cue) and (word.meaning.label is not None or _is_about_asides(word.cue))


@lru_cache
def _is_about_asides(cue: str) -> bool:
    return "gain" in cue or bool(_BEFORE_ASIDE.search(cue))


@lru_cache
def _sign_of(text: str) -> str:
    return next(sign for sign, forms in _SIGNS.items() if re.fullmatch(forms, text, re.I))


def _opens_with_bullet(words: tuple[Word, ...], lead: int) -> bool:
    """In `- sunny`, the dash is no class, even where a class is called so."""
    if len(words) < 2 or words[0].column >= lead or words[0].meaning.is_value:
        return False
    return words[0].meaning.label is not None and words[1].meaning.is_known


def _bounded(word: str) -> str:
    """A pattern for the word where it is no part of a longer word, or of an arrow or a rule."""
    body = r"\s+".join(map(re.escape, word.split()))
    if not re.search(r"\w", word):
        return rf"(?<![-+|─\d$]){body}(?![-+>|─\d$])"
    opening = r"(?<!\w)" if re.match(r"\w", word) else ""
    closing = r"(?!\w|\.\d)" if re.search(r"\w$", word) else ""
    return opening + body + closing


def _half_of_last_digit(number: str) -> float:
    digits, _, exponent = number.lower().partition("e")
    return 0.5 * 10.0 ** min(int(exponent or 0) - len(digits.partition(".")[2]), 300)
