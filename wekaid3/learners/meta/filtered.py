"""FilteredClassifier: another learner behind a filter of the user's choice."""

from dataclasses import dataclass, replace

from wekaid3.data.dataset import Dataset
from wekaid3.filters import FILTERS
from wekaid3.filters.base import Filter
from wekaid3.filters.steps import Chain, Step
from wekaid3.formats.arff.text import header_text
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.predictor import Predictor, class_prior
from wekaid3.learners.seeding import generator_from_rows, rows_for, with_next_seed
from wekaid3.learners.wrapper import Wrapper
from wekaid3.options.declaring import option


@dataclass(frozen=True, kw_only=True)
class FilteredClassifier(Wrapper):
    """Weka's way to fit a `filter` on each training set alone, and a `learner` behind it.

    `seed` serves a filter or learner that draws at random, and the resampling of weighted rows.
    """

    filter: Filter = option(
        "supervised.attribute.Discretize",
        "-F FILTER",
        "the filter and its flags",
        convert=FILTERS.make,
    )
    seed: int = option(1, "-S N", "the seed for the filter, the learner and resampling")

    weka_name = "weka.classifiers.meta.FilteredClassifier"
    is_randomizable = True

    @property
    def core(self) -> Learner:
        return self.learner.core

    def numbers_as_labels(self, data: Dataset) -> list[int]:
        """Those that the filter leaves as they are."""
        if not (wanted := self.learner.numbers_as_labels(data)):
            return []
        filtered = self._filtered(data)[1].apply(data)
        left = {id(filtered.columns[index]) for index in filtered.numeric_inputs}
        return [index for index in wanted if id(data.columns[index]) in left]

    def _filtered(self, data: Dataset) -> tuple["FilteredClassifier", Step, Dataset]:
        """This wrapper with the seeds that it hands out, the filter's step, and the rows left."""
        if self.dialect.old_layout:
            return self, *self.filter.run(data.labelled())
        random = generator_from_rows(data, self.seed, self)
        rows = rows_for(self.filter, data, random)
        seeded_filter = with_next_seed(self.filter, random)
        step, rows = seeded_filter.run(rows)
        rows = rows_for(self.learner, rows, random)
        learner = with_next_seed(self.learner, random)
        return replace(self, filter=seeded_filter, learner=learner), step, rows

    def build(self, data: Dataset) -> Model:
        seeded, step, rows = self._filtered(data)
        inner = seeded.learner.build(rows)
        preparation = Chain([step, *inner.preparation.steps])
        trained = replace(seeded, learner=inner.learner)
        return Model(trained, data.header(), preparation, inner.predictor, class_prior(data))

    def train(self, data: Dataset) -> Predictor:
        return self.learner.train(data)

    def _inner_model(self, model: Model) -> Model:
        own, *others = model.preparation.steps
        relation = model.header.relation + self.filter.relation_suffix()
        header = replace(own.apply(model.header), relation=relation)
        return replace(model, learner=self.learner, header=header, preparation=Chain(others))

    def describe(self, model: Model) -> str:
        inner = self._inner_model(model)
        return (
            f"FilteredClassifier using {self.learner} on data filtered through {self.filter}\n\n"
            f"Filtered Header\n{header_text(inner.header)}\n\nClassifier Model\n{inner}"
        )

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        step = model.preparation.steps[0] if model else self._filtered(data)[1]
        return super().notes(step.apply(data), None if test is None else step.apply(test))

    def echoed(self) -> list[str]:
        return ["-F", "-W"] if self.dialect.old_layout else ["-F", "-S", "-W"]
