"""What a run can show or write beside Weka's report."""

from wekaid3.api import models
from wekaid3.cli.options import Values
from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.learners.base import Model
from wekaid3.learners.shown import Shown
from wekaid3.options.flags import require
from wekaid3.support.writing import write_text


def show_working(
    model: Model, train: Dataset | None, test: Dataset | None, values: Values
) -> dict[str, Shown]:
    parts = {}
    if "explain" in values:
        require(train is not None, "--explain needs the training rows: use -t, not -l.")
        depth = None if values["explain"] is True else max(values["explain"], 1)
        parts["explain"] = model.explain(depth, train)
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


def write_files(model: Model, train: Dataset | None, test: Dataset | None, values: Values) -> None:
    # It may be refused, and then nothing is to be written.
    if "export" in values:
        from wekaid3.reports.export import python_text

        exported = python_text(model)
    if "boundary" in values:
        from wekaid3.pictures.boundary import draw_boundary

        draw_boundary(model, _rows(train, test, "--boundary"), values["boundary"])
    if "draw" in values:
        model.draw(values["draw"], values.get("draw_depth"), training=train, test=test)
    if "export" in values:
        write_text(values["export"], exported)
    if "save" in values:
        model.save(values["save"])
