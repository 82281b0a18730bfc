"""The Weka command that prepares data as we do of our own accord."""

import shlex

from wekaid3.cli.request import Request
from wekaid3.data.dataset import Dataset
from wekaid3.filters.removal import RemoveStrings
from wekaid3.java.strings import join_options
from wekaid3.learners.id3 import Id3


def weka_command(request: Request, train: Dataset) -> str | None:
    """None if Weka has no way to do the same."""
    learner = request.learner
    if not isinstance(learner, Id3) or not learner.is_like_weka(train):
        return None
    has_strings = any(attribute.kind == "string" for attribute in train.attributes)
    steps = [
        step
        for step in learner.filters(train)
        if has_strings or not isinstance(step, RemoveStrings)
    ]
    named = [" ".join([step.weka_name, *step.weka_options(learner.dialect)]) for step in steps]
    chain = "weka.filters.MultiFilter " + join_options(
        [word for text in named for word in ("-F", text)]
    )
    if "target" in request.values:
        request = request._replace(values=request.values | {"target": train.class_index + 1})
    words = ["weka.classifiers.meta.FilteredClassifier", *request.weka_words(), "-F", chain]
    return "java -cp weka.jar " + shlex.join([*words, "-W", learner.weka_name])
