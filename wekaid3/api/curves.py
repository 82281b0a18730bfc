"""What an Evaluation's methods hand on to the layers above it."""

import os

import numpy as np

from wekaid3.metrics.evaluation import Evaluation
from wekaid3.metrics.thresholds import THRESHOLD_TYPES, class_code
from wekaid3.reports.curves import threshold_text
from wekaid3.support.errors import DataError, note, require
from wekaid3.support.files import PathLike
from wekaid3.support.writing import PICTURE_TYPES, file_type, write_text

_MOST_DRAWN = 12


def save_curve(result: Evaluation, path: PathLike, label: str | None) -> None:
    require(not result.dialect.old_layout, "the threshold file is that of Weka 3.8 only.")
    kind = file_type(os.fspath(path), THRESHOLD_TYPES)
    write_text(path, threshold_text(result.curve(label), as_csv=kind == "csv"))


def drawn_labels(result: Evaluation, label: str | None) -> list[str]:
    """The one asked for, or else those of the largest classes. Raises if none has a curve."""
    labels, chosen = result.data.target.labels, class_code(result.data, label)
    is_drawn = ~np.isnan(result.per_class.roc_area[:-1])
    if label is not None:
        is_drawn &= np.arange(len(labels)) == chosen
    if not is_drawn.any():
        whose = "a class" if label is None else repr(label)
        raise DataError(f"a ROC curve needs tested rows both of {whose} and of another class.")
    codes = is_drawn.nonzero()[0]
    sizes = result.confusion.sum(axis=1)[codes]
    largest = np.sort(codes[np.argsort(-sizes, kind="stable")[:_MOST_DRAWN]])
    if len(codes) > _MOST_DRAWN:
        note(f"drew the curves of the {_MOST_DRAWN} largest classes. -threshold-label picks one.")
    return [labels[code] for code in largest.tolist()]


def draw_curves(result: Evaluation, path: PathLike, label: str | None) -> None:
    from wekaid3.pictures import canvas
    from wekaid3.pictures.charts import curves_figure

    file_type(os.fspath(path), PICTURE_TYPES)
    canvas.save(curves_figure(result, drawn_labels(result, label)), path)
