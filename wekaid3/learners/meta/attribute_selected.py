"""AttributeSelectedClassifier: another learner on the attributes that rank best."""

from dataclasses import dataclass
from typing import Self

from wekaid3.data.dataset import Dataset
from wekaid3.filters.attribute_selection import AttributeSelection, Best, Selecting
from wekaid3.filters.classes import require_nominal_class
from wekaid3.filters.ranges import range_text
from wekaid3.filters.ranking.listing import Ranking
from wekaid3.filters.ranking.ranker import ranking_notes
from wekaid3.filters.remove import Remove
from wekaid3.filters.steps import Step
from wekaid3.formats.arff.text import header_text
from wekaid3.java.random import Random
from wekaid3.learners.base import Model
from wekaid3.learners.meta.behind_filter import BehindFilter
from wekaid3.learners.seeding import rows_for
from wekaid3.support.errors import DataError


@dataclass(frozen=True, kw_only=True)
class AttributeSelectedClassifier(Selecting, BehindFilter):
    """Weka's way to rank attributes on each training set alone, and give the best to a `learner`.

    `evaluator` gives the merits, and `search` is the Ranker that says how many are kept.
    """

    weka_name = "weka.classifiers.meta.AttributeSelectedClassifier"
    takes_numeric_class = False

    def check(self, data: Dataset) -> None:
        require_nominal_class(data, self.chosen_evaluator().name)
        super().check(data)

    def filtered(self, data: Dataset) -> tuple[Self, Step, Dataset]:
        step, rows = AttributeSelection(evaluator=self.evaluator, search=self.search).run(data)
        return self, step, rows_for(self.learner, rows, Random(1))

    def relation_suffix(self, step: Step) -> str:
        return Remove(columns=range_text(_as_best(step).kept), invert=True).relation_suffix()

    def describe(self, model: Model) -> str:
        ranked = _as_best(model.preparation.steps[0]).ranked(model.header)
        ranking = Ranking(model.header, self.chosen_evaluator(), self.search, ranked)
        inner = self.inner_model(model)
        return (
            f"AttributeSelectedClassifier:\n\n{ranking}\n\n"
            f"Header of reduced data:\n{header_text(inner.header)}\n\nClassifier Model\n{inner}"
        )

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        return ranking_notes(data) + super().notes(data, test, model)


def _as_best(step: Step) -> Best:
    if not isinstance(step, Best):
        raise DataError("the saved model is damaged: its first filter is no ranking.")
    return step
