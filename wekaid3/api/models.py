"""What a Model's methods hand on to the layers above it."""

import os
from dataclasses import replace
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import folded, match
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.formats.records import are_records, from_records, is_record, records_as_given
from wekaid3.learners.base import Model
from wekaid3.learners.predictor import ShowsWorking
from wekaid3.learners.shown import Shown
from wekaid3.pictures import DRAWING_TYPES
from wekaid3.support.errors import UsageError, require
from wekaid3.support.files import PathLike
from wekaid3.support.writing import file_type, write_text

if TYPE_CHECKING:
    from wekaid3.studies.pruning import Pruning


def matched(model: Model, rows: Any, *, keeps_class: bool = False) -> Dataset:
    """Any rows under the model's header. They need not have a class."""
    if is_record(rows):
        rows = [rows]
    if are_records(rows):
        data = match(from_records(rows, model.header), model.header, needs_class=keeps_class)
        return replace(data, given=partial(records_as_given, rows))
    if keeps_class:
        is_dataset = isinstance(rows, Dataset)
        names = [a.name for a in rows.attributes] if is_dataset else getattr(rows, "columns", ())
        keeps_class = folded(model.header.target.name) in (folded(str(name)) for name in names)
    return as_dataset(rows, model.header, needs_class=keeps_class)


def training_rows(model: Model, given: Source | None, purpose: str) -> Dataset:
    if given is not None:
        return as_dataset(given, model.header)
    if model.training is None:
        raise UsageError(f"{purpose} needs the rows that this model was trained on.")
    return model.training


def rules(model: Model) -> Shown:
    from wekaid3.explain.rules import rules
    from wekaid3.reports.working import rules_text

    found = rules(model.tree_for("--rules"))
    return Shown(found, lambda: rules_text(found, model.header.target.name))


def _check_depth(depth: object, least: int, verb: str) -> None:
    is_sound = depth is None or (isinstance(depth, Integral) and int(depth) >= least)
    require(is_sound, f"the depth to {verb} is a whole number, {least} or more, not {depth!r}.")


def explain(model: Model, depth: int | None, training: Source | None) -> Shown:
    from wekaid3.explain.working import explain, prepared_rows
    from wekaid3.reports.arithmetic import explanation_text

    _check_depth(depth, 1, "explain")
    data = training_rows(model, training, "explain(training=...)")
    if isinstance(model.predictor, ShowsWorking):
        working = model.predictor.working(prepared_rows(model, data))
        return Shown(working, working.text)
    found = explain(model, data, depth)
    return Shown(found.choices, lambda: explanation_text(found))


def why(model: Model, row: Any) -> Shown:
    if isinstance(row, Integral):
        return why_row(model, training_rows(model, None, "a row's number"), int(row))
    rows = matched(model, row, keeps_class=True)
    require(len(rows) == 1, f"why takes one row, not {len(rows)}.")
    return why_row(model, rows, 1)


def why_row(model: Model, rows: Dataset, number: int) -> Shown:
    from wekaid3.explain.rules import why
    from wekaid3.reports.working import why_text

    found = why(model, rows, number)
    return Shown(found, lambda: why_text(found))


def save(model: Model, path: PathLike) -> None:
    from wekaid3.learners import model_files

    model_files.save(model, path)


def draw(
    model: Model, path: PathLike, depth: int | None, training: Source | None, test: Source | None
) -> None:
    tree = model.tree_for("drawing")
    kind = file_type(os.fspath(path), DRAWING_TYPES)
    _check_depth(depth, 0, "draw")
    if kind == "html":
        from wekaid3.pictures.page import model_page

        rows = model.training if training is None else as_dataset(training, model.header)
        tested = None if test is None else as_dataset(test, model.header)
        write_text(path, model_page(model, rows, tested, depth))
    elif kind == "dot":
        from wekaid3.pictures.boxes import dot_text

        write_text(path, dot_text(tree, depth))
    else:
        from wekaid3.pictures import canvas
        from wekaid3.pictures.drawing import tree_figure

        canvas.save(tree_figure(tree, depth), path)


def draw_pruning(study: "Pruning", path: PathLike, test: Source | None) -> None:
    model = study.pruned.model
    if file_type(os.fspath(path), DRAWING_TYPES) != "html":
        return model.draw(path)
    from wekaid3.explain.history import held_out_history
    from wekaid3.pictures.page import model_page

    grown, tree = (each.model.tree_for("drawing") for each in (study.unpruned, study.pruned))
    past = held_out_history(grown, study.verdicts, tree)
    tested = None if test is None else as_dataset(test, model.header)
    write_text(path, model_page(model, model.training, tested, past=past))


def svg(model: Model) -> str | None:
    if model.tree is None:
        return None
    from wekaid3.pictures.drawing import tree_svg

    return tree_svg(model.tree)
