"""Fitting a test file to the training header, by names and not by positions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset, is_missing, missing_column, recode
from wekaid3.support.arrays import Array, count_codes, distinct, joined_weights, ranked
from wekaid3.support.errors import DataError, counted, did_you_mean, excerpt, listed, note

# Up to this many, comparing a column with each value is faster than ranking it.
_FEW_VALUES = 32


def match(data: Dataset, header: Dataset, *, needs_class: bool = True) -> Dataset:
    """`data` with the header's attributes, in its order and with its codes.

    Labels that the header lacks are added after its own, so a code beyond the header's labels
    marks a value that training never saw.
    """
    if data.class_index == header.class_index and data.attributes == header.attributes:
        return data
    position = {attribute.name: index for index, attribute in enumerate(data.attributes)}
    names = {attribute.name for attribute in header.attributes}
    extra = [name for name in position if name not in names]
    absent = [a.name for a in header.attributes if a.name not in position]
    absent = [name for name in absent if needs_class or name != header.target.name]
    if absent:
        advice = did_you_mean(absent[0], extra).replace("Did you mean", "Is it the one named")
        advice = advice or (
            f"It has {listed(extra)} instead." if extra else "Add it, with ? if unknown."
        )
        raise DataError(f"it lacks the training file's {listed(absent)}. {advice}", data.path)
    if extra:
        note(f"{data.path or 'test data'}: left out {listed(extra)}, which training did not have.")
    attributes, columns = [], []
    for index, wanted in enumerate(header.attributes):
        is_class = index == header.class_index
        if is_class and not needs_class:
            attribute = wanted
            column = missing_column(wanted, len(data))
        else:
            found, column = (
                data.attributes[position[wanted.name]],
                data.columns[position[wanted.name]],
            )
            is_told = data.origin.is_matched and found.labels[: len(wanted.labels)] == wanted.labels
            spelling = {
                **data.origin.spellings.get(found.name, {}),
                **header.origin.spellings.get(wanted.name, {}),
            }
            attribute, column = _convert(found, column, wanted, spelling, data.path)
            if wanted.is_nominal and len(attribute.labels) > len(wanted.labels) and not is_told:
                _report_new_labels(attribute, column, wanted, is_class, data.path)
        attributes.append(attribute)
        columns.append(column)
    return replace(
        data,
        attributes=tuple(attributes),
        columns=tuple(columns),
        class_index=header.class_index,
        origin=data.origin._replace(is_matched=True),
    )


def _convert(
    found: Attribute, column: Array, wanted: Attribute, spelling: Mapping[float, str], path: str
) -> tuple[Attribute, Array]:
    if found.is_numeric and wanted.is_numeric and found.kind == wanted.kind:
        return wanted, column
    if is_missing(column).all():
        return wanted, missing_column(wanted, len(column))
    by_number = _codes_by_number(wanted.labels)
    if found.kind == "numeric" and (by_number or wanted.kind == "string"):
        found, column = as_nominal(found, column, spelling)
    if found.is_numeric or wanted.is_numeric:
        message = f"{excerpt(wanted.name)} is {found.kind} here but {wanted.kind} in training."
        raise DataError(f"{message} Declare it alike in both.", path)
    code_of = {label: code for code, label in enumerate(wanted.labels)}
    composed = {
        normalize("NFC", label): code for label, code in code_of.items() if not label.isascii()
    }
    meanings = []
    for label, count in zip(found.labels, count_codes(column, len(found.labels)).tolist()):
        code = code_of.get(label, by_number.get(_number(label)) if by_number else None)
        code = composed.get(normalize("NFC", label)) if code is None else code
        if code is None:
            code = code_of.setdefault(label, len(code_of)) if count else MISSING
        meanings.append(code)
    if len(code_of) > len(wanted.labels):
        wanted = wanted._replace(labels=tuple(code_of))
    return wanted, recode(column, meanings, wanted.dtype)


def _number(label: str) -> float | None:
    try:
        return float(label.replace(",", "."))
    except ValueError:
        return None


def _codes_by_number(labels: Sequence[str]) -> dict[float | None, int]:
    """If the labels are distinct numbers, `1.0` can stand for `1`."""
    codes = {_number(label): code for code, label in enumerate(labels)}
    return codes if None not in codes and len(codes) == len(labels) else {}


def as_nominal(
    attribute: Attribute, column: Array, spelling: Mapping[float, str] | None = None
) -> tuple[Attribute, Array]:
    """A numeric column with its distinct values, ascending, as labels."""
    known = ~np.isnan(column)
    values = distinct(column[known]).tolist()
    labels = tuple((spelling or {}).get(v) or repr(v + 0.0).removesuffix(".0") for v in values)
    nominal = Attribute(attribute.name, "nominal", labels, weight=attribute.weight)
    codes = np.full(len(column), MISSING, nominal.dtype)
    if len(values) > _FEW_VALUES:
        codes[known] = ranked(column[known])[1]
    else:
        for value in values:
            codes += column >= value
    return nominal, codes


def _report_new_labels(
    attribute: Attribute, column: Array, wanted: Attribute, is_class: bool, path: str
) -> None:
    new = attribute.labels[len(wanted.labels) :]
    if is_class:
        advice = did_you_mean(new[0], wanted.labels) or f"Training has {listed(wanted.labels)}."
        message = f"the class {excerpt(wanted.name)} has {listed(new)}, which training lacks."
        raise DataError(f"{message} {advice}", path)
    rows = counted(int((column >= len(wanted.labels)).sum()), "row")
    note(
        f"{path or 'test data'}: {excerpt(wanted.name)} has {listed(new)} in {rows}, which "
        "training never declared. A tree treats such a value as an empty branch."
    )


def concatenate(parts: Sequence[Dataset]) -> Dataset:
    """The rows of several data sets, under the first one's header and any labels the others add."""
    header = parts[0]
    matched = [header]
    for part in parts[1:]:
        header = match(part, header)
        matched.append(header)
    columns = tuple(map(np.concatenate, zip(*(part.columns for part in matched))))
    weights = joined_weights([part.weights for part in parts], map(len, parts))
    return replace(parts[0], attributes=header.attributes, columns=columns, weights=weights)
