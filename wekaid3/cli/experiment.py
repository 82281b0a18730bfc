"""`wekaid3 experiment`: is one learner really better than another?"""

from collections.abc import Sequence

from wekaid3.api.studies import experiment
from wekaid3.cli.console import progress, show, show_json
from wekaid3.cli.options import (
    CLASS,
    FOLDS,
    JSON,
    READING,
    WEKA,
    flags_and_files,
    help_page,
    needed,
    pick,
    reading_keywords,
)
from wekaid3.cli.outputs import check_outputs
from wekaid3.cli.studies import LEARNER, STYLE
from wekaid3.options.flags import Flag, real, whole
from wekaid3.reports.experiment import experiment_data
from wekaid3.support.errors import require

_FLAGS = [
    LEARNER,
    Flag("--runs N", "runs", "repeat the cross-validation with the seeds 1 to N (10)", whole),
    FOLDS,
    Flag("--measure NAME", "measure", "what to compare (Percent_correct)"),
    Flag("--alpha X", "alpha", "the significance level (0.05)", real),
    Flag("--by-file", "by_file", "a row for each file, in place of each relation name"),
    Flag("--deviations", "deviations", "show the standard deviations"),
    STYLE,
    Flag("--csv FILE", "csv", "write every measure of every fold"),
    CLASS,
    WEKA,
    JSON,
]
_OPENING = """
Examples:
  wekaid3 experiment iris.arff vote.arff --learner J48 --learner "J48 -U" --learner NaiveBayes
  wekaid3 experiment data/ --learner ZeroR --learner J48 --measure Area_under_ROC --format latex

Each learner is tested against the first. v marks a significantly larger mean, * a smaller one.
"""


def help_text(words: Sequence[str]) -> str:
    return help_page(_OPENING, {"The experiment": _FLAGS, "Input": READING})


def run(words: Sequence[str]) -> int:
    values, paths = flags_and_files(words, [*_FLAGS, *READING], "experiment")
    require(paths, "give the files or folders to run on.")
    require(not {"json", "style"} <= set(values), "give --json or --format, not both.")
    check_outputs(pick(values, ["csv"]), paths)
    study = experiment(
        paths,
        needed(values, LEARNER),
        progress=progress,
        **reading_keywords(values),
        **pick(values, ["runs", "folds", "measure", "alpha", "by_file", "csv", "weka"]),
    )
    if "json" in values:
        show_json(experiment_data(study))
    else:
        show(study.text(values.get("style", "text"), deviations="deviations" in values))
    return 0
