"""The step that leaves attributes out."""

from collections.abc import Iterable
from typing import Self

from wekaid3.data.dataset import Dataset
from wekaid3.filters.classes import NO_CLASS
from wekaid3.filters.steps import Step, ValueRule
from wekaid3.support.errors import DataError
from wekaid3.support.saved import Saved, are_codes, expect, numbers


class Selection(Step):
    """Keeps some attributes, in the order given. As in Weka, keeping all keeps their order too."""

    saved_type = "select"

    def __init__(self, kept: Iterable[int]) -> None:
        self.kept = tuple(kept)

    def apply(self, data: Dataset) -> Dataset:
        if len(self.kept) == len(data.attributes):
            return data
        if data.class_index in self.kept:
            return data.select(self.kept)
        if not self.kept:
            raise DataError("the filter would leave no attribute.", data.path)
        return data.select(self.kept, NO_CLASS)

    def saved(self) -> Saved:
        return {"kept": self.kept}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        kept = positions_under(saved, "kept", len(header.attributes))
        expect(header.class_index in kept, "kept")
        return cls(kept)

    def value_rules(self, header: Dataset) -> list[ValueRule]:
        return []


def positions_under(saved: Saved, key: str, count: int) -> list[int]:
    """A saved list of different positions below `count`."""
    found = numbers(saved, key, (-1,))
    expect(are_codes(found, 0, count) and len(set(found.tolist())) == len(found), key)
    return list(found.astype(int).tolist())
