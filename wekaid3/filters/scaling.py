"""Numeric attributes shifted and stretched."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.classes import class_too, without_class
from wekaid3.filters.steps import Step
from wekaid3.support.arrays import Floats
from wekaid3.support.errors import DataError, excerpt
from wekaid3.support.parallel import in_threads
from wekaid3.support.saved import Saved, expect

_WORTH_THREADS = 100_000


class Scale(NamedTuple):
    """x becomes (x − origin) / unit · factor + shift, or 0 if the unit is 0."""

    origin: float
    unit: float
    factor: float = 1.0
    # Adding −0 changes no number, whereas adding 0 would change −0.
    shift: float = -0.0

    def of(self, column: Floats) -> Floats:
        if not self.unit:
            return np.where(np.isnan(column), np.nan, 0.0)
        return (column - self.origin) / self.unit * self.factor + self.shift


class Scaling(Step):
    saved_type = "scale"

    def __init__(self, scales: Mapping[int, Scale]) -> None:
        # By the attribute's position.
        self.scales = scales

    def apply(self, data: Dataset) -> Dataset:
        return data.revalued(self.scales, lambda index, values: self.scales[index].of(values))

    def saved(self) -> Saved:
        return {"scales": [{"attribute": i} | scale._asdict() for i, scale in self.scales.items()]}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        scales, numeric = {}, set(header.numeric_inputs)
        for part in saved["scales"]:
            index = part["attribute"]
            expect(isinstance(index, int) and index in numeric, "attribute")
            scales[index] = Scale(*(float(part[key]) for key in Scale._fields))
            expect(np.isfinite(scales[index]).all(), "scales")
        return cls(scales)


@dataclass(frozen=True, kw_only=True)
class ScalingFilter(Filter):
    """What Normalize and Standardize share."""

    class_too: bool = class_too()

    @abstractmethod
    def scale_of(self, data: Dataset, index: int) -> Scale: ...

    def learn(self, data: Dataset) -> Scaling:
        data = without_class(data) if self.class_too else data
        indices = data.numeric_inputs
        found = in_threads(partial(self.scale_of, data), indices, len(data) > _WORTH_THREADS)
        scales = dict(zip(indices, found))
        for index, scale in scales.items():
            if not np.isfinite(scale).all():
                name = excerpt(data.attributes[index].name)
                message = f"{name} holds Infinity or a number too large to scale."
                raise DataError(f"{message} Write ? for a missing value.", data.path)
        return Scaling(scales)
