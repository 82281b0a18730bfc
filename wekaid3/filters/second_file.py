"""The second file of batch mode, which must leave with the first one's header."""

import os
from dataclasses import replace

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset
from wekaid3.data.matching import match
from wekaid3.formats.loading import Source, as_dataset, read_or_faults
from wekaid3.formats.options import ReadOptions
from wekaid3.support.errors import DataError, counted, excerpt, listed, note

_DEFAULTS = ReadOptions()


def second_file(source: Source, header: Dataset, options: ReadOptions = _DEFAULTS) -> Dataset:
    """The rows under `header`. Two declared headers must agree; a table is matched by name."""
    if isinstance(source, str | os.PathLike):
        data = next(read_or_faults(os.fspath(source), options, header))
        if isinstance(data, DataError):
            raise data
    else:
        data = as_dataset(source, None if isinstance(source, Dataset) else header, options)
    is_declared = not (data.origin.guessed_types or header.origin.guessed_types)
    if is_declared and (difference := _difference(data, header)):
        raise DataError(f"the headers disagree: {difference}. Declare both alike.", data.path)
    return _without_new_labels(match(data, header), header)


def _difference(data: Dataset, header: Dataset) -> str:
    for number, (found, wanted) in enumerate(zip(data.attributes, header.attributes), 1):
        if found.name != wanted.name:
            here, there = excerpt(found.name), excerpt(wanted.name)
            return f"attribute {number} is {here} here but {there} in the first file"
        if found.kind != wanted.kind or (found.is_nominal and found.labels != wanted.labels):
            here, there = _type_text(found), _type_text(wanted)
            return f"{excerpt(found.name)} is {here} here but {there} in the first file"
    if len(data.attributes) != len(header.attributes):
        here = counted(len(data.attributes), "attribute")
        return f"it has {here}, and the first file has {len(header.attributes)}"
    return ""


def _type_text(attribute: Attribute) -> str:
    return f"{{{listed(attribute.labels)}}}" if attribute.is_nominal else attribute.kind


def _without_new_labels(data: Dataset, header: Dataset) -> Dataset:
    attributes, columns = list(data.attributes), list(data.columns)
    for index, wanted in enumerate(header.attributes):
        if wanted.is_nominal and (new := attributes[index].labels[len(wanted.labels) :]):
            known = np.where(columns[index] < len(wanted.labels), columns[index], MISSING)
            attributes[index], columns[index] = wanted, known.astype(wanted.dtype)
            note(f"{listed(new)} became ? in {excerpt(wanted.name)}, to keep the first header.")
    return replace(data, attributes=tuple(attributes), columns=tuple(columns))
