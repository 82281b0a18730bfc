"""Every way in which the two Weka versions differ."""

from collections.abc import Callable
from typing import NamedTuple

from wekaid3.java.numbers import aligned, rounded_exactly, rounded_product
from wekaid3.support.errors import UsageError


class Dialect(NamedTuple):
    name: str
    # A number with at most so many decimals.
    decimal: Callable[[float, int], str]
    # The layout of reports, listings, graphs and option strings is that of 3.6.
    old_layout: bool
    # What a rate of 0/0 is.
    undefined_rate: float
    # FP rates and weighted averages divide by the rows' total, not by sums of the matrix's cells.
    rates_from_total: bool
    # The relative K&B score divides the total, not the mean, by the entropy of the last priors.
    total_information_score: bool
    # With -split-percentage, the printed model is built on the whole file.
    full_model_with_split: bool
    # Rows without a class shape the means, modes and bins of unsupervised filters.
    filters_see_unlabelled: bool
    # Id3 and VotedPerceptron train as if all weights were 1. Weka 3.8 refuses such rows.
    ignores_weights: bool
    # J48 compares values with thresholds within its tolerance.
    tolerant_thresholds: bool
    # A two-valued attribute coded as 0/1 is named after its second value.
    names_binary_value: bool
    # Logistic's objective overflows on very low scores, and its line search takes longer steps.
    old_optimiser: bool

    def column(self, value: float, width: int, places: int) -> str:
        return aligned(self.decimal(value, places), width, places)


WEKA_38 = Dialect(
    "3.8",
    rounded_exactly,
    old_layout=False,
    undefined_rate=float("nan"),
    rates_from_total=True,
    total_information_score=False,
    full_model_with_split=True,
    filters_see_unlabelled=True,
    ignores_weights=False,
    tolerant_thresholds=False,
    names_binary_value=True,
    old_optimiser=False,
)
WEKA_36 = Dialect(
    "3.6",
    rounded_product,
    old_layout=True,
    undefined_rate=0.0,
    rates_from_total=False,
    total_information_score=True,
    full_model_with_split=False,
    filters_see_unlabelled=False,
    ignores_weights=True,
    tolerant_thresholds=True,
    names_binary_value=False,
    old_optimiser=True,
)


def dialect_named(name: str) -> Dialect:
    for dialect in (WEKA_38, WEKA_36):
        if dialect.name == name:
            return dialect
    raise UsageError(f"the Weka version must be '3.8' or '3.6', not {name!r}.")
