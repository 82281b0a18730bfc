"""Refusing, before any long work, the names of files that cannot or must not be written."""

import os
from collections.abc import Iterable

from wekaid3.cli.options import Values
from wekaid3.metrics.thresholds import THRESHOLD_TYPES
from wekaid3.pictures import DRAWING_TYPES
from wekaid3.support.errors import require
from wekaid3.support.writing import PICTURE_TYPES, check_folder, file_type, protect_inputs

_ENDINGS = {
    "draw": DRAWING_TYPES,
    "boundary": PICTURE_TYPES,
    "roc": PICTURE_TYPES,
    "plot": PICTURE_TYPES,
    "predictions": ["csv"],
    "threshold_file": THRESHOLD_TYPES,
}


def check_outputs(outputs: Values, inputs: Iterable[str]) -> None:
    """`outputs` has the paths by their flags' fields."""
    protect_inputs(outputs.values(), inputs)
    is_apart = len(set(map(os.path.realpath, outputs.values()))) == len(outputs)
    require(is_apart, "two flags write to one file. Give each a file of its own.")
    for field, path in outputs.items():
        require(path != "-", "standard output holds the result. Name a file in place of -.")
        if field in _ENDINGS:
            file_type(path, _ENDINGS[field])
        check_folder(path)
