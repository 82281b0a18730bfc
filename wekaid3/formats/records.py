"""Rows given as dictionaries from attribute name to value."""

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any, TypeAlias, Union

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset, GivenRows, Origin
from wekaid3.data.matching import folded
from wekaid3.formats.loading import Source
from wekaid3.support.arrays import Array, texts
from wekaid3.support.errors import DataError, did_you_mean, excerpt

Record: TypeAlias = Mapping[str, Any]
Rows: TypeAlias = Union[Source, Sequence[Record]]  # noqa: UP007


def is_record(source: Any) -> bool:
    """A dictionary that is not liac-arff's, or one row of a DataFrame."""
    if hasattr(source, "iloc"):
        return bool(source.ndim == 1)
    return isinstance(source, Mapping) and not isinstance(source.get("attributes"), list | tuple)


def are_records(source: Any) -> bool:
    return isinstance(source, list | tuple) and all(map(is_record, source))


def from_records(records: Sequence[Record], header: Dataset) -> Dataset:
    """With the header's attributes, and labels yet to be matched. The class may be left out."""
    names = header.names(header.inputs)
    records = [_respelt(dict(record), [*names, header.target.name]) for record in records]
    for number, record in enumerate(records, 1):
        if absent := [name for name in names if name not in record]:
            others = [str(key) for key in record if key not in (*names, header.target.name)]
            advice = did_you_mean(absent[0], others).replace("Did you mean", "Is it the one named")
            advice = advice or "Give None for a value that is unknown."
            raise DataError(f"row {number} lacks {excerpt(absent[0])}. {advice}")
    attributes, columns = zip(
        *(
            _column(each, [record.get(each.name) for record in records])
            for each in header.attributes
        )
    )
    origin = Origin(guessed_types=True)
    return Dataset(header.relation, attributes, columns, header.class_index, origin=origin)


def _respelt(record: dict[str, Any], names: list[str]) -> Record:
    """A key may be in another letter case than its name, as a test file's column may."""
    for name in names:
        if name not in record:
            alike = [key for key in record if key not in names and folded(str(key)) == folded(name)]
            if len(alike) == 1:
                record[name] = record.pop(alike[0])
    return record


def records_as_given(records: Sequence[Record]) -> GivenRows:
    """A column for each key of any record."""
    records = [dict(record) for record in records]
    keys = list(dict.fromkeys(key for record in records for key in record))
    cells = ((record.get(key) for record in records) for key in keys)
    columns = [texts("" if _is_gap(value) else str(value) for value in own) for own in cells]
    return GivenRows(list(map(str, keys)), columns)


def _column(attribute: Attribute, values: list[Any]) -> tuple[Attribute, Array]:
    if any(np.ndim(value) for value in values if not isinstance(value, str | float | int)):
        advice = "For several rows, give a list of dictionaries."
        raise DataError(f"a row has one value of {excerpt(attribute.name)}. {advice}")
    values = [None if _is_missing(value, attribute) else value for value in values]
    if attribute.is_numeric:
        return attribute, np.array([_number(value, attribute) for value in values], float)
    # Python's True stands for a label such as TRUE.
    by_folded = {label.casefold(): label for label in attribute.labels}
    code_of: dict[str, int] = {}
    codes = []
    for value in values:
        label = str(value)
        if isinstance(value, bool | np.bool_) and label not in attribute.labels:
            label = by_folded.get(label.casefold(), label)
        codes.append(MISSING if value is None else code_of.setdefault(label, len(code_of)))
    found = attribute._replace(labels=tuple(code_of))
    return found, np.array(codes, found.dtype)


def _is_missing(value: Any, attribute: Attribute) -> bool:
    if isinstance(value, str):
        return value in ("", "?") and value not in attribute.labels
    return _is_gap(value)


def _is_gap(value: Any) -> bool:
    # NaN and pandas' NA are the values that do not plainly equal themselves.
    return value is None or str(value == value) != "True"


def _number(value: Any, attribute: Attribute) -> float:
    try:
        if attribute.kind == "date" and isinstance(value, str | date):
            moment = datetime.fromisoformat(str(value))
            return 1000 * moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        return np.nan if value is None else float(value)
    except (TypeError, ValueError):
        wanted = "a date such as 2024-12-31" if attribute.kind == "date" else "a number"
        message = f"{excerpt(attribute.name)} takes {wanted}, not {excerpt(str(value))}."
        raise DataError(message) from None
