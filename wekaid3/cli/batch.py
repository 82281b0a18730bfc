"""`wekaid3 batch`: many files, many learners."""

from collections.abc import Sequence

from wekaid3.api.studies import batch
from wekaid3.cli.console import progress, show, show_json, tell
from wekaid3.cli.options import (
    CLASS,
    FOLDS,
    JSON,
    READING,
    SEED,
    WEKA,
    flags_and_files,
    help_page,
    needed,
    pick,
    reading_keywords,
)
from wekaid3.cli.studies import LEARNER, STYLE
from wekaid3.options.flags import Flag
from wekaid3.reports.batch import batch_text, records
from wekaid3.studies.batch import DEFAULT_LEARNERS
from wekaid3.support.errors import counted, require

_OUTPUT = Flag("-o DIR", "out", "the folder for the results")
_FLAGS = [
    _OUTPUT,
    LEARNER,
    Flag("-T FILE", "test", "the test file for all training files"),
    STYLE,
    Flag("--no-plots", "no_plots", "no pictures"),
    CLASS,
    FOLDS,
    SEED,
    WEKA,
    JSON,
]
_OPENING = f"""
Examples:
  wekaid3 batch homework/ -o results
  wekaid3 batch hw_gmm_*.arff -o results --learner J48 --learner "IBk -K 5" --format latex

NAME_25.arff, NAME-train.arff and NAME.arff are tested on NAME_test.arff, and train1 on test1,
wTrain on wTest and so on. A file with no test file is cross-validated.
The default learners: {", ".join(DEFAULT_LEARNERS)}.
"""


def help_text(words: Sequence[str]) -> str:
    return help_page(_OPENING, {"The batch": _FLAGS, "Input": READING})


def run(words: Sequence[str]) -> int:
    values, paths = flags_and_files(words, [*_FLAGS, *READING], "batch")
    require(paths, "give the folders or files to run on.")
    result = batch(
        paths,
        needed(values, _OUTPUT),
        plots="no_plots" not in values,
        progress=progress,
        **reading_keywords(values),
        **pick(values, ["learners", "test", "weka", "folds", "seed"]),
    )
    if "json" in values:
        show_json({"results": records(result)})
    else:
        show(batch_text(result, values.get("style", "text")))
    if errors := [run.message for run in result.runs if run.status == "error"]:
        tell(f"{counted(len(errors), 'run')} failed. The first: {errors[0]}")
    return 1 if result.failed else 0
