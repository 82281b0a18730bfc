"""IBk: the nearest training rows vote."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.learners.base import Learner, Model, class_prior
from wekaid3.learners.lazy.neighbours import Search
from wekaid3.options.flags import Flag, as_default, require, whole
from wekaid3.support.arrays import Floats

# Keeps the vote of a row at distance 0 finite.
_NEAREST = 0.001
_SEARCH = 'weka.core.neighboursearch.LinearNNSearch -A "weka.core.EuclideanDistance -R first-last"'


class Memory(NamedTuple):
    rows: Dataset
    k: int
    inverse_distance: bool
    similarity: bool

    def distributions(self, data: Dataset) -> Floats:
        rows, n_classes = self.rows, self.rows.n_classes
        if not len(rows) or not len(data):
            return np.tile(class_prior(rows), (len(data), 1))
        # Each class starts with a little, so that none is impossible.
        start = 1 / len(rows) if rows.target.is_nominal else 0.0
        sums = np.full((len(data), n_classes), start)
        totals = np.full(len(data), n_classes / len(rows) if start else 0.0)
        for query, row, squared_distance in Search(rows, data).nearest(self.k):
            votes = self._votes(squared_distance)
            if rows.weights is not None:
                votes = votes * rows.weights[row]
            if rows.target.is_nominal:
                np.add.at(sums.ravel(), query * n_classes + rows.y[row], votes)
            else:
                np.add.at(sums.ravel(), query, rows.y[row] * votes)
            np.add.at(totals, query, votes)
        return np.asarray(sums / np.where(totals > 0, totals, 1)[:, None])

    def _votes(self, squared_distance: Floats) -> Floats:
        if not (self.inverse_distance or self.similarity):
            return np.ones(len(squared_distance))
        # Squaring the root again changes last bits, as it does in Weka.
        root = np.sqrt(squared_distance)
        distance = np.sqrt(root * root / max(len(self.rows.inputs), 1))
        return np.asarray(1 / (distance + _NEAREST) if self.inverse_distance else 1 - distance)


@dataclass(frozen=True, kw_only=True, eq=False)
class IBk(Learner):
    k: int = 1
    inverse_distance: bool = False
    similarity: bool = False

    weka_name = "weka.classifiers.lazy.IBk"
    flags = (
        Flag("-K N", "k", "the number of neighbours (1)", whole),
        Flag("-I", "inverse_distance", "weigh votes by 1/distance"),
        Flag("-F", "similarity", "weigh votes by 1 − distance"),
        as_default("-W N", "0"),
        as_default("-A SEARCH", _SEARCH),
    )
    takes_numeric_class = True
    takes_infinity = False

    def __post_init__(self) -> None:
        require(self.k >= 1, "-K must be 1 or more.")
        require(not (self.inverse_distance and self.similarity), "choose -I or -F, not both.")

    def train(self, data: Dataset) -> Memory:
        return Memory(data, self.k, self.inverse_distance, self.similarity)

    def describe(self, model: Model) -> str:
        weighting = (
            "inverse-distance-weighted " * self.inverse_distance
            + "similarity-weighted " * self.similarity
        )
        return (
            "IB1 instance-based classifier\n"
            f"using {self.k} {weighting}nearest neighbour(s) for classification\n"
        )

    def weka_options(self) -> list[str]:
        weighting = ["-I"] * self.inverse_distance + ["-F"] * self.similarity
        return ["-K", str(self.k), "-W", "0", *weighting, "-A", _SEARCH]
