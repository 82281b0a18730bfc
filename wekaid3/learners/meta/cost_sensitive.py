"""CostSensitiveClassifier: another learner, made to avoid the mistakes that cost most."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.formats.costs import CostRows, bracketed, cost_rows, costs_for
from wekaid3.java.random import Random
from wekaid3.java.tolerance import EPSILON
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.predictor import Predictor, class_prior, widens_ranges
from wekaid3.learners.seeding import generator_from_rows, resampled, rows_for
from wekaid3.learners.wrapper import Wrapper, inner
from wekaid3.metrics.text import cost_table
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Floats, running_sum, total
from wekaid3.support.errors import DataError, UsageError, excerpt, require
from wekaid3.support.saved import Saved, expect


@dataclass(frozen=True)
class LeastCost:
    """Answers with the class whose expected cost is least, by another predictor's probabilities."""

    inner: Predictor
    costs: Floats

    def distributions(self, data: Dataset) -> Floats:
        chances = self.inner.distributions(data)
        expected = np.zeros_like(chances)
        # A matrix product would sum in another order, and break ties differently.
        for chance, costs in zip(chances.T, self.costs):
            expected += chance[:, None] * costs
        return np.asarray(expected.argmin(axis=1)[:, None] == np.arange(len(self.costs)), float)

    @property
    def widens_ranges(self) -> bool:
        return widens_ranges(self.inner)

    def after(self, data: Dataset) -> Self:
        return replace(self, inner=self.inner.after(data)) if widens_ranges(self.inner) else self

    def text(self) -> str:
        return self.inner.text()

    def saved(self) -> Saved:
        return self.inner.saved()

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: "CostSensitiveClassifier") -> Self:
        expect(learner.cost_matrix is not None, "cost_matrix")
        core = learner.learner.core
        return cls(core.predictor.opened(saved, header, core), np.array(learner.cost_matrix))


def _optional_path(path: Any) -> str | None:
    if not isinstance(path, str | os.PathLike | None):
        raise UsageError(f"expected a path, not {path!r}. The costs themselves are cost_matrix.")
    require(path != "-", "these costs are read for each fold, so not from standard input.")
    return None if path is None else os.fspath(path)


@dataclass(frozen=True, kw_only=True)
class CostSensitiveClassifier(Wrapper):
    """Ting (1998): any `learner` on rows weighed by their class's costs; or, with `minimize_cost`,
    on the rows as they are, answering with the class of least expected cost.

    The costs are `cost_matrix`, or else in `cost_file`, or else in RELATION.cost in `cost_folder`.
    `seed` serves resampling, for a learner that takes no weights.
    """

    cost_file: str | None = option(None, "-C FILE", "the cost matrix", convert=_optional_path)
    cost_matrix: CostRows | None = option(
        None,
        "-cost-matrix ROWS",
        'the cost matrix itself, as in "[0 5; 1 0]"',
        convert=lambda given: None if given is None else cost_rows(given),
        show=bracketed,
    )
    cost_folder: str | None = option(
        None, "-N FOLDER", "without those, where RELATION.cost is (here)", convert=_optional_path
    )
    minimize_cost: bool = option(False, "-M", "answer with the least expected cost; no reweighting")
    seed: int = option(1, "-S N", "the seed for resampling")
    learner: Learner = inner("ZeroR")

    weka_name = "weka.classifiers.meta.CostSensitiveClassifier"
    predictor = LeastCost
    takes_numeric_class = False
    is_randomizable = True
    has_old_dialect = False
    is_baseline = True

    @classmethod
    def from_words(cls, words: Sequence[str], weka: str = "3.8") -> Self:
        learner = super().from_words(words, weka)
        sources = [learner.cost_file, learner.cost_matrix, learner.cost_folder]
        require(sources.count(None) >= 2, "give only one of -C, -cost-matrix and -N.")
        return learner

    @property
    def core(self) -> Learner:
        """Reweighting leaves a model of the learner inside, to be drawn and explained as any."""
        return self if self.minimize_cost else self.learner.core

    def check(self, data: Dataset) -> None:
        super().check(data)
        if self.cost_matrix is not None:
            costs_for(self.cost_matrix, data)

    def build(self, data: Dataset) -> Model:
        settled = self._with_costs_read(data)
        model = self.learner.build(settled.training_rows(data))
        predictor = model.predictor
        if self.minimize_cost:
            predictor = LeastCost(predictor, np.array(settled.cost_matrix))
        trained = replace(settled, learner=model.learner)
        return Model(trained, data.header(), model.preparation, predictor, class_prior(data))

    def train(self, data: Dataset) -> Predictor:
        return self.build(data).predictor

    def _with_costs_read(self, data: Dataset) -> Self:
        """A model holds its matrix, and so needs no file."""
        if self.cost_matrix is not None:
            return self
        if self.cost_file is not None:
            return replace(self, cost_matrix=cost_rows(costs_for(self.cost_file, data)))
        folder = self.cost_folder or os.getcwd()
        path = os.path.join(folder, f"{data.relation}.cost")
        if not os.path.isfile(path):
            missing = f"there is no {excerpt(f'{data.relation}.cost')} in {folder}"
            raise UsageError(f'give -C FILE or -cost-matrix "[0 5; 1 0]": {missing}.')
        return replace(self, cost_matrix=cost_rows(costs_for(path, data)), cost_folder=folder)

    def training_rows(self, data: Dataset) -> Dataset:
        data = data.labelled()
        if self.minimize_cost:
            return rows_for(self.learner, data, generator_from_rows(data, self.seed, self))
        if not len(data):
            return data
        data = _reweighted(data, np.array(self.cost_matrix))
        return data if self.learner.takes_weights else resampled(data, Random(self.seed))

    def inner_model(self, model: Model) -> Model:
        predictor = model.predictor
        if self.minimize_cost:
            assert isinstance(predictor, LeastCost)
            predictor = predictor.inner
        return replace(model, learner=self.learner, predictor=predictor)

    def prepared_rows(self, model: Model, data: Dataset) -> Dataset:
        return self.learner.prepared_rows(self.inner_model(model), self.training_rows(data))

    def describe(self, model: Model) -> str:
        # The slip in spelling is Weka's.
        method = (
            "minimized expected misclasification cost"
            if self.minimize_cost
            else "reweighted training instances"
        )
        return (
            f"{self.name} using {method}\n\n{self.learner}\n\n"
            f"Classifier Model\n{self.inner_model(model)}\n\n"
            f"Cost Matrix\n{cost_table(np.array(self.cost_matrix))}"
        )

    def weka_options(self) -> list[str]:
        """Weka names one source of the costs."""
        if self.cost_file is not None:
            shown = replace(self, cost_matrix=None, cost_folder=None)
        elif self.cost_matrix is None or self.cost_folder is not None:
            shown = replace(self, cost_matrix=None, cost_folder=self.cost_folder or os.getcwd())
        else:
            shown = self
        return Wrapper.weka_options(shown)


def _reweighted(data: Dataset, costs: Floats) -> Dataset:
    """Each class in proportion to what mistaking it costs. The total weight stays."""
    if (np.abs(costs.diagonal()) >= EPSILON).any():
        costs = costs - costs.diagonal()
    if (costs < -EPSILON).any():
        problem = "a mistake costs less than a right answer in its column of the cost matrix"
        raise DataError(f"{problem}, so rows cannot be weighed by it. -M takes any matrix.")
    stakes = np.maximum(running_sum(costs, 1), 0)
    class_weights = np.bincount(data.y, data.row_weights, data.n_classes)
    at_stake = total(stakes * class_weights)
    if at_stake <= 0:
        message = "by the cost matrix, no mistake on these rows costs anything."
        raise DataError(f"{message} Give some mistake a cost.", data.path)
    factors = stakes * total(class_weights) / at_stake
    return replace(data, weights=data.row_weights * factors[data.y])
