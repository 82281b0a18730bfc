"""Rows as sparse ARFF lines: {1 x,3 2.5}."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sparse import Entries, entries_of
from wekaid3.formats.arff.text import Spelling, as_written, value_texts
from wekaid3.support.arrays import Array, Floats, blocks, distinct, ranked, sort_keys, texts

NumberTexts = Callable[[Floats], list[str]]


def sparse_lines(data: Dataset, show: NumberTexts, spell: Spelling) -> Iterator[bytes]:
    """Some whole lines at a time. A row's weight follows it, unless that is 1."""
    entries = _written(data)
    rows, order = sort_keys(entries.rows, len(data))
    starts = rows.searchsorted(np.arange(len(data) + 1))
    indices = texts(f",{index} " for index in range(len(data.attributes)))
    # An index and a value for each entry, row by row.
    pieces = np.empty(2 * len(rows), object)
    pieces[0::2] = indices[entries.columns[order]]
    pieces[1::2] = _value_texts(data, entries, show, spell)[order]
    ends = np.full(len(data), "}\n", object)
    if data.weights is not None:
        is_shown = data.weights != 1
        ends[is_shown] = texts(f"}},{{{weight}}}\n" for weight in show(data.weights[is_shown]))
    for block in blocks(len(data), len(rows) // max(len(data), 1)):
        spans = zip((2 * starts[:-1][block]).tolist(), (2 * starts[1:][block]).tolist())
        pairs = ("".join(pieces[start:stop].tolist())[1:] for start, stop in spans)
        yield "".join("{" + each + end for each, end in zip(pairs, ends[block])).encode()


def _written(data: Dataset) -> Entries:
    """Column by column. No string is left out, as Weka would read it as the file's first one."""
    entries = entries_of(data.columns)
    parts = [entries]
    for index, attribute in enumerate(data.attributes):
        if attribute.kind == "string":
            rows = (data.columns[index] == 0).nonzero()[0]
            parts.append(Entries(rows, np.full(len(rows), index), np.zeros(len(rows))))
    entries = Entries.joined(parts)
    return entries.at(entries.columns.argsort(kind="stable")) if len(parts) > 1 else entries


def _value_texts(data: Dataset, entries: Entries, show: NumberTexts, spell: Spelling) -> Array:
    found = np.empty(len(entries.rows), object)
    is_number = np.array([each.kind == "numeric" for each in data.attributes])[entries.columns]
    bits, places = ranked(entries.values[is_number].view(np.int64))
    found[is_number] = texts(show(bits.view(float)))[places]
    others = distinct(entries.columns[~is_number])
    spans = (entries.columns.searchsorted(others, side).tolist() for side in ("left", "right"))
    # Many attributes have the same labels.
    spell = cache(spell)
    for index, start, stop in zip(others.tolist(), *spans):
        attribute = data.attributes[index]
        values = as_written(attribute, entries.values[start:stop].astype(attribute.dtype))
        found[start:stop] = value_texts(attribute, values, str, spell)
    return found
