"""The whole of Weka's standard output for one command."""

from collections.abc import Sequence
from typing import NamedTuple

from wekaid3.evaluation.testing import Outcome, Trial
from wekaid3.java.dialect import Dialect
from wekaid3.metrics.text import class_table, confusion_matrix, cost_table, summary

_PLACES = {"training": "training data", "test": "test data", "split": "test split"}


class Contents(NamedTuple):
    # The learner's flags as they were typed, which Weka echoes.
    options: Sequence[str] = ()
    model: bool = True
    # By default, as the dialect has it.
    per_class: bool | None = None
    information: bool = False


def report(outcome: Outcome, contents: Contents) -> str:
    dialect = outcome.learner.dialect
    text = ""
    if contents.model:
        if contents.options:
            text += (
                "\nOptions: "
                + "".join(f'"{w}" ' if " " in w else f"{w} " for w in contents.options)
                + "\n"
            )
        if dialect.old_layout:
            text += f"\n{outcome.model}\n"
        else:
            text += f"{_model_title('full training set')}{outcome.model}\n"
            text += f"\n{timing('build model', outcome.seconds, dialect)}"
    text += costs_section(outcome)
    for trial in outcome.trials:
        text += (_old_opening if dialect.old_layout else _opening)(trial, outcome)
        result = trial.evaluation
        text += summary(result, contents.information)
        if result.is_nominal:
            if not dialect.old_layout if contents.per_class is None else contents.per_class:
                text += "\n\n" + class_table(result)
            text += "\n\n" + confusion_matrix(result)
    return text + "\n"


def costs_section(outcome: Outcome) -> str:
    costs = outcome.plan.costs
    return "" if costs is None else f"\n=== Evaluation Cost Matrix ===\n\n{cost_table(costs)}"


def timing(task: str, seconds: float, dialect: Dialect) -> str:
    return f"Time taken to {task}: {dialect.decimal(seconds, 2)} seconds\n"


def _model_title(rows: str) -> str:
    return f"\n=== Classifier model ({rows}) ===\n\n"


def _title(trial: Trial) -> str:
    if trial.kind != "cross_validation":
        return f"\n=== Error on {_PLACES[trial.kind]} ===\n\n"
    kind = "Stratified cross" if trial.evaluation.is_nominal else "Cross"
    return f"\n\n=== {kind}-validation ===\n\n"


def _opening(trial: Trial, outcome: Outcome) -> str:
    if trial.kind == "cross_validation":
        models = "".join(
            _model_title(f"training fold {i}") + text for i, text in enumerate(trial.models, 1)
        )
        task = "perform cross-validation"
    else:
        models = "".join(f"{_model_title('training split')}{text}\n" for text in trial.models)
        task = f"test model on {_PLACES[trial.kind]}"
    return f"{models}\n{timing(task, trial.seconds, outcome.learner.dialect)}{_title(trial)}"


def _old_opening(trial: Trial, outcome: Outcome) -> str:
    if trial.kind != "training":
        return "\n" + _title(trial)
    dialect = outcome.learner.dialect
    rows = "training split" if outcome.trials[-1].kind == "split" else "training data"
    timings = timing("build model", outcome.seconds, dialect) + timing(
        f"test model on {rows}", trial.seconds, dialect
    )
    return f"\n{timings}\n=== Error on {rows} ===\n\n"
