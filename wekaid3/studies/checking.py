"""All that is wrong with a file or, if nothing is, what it holds."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.formats.loading import read_or_faults
from wekaid3.formats.options import ReadOptions
from wekaid3.support.arrays import count_codes
from wekaid3.support.errors import DataError, listed

MOST_PROBLEMS = 20


class Column(NamedTuple):
    name: str
    type: str
    missing: int
    labels: tuple[str, ...]
    # The least and greatest value of a numeric attribute.
    range: tuple[float, float] | None


class Summary(NamedTuple):
    relation: str
    rows: int
    attributes: list[Column]
    class_name: str
    class_counts: dict[str, int]
    # Why Weka's own Id3 would refuse the data; empty if it would not.
    id3_objections: list[str]


class Checked(NamedTuple):
    path: str
    # The first few.
    problems: list[DataError]
    n_problems: int
    summary: Summary | None
    data: Dataset | None = None
    # The mistakes with which a program could still print the right tree; None if not worked out.
    unexposed: list[str] | None = None


def check(path: str, options: ReadOptions) -> Checked:
    problems, n_problems = [], 0
    for result in read_or_faults(path, options):
        if isinstance(result, Dataset):
            return Checked(path, [], 0, _summary(result), result)
        n_problems += 1
        if n_problems <= MOST_PROBLEMS:
            problems.append(result)
    return Checked(path, problems, n_problems, None)


def _summary(data: Dataset) -> Summary:
    columns, gapped = [], set(data.gapped)
    for index, attribute in enumerate(data.attributes):
        n_missing = int(is_missing(data.columns[index]).sum()) if index in gapped else 0
        span = None
        if attribute.kind == "numeric" and n_missing < len(data):
            values = data.occurring(index)
            span = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
        labels = attribute.labels if attribute.is_nominal else ()
        columns.append(Column(attribute.name, attribute.kind, n_missing, labels, span))
    labels = columns[data.class_index].labels
    counts = dict(zip(labels, count_codes(data.y, len(labels)).tolist())) if labels else {}
    return Summary(
        data.relation, len(data), columns, data.target.name, counts, _objections(data, columns)
    )


def _objections(data: Dataset, columns: list[Column]) -> list[str]:
    inputs = [columns[index] for index in data.inputs]
    named = {
        f"{kind} attributes": [c.name for c in inputs if c.type == kind]
        for kind in ("numeric", "date", "string")
    }
    named["missing values"] = [column.name for column in inputs if column.missing]
    found = [f"{what} ({listed(names, 3)})" for what, names in named.items() if names]
    if not data.target.is_nominal:
        found.append(f"a {data.target.kind} class")
    elif data.n_classes < 2:
        found.append("only one class")
    if data.weights is not None:
        found.append("row weights (in 3.8)")
    if any(attribute.weight != 1 for attribute in data.attributes):
        found.append("attribute weights")
    return found
