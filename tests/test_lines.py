"""Rows written through tables must be those that writing each cell by the rule would give."""

import numpy as np
import pytest

from wekaid3 import Attribute, Dataset
from wekaid3.formats.arff.digits import NumberStyle
from wekaid3.formats.arff.lines import lines, weka_file
from wekaid3.java.dialect import WEKA_36, WEKA_38
from wekaid3.java.strings import quote


def awkward_numbers(seed, count=600):
    draw = np.random.default_rng(seed)
    spread = draw.normal(size=count) * 10.0 ** draw.integers(-9, 18, count)
    short = draw.integers(-(10**6), 10**6, count) / 10.0 ** draw.integers(0, 9, count)
    halves = (draw.integers(0, 10**4, count) + 0.5) / 10.0 ** draw.integers(0, 9, count)
    round_ones = draw.integers(1, 100, count) * 10.0 ** draw.integers(-8, 12, count)
    special = [0, -0.0, np.nan, np.inf, -np.inf, 99.9999999, -1e-9, 5e-7, 1e308, 10000.0001]
    return np.concatenate([spread, short, halves, round_ones, special])


def column_of(numbers):
    return Dataset("r", (Attribute("x"),), (numbers,), 0)


@pytest.mark.parametrize("dialect", [WEKA_38, WEKA_36], ids=lambda dialect: dialect.name)
@pytest.mark.parametrize("decimals", [0, 2, 3, 4, 6, 8, 12, 15, 20])
def test_numbers_are_rounded_as_weka_rounds_them(dialect, decimals):
    numbers = awkward_numbers(decimals)
    _, *pieces = weka_file(column_of(numbers), dialect, decimals)
    expected = ["?" if x != x else dialect.decimal(x, decimals) for x in numbers.tolist()]
    assert b"".join(pieces).decode().splitlines() == expected


def test_numbers_can_keep_all_their_digits():
    def show(value):
        return repr(value).removesuffix(".0")

    numbers = awkward_numbers(1)
    text = b"".join(lines(column_of(numbers), NumberStyle(show, 7, rounds=False), quote))
    assert text.decode().splitlines() == ["?" if x != x else show(x) for x in numbers.tolist()]


def test_cells_of_all_kinds_keep_their_places_over_many_blocks():
    draw, n_rows = np.random.default_rng(3), 50_000
    labels = ("a", "", "ÿþ é", "long " * 30, "x" * 49, "line\nbreak")
    codes = [draw.integers(-1, len(labels), n_rows).astype(np.int8) for _ in range(2)]
    numbers = draw.choice([1.5, np.nan, -0.0, 1e20, 12345.0], n_rows)
    weights = draw.choice([1.0, 0.25], n_rows)
    attributes = Attribute("s", "string", labels), Attribute("x"), Attribute("c", "nominal", labels)
    data = Dataset("r", attributes, (codes[0], numbers, codes[1]), 2, weights)
    spelt = [*map(quote, labels), "?"]
    shown = ["?" if x != x else WEKA_38.decimal(x, 6) for x in numbers.tolist()]
    expected = [
        f"{spelt[s]},{x},{spelt[c]}" + ("" if weight == 1 else ",{0.25}")
        for s, x, c, weight in zip(codes[0], shown, codes[1], weights)
    ]
    _, *pieces = weka_file(data, WEKA_38)
    assert len(pieces) > 1
    assert b"".join(pieces).decode().split("\n") == [*expected, ""]
