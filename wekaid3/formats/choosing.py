"""Which of a file's columns are kept, which is the class, and what the user says they hold."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekaid3.data.codes import with_labels
from wekaid3.data.dataset import MISSING, Attribute, Dataset, recode
from wekaid3.data.ranges import find_column, find_columns
from wekaid3.formats.options import ReadOptions
from wekaid3.support.arrays import Array
from wekaid3.support.errors import DataError, UsageError, excerpt


class ChosenColumns(NamedTuple):
    """Positions among the file's own columns."""

    kept: list[int]
    target: int
    nominal: list[int]


def choose(
    names: Sequence[str],
    options: ReadOptions,
    path: str,
    target: int | None = None,
    unnamed: Collection[int] = (),
) -> ChosenColumns:
    """`target` is the file's own class, if it has one. `unnamed` columns stay only on request."""
    ignored = set(find_columns(options.ignore, names, path) if options.ignore else ())
    left = [index for index in range(len(names)) if index not in ignored and index not in unnamed]
    if not left:
        raise DataError("no column is left to read.", path)
    if options.target == "last" and "last" not in names:
        target = max(set(range(len(names))).difference(unnamed))
    elif options.target is not None:
        target = find_column(options.target, names, path)
    elif target is None or target in ignored:
        target = left[-1]
    if target in ignored:
        raise UsageError(f"--ignore holds the class, {excerpt(names[target])}.")
    if options.use:
        left = [index for index in find_columns(options.use, names, path) if index not in ignored]
    nominal = sorted(find_columns(options.nominal, names, path)) if options.nominal else []
    return ChosenColumns(sorted({*left, target}), target, nominal)


def with_choice(data: Dataset, options: ReadOptions) -> Dataset:
    """Training data whose types are settled, with the columns and the class that were asked for."""
    if options.target is None and not (options.ignore or options.use or options.nominal):
        return data
    names = data.names(range(len(data.attributes)))
    choice = choose(names, options, data.path, data.class_index)
    data = with_labels(data, choice.nominal)
    attributes = list(data.attributes)
    for index in choice.nominal:
        if attributes[index].kind == "date":
            raise UsageError(f"--nominal holds {excerpt(names[index])}, which is a date.")
        attributes[index] = attributes[index]._replace(kind="nominal")
    origin = data.origin._replace(columns=data.origin.columns or tuple(names))
    data = replace(data, attributes=tuple(attributes), class_index=choice.target, origin=origin)
    return data.select(choice.kept)


def numbers_among(words: Collection[str]) -> list[float]:
    numbers = []
    for word in words:
        with suppress(ValueError):
            numbers.append(float(word))
    return numbers


def with_missing(data: Dataset, words: frozenset[str] | None) -> Dataset:
    """`data` with the labels and numbers among `words` made missing."""
    if words is None:
        return data

    def without_words(index: int, values: Array) -> tuple[Attribute, Array]:
        old = data.attributes[index]
        if old.kind == "numeric":
            return old, np.where(np.isin(values, numbers_among(words)), np.nan, values)
        new = old._replace(labels=tuple(label for label in old.labels if label not in words))
        code_of = {label: code for code, label in enumerate(new.labels)}
        return new, recode(values, [code_of.get(label, MISSING) for label in old.labels], new.dtype)

    touched = [
        index
        for index, attribute in enumerate(data.attributes)
        if attribute.kind == "numeric" or words.intersection(attribute.labels)
    ]
    origin = data.origin._replace(missing_words=words)
    return replace(data.recoded(touched, without_words), origin=origin)
