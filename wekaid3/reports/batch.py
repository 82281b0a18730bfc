"""A batch's results as tables."""

import os
from typing import Any

from wekaid3.reports import tables
from wekaid3.studies.batch import Batch, Run

_MARKS = {"unsuitable": "n/a", "error": "error"}


def accuracy_text(run: Run) -> str:
    """To four decimals, rounded as in the run's own report."""
    if run.accuracy is None or run.outcome is None:
        return ""
    return f"{float(run.outcome.learner.dialect.decimal(run.accuracy, 4)):.4f}"


def family_title(name: str, rows: list[list[Run]]) -> str:
    test = rows[0][0].test
    return f"{name}: accuracy (%) " + (
        f"on {os.path.basename(test)}" if test else "by cross-validation"
    )


def family_rows(batch: Batch, rows: list[list[Run]]) -> list[list[str]]:
    body = [
        [os.path.basename(row[0].train), "?" if row[0].n is None else str(row[0].n)]
        + [_MARKS.get(run.status) or f"{run.accuracy:.2f}" for run in row]
        for row in rows
    ]
    return [["train", "n", *batch.learners], *body]


def remarks(rows: list[list[Run]]) -> list[str]:
    """Why cells hold no number."""
    lines = (
        f"{_MARKS[run.status]}: {run.message}" for row in rows for run in row if run.status != "ok"
    )
    return list(dict.fromkeys(lines))


def batch_text(batch: Batch, style: str = "text") -> str:
    return "\n".join(
        tables.titled_table(
            style, family_title(name, rows), family_rows(batch, rows), remarks(rows)
        )
        for name, rows in batch.families.items()
    )


def records(batch: Batch) -> list[dict[str, Any]]:
    return [
        {
            "family": run.family,
            "train": os.path.basename(run.train),
            "n": run.n,
            "learner": run.learner,
            "accuracy": run.accuracy,
            "evaluation": "test" if run.test else "cross-validation",
            "test": os.path.basename(run.test or ""),
            "status": run.status,
            "message": run.message,
        }
        for run in batch.runs
    ]


def results_csv(batch: Batch) -> str:
    rows = [
        record | {"accuracy": accuracy_text(run)} for record, run in zip(records(batch), batch.runs)
    ]
    return tables.csv_table([list(rows[0]), *(list(row.values()) for row in rows)])


def curves(batch: Batch, rows: list[list[Run]]) -> dict[str, list[tuple[int, float]]]:
    """For each learner, its (training size, accuracy) pairs."""
    return {
        learner: [
            (run.n or 0, float(accuracy_text(run))) for run in runs if run.accuracy is not None
        ]
        for learner, runs in zip(batch.learners, zip(*rows))
    }
