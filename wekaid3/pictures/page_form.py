"""What the page needs to answer a row as the model does, and the wrong rows that it offers."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset, is_missing
from wekaid3.learners.base import Model
from wekaid3.learners.predictor import HasTree
from wekaid3.metrics.choosing import predicted_classes
from wekaid3.pictures.branches import short_number
from wekaid3.pictures.page_filters import Recipe, recipes
from wekaid3.reports.export import plain_tests
from wekaid3.support.arrays import Array, Ints
from wekaid3.support.errors import counted

MOST_ROWS = 50


def _finite(value: Any) -> Any:
    """JSON has no infinity and no NaN, but the script reads them from text."""
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(each) for each in value]
    if not isinstance(value, float) or math.isfinite(value):
        return value
    return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"


def form(model: Model, training: Dataset | None, test: Dataset | None) -> dict[str, Any] | None:
    """The user fills in `fields`. From those come `columns`, which are what the tree tests."""
    if not isinstance(predictor := model.predictor, HasTree):
        return None
    tree, data = predictor.tree, training if test is None else test
    seen = given = model.header if data is None else data
    made = recipes(model.preparation, given.header())
    is_filtered = made is None
    if made is None:
        # The fields are then the filter's output.
        seen = model.prepare(given)
        made = {attribute.name: Recipe(attribute.name) for attribute in seen.attributes}
    tested = [
        tree.header.attributes[index]
        for index in dict.fromkeys(tree.attribute[~tree.is_leaf].tolist())
    ]
    field_of = _positions(made[each.name].source for each in tested)
    column_of = _positions(each.name for each in tested)
    index_of = _positions(each.name for each in seen.attributes)
    fields = [seen.attributes[index_of[name]] for name in field_of]
    answers, answer_of = np.unique(
        predictor.distributions_at(np.arange(len(tree))), axis=0, return_inverse=True
    )
    wrong, caption = _wrong_rows(model, given, "training" if test is None else "test")
    values = [_values(each, seen.columns[index_of[each.name]][wrong]) for each in fields]
    return {
        "fields": [
            {"name": each.name, "kind": each.kind, "labels": each.labels} for each in fields
        ],
        "columns": [
            {
                "field": field_of[made[each.name].source],
                "changes": _finite(made[each.name].changes),
                "branches": each.labels,
            }
            for each in tested
        ],
        "isFiltered": is_filtered,
        "slack": tree.slack,
        "tests": [
            each and (column_of[each.name], each.sign, _finite(each.operand), *each[3:])
            for each in plain_tests(tree)
        ],
        # REPTree and RandomTree blend a missing value's branches in a way of their own.
        "shares": predictor.voter.share.tolist() if hasattr(predictor, "voter") else None,
        "answers": _finite(answers.tolist()),
        "answerOf": answer_of.ravel().tolist(),
        "caption": caption,
        "rows": [
            {"number": number + 1, "actual": _shown(actual), "values": row}
            for number, actual, *row in zip(
                wrong.tolist(), _values(given.target, given.y[wrong]), *values
            )
        ],
    }


def _positions(names: Iterable[str]) -> dict[str, int]:
    return {name: position for position, name in enumerate(dict.fromkeys(names))}


def _values(attribute: Attribute, column: Array) -> list[Any]:
    return [
        None if is_gap else _finite(value) if attribute.is_numeric else attribute.labels[value]
        for value, is_gap in zip(column.tolist(), is_missing(column).tolist())
    ]


def _shown(value: str | float) -> str:
    return value if isinstance(value, str) else short_number(value)


def _wrong_rows(model: Model, data: Dataset, role: str) -> tuple[Ints, str]:
    """The first that are misclassified or, for a numeric class, the furthest out; and a caption."""
    if not len(data.labelled()):
        return np.zeros(0, np.intp), ""
    distributions = model.distributions(data)
    if not model.classes:
        errors = np.abs(distributions[:, 0] - data.y)
        wrong = (errors > 0).nonzero()[0]
        wrong = wrong[np.argsort(-errors[wrong], kind="stable")][:MOST_ROWS]
        return wrong, f"The {counted(len(wrong), f'{role} row')} with the largest errors"
    wrong = ((predicted_classes(distributions) != data.y) & ~is_missing(data.y)).nonzero()[0]
    caption = f"{len(wrong):,} of {counted(len(data.labelled()), f'{role} row')} misclassified"
    if len(wrong) > MOST_ROWS:
        caption += f"; the first {MOST_ROWS}"
    return wrong[:MOST_ROWS], caption
