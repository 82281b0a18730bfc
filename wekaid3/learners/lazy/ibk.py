"""IBk: the nearest training rows vote."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset
from wekaid3.data.sparse import Entries, SparseColumns
from wekaid3.learners.base import Learner
from wekaid3.learners.lazy.neighbours import Neighbours, NeighbourSearch
from wekaid3.learners.predictor import class_prior
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Array, Floats
from wekaid3.support.parallel import one_blas_thread
from wekaid3.support.saved import Saved, are_codes, expect, numbers, weights

# Keeps the vote of a row at distance 0 finite.
_NEAREST = 0.001
_SEARCH = 'weka.core.neighboursearch.LinearNNSearch -A "weka.core.EuclideanDistance -R first-last"'


class Memory(NamedTuple):
    learner: "IBk"
    rows: Dataset
    # The least and the greatest number of each attribute in earlier queries; NaN if there was none.
    queried: Floats

    @property
    def widens_ranges(self) -> bool:
        return True

    def after(self, data: Dataset) -> Self:
        low, high = queried = self.queried.copy()
        for index in data.numeric_inputs:
            low[index] = np.fmin.reduce(data.occurring(index), initial=low[index])
            high[index] = np.fmax.reduce(data.occurring(index), initial=high[index])
        return self._replace(queried=queried)

    @one_blas_thread()
    def distributions(self, data: Dataset) -> Floats:
        rows, n_classes = self.rows, self.rows.n_classes
        if not len(rows) or not len(data):
            return np.tile(class_prior(rows), (len(data), 1))
        # Each class starts with a little, so that none is impossible.
        start = 1 / len(rows) if rows.target.is_nominal else 0.0
        sums = np.full((len(data), n_classes), start)
        totals = np.full(len(data), n_classes / len(rows) if start else 0.0)
        for query, row, squared_distance in self._nearest(data):
            votes = self._votes(squared_distance)
            if rows.weights is not None:
                votes = votes * rows.weights[row]
            if rows.target.is_nominal:
                np.add.at(sums.ravel(), query * n_classes + rows.y[row], votes)
            else:
                np.add.at(sums.ravel(), query, rows.y[row] * votes)
            np.add.at(totals, query, votes)
        return np.asarray(sums / np.where(totals > 0, totals, 1)[:, None])

    def _nearest(self, data: Dataset) -> Iterator[Neighbours]:
        if not (self.rows.is_stored_sparse or data.is_stored_sparse):
            return NeighbourSearch(self.rows, data, self.queried).nearest(self.learner.k)
        from wekaid3.learners.lazy.sparse_search import nearest

        return nearest(self.rows, data, self.queried, self.learner.k)

    def _votes(self, squared_distance: Floats) -> Floats:
        if not (self.learner.inverse_distance or self.learner.similarity):
            return np.ones(len(squared_distance))
        # Squaring the root again changes last bits, as it does in Weka.
        root = np.sqrt(squared_distance)
        distance = np.sqrt(root * root / max(len(self.rows.inputs), 1))
        return np.asarray(1 - distance if self.learner.similarity else 1 / (distance + _NEAREST))

    def text(self) -> str:
        weighting = "inverse-distance-weighted " if self.learner.inverse_distance else ""
        weighting = "similarity-weighted " if self.learner.similarity else weighting
        return (
            "IB1 instance-based classifier\n"
            f"using {self.learner.k} {weighting}nearest neighbour(s) for classification\n"
        )

    def saved(self) -> Saved:
        columns, own = self.rows.columns, {"weights": self.rows.row_weights}
        if not np.isnan(self.queried).all():
            own["queried"] = self.queried
        if isinstance(columns, SparseColumns):
            return {"cells": columns.entries()._asdict()} | own
        return {"columns": columns} | own

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: "IBk") -> "Memory":
        own = weights(saved, "weights", (-1,))
        width = len(header.attributes)
        columns: Sequence[Array]
        if "cells" in saved:
            cells = Entries.opened(saved["cells"], len(own), width)
            columns = SparseColumns.of(cells, len(own), [np.dtype(float)] * width)
        else:
            columns = tuple(numbers(saved, "columns", (width, len(own)), finite=False))

        def typed(index: int, values: Array) -> Array:
            attribute = header.attributes[index]
            expect(are_codes(values, MISSING, len(attribute.labels)), attribute.name)
            return values.astype(attribute.dtype)

        rows = replace(header, columns=columns, weights=None if (own == 1).all() else own)
        rows = rows.revalued((i for i in range(width) if header.attributes[i].is_nominal), typed)
        learner.check(rows)
        if "queried" not in saved:
            return learner.train(rows.labelled())
        queried = numbers(saved, "queried", (2, width), finite=False)
        expect(not np.isinf(queried).any(), "queried")
        return cls(learner, rows.labelled(), queried)


@dataclass(frozen=True, kw_only=True)
class IBk(Learner):
    """Aha, Kibler and Albert (1991): the `k` nearest training rows vote.

    With `inverse_distance` or `similarity`, a nearer row's vote counts for more.
    """

    k: int = option(1, "-K N", "the number of neighbours", least=1)
    inverse_distance: bool = option(False, "-I", "weigh votes by 1/distance")
    similarity: bool = option(
        False, "-F", "weigh votes by 1 − distance", unless=("inverse_distance",)
    )

    weka_name = "weka.classifiers.lazy.IBk"
    predictor = Memory
    defaults_only = {"-W N": "0", "-A SEARCH": _SEARCH}
    takes_numeric_class = True
    takes_infinity = False

    def train(self, data: Dataset) -> Memory:
        return Memory(self, data, np.full((2, len(data.attributes)), np.nan))

    def echoed(self) -> list[str]:
        return ["-K", "-W", "-I", "-F", "-A"]
