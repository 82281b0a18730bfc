"""The voted perceptron of Freund and Schapire (1999), for two classes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sparse import Entries
from wekaid3.filters.base import Filter
from wekaid3.filters.replace_missing import ReplaceMissingValues
from wekaid3.java.random import Random
from wekaid3.learners.base import Learner
from wekaid3.learners.functions.coding import coded, coded_cells, coded_width
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Floats, Ints, blocks, ranked, running_sum
from wekaid3.support.errors import UnsuitableError, excerpt
from wekaid3.support.parallel import in_threads, one_blas_thread
from wekaid3.support.saved import Saved, are_codes, expect, numbers

_BATCH = 128
# Below this, exp overflows.
_LEAST_EXPONENT = -709
# A numpy array, or scipy's sparse array by rows, whose products add their terms in Weka's order.
Vectors = Any


def _vectors(data: Dataset, header: Dataset, *, sparse: bool) -> Vectors:
    """A row of numbers for each row, with a last 1 that adds the kernel's constant."""
    if not sparse:
        return np.vstack([coded(data, header), np.ones(len(data))]).T.copy()
    width = coded_width(header)
    cells = [coded_cells(data, header), Entries.of_column(width, np.ones(len(data)))]
    return Entries.joined(cells).table(len(data), width + 1).tocsr()


def _is_sparse(vectors: Vectors) -> bool:
    return not isinstance(vectors, np.ndarray)


def _dense(vectors: Vectors) -> Floats:
    return np.asarray(vectors.toarray() if _is_sparse(vectors) else vectors)


def _raised(products: Floats, exponent: float) -> Floats:
    with np.errstate(invalid="ignore", over="ignore"):
        return products if exponent == 1 else products**exponent


def _exact_scores(mistakes: Vectors, signs: Floats, vector: Floats, exponent: float) -> Floats:
    """Each perceptron's score for one vector, with every sum in Weka's order."""
    products = mistakes @ vector if _is_sparse(mistakes) else running_sum(mistakes * vector, axis=1)
    return (signs * _raised(products, exponent)).cumsum()


def _doubt(mistakes: Vectors, vectors: Vectors, exponent: float) -> Floats:
    """For each vector, how near 0 a matrix product's score has an unsure sign."""
    largest = _raised(abs(vectors) @ _dense(abs(mistakes).max(axis=0)).ravel(), exponent)
    stored = (each.data if _is_sparse(each) else each for each in (mistakes, vectors))
    is_whole = exponent % 1 == 0 and not any((each % 1).any() for each in stored)
    return np.where(is_whole & (largest * mistakes.shape[0] < 2**53), 0.0, 1e-12 * largest)


def _mistakes(vectors: Vectors, signs: Floats, passes: int, exponent: float) -> Iterator[int]:
    """When, counting rows over all passes, the latest perceptron errs and a new one starts."""
    if not len(signs):
        return
    doubt = _doubt(vectors, vectors, exponent)
    wrong: list[int] = []
    weights = np.zeros(vectors.shape[1])
    for turn in range(passes):
        for block in blocks(len(signs), 1, _BATCH):
            # A batch is scored at once, and each mistake within it shifts all its scores.
            batch, n_before = vectors[block], len(wrong)
            if exponent == 1:
                scores = batch @ weights
            else:
                scores = _raised(_dense(batch @ vectors[wrong].T), exponent) @ signs[wrong]
            shifts = _raised(_dense(batch @ batch.T), exponent) * signs[block, None]
            for at, (sign, unsure) in enumerate(zip(signs[block].tolist(), doubt[block].tolist())):
                score = scores.item(at)
                if abs(score) < unsure and wrong:
                    vector = _dense(batch[[at]])[0]
                    score = _exact_scores(vectors[wrong], signs[wrong], vector, exponent)[-1]
                if (score < 0) == (sign > 0):
                    wrong.append(block.start + at)
                    scores += shifts[at]
                    yield turn * len(signs) + wrong[-1]
            weights += signs[wrong[n_before:]] @ vectors[wrong[n_before:]]


class Voters(NamedTuple):
    header: Dataset
    # The rows that were misclassified, and +1 or −1 for the second or the first class.
    mistakes: Vectors
    signs: Floats
    # How many rows each perceptron lasted; there is one more than there are mistakes.
    votes: Ints
    exponent: float

    @one_blas_thread()
    def distributions(self, data: Dataset) -> Floats:
        votes = self.votes[1:].astype(np.float32)
        if not len(votes) or not len(data):
            return np.full((len(data), 2), 0.5)
        is_sparse = data.is_stored_sparse or _is_sparse(self.mistakes)
        vectors = _vectors(data, self.header, sparse=is_sparse)
        scores_of = self._sparse_scorer(vectors) if is_sparse else self._dense_scorer(vectors)

        def margins(block: slice) -> Floats:
            return np.asarray(2.0 * ((scores_of(block) >= 0) @ votes) - votes.sum() + self.votes[0])

        parts = blocks(len(data), len(votes))
        outputs, places = ranked(np.concatenate(in_threads(margins, parts, len(parts) > 80)))
        chances = [1 / (1 + math.exp(-o)) if o >= _LEAST_EXPONENT else 0 for o in outputs.tolist()]
        second = np.array(chances, float)[places]
        return np.column_stack([1 - second, second])

    def _summed(self, products: Floats) -> Floats:
        """Each perceptron's score, from the products of some vectors with the mistakes."""
        return (_raised(products, self.exponent) * self.signs).cumsum(axis=1)

    def _sparse_scorer(self, vectors: Vectors) -> Callable[[slice], Floats]:
        from scipy.sparse import csr_array

        by_column = csr_array(self.mistakes.T)
        # The constant is kept out of the product, which it would fill.
        inputs, by_input = vectors[:, :-1], by_column[:-1]
        return lambda block: self._summed(_dense(inputs[block] @ by_input) + 1)

    def _dense_scorer(self, vectors: Floats) -> Callable[[slice], Floats]:
        doubt = _doubt(self.mistakes, vectors, self.exponent)
        # With a linear kernel, each perceptron is one vector.
        weights = (self.signs[:, None] * self.mistakes).cumsum(axis=0)

        def scores_of(block: slice) -> Floats:
            if self.exponent == 1:
                scores = vectors[block] @ weights.T
            else:
                scores = self._summed(vectors[block] @ self.mistakes.T)
            if doubt[block].any():
                for row in (np.abs(scores).min(axis=1) < doubt[block]).nonzero()[0]:
                    scores[row] = _exact_scores(
                        self.mistakes, self.signs, vectors[block][row], self.exponent
                    )
            return np.asarray(scores)

        return scores_of

    def text(self) -> str:
        return f"VotedPerceptron: Number of perceptrons={len(self.signs)}"

    def saved(self) -> Saved:
        own = {"signs": self.signs, "votes": self.votes}
        if not _is_sparse(self.mistakes):
            return {"mistakes": self.mistakes} | own
        cells = self.mistakes.tocoo()
        return {"cells": Entries(cells.row, cells.col, cells.data)._asdict()} | own

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: "VotedPerceptron") -> Self:
        signs = numbers(saved, "signs", (-1,))
        shape = len(signs), coded_width(header) + 1
        if "cells" in saved:
            mistakes = Entries.opened(saved["cells"], *shape).table(*shape).tocsr()
            expect(np.isfinite(mistakes.data).all(), "cells")
        else:
            mistakes = numbers(saved, "mistakes", shape)
        votes = numbers(saved, "votes", (len(signs) + 1,))
        expect(are_codes(votes, 0, 2**53), "votes")
        return cls(header, mistakes, signs, votes.astype(int), learner.exponent)


@dataclass(frozen=True, kw_only=True)
class VotedPerceptron(Learner):
    """Freund and Schapire (1999): each perceptron votes by how long it lasted. Two classes only.

    Options: `passes`, `exponent`, `seed` and `max_mistakes`.
    """

    passes: int = option(1, "-I N", "passes over the rows", least=1)
    exponent: float = option(1.0, "-E X", "the exponent of the polynomial kernel")
    seed: int = option(1, "-S N", "the seed for the order of rows")
    max_mistakes: int = option(10_000, "-M N", "stop after this many mistakes", least=1)

    weka_name = "weka.classifiers.functions.VotedPerceptron"
    predictor = Voters
    takes_weights = False
    takes_infinity = False

    def check(self, data: Dataset) -> None:
        super().check(data)
        if data.n_classes != 2:
            message = f"VotedPerceptron needs two classes, but {excerpt(data.target.name)} has"
            raise UnsuitableError(f"{message} {data.n_classes}.", data.path)

    def filters(self, data: Dataset) -> list[Filter]:
        return [*super().filters(data), ReplaceMissingValues()]

    @one_blas_thread()
    def train(self, data: Dataset) -> Voters:
        data = data.take(Random(self.seed).permutation(len(data)))
        vectors, signs = _vectors(data, data, sparse=data.is_stored_sparse), 2.0 * data.y - 1
        mistakes = _mistakes(vectors, signs, self.passes, self.exponent)
        times = np.fromiter(islice(mistakes, self.max_mistakes), np.intp)
        end = times[-1] + 1 if len(times) == self.max_mistakes else self.passes * len(data)
        rows, votes = times % max(len(data), 1), np.diff(times, prepend=0, append=end)
        return Voters(data.header(), vectors[rows], signs[rows], votes, self.exponent)
