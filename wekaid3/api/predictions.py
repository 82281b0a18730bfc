"""Writing a table of predictions."""

import os
from typing import Any

from wekaid3.api.models import matched
from wekaid3.api.testing import cross_validate
from wekaid3.learners.base import Learner, Model
from wekaid3.support.files import PathLike
from wekaid3.support.writing import file_type, protect_inputs, write_text


def write_predictions(
    predictor: Model | Learner | str, data: Any, path: PathLike, *, folds: int = 10, seed: int = 1
) -> None:
    """The rows as given, with `predicted` and each class's probability, as CSV.

    A model answers each row. A learner is cross-validated on them.
    """
    from wekaid3.reports.predictions import predictions_csv

    path = os.fspath(path)
    file_type(path, ["csv"])
    if isinstance(predictor, Model):
        rows = matched(predictor, data)
        text = predictions_csv(rows, slice(None), predictor.distributions(rows))
    else:
        result = cross_validate(predictor, data, folds, seed)
        rows, text = result.data, predictions_csv(result.data, result.rows, result.distributions)
    protect_inputs([path], [rows.path])
    write_text(path, text)
