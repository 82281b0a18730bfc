"""What `check` found, as text and as data."""

from typing import Any

from wekaid3.studies.checking import Checked, Column
from wekaid3.support.columns import plain_table
from wekaid3.support.errors import counted, listed
from wekaid3.trees.text import plain_number


def _values_text(column: Column) -> str:
    return " to ".join(map(plain_number, column.range)) if column.range else listed(column.labels)


def check_text(checked: Checked) -> str:
    summary = checked.summary
    if summary is None:
        unlisted = checked.n_problems - len(checked.problems)
        total = f"{checked.path}: {counted(checked.n_problems, 'problem')}"
        if unlisted:
            total += f" ({unlisted:,} more than shown)"
        return "".join(f"{line}\n" for line in [*checked.problems, total])
    rows = [[c.name, c.type, str(c.missing), _values_text(c)] for c in summary.attributes]
    text = (
        f"{checked.path}: OK, {counted(summary.rows, 'row')}, {counted(len(rows), 'attribute')}\n\n"
    )
    text += plain_table([["Attribute", "Type", "Missing", "Values"], *rows], 4)
    if summary.class_counts:
        whole = max(sum(summary.class_counts.values()), 1)
        balance = [
            [label, str(n), f"{100 * n / whole:.1f}%"] for label, n in summary.class_counts.items()
        ]
        text += "\n" + plain_table([[f"Class ({summary.class_name})", "Rows", "Share"], *balance])
    objections = "; ".join(summary.id3_objections)
    verdict = f"refuse this data: it has {objections}" if objections else "accept this data"
    text += f"\nWeka's Id3 would {verdict}.\n"
    if checked.unexposed:
        text += (
            f"Mistakes that can still give the right ID3 tree: {', '.join(checked.unexposed)}.\n"
        )
    elif checked.unexposed is not None:
        text += "Every catalogued mistake in choosing a split gives a wrong ID3 tree.\n"
    return text


def check_data(checked: Checked) -> dict[str, Any]:
    data = {
        "file": checked.path,
        "ok": checked.summary is not None,
        "n_problems": checked.n_problems,
        "problems": [
            {"line": problem.line, "message": problem.message} for problem in checked.problems
        ],
    }
    if checked.summary:
        data |= checked.summary._asdict() | {"weka_id3_accepts": not checked.summary.id3_objections}
        data["unexposed"] = checked.unexposed
    return data
