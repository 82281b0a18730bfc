"""What `diff` found, as text."""

from collections import Counter

from wekaid3.grading.comparison import MOST_LISTED, Comparison, Difference
from wekaid3.support.errors import counted

_MOST_FIGURES = 12


def _line(difference: Difference) -> str:
    _, place, kind, text = difference
    if difference.part != "tree":
        return f"  {place}: {text}\n"
    return f"  At {place}: " + (text if kind == "different" else f"{kind}: {text}") + ".\n"


def conclusion(comparison: Comparison) -> str:
    if not comparison.differences:
        return "same"
    tree_differs = any(difference.part == "tree" for difference in comparison.differences)
    if comparison.is_correct is None:
        return "different"
    if not tree_differs:
        return "same tree, different statistics"
    return (
        "different, but a correct ID3 tree"
        if comparison.is_correct
        else "different, and not a correct ID3 tree"
    )


def comparison_text(comparison: Comparison, one: str, other: str) -> str:
    text = f"{one} against {other}\nCompared: {', '.join(comparison.compared)}.\n"
    if comparison.not_compared:
        text += f"Only on one side: {', '.join(comparison.not_compared)}.\n"
    for part, count in Counter(difference.part for difference in comparison.differences).items():
        most = MOST_LISTED if part == "tree" else _MOST_FIGURES
        own = [difference for difference in comparison.differences if difference.part == part]
        text += f"\n{part.capitalize()}\n{''.join(map(_line, own[:most]))}"
        text += f"  and {count - most:,} more\n" * (count > most)
    return f"{text}\nResult: {conclusion(comparison)}.\n"


def gist(comparison: Comparison) -> str:
    """The kinds of difference, for one line of a table."""
    kinds = Counter(d.kind if d.part == "tree" else d.part for d in comparison.differences)
    found = ", ".join(kind + f" ×{count}" * (count > 1) for kind, count in kinds.items())
    return (
        found
        or f"compared {counted(len(comparison.compared), 'part')}: {comparison.compared[0]}"
        + ", …" * (len(comparison.compared) > 1)
    )
