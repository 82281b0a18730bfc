"""Text in aligned columns."""

from collections.abc import Sequence


def plain_table(rows: Sequence[Sequence[str]], n_left: int = 1) -> str:
    """The first `n_left` columns are aligned left, the others right."""
    widths = [max(map(len, column)) for column in zip(*rows)]

    def line(row: Sequence[str]) -> str:
        cells = (
            c.ljust(w) if i < n_left else c.rjust(w) for i, (c, w) in enumerate(zip(row, widths))
        )
        return "  ".join(cells).rstrip() + "\n"

    return "".join(map(line, rows))
