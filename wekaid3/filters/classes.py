"""The class, as filters see it. Unlike learners, they also work on data that has none."""

from dataclasses import replace
from typing import Any

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Ints, sort_keys
from wekaid3.support.errors import UnsuitableError, UsageError, excerpt

# The class index of such data. It never leaves the filters.
NO_CLASS = -1


def without_class(data: Dataset) -> Dataset:
    return replace(data, class_index=NO_CLASS)


def with_some_class(data: Dataset) -> Dataset:
    """The last attribute stands in, as when a file is read."""
    return data.with_class("last") if data.class_index == NO_CLASS else data


def class_too() -> Any:
    """The option of the filters that otherwise leave the class alone."""
    return option(False, "-unset-class-temporarily", "filter the class too")


def require_class(data: Dataset, owner: str) -> None:
    if data.class_index == NO_CLASS:
        raise UsageError(f"{owner} needs a class. Name one, as in -c last, and do not remove it.")
    if data.target.kind == "string":
        raise _unsuitable_class(data, owner, "nominal or numeric")


def require_nominal_class(data: Dataset, owner: str) -> None:
    if data.class_index != NO_CLASS and not data.target.is_nominal:
        raise _unsuitable_class(data, owner, "nominal")
    require_class(data, owner)


def _unsuitable_class(data: Dataset, owner: str, wanted: str) -> UnsuitableError:
    name, kind = excerpt(data.target.name), data.target.kind
    converter = "StringToNominal" if kind == "string" else "NumericToNominal"
    advice = f"Choose another with -c, or first run {converter} -R {data.class_index + 1}."
    return UnsuitableError(
        f"{owner} needs a {wanted} class, but {name} is {kind}. {advice}", data.path
    )


def missing_as_first(labels: Ints) -> Ints:
    """Weka's supervised filters take a missing class for the first."""
    return np.maximum(labels, 0)


def rows_by_class(labels: Ints, n_classes: int) -> list[Ints]:
    """The rows of each class, in their order. No label is missing."""
    in_order, rows = sort_keys(labels, n_classes)
    return np.split(rows, in_order.searchsorted(np.arange(1, n_classes)))
