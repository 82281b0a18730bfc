"""Colours that are safe for colour-blind readers, and labels that are safe to show."""

import re

# Okabe and Ito's colours, then Tol's muted ones.
_CLASSES = "0072B2 E69F00 009E73 CC79A7 332288 D55E00 56B4E9 F0E442 882255 999933 44AA99 117733"
# From low to high, along viridis.
RAMP = ("#440154", "#3B528B", "#21918C", "#5EC962", "#E5CF15")
_LONGEST_LABEL = 40


def colour(index: int, strength: float = 1.0) -> str:
    """The colour of a class or a series, mixed with white unless at full strength."""
    colours = _CLASSES.split()
    parts = bytes.fromhex(colours[index % len(colours)])
    return "#" + bytes(round(255 - strength * (255 - part)) for part in parts).hex()


def shortened(text: str, longest: int = _LONGEST_LABEL) -> str:
    """User's text on one line, without characters that XML forbids, and short enough to show."""
    text = re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)
    return text if len(text) <= longest else f"{text[: longest // 2]}…{text[1 - longest // 2 :]}"
