"""What a filter has learnt from training rows, which is then done to any rows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from wekaid3.data.dataset import Dataset
from wekaid3.filters import FILTERS
from wekaid3.support.saved import Saved, expect

_BY_TYPE: dict[str, type["Step"]] = {}


class ValueRule(NamedTuple):
    """What becomes of one attribute's value, said so that exported code can do the same."""

    attribute: str
    # In place of a missing value: a number or a label.
    fill: float | str | None = None
    # A number becomes the label of its bin. These are the bins' upper ends, but for the last.
    cuts: tuple[float, ...] | None = None
    labels: tuple[str, ...] | None = None


class Step(ABC):
    # Its `type` in a saved model.
    saved_type: ClassVar[str]

    def __init_subclass__(cls) -> None:
        _BY_TYPE[cls.saved_type] = cls

    @abstractmethod
    def apply(self, data: Dataset) -> Dataset:
        """The same rows in the same order, whatever becomes of the columns."""

    @abstractmethod
    def saved(self) -> Saved: ...

    @classmethod
    @abstractmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        """From `saved`, for rows with this header. Raises ValueError if it is damaged."""

    def value_rules(self, header: Dataset) -> list[ValueRule] | None:
        """All that the step does to the attributes that it keeps; None if rules cannot say it."""
        return None


class Chain(Step):
    """Steps, one after another. With none, it changes nothing."""

    saved_type = "chain"

    def __init__(self, steps: Sequence[Step] = ()) -> None:
        self.steps = tuple(steps)

    def apply(self, data: Dataset) -> Dataset:
        for step in self.steps:
            data = step.apply(data)
        return data

    def saved(self) -> Saved:
        return {"filters": [{"type": step.saved_type} | step.saved() for step in self.steps]}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        steps = []
        for part in saved["filters"]:
            steps.append(_step_type(part["type"]).opened(part, header))
            header = steps[-1].apply(header)
        return cls(steps)

    def value_rules(self, header: Dataset) -> list[ValueRule] | None:
        found = []
        for step in self.steps:
            if (rules := step.value_rules(header)) is None:
                return None
            found += rules
            header = step.apply(header)
        return found


def _step_type(name: Any) -> type[Step]:
    # A step is known once its filter's module has been imported.
    for filter_name in FILTERS:
        if name not in _BY_TYPE:
            _ = FILTERS[filter_name]
    expect(name in _BY_TYPE, "a filter's type")
    return _BY_TYPE[name]
