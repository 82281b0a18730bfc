"""Noticing held-out rows that are not held out."""

from collections.abc import Sequence

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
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
    # An honest test file is nearly always cleared by its first probe.
    probes = np.linspace(0, len(rows) - 1, _PROBES).astype(int).tolist()
    if not compared or not all(_has_row(train, rows, row, compared) for row in probes):
        return False
    known, wanted = (np.sort(_fingerprints(data, compared)) for data in (train, rows))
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
        column = data.columns[index]
        if column.dtype.kind == "f":
            # Zero and NaN can each be written in several ways.
            column = np.where(np.isnan(column), np.nan, column + 0.0).view(np.uint64)
        prints ^= column.astype(np.uint64, copy=False)
        for _ in range(2):
            prints *= _MIXER
            prints ^= prints >> np.uint64(32)
    return prints
