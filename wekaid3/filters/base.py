"""What every filter is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from wekaid3.data.dataset import Dataset
from wekaid3.filters import FILTERS
from wekaid3.filters.steps import Chain, Step
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.options.scheme import Scheme


class Filter(Scheme, ABC):
    """A way to prepare data. This kind changes columns, in training and in testing alike."""

    # True if it drops, reorders or reweights rows. That is done to training rows only.
    changes_rows: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        FILTERS.add(cls)

    @abstractmethod
    def learn(self, data: Dataset) -> Step:
        """What is to be done to any rows."""

    def run(self, data: Dataset) -> tuple[Step, Dataset]:
        """What it learns from training rows, and those rows as it leaves them."""
        step = self.learn(data)
        return step, step.apply(data)

    def relation_suffix(self) -> str:
        """What Weka adds to the name of the relation."""
        return f"-{self.weka_name}" + "".join(word.strip() for word in self.weka_options())

    def fit(self, data: Source) -> "FittedFilter":
        data = as_dataset(data)
        step, filtered = self.run(data)
        renamed = replace(filtered, relation=data.relation + self.relation_suffix())
        return FittedFilter(data.header(), step, renamed)

    def apply(self, data: Source) -> Dataset:
        """The filtered data."""
        return self.fit(data).training


class RowFilter(Filter):
    changes_rows = True

    @abstractmethod
    def sample(self, data: Dataset) -> Dataset:
        """The training rows as it leaves them."""

    def learn(self, data: Dataset) -> Step:
        return Chain()

    def run(self, data: Dataset) -> tuple[Step, Dataset]:
        return self.learn(data), self.sample(data)


class FittedFilter(NamedTuple):
    """A filter that has seen training rows. `training` is what became of those."""

    header: Dataset
    step: Step
    training: Dataset

    def apply(self, data: Source) -> Dataset:
        """Other rows, all of them, with their columns changed as those of training were."""
        filtered = self.step.apply(as_dataset(data, self.header))
        return replace(filtered, relation=self.training.relation)


def run_all(filters: Sequence[Filter], data: Dataset) -> tuple[Chain, Dataset]:
    """Each filter run on what the one before it gives."""
    steps = []
    for each in filters:
        step, data = each.run(data)
        steps.append(step)
    return Chain(steps), data
