"""What a run can show or write beside Weka's report."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wekaid3.cli.options import Values
from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.explain.rules import rules, why
from wekaid3.learners.base import Model
from wekaid3.options.flags import require
from wekaid3.reports.working import explanation_text, rules_text, why_text
from wekaid3.support.writing import write_text


class Part(NamedTuple):
    data: Any
    text: Callable[[], str]


def show_working(
    model: Model, train: Dataset | None, test: Dataset | None, values: Values
) -> dict[str, Part]:
    parts = {}
    target = model.header.target
    if "explain" in values:
        from wekaid3.explain.working import criterion_of, explain

        require(train is not None, "--explain needs the training rows: use -t, not -l.")
        assert train is not None
        choices = explain(
            model, train, None if values["explain"] is True else max(values["explain"], 1)
        )
        measure = criterion_of(model) if target.is_nominal else "variance"
        is_j48 = model.learner.core.name == "J48"
        parts["explain"] = Part(choices, lambda: explanation_text(choices, measure, is_j48))
    if "rules" in values:
        found = rules(model.tree_for("--rules"))
        parts["rules"] = Part(found, lambda: rules_text(found, target.name))
    if "why" in values:
        route = why(model, match(_rows(test, train, "--why"), model.header), values["why"])
        parts["why"] = Part(route, lambda: why_text(route))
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
        model.draw(values["draw"], values.get("draw_depth"))
    if "export" in values:
        write_text(values["export"], exported)
    if "save" in values:
        model.save(values["save"])
