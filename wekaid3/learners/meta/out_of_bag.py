"""The training rows, each as predicted by the members whose bags lack it."""

from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset
from wekaid3.java.dialect import WEKA_38
from wekaid3.learners.predictor import class_prior
from wekaid3.metrics.evaluation import Evaluation
from wekaid3.metrics.text import summary
from wekaid3.support.arrays import Floats
from wekaid3.support.saved import Saved, are_codes, expect, numbers, weights

# Weka has these lines for a numeric class too, with nothing to put in them.
_NO_COMPLEXITY = "".join(
    f"{title:41}0      bits      0      bits/instance\n"
    for title in (
        "Class complexity | order 0",
        "Class complexity | scheme",
        "Complexity improvement     (Sf)",
    )
)


class OutOfBag(NamedTuple):
    # The class column of the rows that got an answer.
    classes: Dataset
    distributions: Floats
    prior: Floats

    @classmethod
    def of(cls, data: Dataset, distributions: Floats) -> Self:
        is_nominal = data.target.is_nominal
        answered = (distributions > 0).any(axis=1) if is_nominal else ~np.isnan(distributions[:, 0])
        classes = data.select([data.class_index]).take(np.asarray(answered))
        return cls(classes, distributions[answered], class_prior(data))

    def evaluation(self) -> Evaluation:
        parts: list[tuple[int, Floats | None]] = [(len(self.classes), self.prior)]
        return Evaluation(self.classes, slice(None), self.distributions, parts, WEKA_38)

    def text(self, with_complexity: bool) -> str:
        result = self.evaluation()
        text = summary(result, with_complexity)
        if with_complexity and not result.is_nominal and result.total > 0:
            return text.replace("\n", "\n" + _NO_COMPLEXITY, 1)
        return text

    def saved(self) -> Saved:
        rows = {"actual": self.classes.y, "weights": self.classes.row_weights}
        return rows | {"distributions": self.distributions, "prior": self.prior}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        target, width = header.target, header.n_classes
        actual = numbers(saved, "actual", (-1,), finite=False)
        expect(target.is_numeric or are_codes(actual, MISSING, width), "actual")
        classes = replace(
            header.select([header.class_index]),
            columns=(actual.astype(target.dtype),),
            weights=weights(saved, "weights", (len(actual),)),
        )
        distributions = numbers(saved, "distributions", (len(actual), width))
        return cls(classes, distributions, numbers(saved, "prior", (width,)))
