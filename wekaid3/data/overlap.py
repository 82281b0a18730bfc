"""Noticing held-out rows that are not held out."""

from collections.abc import Sequence

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.data.sparse import entries_of
from wekaid3.support.arrays import Array
from wekaid3.support.errors import note

_PROBES = 5
# Odd, and with bits that look random: 2⁶⁴ over the golden ratio.
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def note_overlap(train: Dataset, held_out: Dataset | None, role: str = "test") -> None:
    """Give a note if every row of `held_out`, which is matched to `train`, is in `train`."""
    if held_out is not None and is_within(held_out, train):
        place = f"{held_out.path}: " if held_out.path else ""
        note(
            f"{place}every {role} row is also in {train.path or 'the training data'}, "
            "so its score says nothing about new rows."
        )


def is_within(rows: Dataset, train: Dataset) -> bool:
    """Whether there are rows, and each is in `train`. The class counts if any row has one."""
    if not len(rows) or not len(train):
        return False
    compared = train.inputs if is_missing(rows.y).all() else range(len(train.attributes))
    if compared and (train.is_stored_sparse or rows.is_stored_sparse):
        return _all_among(*(_sparse_fingerprints(data, compared) for data in (rows, train)))
    # An honest test file is nearly always cleared by its first probe.
    probes = np.linspace(0, len(rows) - 1, _PROBES).astype(int).tolist()
    if not compared or not all(_has_row(train, rows, row, compared) for row in probes):
        return False
    return _all_among(_fingerprints(rows, compared), _fingerprints(train, compared))


def _all_among(wanted: Array, known: Array) -> bool:
    wanted, known = np.sort(wanted), np.sort(known)
    return bool((known.take(known.searchsorted(wanted), mode="clip") == wanted).all())


def _has_row(train: Dataset, rows: Dataset, row: int, compared: Sequence[int]) -> bool:
    alike = np.ones(len(train), bool)
    for index in compared:
        column, value = train.columns[index], rows.columns[index][row]
        alike &= np.isnan(column) if np.isnan(value) else column == value
        if not alike.any():
            return False
    return True


def _fingerprints(data: Dataset, compared: Sequence[int]) -> Array:
    """64 bits for each row, the same for equal rows."""
    prints = np.ones(len(data), np.uint64)
    for index in compared:
        _mix(prints, data.columns[index])
    return prints


def _sparse_fingerprints(data: Dataset, compared: Sequence[int]) -> Array:
    """The same from the cells that are not 0."""
    entries = entries_of(data.select(compared, 0).columns)
    each, prints = np.ones(len(entries.rows), np.uint64), np.zeros(len(data), np.uint64)
    _mix(each, entries.columns)
    _mix(each, entries.values)
    np.add.at(prints, entries.rows, each)
    return prints


def _mix(prints: Array, values: Array) -> None:
    if values.dtype.kind == "f":
        # Zero and NaN can each be written in several ways.
        values = np.where(np.isnan(values), np.nan, values + 0.0).view(np.uint64)
    prints ^= values.astype(np.uint64, copy=False)
    for _ in range(2):
        prints *= _MIXER
        prints ^= prints >> np.uint64(32)
