"""What `diff` found, as text and as data."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from wekaid3.grading.results import HARMLESS, Comparison, Difference, Grade
from wekaid3.reports.tables import csv_table
from wekaid3.support.columns import plain_table
from wekaid3.support.errors import counted
from wekaid3.support.files import text_of
from wekaid3.trees.text import id3_text

if TYPE_CHECKING:
    from wekaid3.grading.judging.causes import Cause
    from wekaid3.grading.programs.trials import ProgramTest

_MOST_LINES = 80
_MOST_FIGURES = 12
_MOST_FAULTS = 20
_HARMLESS_NOUNS = {
    "zero gain": "choice at zero gain",
    "other reading": "place that its reading changes",
}
_HARMLESS_PLURALS = {
    "empty leaf": "empty leaves",
    "zero gain": "choices at zero gain",
    "other reading": "places that its reading changes",
}
_PROGRAM_VERDICTS = {
    "wrong tree": "a wrong tree",
    "crash": "a crash",
    "hang": "a hang",
    "flood": "endless output",
    "unreadable": "trouble",
}


def _line(difference: Difference) -> str:
    _, place, kind, text = difference
    if difference.part != "tree":
        return f"  {place}: {text}\n"
    return f"  At {place}: " + (text if kind == "different" else f"{kind}: {text}") + ".\n"


def cause_text(causes: "Sequence[Cause]") -> str:
    first, *others = causes
    lines = [
        f"Likely cause: {first.cause}",
        *(f"  {line}" for line in (first.text, *first.arithmetic)),
    ]
    if others:
        lines.append("These would explain it too")
        lines += [f"  {each.cause}: {each.text}" for each in others]
    return "\n".join(lines) + "\n"


def comparison_text(comparison: Comparison, title: str, shows_tree: bool = False) -> str:
    findings = comparison.findings
    text = f"{title}\nCompared: {', '.join(comparison.compared)}.\n"
    if comparison.not_compared:
        text += f"Only on one side: {', '.join(comparison.not_compared)}.\n"
    if shows_tree and findings.tree is not None:
        text += f"\nThe tree as it was understood\n{id3_text(findings.tree)}\n"
    errors = [each for each in comparison.differences if each.kind not in HARMLESS]
    for part, count in Counter(each.part for each in errors).items():
        most = _MOST_FAULTS if part == "tree" else _MOST_FIGURES
        own = [each for each in errors if each.part == part]
        text += f"\n{part.capitalize()}\n{''.join(map(_line, own[:most]))}"
        if count > most:
            text += f"  and {count - most:,} more\n"
    if findings.causes:
        text += f"\n{cause_text(findings.causes)}"
    asides = []
    if harmless := Counter(each.kind for each in comparison.differences if each.kind in HARMLESS):
        counts = (
            counted(n, _HARMLESS_NOUNS.get(kind, kind), _HARMLESS_PLURALS.get(kind, ""))
            for kind, n in harmless.items()
        )
        asides.append(f"Harmless: {', '.join(counts)}.")
    if findings.reading:
        asides.append(f"Reading: {'; '.join(findings.reading)}.")
    asides += [f"Note: {note}" for note in comparison.notes]
    if comparison.commands:
        asides += ["Our run:", *(f"  {command}" for command in comparison.commands)]
    text += "\n" + "".join(f"{aside}\n" for aside in asides)
    return f"{text}Result: {comparison.result}.\n"


def grade_text(grade: Grade, other: str = "wekaid3", shows_tree: bool = False) -> str:
    texts = []
    for number, run in enumerate(grade.runs, 1):
        name = f"{grade.file}, run {number}," if len(grade.runs) > 1 else grade.file
        title = f"{name} against {other}"
        texts.append(
            f"{title}\n{run}\nResult: trouble.\n"
            if isinstance(run, str)
            else comparison_text(run, title, shows_tree)
        )
    return "\n".join(texts)


def _summary(grade: Grade) -> str:
    """The kinds of difference, for one line of a table."""
    run = grade.runs[grade.worst]
    opening = (
        f"run {grade.worst + 1} of {len(grade.runs)}: "
        if len(grade.runs) > 1 and grade.status
        else ""
    )
    if isinstance(run, str):
        return opening + run
    kinds = Counter(each.kind if each.part == "tree" else each.part for each in run.differences)
    if not kinds:
        more = ", …" if len(run.compared) > 1 else ""
        return f"compared {counted(len(run.compared), 'part')}: {run.compared[0]}{more}"
    return opening + ", ".join(kind if n == 1 else f"{kind} ×{n}" for kind, n in kinds.items())


def _cause(grade: Grade) -> str:
    for each in grade.explanations[:1]:
        found = next(
            (part for part in (each.limit, each.attribute, each.row) if part is not None), None
        )
        return each.cause if found is None else f"{each.cause} ({found})"
    return ""


def class_table(grades: Sequence[Grade]) -> str:
    rows = [[grade.file, grade.result, _cause(grade), _summary(grade)] for grade in grades]
    if not any(row[2] for row in rows):
        rows = [[*row[:2], row[3]] for row in rows]
    return plain_table(rows, 4)


def class_csv(grades: Sequence[Grade]) -> str:
    rows = [
        [g.file, g.status, g.result, _cause(g), " ".join(g.causes[1:]), _summary(g)] for g in grades
    ]
    return csv_table([["file", "status", "result", "cause", "other_causes", "summary"], *rows])


def _run_data(run: Comparison | str, shows_tree: bool) -> dict[str, Any]:
    if isinstance(run, str):
        return {"result": "trouble", "summary": run, "differences": [], "causes": []}
    findings = run.findings
    data = {key: value for key, value in run._asdict().items() if key != "findings"}
    data |= {"result": run.result, "is_correct": findings.is_correct, "reading": findings.reading}
    data |= {"causes": [each.cause for each in findings.causes], "explanations": findings.causes}
    if shows_tree and findings.tree is not None:
        data["tree"] = id3_text(findings.tree).strip("\n")
    return data


def grade_data(grade: Grade, shows_tree: bool = False) -> dict[str, Any]:
    runs = [_run_data(run, shows_tree) for run in grade.runs]
    data = {
        "file": grade.file,
        "status": grade.status,
        **runs[grade.worst],
        "summary": _summary(grade),
    }
    return data | {"runs": runs} if len(runs) > 1 else data


def _table_text(table: bytes) -> str:
    return text_of(table, "the table").strip("\n")


def program_text(test: "ProgramTest") -> str:
    own, *generated = test.tried
    tried = f"Tried the training file ({counted(own, 'row')})"
    if generated:
        sizes = " to ".join(map(str, sorted({min(generated), max(generated)})))
        tried += f" and {counted(len(generated), 'generated table')} of {sizes} rows"
        tried += f", with seed {test.seed}"
    if not (found := test.finding):
        return f"{tried}.\nResult: no fault found.\n"
    parts, is_fault = [f"{tried}.\n"], found.kind != "unreadable"
    if is_fault or generated:
        title = f"On {found.found_on}, cut down to {counted(found.n_rows, 'row')}"
        parts.append(_block(title, _table_text(found.table), _MOST_LINES))
    if found.printed:
        parts.append(_block("Your program printed", found.printed, _MOST_LINES))
    if found.faults:
        parts.append(f"Tree\n{''.join(map(_line, found.faults[:_MOST_FAULTS]))}")
    if found.causes:
        parts.append(cause_text(found.causes))
    if found.working and is_fault:
        parts.append(_block("The right working", found.working))
    ending = f": {found.detail}" if found.detail else "."
    return "\n".join([*parts, f"Result: {_PROGRAM_VERDICTS[found.kind]}{ending}\n"])


def _block(title: str, text: str, most_lines: int | None = None) -> str:
    lines = text.strip("\n").split("\n")
    if most_lines and len(lines) > most_lines:
        lines[most_lines:] = ["…"]
    return f"{title}\n" + "".join(f"  {line}".rstrip() + "\n" for line in lines)


def program_data(test: "ProgramTest") -> dict[str, Any]:
    data: dict[str, Any] = test._asdict() | {"causes": []}
    if found := test.finding:
        data["finding"] = found._asdict() | {"table": _table_text(found.table)}
        data["causes"] = [each.cause for each in found.causes]
    return data
