"""The Weka command that prepares data as we do of our own accord."""

import shlex

from wekaid3.cli.options import pick
from wekaid3.cli.request import Request
from wekaid3.data.dataset import Dataset
from wekaid3.filters.remove_type import RemoveType
from wekaid3.formats.loading import is_named_arff
from wekaid3.java.strings import join_options
from wekaid3.learners.trees.id3 import Id3

_CHANGES_COLUMNS = ["ignore", "use", "nominal", "missing", "encoding", "format"]


def same_in_weka(request: Request, train: Dataset) -> str:
    """A sentence to end a note with, or nothing."""
    # Weka would read a table its own way.
    files = pick(request.values, ["train", "test"]).values()
    is_read_alike = all(map(is_named_arff, files)) and not pick(request.values, _CHANGES_COLUMNS)
    if is_read_alike and (words := prepared_words(request, train)):
        command = f"java -cp weka.jar {shlex.join(words)}"
        return f"\nFrom the line Id3 on, Weka prints the same with:\n  {command}"
    return ""


def prepared_words(request: Request, train: Dataset) -> list[str] | None:
    """The class to run and its arguments; None if Weka has no way to do the same."""
    learner = request.learner
    if not isinstance(learner, Id3) or not learner.is_like_weka(train):
        return None
    has_strings = any(attribute.kind == "string" for attribute in train.attributes)
    steps = [
        step for step in learner.filters(train) if has_strings or not isinstance(step, RemoveType)
    ]
    named = [" ".join([step.weka_name, *step.weka_options()]) for step in steps]
    chain = "weka.filters.MultiFilter " + join_options(
        [word for text in named for word in ("-F", text)]
    )
    general = request.weka_words(train)
    return [
        "weka.classifiers.meta.FilteredClassifier",
        *general,
        "-F",
        chain,
        "-W",
        learner.weka_name,
    ]
