"""Finding installed fonts for the letters that matplotlib's own lacks."""

import os
import re
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from wekaid3.support.errors import excerpt, note

_SPECIAL_CUT = re.compile("(?i)bold|black|light|thin|italic|oblique|condensed")


def add_fallbacks(figure: Figure) -> bool:
    """Lets each text fall back to fonts that have its letters. Returns whether any does."""
    texts = figure.findobj(Text)
    words = list(dict.fromkeys(text.get_text() for text in texts))
    letters = set(filter(str.isprintable, "".join(words)))
    lacking = letters - _letters_in(font_manager.findfont(font_manager.FontProperties()), letters)
    families = []
    for path in _installed() if lacking else ():
        if lacking and (found := _letters_in(path, lacking)):
            families.append(_family_for(path))
            lacking -= found
    if lacking:
        example = next(word for word in words if lacking & set(word))
        note(
            f"no installed font has all the letters of {excerpt(example)}, so the picture shows "
            "boxes for them. An .svg uses the fonts of whoever opens it."
        )
    for text in texts if families else ():
        text.set_fontfamily([*text.get_fontfamily(), *families])
    return bool(families)


def _letters_in(path: str, letters: set[str]) -> set[str]:
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return set()
    # A font of last resort has a placeholder for every letter.
    if not font.scalable or "lastresort" in font.family_name.replace(" ", "").lower():
        return set()
    return {letter for letter in letters if font.get_char_index(ord(letter))}


@cache
def _installed() -> list[str]:
    """Plain sans-serif ones first. Matplotlib's own list may be older than they are."""

    def rank(path: str) -> tuple[bool, bool, str]:
        name = os.path.basename(path)
        return bool(_SPECIAL_CUT.search(name)), "sans" not in name.lower(), path

    return sorted(font_manager.findSystemFonts(), key=rank)


@cache
def _family_for(path: str) -> str:
    """A name under which matplotlib finds this very file, for plain and for bold text."""
    name = f"wekaid3 fallback {len(font_manager.fontManager.ttflist)}"
    for weight in (400, 700):
        entry = font_manager.FontEntry(fname=path, name=name, weight=weight, size="scalable")
        font_manager.fontManager.ttflist.append(entry)
    return name
