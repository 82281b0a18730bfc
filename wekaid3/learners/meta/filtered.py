"""FilteredClassifier: another learner behind a filter of the user's choice."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wekaid3.data.codes import with_labels
from wekaid3.data.dataset import Dataset
from wekaid3.filters import FILTERS
from wekaid3.filters.base import Filter
from wekaid3.filters.classes import NO_CLASS
from wekaid3.filters.steps import Step
from wekaid3.formats.arff.text import header_text
from wekaid3.learners.base import Model
from wekaid3.learners.meta.behind_filter import BehindFilter
from wekaid3.learners.seeding import generator_from_rows, rows_for, with_next_seed
from wekaid3.options.declaring import option
from wekaid3.support.errors import DataError, Error, UsageError, excerpt


@dataclass(frozen=True, kw_only=True)
class FilteredClassifier(BehindFilter):
    """Weka's way to fit a `filter` on each training set alone, and a `learner` behind it.

    `seed` serves a filter or learner that draws at random, and the resampling of weighted rows.
    """

    filter: Filter = option(
        "supervised.attribute.Discretize",
        "-F FILTER",
        "the filter and its flags",
        convert=FILTERS.make,
    )
    seed: int = option(1, "-S N", "the seed for the filter, the learner and resampling")

    weka_name = "weka.classifiers.meta.FilteredClassifier"
    is_randomizable = True

    def numbers_as_labels(self, data: Dataset) -> list[int]:
        """Those that the filter leaves as they are, whether they are numbers or labels."""
        if not (wanted := self.learner.numbers_as_labels(data)):
            return []
        untouched, n_rows = self._untouched(data, wanted)

        def as_labels(indices: list[int]) -> list[int] | None:
            """Those still untouched as labels; None if the filter then chooses other rows."""
            with suppress(Error):
                still, n_left = self._untouched(with_labels(data, indices), indices)
                if n_left == n_rows:
                    return still
            return None

        found = as_labels(untouched) if untouched else []
        return [index for index in untouched if as_labels([index])] if found is None else found

    def _untouched(self, data: Dataset, indices: list[int]) -> tuple[list[int], int]:
        """Those of these attributes that pass the filter unchanged, and how many rows pass."""
        _, step, rows = self.filtered(data)
        after = step.apply(data)
        places = {attribute: place for place, attribute in enumerate(after.attributes)}

        def is_untouched(index: int) -> bool:
            place = places.get(data.attributes[index])
            return place is not None and np.array_equal(
                after.columns[place], data.columns[index], equal_nan=True
            )

        return list(filter(is_untouched, indices)), len(rows)

    def filtered(self, data: Dataset) -> tuple[Self, Step, Dataset]:
        if self.dialect.old_layout:
            return self, *_run(self.filter, data.labelled())
        random = generator_from_rows(data, self.seed, self)
        rows = rows_for(self.filter, data, random)
        seeded_filter = with_next_seed(self.filter, random)
        step, rows = _run(seeded_filter, rows)
        rows = rows_for(self.learner, rows, random)
        learner = with_next_seed(self.learner, random)
        return replace(self, filter=seeded_filter, learner=learner), step, rows

    def relation_suffix(self, step: Step) -> str:
        return self.filter.relation_suffix()

    def describe(self, model: Model) -> str:
        inner = self.inner_model(model)
        return (
            f"FilteredClassifier using {self.learner} on data filtered through {self.filter}\n\n"
            f"Filtered Header\n{header_text(inner.header)}\n\nClassifier Model\n{inner}"
        )

    def weka_options(self) -> list[str]:
        # A MultiFilter that has been handed no seed yet shows its own.
        return BehindFilter.weka_options(replace(self, filter=self.filter.alone()))

    def echoed(self) -> list[str]:
        return ["-F", "-W"] if self.dialect.old_layout else ["-F", "-S", "-W"]


def _run(chosen: Filter, data: Dataset) -> tuple[Step, Dataset]:
    step, rows = chosen.run(data)
    header = data.header()
    if rows.class_index == NO_CLASS or step.apply(header).y is not header.y:
        message = "inside FilteredClassifier, a filter may not change or remove the class"
        advice = "Leave it out of the filter, or filter the file first."
        raise UsageError(f"{message} {excerpt(data.target.name)}. {advice}")
    if len(data) and not len(rows):
        raise DataError(f"{chosen.name} leaves no rows to train on.", data.path)
    return step, rows
