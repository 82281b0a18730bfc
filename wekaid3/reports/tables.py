"""Tables of text in several notations. Users' text stays text in each."""

import csv
import html
import io
import re
from collections.abc import Sequence
from typing import Any

from wekaid3.support.columns import plain_table

STYLES = ("text", "markdown", "latex")
Rows = Sequence[Sequence[str]]
_SIGNED_NUMBER = re.compile(r"[-+][0-9.,]+([eE][-+]?[0-9]+)?%?|-")
_LATEX = {c: "\\" + c for c in "#$%&_{}"} | {
    "[": "{[}",
    "*": "{*}",
    "\n": " ",
    "\r": " ",
    "±": "$\\pm$",
}
_LATEX |= {
    c: f"\\text{name}{{}}"
    for c, name in zip(
        '\\~^<>|"', ["backslash", "asciitilde", "asciicircum", "less", "greater", "bar", "quotedbl"]
    )
}


def markdown_text(text: str) -> str:
    return re.sub(
        r"[\\`*\[\]<>|$&~#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", re.sub("[\n\r]", " ", text)
    )


def markdown_table(rows: Rows) -> str:
    head, *body = ("| " + " | ".join(map(markdown_text, row)) + " |\n" for row in rows)
    return head + "|" + " ---: |" * len(rows[0]) + "\n" + "".join(body)


def latex_text(text: str) -> str:
    return text.translate(str.maketrans(_LATEX))


def latex_table(rows: Rows) -> str:
    head, *body = (" & ".join(map(latex_text, row)) + " \\\\\n" for row in rows)
    opening = "\\begin{tabular}{" + "r" * len(rows[0]) + "}\n"
    return "\\hline\n".join([opening, head, "".join(body), "\\end{tabular}\n"])


def titled_table(style: str, title: str, rows: Rows, notes: Sequence[str]) -> str:
    """In one of the STYLES."""
    if style == "markdown":
        parts = [f"### {markdown_text(title)}\n", markdown_table(rows)]
        return "\n".join(parts + [markdown_text(line) + "\n" for line in notes])
    if style == "latex":
        caption = latex_text(" ".join([f"{title}.", *notes]))
        opening = f"\\begin{{table}}\n\\centering\n\\caption{{{caption}}}\n"
        return f"{opening}{latex_table(rows)}\\end{{table}}\n"
    return f"{title}\n\n{plain_table(rows)}" + "".join(f"{line}\n" for line in notes)


def html_table(rows: Rows) -> str:
    def line(row: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>\n"

    return f"<table>\n{line(rows[0], 'th')}{''.join(line(row, 'td') for row in rows[1:])}</table>\n"


def inert(cell: Any) -> Any:
    """Marked as text if a spreadsheet would run it as a formula. A signed number is none."""
    if not isinstance(cell, str) or not cell.lstrip(" ").startswith(tuple("=+-@\t\r\n")):
        return cell
    return cell if _SIGNED_NUMBER.fullmatch(cell) else f"'{cell}"


def csv_table(rows: Sequence[Sequence[Any]]) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return stream.getvalue()
