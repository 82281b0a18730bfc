"""NaiveBayes: the prior, times a factor for each attribute."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from wekaid3.data.condensed import Column, Condensed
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


def _multiplied(products: Floats, factors: Floats) -> Floats:
    """By each attribute's factors in turn, scaling up or down where they leave a double's range."""
    most = np.finfo(float).max / len(products)
    for own in factors.swapaxes(0, 1):
        before, products = products, products * own
        largest = np.maximum.reduce(products)
        if np.minimum.reduce(largest) < LEAST_FACTOR:
            products[:, largest < LEAST_FACTOR] *= _SCALE
        # Weka fails where many densities far above 1 overflow.
        if np.maximum.reduce(largest) > most:
            is_huge = largest > most
            scaled = before[:, is_huge] / before[:, is_huge].max(axis=0)
            products[:, is_huge] = scaled * own[:, is_huge]
    return products


class Bayes(NamedTuple):
    learner: "NaiveBayes"
    header: Dataset
    # That of all training rows.
    weight: float
    prior: Floats
    # By the attribute's position.
    estimates: Mapping[int, Estimate]

    def factors(self, data: Dataset, indices: Sequence[int]) -> Floats:
        """What some attributes multiply each class by: shape (n_classes, len(indices), n_rows)."""
        factors = np.empty((len(self.prior), len(indices), len(data)))
        estimates: list[Any] = [self.estimates[index] for index in indices]
        for kind in (Counts, Normal):
            if places := [place for place, each in enumerate(estimates) if type(each) is kind]:
                values = data.matrix([indices[place] for place in places])
                factors[:, places] = kind.factors([estimates[place] for place in places], values)
        for place, index in enumerate(indices):
            if type(estimates[place]) is Density:
                factors[:, place] = data.per_value(index, estimates[place].factors)
            if (weight := self.header.attributes[index].weight) != 1:
                factors[:, place] **= weight
        return np.maximum(factors, LEAST_FACTOR, out=factors)

    def distributions(self, data: Dataset) -> Floats:
        found = np.empty((len(data), len(self.prior)))
        for block in (parts := blocks(len(data), len(self.prior))):
            found[block] = self._shares(data.take(block) if parts[1:] else data).T
        return found

    def _shares(self, data: Dataset) -> Floats:
        products, indices = self.prior[:, None].repeat(len(data), axis=1), list(self.estimates)
        for block in blocks(len(indices), products.size):
            with np.errstate(over="ignore"):
                products = _multiplied(products, self.factors(data, indices[block]))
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
            found = self.factors(row, [index])[:, 0, 0]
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


def _normals_print_by_order(estimates: Sequence[Normal]) -> bool:
    precisions, means, deviations, weights = map(np.array, zip(*estimates))
    # Sums of whole numbers are exact.
    squares = weights * (means**2 + deviations**2)
    is_exact = (precisions % 1 == 0) & (squares.max(axis=1) < 2**52)
    # The fourth decimal hangs on the last bits if it is near a tie, or is itself among them.
    sizes, spreads = figures = abs(np.array([means, deviations])[:, ~is_exact]) * 1e4
    noise = 1e-13 * np.array([sizes, sizes * sizes / spreads]) + 1e-7
    # A mean of 0 may print as -0.
    return bool((abs(figures % 1 - 0.5) < noise).any() or (sizes < 1e-7).any())


def _prints_by_order(estimates: Mapping[int, Estimate], data: Dataset) -> bool:
    """Whether another order of the same rows, whose weights are whole, might print otherwise."""
    if normals := [each for each in estimates.values() if isinstance(each, Normal)]:
        return _normals_print_by_order(normals)
    for index, each in estimates.items():
        if isinstance(each, Density):
            values = rounded(data.occurring(index), each.precision)
            signs = np.signbit(values[values == 0])
            if signs.any() and not signs.all():
                return True
    return False


def _stacks(data: Dataset, indices: list[int]) -> Iterator[tuple[list[int], Column]]:
    """Attributes of one kind, a few at a time. Sparse ones of the same length go together."""
    columns = Condensed(data)
    if not columns.is_shorter:
        for block in blocks(len(indices), len(data)):
            column = columns.in_full(indices[block.start])
            yield indices[block], column._replace(values=data.matrix(indices[block]))
        return
    by_length: dict[int, dict[int, Column]] = {}
    for index in indices:
        column = columns[index]
        by_length.setdefault(len(column.values), {})[index] = column
    for alike in by_length.values():
        yield list(alike), Column(*map(np.array, zip(*alike.values())))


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
            if not _prints_by_order(model.estimates, data):
                return model
        return self._summed(data.take(SortsInTurn(data).after(n_sorts)) if n_sorts else data)

    def _summed(self, data: Dataset) -> Bayes:
        found: dict[int, Estimate] = {}
        stacked: dict[type[Counts | Normal], list[int]] = {Counts: data.nominal_inputs}
        if self.kernels:
            columns = Condensed(data)
            for index in data.numeric_inputs:
                # Every row is needed: their order decides whether a kernel prints as 0 or as -0.
                sample = Sample.of(columns.in_full(index), data.n_classes)
                found[index] = Density.learnt(sample, data.attributes[index])
        else:
            stacked[Normal] = data.numeric_inputs
        for kind, inputs in stacked.items():
            for indices, stack in _stacks(data, inputs):
                attributes = [data.attributes[index] for index in indices]
                found.update(zip(indices, kind.learnt(stack, attributes, data.n_classes)))
        estimates = {index: found[index] for index in data.inputs}
        return Bayes(self, data.header(), total(data.row_weights), class_prior(data), estimates)

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        # It does make use of the attributes' weights.
        plain = tuple(attribute._replace(weight=1.0) for attribute in data.attributes)
        return super().notes(replace(data, attributes=plain), test, model)
