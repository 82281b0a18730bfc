"""What every filter is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple, Self

from wekaid3.data.dataset import Dataset
from wekaid3.filters import FILTERS
from wekaid3.filters.classes import with_some_class, without_class
from wekaid3.filters.second_file import second_file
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

    def alone(self) -> Self:
        """The filter as Weka runs it outside a learner."""
        return self

    def run_again(self, step: Step, data: Dataset) -> Dataset:
        """What batch mode makes of a second file, given what was learnt from the first."""
        return step.apply(data)

    def relation_suffix(self) -> str:
        """What Weka adds to the name of the relation."""
        return f"-{self.weka_name}" + "".join(word.strip() for word in self.weka_options())

    def fit(self, data: Source, *, has_class: bool = True) -> "FittedFilter":
        """Without `has_class`, the class is an attribute like any other, as without -c."""
        data, alone = as_dataset(data), self.alone()
        step, filtered = alone.run(data if has_class else without_class(data))
        renamed = replace(filtered, relation=data.relation + alone.relation_suffix())
        return FittedFilter(data.header(), step, with_some_class(renamed), alone, has_class)

    def apply(self, data: Source, *, has_class: bool = True) -> Dataset:
        """The filtered data. If its class is gone, the last attribute takes that place."""
        return self.fit(data, has_class=has_class).training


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
    filter: Filter
    has_class: bool

    def apply(self, data: Source) -> Dataset:
        """Other rows, with their columns changed as those of training were: Weka's batch mode."""
        data = second_file(data, self.header)
        data = data if self.has_class else without_class(data)
        filtered = with_some_class(self.filter.run_again(self.step, data))
        return replace(filtered, relation=self.training.relation)


def run_all(filters: Sequence[Filter], data: Dataset) -> tuple[Chain, Dataset]:
    """Each filter run on what the one before it gives."""
    steps = []
    for each in filters:
        step, data = each.run(data)
        steps.append(step)
    return Chain(steps), data
