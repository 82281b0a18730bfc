"""Whole arrays of numbers as text, in padded words of four bytes. See lines.py."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wekaid3.support.arrays import Array, Floats, Ints, Mask

PAD, MARK = b"\xff", b"\xfe"
_MOST_DECIMALS = 15
_GROUP = 10_000


class NumberStyle(NamedTuple):
    """`show` is the rule. The rest says where plain digits are sure to give the same text."""

    show: Callable[[float], str]
    decimals: int
    # If not, it shows all digits, as repr does, and `decimals` is how many to try.
    rounds: bool


def as_words(cells: Sequence[bytes]) -> Array:
    """Shape (n_words, n_cells), with as many words as the longest needs."""
    width = -(-max([1, *map(len, cells)]) // 4)
    padded = b"".join(cell.ljust(4 * width, PAD) for cell in cells)
    return np.frombuffer(padded, np.uint32).reshape(len(cells), width).T


class _Tables(NamedTuple):
    # A comma and the first two digits of the whole part, with or without a sign. Then the same
    # where more digits follow, so that 0 is not shown; then a missing value, and a mark.
    head: Array
    # Four more digits: all; without leading zeros; the same, but nothing for 0.
    whole: Array
    # The point and three decimals: all; without trailing zeros.
    point: Array
    # Four more decimals: all; without trailing zeros.
    decimals: Array


_MISSING_HEAD, _MARKED_HEAD = 400, 401


@cache
def _tables() -> _Tables:
    digits = (np.indices((10,) * 4, np.uint8).reshape(4, -1).T + ord("0")).copy()
    is_digit, pad = digits != ord("0"), np.uint8(PAD[0])
    no_leading = np.where(np.logical_or.accumulate(is_digit, axis=1), digits, pad)
    no_trailing = np.where(
        np.logical_or.accumulate(is_digit[:, ::-1], axis=1)[:, ::-1], digits, pad
    )
    whole = np.concatenate([digits, no_leading, no_leading])
    whole[_GROUP, -1] = ord("0")
    point = np.concatenate([digits[:1000], no_trailing[:1000]])
    point[:, 0] = ord(".")
    point[1000, 0] = pad
    heads = [
        f",{sign}{number or zero}".encode()
        for zero in ("0", "")
        for sign in ("", "-")
        for number in range(100)
    ]
    tables = whole, point, np.concatenate([digits, no_trailing])
    words = (np.ascontiguousarray(table).view(np.uint32).ravel() for table in tables)
    return _Tables(as_words([*heads, b",?", b"," + MARK])[0], *words)


def number_words(values: Floats, style: NumberStyle) -> tuple[Array, Mask]:
    """Values of shape (n_columns, n_rows) as words of shape (n_columns, n_words, n_rows).

    Each begins with a comma. The mask tells which have a mark in place of their digits.
    """
    decimals = min(style.decimals, _MOST_DECIMALS)
    is_negative = np.signbit(values)
    scaled, is_plain = _scaled(np.abs(values), is_negative, style)
    whole = scaled // 10**decimals
    head, *whole_words = _whole_words(whole, is_negative)
    is_marked = ~is_plain
    if is_marked.any():
        is_missing = np.isnan(values)
        is_marked &= ~is_missing
        head[is_missing], head[is_marked] = _tables().head[[_MISSING_HEAD, _MARKED_HEAD]]
        for words in whole_words:
            words[~is_plain] = as_words([b""])[0]
    decimal_words = _decimal_words(scaled - whole * 10**decimals, decimals)
    return np.stack([head, *whole_words, *decimal_words], axis=1), is_marked


def _scaled(sizes: Floats, is_negative: Mask, style: NumberStyle) -> tuple[Ints, Mask]:
    """Each size in units of its last decimal, and whether that is sure to be right; 0 if not."""
    unit = 10.0 ** min(style.decimals, _MOST_DECIMALS)
    with np.errstate(invalid="ignore", over="ignore"):
        product = sizes * unit
        scaled = np.rint(product)
        if style.decimals > _MOST_DECIMALS:
            is_plain = sizes == 0
        elif style.rounds:
            # Near a half, the product's own rounding may have decided. That covers huge ones too.
            is_plain = np.abs(product - scaled) + product * 2.0**-50 < 0.5
        else:
            is_plain = (scaled / unit == sizes) & (scaled < 1e15) & ((sizes >= 1e-4) | (sizes == 0))
    # Whether a zero keeps its sign is for the rule to say.
    is_plain &= ~(is_negative & (scaled == 0))
    scaled[~is_plain] = 0
    return scaled.astype(np.int64), is_plain


def _whole_words(whole: Ints, is_negative: Mask) -> list[Array]:
    tables, words = _tables(), list[Array]()
    while whole.max() >= 100:
        higher = whole // _GROUP
        if_first = 2 * _GROUP if words else _GROUP
        words.append(tables.whole.take(whole - higher * _GROUP + np.where(higher, 0, if_first)))
        whole = higher
    heads = tables.head[200:] if words else tables.head
    return [heads.take(whole + np.where(is_negative, 100, 0)), *reversed(words)]


def _decimal_words(fraction: Ints, decimals: int) -> list[Array]:
    tables, words = _tables(), list[Array]()
    # The decimals are filled up to 3, 7, 11 or 15.
    n_later = decimals // 4
    fraction = fraction * 10 ** (3 + 4 * n_later - decimals)
    while fraction.any():
        table, unit = tables.decimals if words else tables.point, _GROUP ** (n_later - len(words))
        group = fraction // unit
        fraction = fraction - group * unit
        words.append(table.take(group + np.where(fraction, 0, len(table) // 2)))
    return words
