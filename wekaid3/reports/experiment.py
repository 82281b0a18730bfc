"""An experiment as text, markdown, LaTeX, JSON and CSV."""

import math
from typing import Any

from wekaid3.evaluation.significance import PairedTest
from wekaid3.java.numbers import rounded_exactly
from wekaid3.reports import tables
from wekaid3.reports.experimenter import key_options, key_version, table_and_key, two_places
from wekaid3.studies.experiment import PLACES, Experiment
from wekaid3.support.errors import require

_KEY_COLUMNS = ["Dataset", "Run", "Fold", "Scheme", "Scheme_options", "Scheme_version_ID"]


def experiment_text(study: Experiment, style: str, *, deviations: bool) -> str:
    require(style in tables.STYLES, f"the style is {' or '.join(tables.STYLES)}, not {style!r}.")
    if style == "text":
        return _heading(study) + table_and_key(study, deviations=deviations)
    title = f"{study.measure}: mean{' ± deviation' if deviations else ''} over the folds"
    legend = (
        f"v is significantly larger than {next(iter(study.learners))}, and * smaller "
        f"(corrected paired t-test, two-tailed, at {study.alpha:g})."
    )
    body = [
        [row.name, str(row.cells[0].n), *(_cell_text(cell, deviations) for cell in row.cells)]
        for row in study.rows
    ]
    tallies = ["({}/{}/{})".format(*study.tally(i)) for i in range(1, len(study.learners))]
    rows = [["Dataset", "n", *study.learners], *body, ["", "", "(v/ /*)", *tallies]]
    return tables.titled_table(style, title, rows, [legend])


def _heading(study: Experiment) -> str:
    lines = {
        "Tester": "corrected paired t-test",
        "Analysing": study.measure,
        "Datasets": len(study.rows),
        "Resultsets": len(study.learners),
        "Confidence": f"{study.alpha:g} (two tailed)",
    }
    return "".join(f"{name + ':':12}{value}\n" for name, value in lines.items()) + "\n\n"


def _cell_text(cell: PairedTest, deviations: bool) -> str:
    spread = f" ± {two_places(cell.std)}" if deviations else ""
    return f"{two_places(cell.mean)}{spread} {cell.mark}".strip() if cell.n else ""


def experiment_data(study: Experiment) -> dict[str, Any]:
    specs = list(study.learners)
    results = [
        {"dataset": row.name, "learner": spec}
        | row.cells[i]._asdict()
        | {"folds": [float(fold.figures[i, 0]) for fold in row.folds]}
        for row in study.rows
        for i, spec in enumerate(specs)
    ]
    tallies = {
        spec: dict(zip(("larger", "same", "smaller"), study.tally(i)))
        for i, spec in enumerate(specs[1:], 1)
    }
    return {
        "measure": study.measure,
        "alpha": study.alpha,
        "learners": specs,
        "results": results,
        "tallies": tallies,
    }


def folds_csv(study: Experiment) -> str:
    """A line for each learner on each fold, under the column names of Weka's results file."""

    def filed(figure: float) -> str:
        return "" if math.isnan(figure) else rounded_exactly(figure, PLACES)

    sizes = ["Number_of_training_instances", "Number_of_testing_instances"]
    lines: list[list[Any]] = [[*(f"Key_{name}" for name in _KEY_COLUMNS), *sizes, *study.measures]]
    for i, learner in enumerate(study.learners.values()):
        scheme = [learner.weka_name, key_options(learner), key_version(learner)]
        for row in study.rows:
            for run, fold, n_training, n_test, figures in row.folds:
                numbers = map(filed, [n_test, *figures[i].tolist()])
                lines.append([row.name, run, fold, *scheme, n_training, *numbers])
    return tables.csv_table(lines)
