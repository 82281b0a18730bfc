"""The files that a command writes. Whatever may be refused is refused before any is."""

import os
from collections.abc import Iterable

from wekaid3.api.curves import drawn_labels
from wekaid3.cli.options import Values, pick
from wekaid3.cli.showing import FILES
from wekaid3.data.dataset import Dataset
from wekaid3.evaluation.testing import Outcome
from wekaid3.metrics.thresholds import THRESHOLD_TYPES
from wekaid3.options.flags import require
from wekaid3.pictures import DRAWING_TYPES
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
    """Before any long work. `outputs` has the paths by their flags' fields."""
    protect_inputs(outputs.values(), inputs)
    is_apart = len(set(map(os.path.realpath, outputs.values()))) == len(outputs)
    require(is_apart, "two flags write to one file. Give each a file of its own.")
    for field, path in outputs.items():
        require(path != "-", "standard output holds the result. Name a file in place of -.")
        if field in _ENDINGS:
            file_type(path, _ENDINGS[field])
        check_folder(path)


def write_outputs(
    outcome: Outcome, train: Dataset | None, test: Dataset | None, values: Values
) -> None:
    label = values.get("threshold_label")
    # These two raise if the tested rows give no curve.
    if "threshold_file" in values:
        outcome.trials[-1].evaluation.curve(label)
    if "roc" in values:
        drawn_labels(outcome.trials[-1].evaluation, label)
    if pick(values, FILES):
        from wekaid3.cli.extras import write_files

        assert outcome.model is not None
        write_files(outcome.model, train, test, values, outcome.trials)
    if "roc" in values:
        outcome.trials[-1].evaluation.draw_curves(values["roc"], label)
    if "threshold_file" in values:
        outcome.trials[-1].evaluation.save_curve(values["threshold_file"], label)
