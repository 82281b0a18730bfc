"""What the learners that are built from another learner share."""

from dataclasses import dataclass, replace
from typing import Any, Self

from wekaid3.data.dataset import Dataset
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.seeding import has_uneven_weights
from wekaid3.options.declaring import option


def inner(default: str) -> Any:
    """The field `learner`, which takes a Learner or its text, and gets the wrapper's dialect."""
    return option(default, "-W LEARNER", "the learner; its flags follow --", convert=LEARNERS.make)


@dataclass(frozen=True, kw_only=True)
class Wrapper(Learner):
    """Takes any learner, another wrapper included. Its members are made with `Learner.build`."""

    learner: Learner = inner("J48")

    # Whether it does is for the learner inside to say.
    takes_numeric_class = True

    def check(self, data: Dataset) -> None:
        self.learner.check(data)
        super().check(data)

    def numbers_as_labels(self, data: Dataset) -> list[int]:
        return self.learner.numbers_as_labels(data)

    def keeping_numbers(self) -> Self:
        return replace(self, learner=self.learner.keeping_numbers())

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        is_resampled = has_uneven_weights(data) and not self.learner.takes_weights
        return self.learner.notes(data.unweighted() if is_resampled else data, test)

    def echoed(self) -> list[str]:
        return sorted(super().echoed(), key=lambda flag: flag == "-W")
