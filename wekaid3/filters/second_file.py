"""The second file of batch mode, which must leave with the first one's header."""

import os

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset
from wekaid3.data.matching import match
from wekaid3.formats.loading import Source, as_dataset, read_or_faults
from wekaid3.formats.options import ReadOptions
from wekaid3.support.arrays import Array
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
    def declared(index: int, codes: Array) -> tuple[Attribute, Array]:
        wanted = header.attributes[index]
        new = data.attributes[index].labels[len(wanted.labels) :]
        note(f"{listed(new)} became ? in {excerpt(wanted.name)}, to keep the first header.")
        return wanted, np.where(codes < len(wanted.labels), codes, MISSING).astype(wanted.dtype)

    longer = [
        index
        for index, (found, wanted) in enumerate(zip(data.attributes, header.attributes))
        if wanted.is_nominal and len(found.labels) > len(wanted.labels)
    ]
    return data.recoded(longer, declared)
