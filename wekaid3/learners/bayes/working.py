"""One row's product of prior and factors, as one would work it by hand."""

import math
from textwrap import indent
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import Attribute, is_missing
from wekaid3.java.dates import format_date
from wekaid3.learners.bayes.estimates import LEAST_FACTOR, Counts, Normal, rounded
from wekaid3.learners.bayes.text import Estimate
from wekaid3.support.arrays import Array, Floats
from wekaid3.support.columns import plain_table
from wekaid3.trees.text import plain_number


class Factor(NamedTuple):
    attribute: str
    # None if it is missing.
    value: str | float | None
    # A number as it is used: the nearest multiple of the attribute's precision.
    rounded: float | None
    # Where each class's factor comes from, and what it is. Both are empty if it is left out.
    sources: list[str]
    factors: list[float]

    @classmethod
    def of(cls, attribute: Attribute, cell: Array, estimate: Estimate, factors: Floats) -> Self:
        """`cell` is the column of a single row."""
        if is_missing(cell)[0]:
            return cls(attribute.name, None, None, [], [])
        value: str | float
        if isinstance(estimate, Counts):
            value, used = attribute.labels[cell[0]], None
            if cell[0] >= estimate.counts.shape[1]:
                return cls(attribute.name, value, None, [], [])
            sources = list(map(_fraction, estimate.counts[:, cell[0]], estimate.totals))
        else:
            value, used = float(cell[0]), float(rounded(cell, estimate.precision)[0])
            if attribute.kind == "date":
                value = format_date(value, attribute.date_format)
            if isinstance(estimate, Normal):
                pairs = zip(estimate.means, estimate.deviations)
                sources = [f"N({plain_number(m, 6)}, {plain_number(d, 5)})" for m, d in pairs]
            else:
                sources = [f"kernels({len(kernels.means)})" for kernels in estimate.by_class]
        if attribute.weight != 1:
            sources = [f"({source})^{plain_number(attribute.weight)}" for source in sources]
        return cls(attribute.name, value, used, sources, factors.tolist())

    def title(self) -> str:
        if self.value is None:
            return f"{self.attribute} is missing"
        if isinstance(self.value, str):
            return f"{self.attribute} = {self.value}"
        shown = plain_number(self.value)
        used = plain_number(self.rounded or 0, 6)
        return f"{self.attribute} = {shown}" + ("" if used == shown else f", as {used}")


class Product(NamedTuple):
    classes: list[str]
    prior_sources: list[str]
    prior: list[float]
    factors: list[Factor]
    # The product of many factors can be too small for a float.
    log10_products: list[float]
    probabilities: list[float]

    @classmethod
    def of(
        cls, classes: list[str], prior: Floats, whole: float, factors: list[Factor], shares: Floats
    ) -> Self:
        """`whole` is the prior's denominator."""
        logarithms = np.log10([prior.tolist(), *(each.factors for each in factors if each.factors)])
        sources = [_fraction(share * whole, whole) for share in prior.tolist()]
        products = logarithms.sum(axis=0).tolist()
        return cls(classes, sources, prior.tolist(), factors, products, shares.tolist())

    def text(self) -> str:
        def worked(sources: list[str], factors: list[float]) -> list[str]:
            cells = [f"{source} = {factor:.4g}" for source, factor in zip(sources, factors)]
            return cells or ["left out"] * len(self.classes)

        rows = [
            ["", *self.classes],
            ["prior", *worked(self.prior_sources, self.prior)],
            *([f"× {each.title()}", *worked(each.sources, each.factors)] for each in self.factors),
            ["= product", *map(_power_of_ten, self.log10_products)],
            ["÷ their sum", *(f"{share:.4g}" for share in self.probabilities)],
        ]
        legend = ["Every count starts at 1 (Laplace)."]
        numeric = [each.sources[0] for each in self.factors if each.rounded is not None]
        if numeric:
            density = (
                "N(mean, std. dev.) is the normal density"
                if "N(" in numeric[0]
                else "kernels(n) is the weighted mean of n normal densities"
            )
            legend.append("A number is rounded to a multiple of its attribute's precision.")
            legend.append(f"{density}, averaged over that step.")
        if any(LEAST_FACTOR in each.factors for each in self.factors):
            legend.append(f"No factor counts for less than {LEAST_FACTOR}.")
        return indent(plain_table(rows, len(rows[0])) + "\n".join(legend) + "\n", "  ")


def _fraction(top: float, bottom: float) -> str:
    return f"{plain_number(top, 6)}/{plain_number(bottom, 6)}"


def _power_of_ten(exponent: float) -> str:
    if abs(exponent) < 300:
        return f"{10**exponent:.4g}"
    return f"{10 ** (exponent % 1):.4g}e{math.floor(exponent):+}"
