"""What the learners share that put a filter before another learner."""

from abc import abstractmethod
from dataclasses import replace
from typing import Self

from wekaid3.data.dataset import Dataset
from wekaid3.filters.steps import Chain, Step
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.predictor import Predictor, class_prior
from wekaid3.learners.wrapper import Wrapper
from wekaid3.support.errors import DataError


class BehindFilter(Wrapper):
    """Its model is that of the learner inside, with one more step at the start of its preparation.

    So a tree inside is drawn, explained and exported as any other.
    """

    @abstractmethod
    def filtered(self, data: Dataset) -> tuple[Self, Step, Dataset]:
        """This wrapper with the seeds that it hands out, the filter's step, and the rows left."""

    @abstractmethod
    def relation_suffix(self, step: Step) -> str:
        """What Weka adds to the name of the relation that the learner inside gets."""

    @property
    def core(self) -> Learner:
        return self.learner.core

    def build(self, data: Dataset) -> Model:
        seeded, step, rows = self.filtered(data)
        inner = seeded.learner.build(rows)
        preparation = Chain([step, *inner.preparation.steps])
        trained = replace(seeded, learner=inner.learner)
        return Model(trained, data.header(), preparation, inner.predictor, class_prior(data))

    def train(self, data: Dataset) -> Predictor:
        return self.learner.train(data)

    def inner_model(self, model: Model) -> Model:
        own, *others = model.preparation.steps
        relation = model.header.relation + self.relation_suffix(own)
        header = replace(own.apply(model.header), relation=relation)
        return replace(model, learner=self.learner, header=header, preparation=Chain(others))

    def prepared_rows(self, model: Model, data: Dataset) -> Dataset:
        # A model does not keep which rows were drawn, but the same seeds draw them again.
        rows, inner = self.filtered(data)[2], self.inner_model(model)
        if rows.header().attributes != inner.header.attributes:
            raise DataError("these are not the rows that the model was trained on.", data.path)
        return self.learner.prepared_rows(inner, rows)

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        step = model.preparation.steps[0] if model else self.filtered(data)[1]
        tested = None if test is None else step.apply(test)
        rows = step.apply(self.accepted(data))
        # What the filter makes or reads as numbers reaches the learner as numbers.
        if self.learner.numbers_as_labels(rows):
            return Wrapper.notes(self.keeping_numbers(), rows, tested)
        return super().notes(step.apply(data), tested)
