"""Java's date patterns, as milliseconds since 1970 in UTC."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_PIECE = re.compile(r"'(?:[^']|'')*'|([A-Za-z])\1*|.")
_NUMBERS = "yMdDHkhKmsS"
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_ZONE = r"(?:GMT|UTC|Z)?(?:[+-]\d\d?(?::?\d\d)?)?"


def _pieces(pattern: str) -> list[tuple[str, str]]:
    """(letter, run of it) for each field, and ("", text) for what stands between."""
    pieces = []
    for match in _PIECE.finditer(pattern):
        text = match[0]
        if text[0] == "'":
            text = text[1:-1].replace("''", "'") or "'"
        pieces.append((match[1] or "", text))
    return pieces


@cache
def date_reader(pattern: str) -> tuple[re.Pattern[str], list[str]]:
    """An expression for dates in a pattern, and the run of letters behind each of its groups."""
    pieces = _pieces(pattern)
    parts = []
    for (letter, text), (following, _) in zip(pieces, [*pieces[1:], ("", "")]):
        if not letter:
            parts.append(re.escape(text))
        elif letter in "Ea" or text.startswith("MMM"):
            parts.append("([A-Za-z]+)")
        elif letter in _NUMBERS:
            parts.append(rf"(\d{{{len(text)}}})" if following else r"(\d{1,9})")
        elif letter in "zZX":
            parts.append(f"({_ZONE})")
        else:
            raise ValueError(f"the letter {letter!r} is not supported in a date format")
    return re.compile("".join(parts)), [text for letter, text in pieces if letter]


def parse_date(text: str, pattern: str) -> float:
    """Raises ValueError if the text is no date in this pattern."""
    expression, runs = date_reader(pattern)
    match = expression.fullmatch(text)
    if not match:
        raise ValueError(text)
    words = {run[0]: word for run, word in zip(runs, match.groups())}
    field = {letter: int(word) for letter, word in words.items() if word.isdecimal()}
    if words.get("M", "").isalpha():
        field["M"] = [name[:3] for name in _MONTHS.split()].index(words["M"][:3].title()) + 1
    year = field.get("y", 1970)
    if len(words.get("y", "")) == 2 and ("yy" in runs or "y" in runs):
        year += 2000 if year < 50 else 1900
    half_day = 12 if words.get("a", "").upper() == "PM" else 0
    hour = field.get(
        "H", field.get("k", 0) % 24 + field.get("h", field.get("K", 0)) % 12 + half_day
    )
    moment = datetime(
        year,
        field.get("M", 1),
        field.get("d", 1),
        hour,
        field.get("m", 0),
        field.get("s", 0),
        0,
        UTC,
    )
    zone = re.search(r"([+-])(\d\d?):?(\d\d)?$", "".join(words.get(c, "") for c in "zZX"))
    minutes_ahead = int(zone[1] + "1") * (60 * int(zone[2]) + int(zone[3] or 0)) if zone else 0
    seconds = (moment - _EPOCH).total_seconds() + 86400 * (field.get("D", 1) - 1)
    return 1000 * (seconds - 60 * minutes_ahead) + field.get("S", 0)


def format_date(milliseconds: float, pattern: str) -> str:
    at = _EPOCH + timedelta(milliseconds=milliseconds)
    numbers = [at.year, at.month, at.day, at.timetuple().tm_yday, at.hour, at.hour or 24]
    numbers += [at.hour % 12 or 12, at.hour % 12, at.minute, at.second, at.microsecond // 1000]
    names = {"M": _MONTHS.split()[at.month - 1], "E": _DAYS.split()[at.weekday()]}
    words = {"a": "AM" if at.hour < 12 else "PM", "z": "UTC", "Z": "+0000", "X": "Z"}

    def shown(letter: str, text: str) -> str:
        if letter == "E" or (letter == "M" and len(text) > 2):
            return names[letter] if len(text) > 3 else names[letter][:3]
        if letter and letter in _NUMBERS:
            number = at.year % 100 if text == "yy" else numbers[_NUMBERS.index(letter)]
            return str(number).zfill(len(text))
        return words.get(letter, text)

    return "".join(shown(*piece) for piece in _pieces(pattern))
