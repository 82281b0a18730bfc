"""Tables of text in several notations. Users' text stays text in each."""

import csv
import html
import io
import re
from collections.abc import Sequence
from typing import Any

Rows = Sequence[Sequence[str]]
_LATEX = {c: "\\" + c for c in "#$%&_{}"} | {"[": "{[}", "*": "{*}", "\n": " "}
_LATEX |= {
    c: f"\\text{name}{{}}"
    for c, name in zip(
        '\\~^<>|"', ["backslash", "asciitilde", "asciicircum", "less", "greater", "bar", "quotedbl"]
    )
}


def plain_table(rows: Rows, n_left: int = 1) -> str:
    """The first `n_left` columns are aligned left, the others right."""
    widths = [max(map(len, column)) for column in zip(*rows)]

    def line(row: Sequence[str]) -> str:
        cells = (
            c.ljust(w) if i < n_left else c.rjust(w) for i, (c, w) in enumerate(zip(row, widths))
        )
        return "  ".join(cells).rstrip() + "\n"

    return "".join(map(line, rows))


def markdown_text(text: str) -> str:
    return re.sub(
        r"[\\`*\[\]<>|$&~#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text.replace("\n", " ")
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


def html_table(rows: Rows) -> str:
    def line(row: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>\n"

    return f"<table>\n{line(rows[0], 'th')}{''.join(line(row, 'td') for row in rows[1:])}</table>\n"


def csv_table(rows: Sequence[Sequence[Any]]) -> str:
    def inert(cell: Any) -> Any:
        # A spreadsheet would run it as a formula.
        return (
            f"'{cell}"
            if isinstance(cell, str) and cell.lstrip(" ").startswith(tuple("=+-@\t\r"))
            else cell
        )

    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return stream.getvalue()
