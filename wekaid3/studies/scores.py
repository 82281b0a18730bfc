"""How the tree studies measure a tree."""

from typing import NamedTuple

from wekaid3.data.dataset import Dataset
from wekaid3.evaluation.testing import evaluate
from wekaid3.learners.base import Model
from wekaid3.support.errors import DataError


class Scored(NamedTuple):
    model: Model
    # By "train", "validation" or "test": accuracy in percent, or the mean squared error.
    scores: dict[str, float]


def metric_name(data: Dataset) -> str:
    return "accuracy" if data.target.is_nominal else "mean_squared_error"


def score(model: Model, data: Dataset) -> float:
    result = evaluate(model, data)
    return result.accuracy if result.is_nominal else result.errors.root_mean_squared**2


def scored(model: Model, **files: Dataset | None) -> Scored:
    return Scored(
        model, {name: score(model, data) for name, data in files.items() if data is not None}
    )


def with_classes(data: Dataset, purpose: str) -> Dataset:
    """The rows that have a class, of which there must be some."""
    if not (labelled := data.labelled()).row_weights.sum() > 0:
        raise DataError(f"there is no row with a class to {purpose}.", data.path)
    return labelled
