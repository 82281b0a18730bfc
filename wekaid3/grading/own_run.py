"""Our side of a comparison: one learner on one data set, worked out as far as it is needed."""

from functools import cached_property

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.evaluation import testing
from wekaid3.evaluation.testing import Outcome, Plan
from wekaid3.grading.judging.findings import compared_findings, judged_findings
from wekaid3.grading.judging.referee import Referee
from wekaid3.grading.results import TreeFindings
from wekaid3.grading.weka_results.document import Document, read_document
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.trees.id3 import Id3


class OwnRun:
    def __init__(self, learner: Learner, data: Dataset, model_plan: Plan) -> None:
        """`model_plan` says which rows are behind the printed model."""
        learner.check(data)
        self.learner, self.data = learner, data
        self._rows = testing.training_and_split(learner, data, model_plan)[0]

    @cached_property
    def model(self) -> Model:
        return self.learner.build(self.learner.accepted(self._rows))

    @cached_property
    def model_document(self) -> Document:
        return read_document(f"=== Classifier model ===\n{self.model}", "wekaid3")

    @property
    def is_judged(self) -> bool:
        """A simplified tree departs from the gains on purpose."""
        core = self.learner.core
        return isinstance(core, Id3) and not core.simplify and self.data.target.is_nominal

    @property
    def reads_any_tree(self) -> bool:
        return self.is_judged or (self.data.target.is_nominal and self.model.tree is not None)

    @cached_property
    def referee(self) -> Referee:
        core, rows = self.learner.core, self._rows
        if core is not self.learner:
            rows = self.model.learner.prepared_rows(self.model, self.learner.accepted(rows))
        return Referee(core if isinstance(core, Id3) else Id3(numeric="threshold"), rows)

    def findings(self, text: str, path: str) -> TreeFindings:
        if self.is_judged:
            return judged_findings(self.referee, text, path)
        return compared_findings(self.referee, self.model.tree_for("diff"), text, path)

    def outcome(self, plan: Plan) -> Outcome:
        """Its tests, without building the printed model again."""
        model, trials = self.model, []
        if plan.on_training:
            rows = self.learner.accepted(self._rows)
            trials.append(testing.timed_trial("training", model, rows, plan.costs))
            model = model.after(rows)
        if plan.test is not None:
            rows = match(plan.test, model.header)
            trials.append(testing.timed_trial("test", model, rows, plan.costs))
        elif plan.holds_out:
            rest = plan._replace(on_training=False, needs_model=False)
            trials += testing.run(self.learner, self.data, rest).trials
        return Outcome(self.learner, self.model, 0.0, trials, plan)
