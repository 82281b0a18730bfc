"""Scaling numbers to one range."""

from dataclasses import dataclass

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.scaling import Scale, ScalingFilter
from wekaid3.options.declaring import option

# Dates are scaled too, as milliseconds, and must stay within the years that can be written.
_FARTHEST = 10**13


@dataclass(frozen=True, kw_only=True)
class Normalize(ScalingFilter):
    """Weka's Normalize: each numeric input runs from `start` to `start` + `span` in training.

    `class_too` includes the class.
    """

    span: float = option(
        1.0, "-S X", "the length of the new range", least=-_FARTHEST, most=_FARTHEST
    )
    start: float = option(
        0.0, "-T X", "where the new range begins", least=-_FARTHEST, most=_FARTHEST
    )

    weka_name = "weka.filters.unsupervised.attribute.Normalize"

    def scale_of(self, data: Dataset, index: int) -> Scale:
        column = data.occurring(index)
        low, high = (float(pick.reduce(column, initial=np.nan)) for pick in (np.fmin, np.fmax))
        return Scale(low, high - low, self.span, self.start) if low < high else Scale(0.0, 0.0)

    def echoed(self) -> list[str]:
        return ["-S", "-T", "-unset-class-temporarily"]
