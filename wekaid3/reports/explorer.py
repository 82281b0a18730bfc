"""A result as the Explorer's Classify tab shows it."""

from wekaid3.data.dataset import Dataset
from wekaid3.evaluation.testing import Outcome, Plan, Trial
from wekaid3.java.numbers import java_text
from wekaid3.learners.base import Learner
from wekaid3.metrics.text import class_table, confusion_matrix, cost_table, summary
from wekaid3.reports.listing import Listing, head_and_lines
from wekaid3.reports.report import Contents, timing

_MOST_LISTED_ATTRIBUTES = 99
# What the rows are called in the titles, and in the line of the time.
_PLACES = {
    "training": ("training set", "training data"),
    "test": ("test set", "supplied test set"),
    "split": ("test split", "test split"),
    "cross_validation": ("test data", ""),
}


def explorer_text(outcome: Outcome, contents: Contents, listing: Listing | None = None) -> str:
    """Of the outcome's last trial. With `listing`, its predictions come before its statistics."""
    assert outcome.model is not None and outcome.model.training is not None
    trial, dialect, data = outcome.trials[-1], outcome.learner.dialect, outcome.model.training
    text = _run_information(outcome, data)
    if contents.model:
        text += f"=== Classifier model (full training set) ===\n\n{outcome.model}\n"
        text += f"\n{timing('build model', outcome.seconds, dialect)}\n"
    text += _models_and_predictions(trial, data, listing)
    result = trial.evaluation
    if trial.kind == "cross_validation":
        text += f"=== {'Stratified cross' if result.is_nominal else 'Cross'}-validation ===\n"
    else:
        title, rows = _PLACES[trial.kind]
        text += f"=== Evaluation on {title} ===\n\n"
        text += f"{timing(f'test model on {rows}', trial.seconds, dialect)}\n"
    text += f"=== Summary ===\n\n{summary(result, contents.information)}\n"
    if result.is_nominal:
        if contents.per_class is not False:
            text += class_table(result) + "\n"
        text += confusion_matrix(result) + "\n"
    return text


def _run_information(outcome: Outcome, data: Dataset) -> str:
    names = [attribute.name for attribute in data.attributes]
    if len(names) > _MOST_LISTED_ATTRIBUTES:
        names = ["[list of attributes omitted]"]
    fields = [
        ("Scheme:", _scheme(outcome.learner)),
        ("Relation:", data.relation),
        ("Instances:", len(data)),
        ("Attributes:", len(data.attributes)),
        *(("", name) for name in names),
        ("Test mode:", _test_mode(outcome.plan)),
    ]
    text = "".join(f"{title:14}{value}\n" for title, value in fields)
    if outcome.plan.costs is not None:
        text += f"Evaluation cost matrix:\n{cost_table(outcome.plan.costs)}\n"
    return f"=== Run information ===\n\n{text}\n"


def _scheme(learner: Learner) -> str:
    """Weka's echo would hide an option that only we have, and so claim another learner's result."""
    return learner.spec() if learner.has_own_options else str(learner)


def _test_mode(plan: Plan) -> str:
    if plan.test is not None:
        return "user supplied test set:  size unknown (reading incrementally)"
    if plan.split_percent is not None:
        return f"split {java_text(plan.split_percent)}% train, remainder test"
    if plan.folds is not None:
        return f"{plan.folds}-fold cross-validation"
    return "evaluate on training data"


def _models_and_predictions(trial: Trial, data: Dataset, listing: Listing | None) -> str:
    """The model of a split comes before the heading, and that of a fold before the fold's rows."""
    result = trial.evaluation
    heading, lines = "", [""] * len(result.part_sizes)
    if listing:
        head, lines = head_and_lines(result, listing)
        heading = f"=== Predictions on {_PLACES[trial.kind][0]} ===\n\n{head}\n"
    if trial.kind == "split" and trial.models:
        title = f"training split ({len(data) - len(result.actual)} instances)"
        heading = _part_model(title, trial.models[0]) + heading
    elif trial.models:
        lines = [
            _part_model(f"fold {number}", model) + rows
            for number, (model, rows) in enumerate(zip(trial.models, lines), 1)
        ]
    return heading + "".join(lines) + ("\n" if listing else "")


def _part_model(title: str, model: str) -> str:
    return f"\n=== Classifier model for {title} ===\n\n{model}\n"
