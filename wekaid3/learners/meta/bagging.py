"""Bagging: a vote of models, each trained on a sample of the rows drawn with replacement."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sampling import AliasTable
from wekaid3.java.random import Random
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.general import GENERAL_FLAGS, WithGeneralOptions
from wekaid3.learners.meta.out_of_bag import OutOfBag
from wekaid3.learners.meta.vote import Vote, poll
from wekaid3.learners.seeding import with_next_seed
from wekaid3.learners.wrapper import Wrapper, inner
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Floats, Ints
from wekaid3.support.errors import require
from wekaid3.support.kernels import is_large_job, repeated
from wekaid3.support.parallel import as_they_come
from wekaid3.support.progress import tracked

BAG_FLAGS = (
    "-P",
    "-O",
    "-store-out-of-bag-predictions",
    "-output-out-of-bag-complexity-statistics",
)
# With fewer values, threads would mostly wait for each other.
_WORTH_THREADS = 5_000


@dataclass(frozen=True, kw_only=True)
class Bagger(WithGeneralOptions):
    """What RandomForest shares with Bagging."""

    iterations: int = option(10, "-I N", "the number of models", least=0, most=1_000_000)
    bag_percent: int = option(100, "-P N", "a bag's size, in % of the rows", least=0, most=100)
    seed: int = option(1, "-S N", "the seed")
    out_of_bag: bool = option(False, "-O", "test each row on the models that did not see it")
    out_of_bag_complexity: bool = option(
        False, "-output-out-of-bag-complexity-statistics", "with -O, what -k adds"
    )
    store_out_of_bag: bool = option(False, "-store-out-of-bag-predictions", "-O always does")
    print_members: bool = option(False, "-print", "print each model")
    slots: int = option(1, "-num-slots N", "has no effect: all cores are used", least=0)

    predictor = Vote
    is_randomizable = True

    @property
    @abstractmethod
    def member(self) -> Learner:
        """Before it gets its seed."""

    @property
    @abstractmethod
    def weighs_copies(self) -> bool:
        """Whether a row that is drawn three times comes once, with weight 3."""

    def training_rows(self, data: Dataset) -> Dataset:
        # Rows without a class are drawn like any other.
        return data

    def train(self, data: Dataset) -> Vote:
        table, random, member = AliasTable(data.row_weights), Random(self.seed), self.member
        learners = [with_next_seed(member, random) for _ in range(self.iterations)]
        build = _builder(member, data)

        def bag(index: int) -> Ints:
            seed = (self.seed + index + 2**31) % 2**32 - 2**31
            return table.draw(int(len(data) * (self.bag_percent / 100)), Random(seed))

        def copies(index: int) -> Ints:
            return np.bincount(bag(index), minlength=len(data))

        def train_member(index: int) -> Model:
            if not self.weighs_copies:
                rows = bag(index)
                return build(learners[index], rows, np.ones(len(rows)))
            counts = copies(index)
            rows = (counts > 0).nonzero()[0]
            return build(learners[index], rows, counts[rows].astype(float))

        members = list(tracked(_each(train_member, self.iterations, data), self.iterations))
        if not self.out_of_bag:
            return Vote(self, members, None)

        def left_out() -> Iterator[Ints]:
            return ((copies(index) == 0).nonzero()[0] for index in range(self.iterations))

        vote = Vote(self, members, OutOfBag.of(data, poll(members, data, left_out())))
        if not vote.widens_ranges:
            return vote
        asked = map(data.take, left_out())
        return vote._replace(members=list(map(Model.after, members, asked)))


def _builder(member: Learner, data: Dataset) -> Callable[[Learner, Ints, Floats], Model]:
    """A learner that has `bagging` does once what all its bags need."""

    def build(learner: Learner, rows: Ints, weights: Floats) -> Model:
        return learner.build(
            replace(data.take(rows), weights=None if (weights == 1).all() else weights)
        )

    return (member.bagging(data) if hasattr(member, "bagging") else None) or build


def _each(train: Callable[[int], Model], count: int, data: Dataset) -> Iterator[Model]:
    """The first member shows whether kernels are compiled, and so can run side by side."""
    train = repeated(train, count)
    yield from map(train, range(min(count, 1)))
    is_large = is_large_job() and len(data) * len(data.attributes) > _WORTH_THREADS
    yield from as_they_come(train, range(1, count), is_large)


@dataclass(frozen=True, kw_only=True)
class Bagging(Bagger, Wrapper):
    """Breiman (1996): a vote of `iterations` models of any `learner`, each on a bootstrap sample.

    The samples: `bag_percent`, `seed`, `copies_as_weights`. The text: `out_of_bag`,
    `out_of_bag_complexity`, `print_members`, `decimal_places`.
    Without effect: `batch_size`, `debug`, `unchecked`, `slots`, `store_out_of_bag`.
    """

    learner: Learner = inner("REPTree")
    copies_as_weights: bool = option(
        False, "-represent-copies-using-weights", "list a drawn row once, weighed by its copies"
    )

    weka_name = "weka.classifiers.meta.Bagging"
    echo_order = (
        *BAG_FLAGS,
        *("-represent-copies-using-weights", "-print", "-S", "-num-slots", "-I"),
        *GENERAL_FLAGS,
        "-W",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.batch_size != Bagger.batch_size and hasattr(self.learner, "batch_size"):
            changes: dict[str, Any] = {"batch_size": self.batch_size}
            object.__setattr__(self, "learner", replace(self.learner, **changes))
        require(
            self.learner.takes_weights or not self.copies_as_weights,
            f"{self.learner.name} cannot use weights. Leave out -represent-copies-using-weights.",
        )

    @property
    def member(self) -> Learner:
        return self.learner

    @property
    def weighs_copies(self) -> bool:
        return self.copies_as_weights

    def weka_options(self) -> list[str]:
        """Weka has the general flags between the member's name and its own flags."""
        words = super().weka_options()
        general, name = words.index("-I") + 2, words.index("-W")
        return [*words[:general], *words[name : name + 2], *words[general:name], *words[name + 2 :]]

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        # The weights only decide how often rows are drawn.
        return self.learner.notes(data.unweighted(), test)
