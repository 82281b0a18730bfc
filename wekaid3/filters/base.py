"""What every filter is, and chains of them."""

from collections.abc import Sequence
from typing import Protocol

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
