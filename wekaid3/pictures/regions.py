"""Where, in the plane of two numeric attributes, a model predicts what."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset, missing_column
from wekaid3.learners.base import Model
from wekaid3.learners.predictor import HasLinearScores, widens_ranges
from wekaid3.metrics.choosing import predicted_classes
from wekaid3.support.arrays import Floats
from wekaid3.support.errors import UnsuitableError, listed
from wekaid3.trees.tree import Tree

_GRID = 300
_MARGIN = 0.04


class Line(NamedTuple):
    """Two classes are equally likely where constant + slopes · point = 0."""

    classes: tuple[int, int]
    constant: float
    slopes: tuple[float, float]
    ends: Floats


class Polygons(NamedTuple):
    corners: list[Floats]
    # A class's code or a number for each; NaN where rows are unclassified.
    values: Floats
    lines: list[Line]


class Raster(NamedTuple):
    x_edges: Floats
    y_edges: Floats
    # Shape (rows, columns).
    values: Floats
    # The edges are the model's own, not samples.
    is_exact: bool


def is_planar(data: Dataset) -> bool:
    return len(data.numeric_inputs) == 2 and not data.nominal_inputs


def plane(data: Dataset) -> Floats:
    """The low and high end of each attribute, with a margin: shape (2, 2)."""
    if not is_planar(data):
        found = f"{len(data.numeric_inputs)} numeric and {len(data.nominal_inputs)} nominal"
        message = f"a boundary needs exactly two numeric attributes, not {found}."
        if len(data.numeric_inputs) >= 2:
            message += f" With -t, --use chooses two of {listed(data.names(data.numeric_inputs))}."
        raise UnsuitableError(message, data.path)
    low, high = _spans(data).T
    margin = np.where(high > low, _MARGIN * (high - low), 0.5 + _MARGIN * np.abs(low))
    return np.column_stack([low - margin, high + margin])


def _spans(data: Dataset) -> Floats:
    finite = [column[np.isfinite(column)] for column in data.matrix(data.numeric_inputs)]
    return np.array(
        [(column.min(), column.max()) if len(column) else (0, 0) for column in finite], float
    )


def regions(model: Model, data: Dataset) -> Polygons | Raster:
    limits = plane(data)
    names = data.names(data.numeric_inputs)
    # What a filter does that rules cannot say is honoured by sampling.
    rules = model.preparation.value_rules(model.header)
    cuts = {rule.attribute: rule.cuts for rule in rules or () if rule.cuts is not None}
    as_labels = {each.name for each in model.header.attributes if each.is_nominal} & set(names)
    keeps_numbers = rules is not None and not cuts and not as_labels
    if keeps_numbers and model.tree is not None:
        return _rectangles(model.tree, names, limits)
    if keeps_numbers and isinstance(model.predictor, HasLinearScores):
        return _half_planes(*model.predictor.linear_scores(), names, limits)
    # A number that was taken as a label stands for those nearest to it.
    coded = {
        each.name: np.array(each.labels, float)
        for each in model.header.attributes
        if each.name in as_labels
    }
    cuts |= {name: tuple((values[1:] + values[:-1]) / 2) for name, values in coded.items()}
    edges = [
        np.array([low, *(cut for cut in cuts[name] if low < cut < high), high])
        if name in cuts
        else np.linspace(low, high, _GRID + 1)
        for name, (low, high) in zip(names, limits)
    ]
    centres = [(edge[1:] + edge[:-1]) / 2 for edge in edges]
    if widens_ranges(model.predictor):
        # Points beyond the data would widen IBk's ranges, and so change the model being drawn.
        centres = [centre.clip(*span) for centre, span in zip(centres, _spans(data))]
    x, y = np.meshgrid(coded.get(names[0], centres[0]), coded.get(names[1], centres[1]))
    columns = [missing_column(a, x.size) for a in data.attributes]
    columns[data.numeric_inputs[0]], columns[data.numeric_inputs[1]] = x.ravel(), y.ravel()
    distributions = model.predict_proba(replace(data, columns=tuple(columns), weights=None))
    values = distributions[:, 0]
    if model.classes:
        predicted = predicted_classes(distributions)
        values = np.where(predicted == MISSING, np.nan, predicted)
    return Raster(edges[0], edges[1], values.reshape(x.shape), len(cuts) == 2)


def _corners(bounds: Floats) -> Floats:
    """From (…, axis, end) to (…, corner, axis)."""
    return np.stack([bounds[..., 0, [0, 1, 1, 0]], bounds[..., 1, [0, 0, 1, 1]]], axis=-1)


def _rectangles(tree: Tree, names: list[str], limits: Floats) -> Polygons:
    axis_of = np.array(
        [names.index(a.name) if a.name in names else 0 for a in tree.header.attributes]
    )
    bounds = np.tile(limits, (len(tree), 1, 1))
    for level in tree.levels[1:]:
        nodes = np.arange(level.start, level.stop)[~tree.is_missing_branch[level]]
        parents = tree.parent[nodes]
        axis = axis_of[tree.attribute[parents]]
        bounds[nodes] = bounds[parents]
        bounds[nodes, axis, 1 - tree.branch[nodes]] = tree.threshold[parents].clip(
            *bounds[parents, axis].T
        )
    leaves = tree.is_leaf & ~tree.is_missing_branch
    return Polygons(list(_corners(bounds[leaves])), tree.value[leaves], [])


def _half_planes(used: list[str], weights: Floats, names: list[str], limits: Floats) -> Polygons:
    scores = np.zeros((len(weights), 3))
    scores[:, [0, *(1 + names.index(name) for name in used)]] = weights
    polygons, lines = [], []
    for own, score in enumerate(scores):
        polygon = _corners(limits)
        for other in np.delete(scores, own, axis=0):
            polygon = _clipped(polygon, score - other)
        polygons.append(polygon)
        for later in range(own + 1, len(scores)):
            constant, *slopes = (score - scores[later]).tolist()
            scale = np.abs(slopes) @ (limits[:, 1] - limits[:, 0])
            ends = polygon[np.abs(constant + polygon @ slopes) < 1e-7 * scale]
            if len(ends) > 1 or (len(scores) == 2 and scale):
                lines.append(Line((own, later), constant, (slopes[0], slopes[1]), ends))
    return Polygons(polygons, np.arange(len(scores), dtype=float), lines)


def _clipped(polygon: Floats, line: Floats) -> Floats:
    """The part of a convex polygon where line · (1, x, y) is not negative."""
    corners = []
    for start, end in pairwise([*polygon, *polygon[:1]]):
        at_start, at_end = line[0] + line[1:] @ start, line[0] + line[1:] @ end
        if at_start >= 0:
            corners.append(start)
        if at_start * at_end < 0:
            corners.append(start + (end - start) * at_start / (at_start - at_end))
    return np.array(corners).reshape(-1, 2)
