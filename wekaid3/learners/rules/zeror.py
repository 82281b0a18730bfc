"""ZeroR: the same answer for every row."""

from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.numbers import java_text
from wekaid3.learners.base import Learner
from wekaid3.learners.predictor import class_prior
from wekaid3.support.arrays import Floats
from wekaid3.support.saved import Saved, numbers


class Constant(NamedTuple):
    classes: tuple[str, ...]
    distribution: Floats

    def distributions(self, data: Dataset) -> Floats:
        return np.tile(self.distribution, (len(data), 1))

    def text(self) -> str:
        best = self.distribution.argmax()
        answer = self.classes[best] if self.classes else java_text(self.distribution[0])
        return f"ZeroR predicts class value: {answer}"

    def saved(self) -> Saved:
        return {"distribution": self.distribution}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: Learner) -> Self:
        return cls(header.target.labels, numbers(saved, "distribution", (header.n_classes,)))


class ZeroR(Learner):
    """Weka's baseline: the commonest class, or the mean. It has no options."""

    weka_name = "weka.classifiers.rules.ZeroR"
    predictor = Constant
    takes_numeric_class = True
    is_baseline = True

    def depends_on_row_order(self, data: Dataset) -> bool:
        return data.target.is_numeric or data.weights is not None

    def train(self, data: Dataset) -> Constant:
        return Constant(data.target.labels, class_prior(data))
