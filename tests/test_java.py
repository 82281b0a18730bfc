from decimal import Decimal, localcontext

import numpy as np
import pytest
from helpers import table

from wekaid3.data.sampling import deal
from wekaid3.java import dates, numbers
from wekaid3.java.logarithm import LN2, ln, x_lg_x
from wekaid3.java.numbers import java_text
from wekaid3.java.quicksort import sorted_order
from wekaid3.java.random import Random, next_double
from wekaid3.java.strings import java_hash
from wekaid3.java.tolerance import last_record, last_records


def draws_one_by_one(seed, bounds):
    state = (seed ^ 0x5DEECE66D) % 2**48
    for bound in bounds:
        while True:
            state = (state * 0x5DEECE66D + 11) % 2**48
            draw = state >> 17
            if draw - draw % bound + bound - 1 < 2**31:
                break
        yield bound * draw >> 31 if bound & (bound - 1) == 0 else draw % bound


def test_generator_gives_javas_numbers():
    assert Random(42).next_int() == -1170105035
    assert next_double([Random(42).state]) == 0.7275636800328681
    assert java_hash("hello world") == 1794106052


def test_redrawing_keeps_later_draws_in_step():
    bounds = [2**30 + 1, 7, 16, 1_500_000_000] * 200
    assert Random(-3).below(np.array(bounds)).tolist() == list(draws_one_by_one(-3, bounds))


@pytest.mark.parametrize("n", [0, 1, 2, 3, 17, 500, 20_000])
def test_permutation_is_fisher_yates(n):
    rows = list(range(n))
    for top, other in zip(range(n - 1, 0, -1), draws_one_by_one(n, range(n, 1, -1))):
        rows[top], rows[other] = rows[other], rows[top]
    assert Random(n).permutation(n).tolist() == rows


@pytest.mark.parametrize("seed", range(20))
def test_stratifying_is_wekas_exchanges(seed):
    labels = np.random.default_rng(seed).choice([-1, 0, 1, 1, 1, 1, 2], 60)
    rows, end = list(range(60)), 1
    while end < 60:
        label = labels[rows[end - 1]]
        for place in range(end, 60):
            if labels[rows[place]] == label:
                rows[end], rows[place] = rows[place], rows[end]
                end += 1
        end += 1
    assert [fold.tolist() for fold in deal(table(labels), np.arange(60), 7)] == [
        rows[i::7] for i in range(7)
    ]


def test_logarithm_is_correctly_rounded():
    draw = np.random.default_rng(0)
    inputs = [
        1.0,
        2.0,
        9170.0,
        19143.0,
        *draw.integers(1, 10**7, 1500).tolist(),
        *(draw.random(500) * 9).tolist(),
    ]
    with localcontext(prec=40):
        assert ln(np.array(inputs)).tolist() == [float(Decimal(x).ln()) for x in inputs]


def test_table_and_formula_agree():
    counts = np.array([0, 1, 255, 256, 131_072, 5_000_000])
    assert x_lg_x(counts).tolist() == [0, *(counts[1:] * (ln(counts[1:]) / LN2))]


@pytest.mark.parametrize(
    ("value", "places", "new", "old"),
    [
        (0.125, 2, "0.13", "0.13"),
        (0.2875, 3, "0.287", "0.288"),
        (1.0005, 3, "1", "1.001"),
        (-0.00001, 4, "-0", "0"),
        (5e-7, 6, "0.000001", "0.000001"),
        (2.5, 0, "3", "3"),
        (9.3e14, 4, "930000000000000", "9.3E14"),
        (float("-inf"), 4, "-Infinity", "-Infinity"),
    ],
)
def test_each_dialect_rounds_its_own_way(value, places, new, old):
    assert (numbers.rounded_exactly(value, places), numbers.rounded_product(value, places)) == (
        new,
        old,
    )


def test_other_number_texts():
    assert [numbers.java_text(v) for v in (1e-8, 100.0, 12345678.0)] == [
        "1.0E-8",
        "100.0",
        "1.2345678E7",
    ]
    assert [numbers.fixed(v, 3) for v in (0.2875, -0.00001, 0.9996, 0.0)] == [
        "0.288",
        "-0.000",
        "1.000",
        "0.000",
    ]


@pytest.mark.parametrize(
    ("pattern", "text", "milliseconds"),
    [
        ("yyyy-MM-dd'T'HH:mm:ss", "1970-01-02T00:00:01", 86_401_000),
        ("yyyyMMdd", "19691231", -86_400_000),
        ("d MMM yy h:mm a", "1 Jan 70 1:00 PM", 46_800_000),
    ],
)
def test_dates(pattern, text, milliseconds):
    assert dates.parse_date(text, pattern) == milliseconds
    assert dates.format_date(milliseconds, pattern) == text


def test_records_within_the_tolerance():
    scores = np.random.default_rng(1).integers(0, 8, (300, 6)) * 0.6e-6
    found = last_records(scores.ravel(), np.arange(0, scores.size, 6)) % 6
    assert found.tolist() == [last_record(row) for row in scores.tolist()]


def test_quicksort_sorts():
    keys = np.random.default_rng(2).integers(0, 9, 200).tolist()
    items = sorted_order(np.array(keys, float)).tolist()
    assert [keys[i] for i in items] == sorted(keys)
    assert sorted(items) == list(range(200))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2.0**53, "9.007199254740992E15"),
        (45713515961003504.0, "4.5713515961003504E16"),
        (119499539898952896.0, "1.19499539898952896E17"),
        (312031891936644928.0, "3.1203189193664493E17"),
        (7524044835849808896.0, "7.5240448358498089E18"),
        (1e19, "1.0E19"),
        (2e23, "1.9999999999999998E23"),
        (2.0**69, "5.9029581035870565E20"),
        (2.0**-24, "5.9604644775390625E-8"),
    ],
)
def test_long_whole_numbers_and_powers_of_two_get_java_17s_digits(value, text):
    assert java_text(value) == text
