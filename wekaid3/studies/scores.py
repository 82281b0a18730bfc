"""How the studies measure a model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wekaid3.data.dataset import Dataset
from wekaid3.evaluation.testing import evaluate
from wekaid3.learners.base import Model
from wekaid3.support.errors import DataError, counted, note, require

_DEFAULT_FOLDS = 10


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


def first_best(scores: Sequence[float], data: Dataset) -> int:
    """The place of the first score that none beats by more than rounding. NaN beats nothing."""
    sign = 1 if data.target.is_nominal else -1
    merits = [-math.inf if math.isnan(each) else sign * each for each in scores]
    top = max(merits)
    return next(i for i, merit in enumerate(merits) if merit >= top - 1e-10 * abs(top))


def fold_count(data: Dataset, asked: int | None) -> int:
    """The folds asked for; by default 10, or one for each row if there are fewer."""
    rows = counted(len(data), "row")
    if len(data) < 2:
        raise DataError(f"cross-validation needs 2 rows or more, and it has {rows}.", data.path)
    if asked is None:
        if len(data) < _DEFAULT_FOLDS:
            note(
                f"{data.path or 'training data'}: {rows} cannot fill {_DEFAULT_FOLDS} folds, "
                f"so there are {len(data)}, one for each row."
            )
        return min(len(data), _DEFAULT_FOLDS)
    require(asked >= 2, f"at least 2 folds are needed, not {asked}.")
    if asked > len(data):
        raise DataError(
            f"{rows} cannot fill {asked} folds. Use -x {len(data)} or fewer.", data.path
        )
    return int(asked)


def with_classes(data: Dataset, purpose: str) -> Dataset:
    """The rows that have a class, of which there must be some."""
    if not (labelled := data.labelled()).row_weights.sum() > 0:
        raise DataError(f"there is no row with a class to {purpose}.", data.path)
    return labelled
