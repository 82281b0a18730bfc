"""Fitting a test file to the training header, by names and not by positions."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from unicodedata import normalize

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset, is_missing, missing_column, recode
from wekaid3.data.sparse import columns_of, entries_of
from wekaid3.support.arrays import Array, count_codes, distinct, joined_weights, ranked
from wekaid3.support.errors import DataError, counted, did_you_mean, excerpt, listed, note

# Up to this many, comparing a column with each value is faster than ranking it.
_FEW_VALUES = 32


def match(data: Dataset, header: Dataset, *, needs_class: bool = True) -> Dataset:
    """`data` with the header's attributes, in its order and with its codes.

    Labels that the header lacks are added after its own, so a code beyond the header's labels
    marks a value that training never saw. With no class column, every class is missing.
    """
    if data.class_index == header.class_index and data.attributes == header.attributes:
        return data
    places = find_names(header, [attribute.name for attribute in data.attributes])
    _report_columns(data, header, places, needs_class)
    if not needs_class:
        places[header.class_index] = None
    # The first column holds the place of a class that is not read.
    placed = data.select([place or 0 for place in places], header.class_index)

    def fitted(index: int, values: Array) -> tuple[Attribute, Array]:
        found, wanted = placed.attributes[index], header.attributes[index]
        if places[index] is None:
            return wanted, missing_column(wanted, len(values))
        spelling = {
            **data.origin.spellings.get(found.name, {}),
            **header.origin.spellings.get(wanted.name, {}),
        }
        return _convert(found, values, wanted, spelling, data.path)

    pairs = list(enumerate(zip(placed.attributes, header.attributes)))
    differing = [i for i, (found, wanted) in pairs if found != wanted or places[i] is None]
    matched = placed.recoded(differing, fitted)
    for index, (found, wanted) in pairs:
        if wanted.is_nominal and len(matched.attributes[index].labels) > len(wanted.labels):
            starts_alike = found.labels[: len(wanted.labels)] == wanted.labels
            if not (data.origin.is_matched and found.is_nominal and starts_alike):
                _report_new_labels(matched, index, wanted)
    return replace(matched, origin=data.origin._replace(is_matched=True))


def folded(text: str) -> str:
    """`text` without what people do not see or mind: letter case, padding, how accents are kept."""
    return normalize("NFC", text.strip().casefold())


def _only_places(keys: Iterable[Hashable]) -> dict[Hashable, int]:
    """The position of each key that comes just once, None aside."""
    keys = list(keys)
    counts = Counter(keys)
    return {key: place for place, key in enumerate(keys) if counts[key] == 1 and key is not None}


def find_names(header: Dataset, names: Sequence[str]) -> list[int | None]:
    """Where each of the header's attributes is among `names`, in any letter case."""
    exact = {name: place for place, name in enumerate(names)}
    taken = {attribute.name for attribute in header.attributes}.union(header.origin.columns)
    loose = _only_places(None if name in taken else folded(name) for name in names)
    return [
        exact[a.name] if a.name in exact else loose.pop(folded(a.name), None)
        for a in header.attributes
    ]


def _report_columns(
    data: Dataset, header: Dataset, places: list[int | None], needs_class: bool
) -> None:
    used, left_out = set(places), set(map(folded, header.origin.columns))
    extra = [
        attribute
        for place, attribute in enumerate(data.attributes)
        if place not in used and folded(attribute.name) not in left_out
    ]
    extra_names, target = [attribute.name for attribute in extra], header.target
    absent = [a.name for a, place in zip(header.attributes, places) if place is None]
    lacks_class = target.name in absent
    # A column that holds the class's labels is the class under another name.
    renamed = [a for a in extra if a.labels and set(a.labels) <= set(target.labels)]
    if lacks_class and not (needs_class and renamed):
        absent.remove(target.name)
    if absent:
        advice = did_you_mean(absent[0], extra_names).replace("Did you mean", "Is it the one named")
        advice = advice or (
            f"It has {listed(extra_names)} instead." if extra else "Add it, with ? if unknown."
        )
        raise DataError(f"it lacks the training file's {listed(absent)}. {advice}", data.path)
    source = data.path or "test data"
    if extra:
        note(f"{source}: left out {listed(extra_names)}, which training did not have.")
    if lacks_class and needs_class:
        note(
            f"{source} has no class {excerpt(target.name)}: its rows can be predicted, not scored."
        )


def _convert(
    found: Attribute, column: Array, wanted: Attribute, spelling: Mapping[float, str], path: str
) -> tuple[Attribute, Array]:
    if found.is_numeric and wanted.is_numeric and found.kind == wanted.kind:
        return wanted, column
    if is_missing(column).all():
        return wanted, missing_column(wanted, len(column))
    if found.kind == "numeric" and (wanted.kind == "string" or _has_number(wanted.labels)):
        found, column = as_nominal(found, column, spelling)
    if found.is_numeric or wanted.is_numeric:
        message = f"{excerpt(wanted.name)} is {found.kind} here but {wanted.kind} in training."
        raise DataError(f"{message} Declare it alike in both.", path)
    code_of = {label: code for code, label in enumerate(wanted.labels)}
    counts = count_codes(column, len(found.labels)).tolist()
    used = [label for label, count in zip(found.labels, counts) if count]
    new = [label for label in used if label not in code_of]
    alike = _codes_alike(new, wanted, path) if new and wanted.is_nominal else {}
    for label in new:
        if label not in alike:
            code_of[label] = len(code_of)
    meanings = [alike.get(label, code_of.get(label, MISSING)) for label in found.labels]
    if len(code_of) > len(wanted.labels):
        wanted = wanted._replace(labels=tuple(code_of))
    return wanted, recode(column, meanings, wanted.dtype)


def _codes_alike(labels: list[str], wanted: Attribute, path: str) -> dict[str, int]:
    """The codes of those labels that are one of training's, written another way: 1.0, or True."""
    codes: dict[str, int] = {}
    forms: list[Callable[[str], Hashable]] = [folded, _number, partial(normalize, "NFC")]
    for form in forms:
        places = _only_places(map(form, wanted.labels))
        codes |= {label: places[form(label)] for label in labels if form(label) in places}
    recased = [
        label
        for label, code in codes.items()
        if label.swapcase() != label
        and folded(label) not in ("true", "false")
        and normalize("NFC", label) != normalize("NFC", wanted.labels[code])
    ]
    if recased:
        meant = listed(wanted.labels[codes[label]] for label in recased)
        found = f"{listed(recased)} in {excerpt(wanted.name)}"
        note(f"{path or 'test data'}: took {found} for training's {meant}.")
    return codes


def _number(label: str) -> float | None:
    # A comma before three digits may mark thousands.
    pointed = re.sub(r",(?!\d{3}$)", ".", label)
    try:
        return float(pointed) if pointed[-1:].isdecimal() else None
    except ValueError:
        return None


def _has_number(labels: Sequence[str]) -> bool:
    return any(_number(label.replace(",", "")) is not None for label in labels)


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


def _report_new_labels(data: Dataset, index: int, wanted: Attribute) -> None:
    new, path = data.attributes[index].labels[len(wanted.labels) :], data.path
    if index == data.class_index:
        advice = did_you_mean(new[0], wanted.labels) or f"Training has {listed(wanted.labels)}."
        message = f"the class {excerpt(wanted.name)} has {listed(new)}, which training lacks."
        raise DataError(f"{message} {advice}", path)
    rows = counted(int((data.columns[index] >= len(wanted.labels)).sum()), "row")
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
    sparse_rows = [
        np.zeros(len(part), bool) if part.sparse_rows is None else part.sparse_rows
        for part in parts
    ]
    return replace(
        parts[0],
        attributes=header.attributes,
        columns=_joined_columns(matched),
        weights=joined_weights([part.weights for part in parts], map(len, parts)),
        given=None,
        sparse_rows=np.concatenate(sparse_rows) if any(map(np.any, sparse_rows)) else None,
    )


def _joined_columns(parts: Sequence[Dataset]) -> Sequence[Array]:
    if not any(part.is_stored_sparse for part in parts):
        return tuple(map(np.concatenate, zip(*(part.columns for part in parts))))
    found, n_rows = [], 0
    for part in parts:
        entries = entries_of(part.columns)
        found.append(entries._replace(rows=entries.rows + n_rows))
        n_rows += len(part)
    return columns_of(found, n_rows, [each.dtype for each in parts[-1].attributes])
