"""Our side of `wekaid3 diff -t`."""

from dataclasses import replace
from functools import cached_property

from wekaid3.cli.equivalent import prepared_words
from wekaid3.cli.real_weka import weka_dialect, weka_output
from wekaid3.cli.request import Request
from wekaid3.cli.train import plan_for, read_inputs, text_of
from wekaid3.evaluation import testing
from wekaid3.evaluation.testing import Plan
from wekaid3.grading.comparison import Comparison, compare
from wekaid3.grading.document import Document, read_document
from wekaid3.grading.verdicts import Referee
from wekaid3.learners.trees.id3 import Id3
from wekaid3.options.flags import require
from wekaid3.support.errors import DataError


class OwnRun:
    def __init__(self, request: Request) -> None:
        self._request = request
        self.train, test = read_inputs(request)
        self._plan = plan_for(request, self.train, test)
        # Testing waits until a file has statistics to compare.
        untested = Plan(
            False, None, self._plan.split_percent, self._plan.preserve_order, None, self._plan.seed
        )
        self._model = testing.run(request.learner, self.train, untested).model
        assert self._model is not None
        core = request.learner.core
        self._referee = None
        if isinstance(core, Id3) and self.train.target.is_nominal:
            rows = testing.training_and_split(request.learner, self.train, untested)[0]
            self._referee = Referee(self._model, rows, core)
        can_judge = self._referee and "--simplify" not in request.learner_words
        limits = "Id3 with a nominal class, and without --simplify"
        require(can_judge or "accept_ties" not in request.values, f"--accept-ties is for {limits}.")

    def _read(self, text: str, path: str) -> Document:
        return read_document(text, path, self._referee.knows if self._referee else None)

    @cached_property
    def _model_only(self) -> Document:
        return self._read(str(self._model), "wekaid3")

    @cached_property
    def _whole(self) -> Document:
        outcome = testing.run(self._request.learner, self.train, self._plan)
        return self._read(text_of(outcome, self._request), "wekaid3")

    def compare(self, text: str, path: str) -> Comparison:
        theirs = self._read(text, path)
        return compare(theirs, self._whole if theirs.tables else self._model_only, self._referee)


def beside_weka(request: Request) -> tuple[Comparison, str]:
    """The user's Weka against us in its dialect, and that dialect's name."""
    classpath = request.values["classpath"]
    version = weka_dialect(classpath)
    request = request._replace(learner=replace(request.learner, weka=version))
    ours = OwnRun(request)
    if isinstance(request.learner, Id3) and not request.learner.is_like_weka(ours.train):
        raise DataError("Weka's Id3 has no way to do the same with this data and these options.")
    prepared = prepared_words(request, ours.train) if request.learner.notes(ours.train) else None
    own_flags = [] if isinstance(request.learner, Id3) else request.learner_words
    words = prepared or [request.learner.weka_name, *request.weka_words(ours.train), *own_flags]
    return ours.compare(weka_output(classpath, words), f"Weka {version}"), version
