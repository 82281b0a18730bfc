"""What every filter is, and chains of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from wekaid3.data.dataset import Dataset
from wekaid3.java.dialect import Dialect


class Fitted(Protocol):
    """What a filter learnt from training rows."""

    def apply(self, data: Dataset) -> Dataset: ...


class Filter(Protocol):
    @property
    def weka_name(self) -> str: ...

    def fit(self, data: Dataset, dialect: Dialect) -> Fitted: ...

    def weka_options(self, dialect: Dialect) -> list[str]:
        """The options as Weka echoes them."""
        ...


def fit_chain(
    filters: Sequence[Filter], data: Dataset, dialect: Dialect
) -> tuple[tuple[Fitted, ...], Dataset]:
    """Each filter fitted on what the one before it gives, and the rows as the last leaves them."""
    fitted = []
    for step in filters:
        fitted.append(step.fit(data, dialect))
        data = fitted[-1].apply(data)
    return tuple(fitted), data


def apply_chain(filters: Sequence[Fitted], data: Dataset) -> Dataset:
    for step in filters:
        data = step.apply(data)
    return data


class Chain(NamedTuple):
    steps: tuple[Fitted, ...]

    def apply(self, data: Dataset) -> Dataset:
        return apply_chain(self.steps, data)


def single_steps(filters: Sequence[Fitted], header: Dataset) -> Iterator[tuple[Fitted, Dataset]]:
    """Each filter, with chains taken apart, and the header as it leaves it."""
    for step in filters:
        after = step.apply(header)
        yield from single_steps(step.steps, header) if isinstance(step, Chain) else [(step, after)]
        header = after
