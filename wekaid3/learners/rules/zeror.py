"""ZeroR: the same answer for every row."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.numbers import java_text
from wekaid3.learners.base import Learner, Model, class_prior
from wekaid3.support.arrays import Floats


class Constant(NamedTuple):
    distribution: Floats

    def distributions(self, data: Dataset) -> Floats:
        return np.tile(self.distribution, (len(data), 1))


@dataclass(frozen=True, kw_only=True, eq=False)
class ZeroR(Learner):
    weka_name = "weka.classifiers.rules.ZeroR"
    takes_numeric_class = True

    def train(self, data: Dataset) -> Constant:
        return Constant(class_prior(data))

    def describe(self, model: Model) -> str:
        prior = model.prior
        answer = model.classes[prior.argmax()] if model.classes else java_text(prior[0])
        return f"ZeroR predicts class value: {answer}"
