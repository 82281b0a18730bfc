"""What a run can show or write beside Weka's report."""

from collections.abc import Sequence

from wekaid3.api import models
from wekaid3.api.curves import drawn_labels
from wekaid3.cli.options import Values, pick
from wekaid3.cli.showing import FILES
from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.data.sampling import percentage_split
from wekaid3.evaluation.testing import Outcome, Plan, Trial
from wekaid3.learners.base import Model
from wekaid3.learners.shown import Shown
from wekaid3.support.errors import require
from wekaid3.support.writing import write_text


def show_working(
    model: Model, train: Dataset | None, test: Dataset | None, values: Values
) -> dict[str, Shown]:
    parts = {}
    if "explain" in values:
        require(train is not None, "--explain needs the training rows: use -t, not -l.")
        depth = None if values["explain"] is True else max(values["explain"], 1)
        parts["explain"] = model.explain(depth, _training(model, train))
    if "rules" in values:
        parts["rules"] = model.rules()
    if "why" in values:
        rows = match(_rows(test, train, "--why"), model.header)
        parts["why"] = models.why_row(model, rows, values["why"])
    return parts


def _rows(preferred: Dataset | None, other: Dataset | None, flag: str) -> Dataset:
    rows = other if preferred is None else preferred
    require(rows is not None, f"{flag} needs rows: give -T FILE.")
    assert rows is not None
    return rows


def _training(model: Model, train: Dataset | None) -> Dataset | None:
    """Under a split, the model may know that only a part of the file grew it."""
    return train if model.training is None else model.training


def write_outputs(
    outcome: Outcome, train: Dataset | None, test: Dataset | None, values: Values
) -> None:
    label = values.get("threshold_label")
    # These two raise if the tested rows give no curve, so that nothing is then written.
    if "threshold_file" in values:
        outcome.trials[-1].evaluation.curve(label)
    if "roc" in values:
        drawn_labels(outcome.trials[-1].evaluation, label)
    if pick(values, FILES):
        assert outcome.model is not None
        _write_model_files(outcome.model, train, test, values, outcome.trials)
    if "roc" in values:
        outcome.trials[-1].evaluation.draw_curves(values["roc"], label)
    if "threshold_file" in values:
        outcome.trials[-1].evaluation.save_curve(values["threshold_file"], label)


def _write_model_files(
    model: Model,
    train: Dataset | None,
    test: Dataset | None,
    values: Values,
    trials: Sequence[Trial],
) -> None:
    # Whatever may be refused comes first, so that nothing is then written.
    texts = {}
    if "draw" in values:
        model.tree_for("--draw")
        require(values.get("draw_depth", 0) >= 0, "--draw-depth is 0 or more.")
    if "export" in values:
        from wekaid3.reports.export import python_text

        texts[values["export"]] = python_text(model)
    if "predictions" in values:
        texts[values["predictions"]] = _predictions(model, train, test, values, trials)
    if "boundary" in values:
        from wekaid3.pictures.boundary import draw_boundary

        draw_boundary(model, _rows(train, test, "--boundary"), values["boundary"])
    if "draw" in values:
        depth = values.get("draw_depth")
        model.draw(values["draw"], depth, training=_training(model, train), test=test)
    for path, text in texts.items():
        write_text(path, text)
    if "save" in values:
        model.save(values["save"])


def _predictions(
    model: Model,
    train: Dataset | None,
    test: Dataset | None,
    values: Values,
    trials: Sequence[Trial],
) -> str:
    from wekaid3.reports.predictions import predictions_csv

    held_out = [trial for trial in trials if trial.kind != "training"]
    if not held_out:
        require(test is not None, "--predictions needs -T FILE, or a run that cross-validates.")
        rows = models.matched(model, test)
        return predictions_csv(rows, slice(None), model.distributions(rows))
    result = held_out[-1].evaluation
    if held_out[-1].kind != "split" or train is None:
        return predictions_csv(result.data, result.rows, result.distributions)
    seed = None if "preserve_order" in values else values.get("seed", Plan().seed)
    tested = percentage_split(train, values["split_percent"], seed)[1]
    return predictions_csv(train, tested, result.distributions)
