"""Scoring tests by the rule that a course sets, or by a mistaken one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekaid3.java.logarithm import x_lg_x
from wekaid3.java.tolerance import EPSILON
from wekaid3.scores.entropy import id3_entropy_from
from wekaid3.scores.impurity import IMPURITIES
from wekaid3.support.arrays import Array, Floats, Ints


class Splits(NamedTuple):
    """Many tests, each of which parts the rows of some node."""

    # For each branch that has rows: its class weights, and its test.
    counts: Array
    test: Ints
    # For each test.
    node: Ints
    attribute: Ints
    n_branches: Ints

    def total(self, per_branch: Array) -> Floats:
        return np.bincount(self.test, per_branch, len(self.node)).astype(float)

    @property
    def n_filled(self) -> Ints:
        """The branches of each test that have rows."""
        return np.bincount(self.test, minlength=len(self.node))

    def only(self, test: int) -> "Splits":
        own = self.test == test
        each = (part[test : test + 1] for part in self[2:])
        return Splits(self.counts[own], np.zeros(own.sum(), np.intp), *each)


def joined(parts: list[Splits]) -> Splits:
    starts = np.cumsum([0, *(len(part.node) for part in parts)])
    shifted = [part._replace(test=part.test + start) for part, start in zip(parts, starts)]
    return Splits(*map(np.concatenate, zip(*shifted)))


class Measure(NamedTuple):
    """A fall in impurity."""

    name: str
    impurity: Callable[[Array], Floats]
    # How the branches' impurities are put together: "weighted", "sum", "mean" or "mean of all".
    joining: str = "weighted"
    is_ratio: bool = False

    def gains(self, splits: Splits, counts: Array) -> Floats:
        """Of each test, given the class weights at each node."""
        impurity, sizes = self.impurity(splits.counts), splits.counts.sum(axis=1)
        if self.joining == "weighted":
            after = splits.total(impurity * sizes) / counts.sum(axis=1)[splits.node]
        else:
            divisors = {"mean": splits.n_filled, "mean of all": splits.n_branches}
            after = splits.total(impurity) / divisors.get(self.joining, 1)
        return np.asarray(self.impurity(counts)[splits.node] - after)

    def divisors(self, splits: Splits, counts: Array) -> Floats:
        """For a ratio, the entropy of the branches' sizes."""
        if not self.is_ratio:
            return np.ones(len(splits.node))
        terms = splits.total(x_lg_x(splits.counts.sum(axis=1)))
        information = id3_entropy_from(terms, counts.sum(axis=1)[splits.node])
        return np.where(information > EPSILON, information, 1)

    def arithmetic(self, split: Splits, counts: Array) -> str:
        """One test's score, as it would be worked by hand."""
        node_counts, sizes = counts[split.node], split.counts.sum(axis=1)
        terms = [f"{value + 0.0:.4f}" for value in np.abs(self.impurity(split.counts)).tolist()]
        if self.joining == "weighted":
            terms = [f"{n:g}/{sizes.sum():g} × {term}" for n, term in zip(sizes.tolist(), terms)]
        if len(terms) > 6:
            terms[5:] = ["…"]
        divisor = {"mean": f"/{len(sizes)}", "mean of all": f"/{split.n_branches[0]}"}
        text = f"{self.impurity(node_counts)[0]:.4f} - ({' + '.join(terms)})"
        text += divisor.get(self.joining, "")
        gain, below = self.gains(split, counts)[0], self.divisors(split, counts)[0]
        if self.is_ratio:
            text = f"({text})/{below:.4f}"
        return f"{text} = {round(gain / below, 4) + 0.0:.4f}"


def criterion(name: str) -> Measure:
    """One of Id3's."""
    titles = {
        "gain": "gain",
        "gain-ratio": "gain ratio",
        "gini": "Gini",
        "error-rate": "error rate",
    }
    return Measure(titles[name], IMPURITIES[name], is_ratio=name == "gain-ratio")
