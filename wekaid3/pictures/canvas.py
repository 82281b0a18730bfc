"""What all pictures share. Importing matplotlib is slow, so this is imported only to draw."""

import io
import os
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import matplotlib
from matplotlib.figure import Figure

from wekaid3.pictures.fonts import add_fallbacks
from wekaid3.support.files import PathLike
from wekaid3.support.writing import PICTURE_TYPES, file_type, replacing

_MARKERS = "os^DvP*X<>ph1"
_STYLE = {
    # Users' text is text: `$x$` is not a formula.
    "text.parse_math": False,
    "text.usetex": False,
    "font.family": "sans-serif",
    "font.size": 10,
    "svg.fonttype": "none",
    "svg.hashsalt": "wekaid3",
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
# A row of `warnings.filters`. fonts.py tells of missing glyphs, once; an SVG needs none.
_NO_GLYPH_WARNINGS = ("ignore", re.compile("Glyph .* missing"), Warning, re.compile("wekaid3"), 0)
# Matplotlib's settings and fonts belong to the whole process.
_ONE_AT_A_TIME = threading.RLock()
_DPI = 150
_MOST_PIXELS = 16_000


def marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


@contextmanager
def style() -> Iterator[None]:
    """Figures are both made and rendered inside this, by one thread at a time.

    Only our own changes are undone. `rc_context` and `catch_warnings` would put everything back,
    and so undo what the caller's other threads did meanwhile.
    """
    with _ONE_AT_A_TIME:
        settings, filters = cast("Any", matplotlib.rcParams), cast("list[Any]", warnings.filters)
        before = {key: settings[key] for key in _STYLE}
        try:
            filters.insert(0, _NO_GLYPH_WARNINGS)
            settings.update(_STYLE)
            yield
        finally:
            settings.update(before)
            with suppress(ValueError):
                filters.remove(_NO_GLYPH_WARNINGS)


def render(figure: Figure, kind: str) -> bytes:
    stream = io.BytesIO()
    # Without dates, the same input gives the same file.
    metadata = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
    dpi = min(_DPI, _MOST_PIXELS / max(figure.get_size_inches()))
    with style():
        if kind != "svg" and add_fallbacks(figure):
            # A PDF can embed only TrueType fonts in the usual way.
            matplotlib.rcParams["pdf.fonttype"] = 3
        figure.savefig(stream, format=kind, dpi=dpi, metadata=metadata)
    return stream.getvalue()


def save(figure: Figure, path: PathLike) -> None:
    content = render(figure, file_type(os.fspath(path), PICTURE_TYPES))
    with replacing(path) as stream:
        stream.write(content)
