"""What the page needs to answer a row as the model does, and the wrong rows that it offers."""

import math
from typing import Any

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset, is_missing
from wekaid3.learners.base import Model
from wekaid3.learners.predictor import HasTree
from wekaid3.metrics.choosing import predicted_classes
from wekaid3.reports.export import plain_tests
from wekaid3.support.arrays import Array, Ints
from wekaid3.support.errors import counted
from wekaid3.trees.text import plain_number

MOST_ROWS = 50


def _number(value: Any) -> Any:
    """JSON has no infinity and no NaN, but the script reads them from text."""
    if not isinstance(value, float) or math.isfinite(value):
        return value
    return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"


def form(model: Model, training: Dataset | None, test: Dataset | None) -> dict[str, Any] | None:
    if not isinstance(predictor := model.predictor, HasTree):
        return None
    tree, data = predictor.tree, training if test is None else test
    rules = model.preparation.value_rules(model.header)
    given = model.header if data is None else data
    # What rules cannot say, the script cannot do; the fields are then the filter's output.
    seen = model.prepare(given) if rules is None else given
    tested = tree.header.names(list(dict.fromkeys(tree.attribute[~tree.is_leaf].tolist())))
    column_of = {attribute.name: index for index, attribute in enumerate(seen.attributes)}
    labels_of = {attribute.name: attribute.labels for attribute in tree.header.attributes}
    fields = [
        {
            "name": name,
            "kind": seen.attributes[column_of[name]].kind,
            "labels": seen.attributes[column_of[name]].labels,
            "steps": [
                (_number(fill), None if cuts is None else list(map(_number, cuts)), labels)
                for attribute, fill, cuts, labels in rules or ()
                if attribute == name
            ],
            "branches": labels_of[name],
        }
        for name in tested
    ]
    field_of = {name: index for index, name in enumerate(tested)}
    answers, answer_of = np.unique(
        predictor.distributions_at(np.arange(len(tree))), axis=0, return_inverse=True
    )
    wrong, caption = _wrong_rows(model, given, "training" if test is None else "test")
    columns = [(seen.attributes[column_of[name]], seen.columns[column_of[name]]) for name in tested]
    values = [_values(attribute, column[wrong]) for attribute, column in columns]
    return {
        "fields": fields,
        "isFiltered": rules is None,
        "slack": tree.slack,
        "tests": [
            each and (field_of[each.name], each.sign, _number(each.operand), *each[3:])
            for each in plain_tests(tree)
        ],
        "answers": [list(map(_number, row)) for row in answers.tolist()],
        "answerOf": answer_of.ravel().tolist(),
        "caption": caption,
        "rows": [
            {"number": number + 1, "actual": _shown(actual), "values": row}
            for number, actual, *row in zip(
                wrong.tolist(), _values(given.target, given.y[wrong]), *values
            )
        ],
    }


def _values(attribute: Attribute, column: Array) -> list[Any]:
    return [
        None if is_gap else _number(value) if attribute.is_numeric else attribute.labels[value]
        for value, is_gap in zip(column.tolist(), is_missing(column).tolist())
    ]


def _shown(value: str | float) -> str:
    return value if isinstance(value, str) else plain_number(value, 6)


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
