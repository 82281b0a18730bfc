"""Headers and values as Weka prints them."""

from collections.abc import Callable

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.java.numbers import java_text
from wekaid3.java.strings import quote
from wekaid3.support.arrays import Array, ranked, texts

Spelling = Callable[[str], str]


def header_text(data: Dataset, spell: Spelling = quote) -> str:
    declarations = "".join(_declaration(attribute, spell) + "\n" for attribute in data.attributes)
    return f"@relation {spell(data.relation)}\n\n{declarations}\n@data\n"


def _declaration(attribute: Attribute, spell: Spelling) -> str:
    kind: str = attribute.kind
    if attribute.is_nominal:
        kind = "{" + ",".join(map(spell, attribute.labels)) + "}"
    elif kind == "date":
        kind = f"date {spell(attribute.date_format)}"
    weight = f" {{{java_text(attribute.weight)}}}" if attribute.weight != 1 else ""
    return f"@attribute {spell(attribute.name)} {kind}{weight}"


def _number_table(values: Array, show: Callable[[float], str]) -> tuple[Array, Array]:
    # Compared as bits, so that NaN equals itself and −0 differs from 0.
    bits, places = ranked(np.ascontiguousarray(values, float).ravel().view(np.int64))
    shown = texts("?" if value != value else show(value) for value in bits.view(float).tolist())
    return shown, places.reshape(values.shape)


def number_texts(values: Array, show: Callable[[float], str]) -> Array:
    """The text of each number, `?` for NaN. Each distinct one is formatted once."""
    shown, places = _number_table(values, show)
    return shown[places]


def as_written(attribute: Attribute, column: Array) -> Array:
    """A date that a filter has scaled loses its fraction of a millisecond, as in Java."""
    return np.trunc(column) if attribute.kind == "date" else column


def value_table(
    attribute: Attribute, column: Array, show: Callable[[float], str], spell: Spelling = quote
) -> tuple[Array, Array]:
    """The distinct values as they would stand in a row, and each row's place among them."""
    if attribute.kind == "date":
        from wekaid3.java.dates import format_date

        return _number_table(column, lambda value: spell(format_date(value, attribute.date_format)))
    if attribute.is_numeric:
        return _number_table(column, show)
    return texts([*map(spell, attribute.labels), "?"]), column


def value_texts(
    attribute: Attribute, column: Array, show: Callable[[float], str], spell: Spelling = quote
) -> Array:
    shown, places = value_table(attribute, column, show, spell)
    return shown[places]
