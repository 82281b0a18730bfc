"""Filters and predictors as JSON data, and back again with every shape and range checked."""

from dataclasses import replace
from typing import Any

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset
from wekaid3.filters.base import Chain, Fitted
from wekaid3.filters.binary import coded_width
from wekaid3.filters.bins import Binning
from wekaid3.filters.missing import Filling
from wekaid3.filters.removal import Selection
from wekaid3.learners.base import Learner, Predictor
from wekaid3.learners.functions.logistic import Linear, Logistic
from wekaid3.learners.functions.perceptron import VotedPerceptron, Voters
from wekaid3.learners.lazy.ibk import IBk, Memory
from wekaid3.learners.rules.zeror import Constant
from wekaid3.learners.trees.id3 import Id3, Id3Tree
from wekaid3.learners.trees.j48 import J48, J48Tree
from wekaid3.support.arrays import Array
from wekaid3.trees.growers.c45.draft import Figures
from wekaid3.trees.tree import LEAF, Tree, arities

Data = dict[str, Any]


def as_lists(values: Any) -> Any:
    """Numbers as nested lists, with null for NaN and words for infinity, which JSON lacks."""
    values = np.asarray(values)
    if values.dtype.kind != "f" or np.isfinite(values).all():
        return values.tolist()
    items = values.astype(object)
    items[np.isnan(values)] = None
    items[values == np.inf], items[values == -np.inf] = "Infinity", "-Infinity"
    return items.tolist()


def expect(holds: object, key: str) -> None:
    if not holds:
        raise ValueError(f"{key} is not as it should be")


def array(data: Any, key: Any, shape: tuple[int, ...], *, finite: bool = True) -> Array:
    """The numbers under a key. A first length of −1 stands for any."""
    values = np.array(data[key], float)
    shape = (len(values), *shape[1:]) if shape[0] < 0 else shape
    expect(values.shape == shape or values.size == 0 == np.prod(shape), str(key))
    expect(not finite or np.isfinite(values).all(), str(key))
    return values.reshape(shape)


def _are_codes(values: Array, low: int, end: Any) -> bool:
    return bool(((values >= low) & (values < end) & (np.floor(values) == values)).all())


def _column(values: Array, attribute: Attribute) -> Array:
    expect(
        attribute.is_numeric or _are_codes(values, MISSING, len(attribute.labels)), attribute.name
    )
    return values.astype(attribute.dtype)


def _weights(data: Data, key: str, shape: tuple[int, ...]) -> Array:
    values = array(data, key, shape)
    # Differences of sums can fall just below 0.
    expect(((values > -1e-3) & (values < 1e300)).all(), key)
    return values


def filter_data(step: Fitted) -> Data:
    if isinstance(step, Selection):
        return {"type": "select", "kept": step.kept}
    if isinstance(step, Filling):
        return {
            "type": "fill",
            "values": [None if v is None else as_lists([v])[0] for v in step.values],
        }
    if isinstance(step, Binning):
        cuts = [None if cuts is None else as_lists(cuts) for cuts in step.cuts]
        return {
            "type": "bins",
            "cuts": cuts,
            "weka": step.weka,
            "precision": step.precision,
            "numbered": step.numbered,
        }
    assert isinstance(step, Chain)
    return {"type": "chain", "filters": [filter_data(part) for part in step.steps]}


def read_filter(data: Data, header: Dataset) -> Fitted:
    width = len(header.attributes)
    if data["type"] == "select":
        kept = array(data, "kept", (-1,))
        expect(_are_codes(kept, 0, width) and (np.diff(kept) > 0).all(), "kept")
        return Selection(tuple(kept.astype(int).tolist()))
    if data["type"] == "fill":
        values = array(data, "values", (width,), finite=False)
        fills = [
            None if np.isnan(v) else _column(np.array(v), a).item()
            for v, a in zip(values, header.attributes)
        ]
        expect(
            all(fills[i] is not None for i in header.nominal_inputs + header.numeric_inputs),
            "values",
        )
        expect(fills[header.class_index] is None, "values")
        return Filling(tuple(fills))
    if data["type"] == "bins":
        expect(len(data["cuts"]) == width and data["precision"] in range(31), "cuts")
        cuts: list[tuple[float, ...] | None] = [None] * width
        for index in header.numeric_inputs:
            if data["cuts"][index] is not None:
                ends = array(data["cuts"], index, (-1,), finite=False)
                expect((np.diff(ends) > 0).all() and not np.isnan(ends).any(), "cuts")
                cuts[index] = tuple(ends.tolist())
        return Binning(tuple(cuts), data["weka"], int(data["precision"]), bool(data["numbered"]))
    expect(data["type"] == "chain", "a filter's type")
    steps = []
    for part in data["filters"]:
        steps.append(read_filter(part, header))
        header = steps[-1].apply(header)
    return Chain(tuple(steps))


def predictor_data(predictor: Predictor) -> Data:
    parts: Data
    match predictor:
        case Id3Tree(tree):
            parts = _tree_arrays(tree)
        case J48Tree(tree, figures):
            parts = _tree_arrays(tree) | {
                "share": tree.share,
                "slack": tree.slack,
                "total": figures.total,
            }
            parts |= {"shown_total": figures.shown_total, "shown_errors": figures.shown_errors}
        case Linear(_, coefficients):
            parts = {"coefficients": coefficients}
        case Voters(_, mistakes, signs, votes):
            parts = {"mistakes": mistakes, "signs": signs, "votes": votes}
        case Memory(rows):
            return {
                "columns": list(map(as_lists, rows.columns)),
                "weights": as_lists(rows.row_weights),
            }
        case Constant(distribution):
            parts = {"distribution": distribution}
    return {key: as_lists(values) for key, values in parts.items()}


def _tree_arrays(tree: Tree) -> Data:
    return {
        "attribute": tree.attribute,
        "threshold": tree.threshold,
        "value": tree.value,
        "counts": tree.counts,
    }


def read_predictor(data: Data, header: Dataset, learner: Learner) -> Predictor:
    n_classes = header.n_classes
    match learner:
        case Id3():
            tree = _read_tree(data, header)
            return Id3Tree(tree, learner.fills_empty_leaves(header))
        case J48():
            tree = _read_tree(data, header)
            share, *figures = (
                _weights(data, key, (len(tree),))
                for key in ("share", "total", "shown_total", "shown_errors")
            )
            return J48Tree(
                replace(tree, share=share, slack=float(data["slack"])),
                Figures(*figures),
                learner.laplace,
            )
        case Logistic():
            return Linear(
                header, array(data, "coefficients", (n_classes - 1, coded_width(header) + 1))
            )
        case VotedPerceptron():
            signs = array(data, "signs", (-1,))
            mistakes = array(data, "mistakes", (len(signs), coded_width(header) + 1))
            votes = array(data, "votes", (len(signs) + 1,))
            expect(_are_codes(votes, 0, 2**53), "votes")
            return Voters(header, mistakes, signs, votes.astype(int), learner.exponent)
        case IBk():
            weights = _weights(data, "weights", (-1,))
            table = array(data, "columns", (len(header.attributes), len(weights)), finite=False)
            columns = tuple(map(_column, table, header.attributes))
            rows = replace(
                header, columns=columns, weights=None if (weights == 1).all() else weights
            )
            learner.check(rows)
            return learner.train(rows.labelled())
    return Constant(array(data, "distribution", (n_classes,)))


def _read_tree(data: Data, header: Dataset) -> Tree:
    attribute = array(data, "attribute", (-1,))
    size = len(attribute)
    expect(size and np.isin(attribute, [LEAF, *header.inputs]).all(), "attribute")
    attribute = attribute.astype(np.intp)
    threshold, value = (array(data, key, (size,), finite=False) for key in ("threshold", "value"))
    tree = Tree(
        header, attribute, threshold, _weights(data, "counts", (size, header.n_classes)), value
    )
    is_numeric = np.isin(attribute, header.numeric_inputs)
    singles_out = ~(is_numeric | np.isnan(threshold))
    expect(
        _are_codes(threshold[singles_out], 0, arities(header)[attribute[singles_out]]), "threshold"
    )
    expect(
        header.target.is_numeric or _are_codes(value[~np.isnan(value)], 0, header.n_classes),
        "value",
    )
    is_whole = tree.n_children.sum() == size - 1 and (tree.first_child > np.arange(size)).all()
    expect(is_whole and (tree.n_children[~tree.is_leaf] > 0).all(), "the tree's shape")
    return tree
