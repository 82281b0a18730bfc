"""The step that leaves attributes out."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.steps import Step, ValueRule
from wekaid3.support.saved import Saved, are_codes, expect, numbers


class Selection(Step):
    saved_type = "select"

    def __init__(self, kept: Iterable[int]) -> None:
        self.kept = tuple(kept)

    def apply(self, data: Dataset) -> Dataset:
        return data if len(self.kept) == len(data.attributes) else data.select(self.kept)

    def saved(self) -> Saved:
        return {"kept": self.kept}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        kept = numbers(saved, "kept", (-1,))
        expect(are_codes(kept, 0, len(header.attributes)) and (np.diff(kept) > 0).all(), "kept")
        return cls(kept.astype(int).tolist())

    def value_rules(self, header: Dataset) -> list[ValueRule]:
        return []
