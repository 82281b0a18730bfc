"""NaiveBayes: the prior, times a factor for each attribute."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from wekaid3.data.condensed import Condensed
from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.data.sorting import SortsInTurn, has_whole_weights
from wekaid3.filters import FILTERS
from wekaid3.filters.base import Filter
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.bayes.density import Density
from wekaid3.learners.bayes.estimates import (
    LEAST_FACTOR,
    Counts,
    Normal,
    Sample,
    amount,
    positive,
    rounded,
)
from wekaid3.learners.bayes.text import Estimate, as_table, by_class
from wekaid3.learners.predictor import class_prior
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Floats, blocks, running_sum, total
from wekaid3.support.saved import Saved, expect

if TYPE_CHECKING:
    from wekaid3.learners.bayes.working import Product

# Products that have all fallen below the least factor are scaled up by this.
_SCALE = 1e75
# Up to so many numbers, sums always run in Weka's order. Few rows make for exact ties.
_MOST_ALWAYS_REPLAYED = 5_000


class Bayes(NamedTuple):
    learner: "NaiveBayes"
    header: Dataset
    # That of all training rows.
    weight: float
    prior: Floats
    # By the attribute's position.
    estimates: Mapping[int, Estimate]

    def factors(self, data: Dataset, index: int) -> Floats:
        """What one attribute multiplies each class by: shape (n_classes, n_rows)."""
        factors = data.per_value(index, self.estimates[index].factors)
        if (weight := self.header.attributes[index].weight) != 1:
            factors **= weight
        return np.maximum(factors, LEAST_FACTOR, out=factors)

    def distributions(self, data: Dataset) -> Floats:
        found = np.empty((len(data), len(self.prior)))
        for block in blocks(len(data), len(self.prior)):
            found[block] = self._shares(data.take(block)).T
        return found

    def _shares(self, data: Dataset) -> Floats:
        products = np.tile(self.prior[:, None], len(data))
        for index in self.estimates:
            factors, before = self.factors(data, index), products
            with np.errstate(over="ignore"):
                products = before * factors
            largest = products.max(axis=0)
            if (is_small := largest < LEAST_FACTOR).any():
                products[:, is_small] *= _SCALE
            # Weka fails where many densities far above 1 overflow.
            if (is_huge := largest > np.finfo(float).max / len(products)).any():
                scaled = before[:, is_huge] / before[:, is_huge].max(axis=0)
                products[:, is_huge] = scaled * factors[:, is_huge]
        return np.asarray(products / running_sum(products))

    def text(self) -> str:
        layout = by_class if self.learner.old_format else as_table
        return layout(self.header, self.prior, self.estimates)

    def why(self, row: Dataset) -> "Product":
        from wekaid3.learners.bayes.working import Factor, Product

        factors = []
        for index, estimate in self.estimates.items():
            # The row's own attribute also has the labels that training lacked.
            attribute = row.attributes[index]._replace(weight=self.header.attributes[index].weight)
            found = self.factors(row, index)[:, 0]
            factors.append(Factor.of(attribute, row.columns[index], estimate, found))
        classes, whole = list(self.header.target.labels), len(self.prior) + self.weight
        return Product.of(classes, self.prior, whole, factors, self.distributions(row)[0])

    def saved(self) -> Saved:
        estimates = [estimate.saved() for estimate in self.estimates.values()]
        return {"weight": self.weight, "prior": self.prior, "estimates": estimates}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: "NaiveBayes") -> Self:
        expect(len(saved["estimates"]) == len(header.inputs), "estimates")
        estimates = {}
        for index, each in zip(header.inputs, saved["estimates"]):
            attribute = header.attributes[index]
            kind = learner.estimate_for(attribute)
            estimates[index] = kind.opened(each, attribute, header.n_classes)
        prior = positive(saved, "prior", (header.n_classes,))
        return cls(learner, header, amount(saved, "weight"), prior, estimates)


def _prints_by_order(estimate: Estimate, data: Dataset, index: int) -> bool:
    """Whether another order of the same rows, whose weights are whole, might print otherwise."""
    if isinstance(estimate, Normal):
        # Sums of whole numbers are exact.
        squares = estimate.weights * (estimate.means**2 + estimate.deviations**2)
        if estimate.precision % 1 == 0 and squares.max() < 2**52:
            return False
        # The fourth decimal hangs on the last bits if it is near a tie, or is itself among them.
        figures = abs(np.append(estimate.means, estimate.deviations)) * 1e4
        sizes = figures[: data.n_classes]
        noise = 1e-13 * np.append(sizes, sizes * sizes / figures[data.n_classes :]) + 1e-7
        # A mean of 0 may print as -0.
        return bool((abs(figures % 1 - 0.5) < noise).any() or (sizes < 1e-7).any())
    if isinstance(estimate, Density):
        values = rounded(data.occurring(index), estimate.precision)
        signs = np.signbit(values[values == 0])
        return bool(signs.any() and not signs.all())
    return False


@dataclass(frozen=True, kw_only=True)
class NaiveBayes(Learner):
    """John and Langley (1995): Bayes' rule, as if the attributes were independent in each class.

    A number is taken as normally distributed, unless `kernels` gives it a kernel density or
    `discretize` cuts it into bins. `old_format` prints the model class by class.
    """

    kernels: bool = option(False, "-K", "a kernel density for each numeric attribute")
    discretize: bool = option(False, "-D", "cut numbers into bins by MDL", unless=("kernels",))
    old_format: bool = option(False, "-O", "print the model class by class")

    weka_name = "weka.classifiers.bayes.NaiveBayes"
    predictor = Bayes
    takes_infinity = False
    has_old_dialect = False

    def filters(self, data: Dataset) -> list[Filter]:
        cutting = [FILTERS["SupervisedDiscretize"]()] if self.discretize else []
        return super().filters(data) + cutting

    def depends_on_row_order(self, data: Dataset) -> bool:
        return (bool(data.numeric_inputs) and not self.discretize) or not has_whole_weights(data)

    def estimate_for(self, attribute: Attribute) -> type[Estimate]:
        if attribute.is_nominal:
            return Counts
        return Density if self.kernels else Normal

    def train(self, data: Dataset) -> Bayes:
        # Weka sums the rows as its sorts leave them. Replaying those costs more than all the rest.
        n_sorts = len(data.numeric_inputs)
        if len(data) * n_sorts > _MOST_ALWAYS_REPLAYED and has_whole_weights(data):
            model = self._summed(data)
            if not any(_prints_by_order(each, data, i) for i, each in model.estimates.items()):
                return model
        return self._summed(data.take(SortsInTurn(data).after(n_sorts)) if n_sorts else data)

    def _summed(self, data: Dataset) -> Bayes:
        estimates, columns = {}, Condensed(data)
        for index in data.inputs:
            # The order of the rows decides whether a kernel prints as 0 or as -0.
            column = columns.in_full(index) if self.kernels else columns[index]
            attribute, sample = data.attributes[index], Sample.of(column, data.n_classes)
            estimates[index] = self.estimate_for(attribute).learnt(sample, attribute)
        return Bayes(self, data.header(), total(data.row_weights), class_prior(data), estimates)

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        # It does make use of the attributes' weights.
        plain = tuple(attribute._replace(weight=1.0) for attribute in data.attributes)
        return super().notes(replace(data, attributes=plain), test, model)
