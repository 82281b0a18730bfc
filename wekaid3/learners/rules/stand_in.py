"""ZeroR in the place of a learner that has nothing to learn from."""

from typing import NamedTuple, Self

from wekaid3.data.dataset import Dataset
from wekaid3.learners.base import Learner
from wekaid3.learners.rules.zeror import Constant, ZeroR
from wekaid3.support.arrays import Floats
from wekaid3.support.saved import Saved


class StandIn(NamedTuple):
    """A predictor's `opened` hands over to this one's where `is_saved_in` says so."""

    name: str
    constant: Constant

    @classmethod
    def trained(cls, learner: Learner, data: Dataset) -> Self:
        return cls(learner.name, ZeroR().train(data))

    def distributions(self, data: Dataset) -> Floats:
        return self.constant.distributions(data)

    def text(self) -> str:
        return (
            f"{self.name}\n{'=' * len(self.name)}\n\n"
            "Warning: No model could be built, hence ZeroR model is used:\n\n"
            + self.constant.text()
        )

    def saved(self) -> Saved:
        return {"zeror": self.constant.saved()}

    @staticmethod
    def is_saved_in(saved: Saved) -> bool:
        return "zeror" in saved

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: Learner) -> Self:
        return cls(learner.name, Constant.opened(saved["zeror"], header, learner))
