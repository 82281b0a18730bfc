"""`wekaid3 tune`: choose a depth."""

from collections.abc import Sequence

from wekaid3.api.studies import tune
from wekaid3.cli.console import progress, show, show_json
from wekaid3.cli.options import FOLDS, READING, SEED, help_page, pick, read_data
from wekaid3.cli.studies import COMMON, VALIDATION, study_inputs
from wekaid3.learners.trees.id3 import GROWTH_FLAGS
from wekaid3.options.flags import Flag, read_flags, require, whole
from wekaid3.reports.studies import tuning_data, tuning_text
from wekaid3.support.writing import PICTURE_TYPES, file_type, protect_inputs


def _depths(word: str) -> list[int] | str:
    return word if word == "auto" else [whole(part) for part in word.split(",")]


_FLAGS = [
    Flag("--max-depth LIST", "depths", "the depths to try, or auto: all (default)", _depths),
    Flag("--folds FILE...", "fold_files", "cross-validate on these folds"),
    FOLDS,
    SEED,
    VALIDATION,
    Flag("--plot FILE", "plot", "draw the curve: .png .svg .pdf"),
    *COMMON,
]
_OPENING = """
Examples:
  wekaid3 tune -t train.arff --max-depth 1,2,3,4,5,10,15,20 -T test.arff
  wekaid3 tune -t train.arff --folds fold0.arff fold1.arff fold2.arff fold3.arff
  wekaid3 tune -t train.arff --validation held_out.arff --plot depth.png

Empty leaves take their parent's majority unless --empty-leaf null is given.
"""


def help_text(words: Sequence[str]) -> str:
    return help_page(_OPENING, {"Tuning": _FLAGS, "The tree": GROWTH_FLAGS, "Input": READING})


def run(words: Sequence[str]) -> int:
    values = read_flags(words, [*_FLAGS, *GROWTH_FLAGS, *READING], "wekaid3 tune")
    require(
        len(pick(values, ["fold_files", "folds", "validation"])) < 2,
        "give only one of --folds, -x and --validation.",
    )
    fold_files = values.get("fold_files", [])
    if "plot" in values:
        file_type(values["plot"], PICTURE_TYPES)
        protect_inputs(
            [values["plot"]], [*pick(values, ["train", "test", "validation"]).values(), *fold_files]
        )
    learner, train, validation, test = study_inputs(values)
    study = tune(
        train,
        values.get("depths", "auto"),
        folds=[read_data(path, values, train) for path in fold_files] or values.get("folds"),
        validation=validation,
        test=test,
        learner=learner,
        seed=values.get("seed", 1),
        progress=progress,
    )
    if "plot" in values:
        from wekaid3.pictures.canvas import save
        from wekaid3.pictures.charts import depth_figure

        save(depth_figure(study), values["plot"])
    if "json" in values:
        show_json(tuning_data(study))
    else:
        show(tuning_text(study, abridged=values.get("depths", "auto") == "auto"))
    return 0
