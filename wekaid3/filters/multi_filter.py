"""Several filters as one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from wekaid3.data.dataset import Dataset
from wekaid3.filters import FILTERS
from wekaid3.filters.base import Filter, run_all
from wekaid3.filters.steps import Chain, Step
from wekaid3.options.declaring import option


def _filters(specs: Any) -> tuple[Filter, ...]:
    return tuple(map(FILTERS.make, specs if isinstance(specs, list | tuple) else [specs]))


@dataclass(frozen=True, kw_only=True)
class MultiFilter(Filter):
    """Weka's chain of `filters`, each run on what the one before gives.

    In Weka 3.8, `seed` takes the place of every seed among them.
    """

    filters: tuple[Filter, ...] = option(
        "AllFilter", "-F FILTER", "a filter; repeatable", convert=_filters, repeats=True
    )
    seed: int | None = option(None, "-S N", "the seed of all that draw at random (1)")

    weka_name = "weka.filters.MultiFilter"
    is_randomizable = True

    @property
    def changes_rows(self) -> bool:  # type: ignore[override]
        return any(each.changes_rows for each in self.filters)

    def seeded(self, seed: int) -> Self:
        filters = [each.seeded(seed) if each.is_randomizable else each for each in self.filters]
        return replace(self, filters=tuple(filters), seed=seed)

    def alone(self) -> Self:
        chain = replace(self, filters=tuple(each.alone() for each in self.filters))
        if self.dialect.old_layout:
            return chain
        return chain.seeded(1 if self.seed is None else self.seed)

    def learn(self, data: Dataset) -> Chain:
        return self.run(data)[0]

    def run(self, data: Dataset) -> tuple[Chain, Dataset]:
        return run_all(self.filters, data)

    def run_again(self, step: Step, data: Dataset) -> Dataset:
        assert isinstance(step, Chain)
        for each, own_step in zip(self.filters, step.steps):
            data = each.run_again(own_step, data)
        return data

    def weka_options(self) -> list[str]:
        words = super().weka_options()
        return [word.strip() for word in words] if self.dialect.old_layout else words

    def echoed(self) -> Sequence[str]:
        return ["-F"] if self.dialect.old_layout else ["-F", "-S"]

    def relation_suffix(self) -> str:
        parts = "".join(each.relation_suffix() for each in self.filters)
        return parts + super().relation_suffix()
