"""The Weka command that prepares data as we do of our own accord."""

import shlex

from wekaid3.cli.options import pick
from wekaid3.cli.request import Request
from wekaid3.data.dataset import Dataset
from wekaid3.formats.loading import is_named_arff
from wekaid3.grading.weka_results.real_weka import behind_filters

_CHANGES_COLUMNS = ["ignore", "use", "nominal", "missing", "encoding", "format"]


def same_in_weka(request: Request, train: Dataset) -> str:
    """A sentence to end a note with, or nothing."""
    # Weka would read a table its own way.
    files = pick(request.values, ["train", "test"]).values()
    if not all(map(is_named_arff, files)) or pick(request.values, _CHANGES_COLUMNS):
        return ""
    general = request.weka_words(train)
    if len(train) < 10 and not pick(request.values, ["folds", "test", "split_percent", "no_cv"]):
        general.append("-no-cv")
    if not (words := behind_filters(request.learner, train, general)):
        return ""
    command = f"java -cp weka.jar {shlex.join(words)}"
    return f"\nFrom the line Id3 on, Weka prints the same with:\n  {command}"
