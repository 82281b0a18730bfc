"""The voted perceptron of Freund and Schapire (1999), for two classes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.replace_missing import ReplaceMissingValues
from wekaid3.java.random import Random
from wekaid3.learners.base import Learner
from wekaid3.learners.functions.coding import coded, coded_width
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Floats, Ints, blocks, ranked, running_sum
from wekaid3.support.errors import UnsuitableError, excerpt
from wekaid3.support.parallel import in_threads
from wekaid3.support.saved import Saved, are_codes, expect, numbers

_BATCH = 128
# Below this, exp overflows.
_LEAST_EXPONENT = -709


def _vectors(data: Dataset, header: Dataset) -> Floats:
    """A row of numbers for each row, with a last 1 that adds the kernel's constant."""
    return np.vstack([coded(data, header), np.ones(len(data))]).T.copy()


def _raised(products: Floats, exponent: float) -> Floats:
    with np.errstate(invalid="ignore", over="ignore"):
        return products if exponent == 1 else products**exponent


def _exact_scores(mistakes: Floats, signs: Floats, vector: Floats, exponent: float) -> Floats:
    """Each perceptron's score for one vector, with every sum in Weka's order."""
    return (signs * _raised(running_sum(mistakes * vector, axis=1), exponent)).cumsum()


def _doubt(mistakes: Floats, vectors: Floats, exponent: float) -> Floats:
    """For each vector, how near 0 a matrix product's score has an unsure sign."""
    largest = _raised(np.abs(vectors) @ np.abs(mistakes).max(axis=0, initial=0), exponent)
    is_whole = exponent % 1 == 0 and not (mistakes % 1).any() and not (vectors % 1).any()
    return np.where(is_whole & (largest * len(mistakes) < 2**53), 0.0, 1e-12 * largest)


def _mistakes(vectors: Floats, signs: Floats, passes: int, exponent: float) -> Iterator[int]:
    """When, counting rows over all passes, the latest perceptron errs and a new one starts."""
    doubt = _doubt(vectors, vectors, exponent)
    wrong: list[int] = []
    weights = np.zeros(vectors.shape[1])
    for turn in range(passes):
        for block in blocks(len(vectors), 1, _BATCH):
            # A batch is scored at once, and each mistake within it shifts all its scores.
            batch, n_before = vectors[block], len(wrong)
            if exponent == 1:
                scores = batch @ weights
            else:
                scores = _raised(batch @ vectors[wrong].T, exponent) @ signs[wrong]
            shifts = _raised(batch @ batch.T, exponent) * signs[block, None]
            for at, (sign, unsure) in enumerate(zip(signs[block].tolist(), doubt[block].tolist())):
                score = scores.item(at)
                if abs(score) < unsure and wrong:
                    score = _exact_scores(vectors[wrong], signs[wrong], batch[at], exponent)[-1]
                if (score < 0) == (sign > 0):
                    wrong.append(block.start + at)
                    scores += shifts[at]
                    yield turn * len(vectors) + wrong[-1]
            weights += signs[wrong[n_before:]] @ vectors[wrong[n_before:]]


class Voters(NamedTuple):
    header: Dataset
    # The rows that were misclassified, and +1 or −1 for the second or the first class.
    mistakes: Floats
    signs: Floats
    # How many rows each perceptron lasted; there is one more than there are mistakes.
    votes: Ints
    exponent: float

    def distributions(self, data: Dataset) -> Floats:
        vectors, votes = _vectors(data, self.header), self.votes[1:].astype(np.float32)
        doubt = _doubt(self.mistakes, vectors, self.exponent)
        # With a linear kernel, each perceptron is one vector.
        weights = (self.signs[:, None] * self.mistakes).cumsum(axis=0)

        def margins(block: slice) -> Floats:
            if self.exponent == 1:
                scores = vectors[block] @ weights.T
            else:
                scores = (
                    _raised(vectors[block] @ self.mistakes.T, self.exponent) * self.signs
                ).cumsum(axis=1)
            if doubt[block].any():
                for row in (np.abs(scores).min(axis=1) < doubt[block]).nonzero()[0]:
                    scores[row] = _exact_scores(
                        self.mistakes, self.signs, vectors[block][row], self.exponent
                    )
            return np.asarray(2.0 * ((scores >= 0) @ votes) - votes.sum() + self.votes[0])

        if not len(votes) or not len(data):
            return np.full((len(data), 2), 0.5)
        parts = blocks(len(data), len(votes))
        outputs, places = ranked(np.concatenate(in_threads(margins, parts, len(parts) > 80)))
        chances = [1 / (1 + math.exp(-o)) if o >= _LEAST_EXPONENT else 0 for o in outputs.tolist()]
        second = np.array(chances, float)[places]
        return np.column_stack([1 - second, second])

    def text(self) -> str:
        return f"VotedPerceptron: Number of perceptrons={len(self.signs)}"

    def saved(self) -> Saved:
        return {"mistakes": self.mistakes, "signs": self.signs, "votes": self.votes}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: "VotedPerceptron") -> Self:
        signs = numbers(saved, "signs", (-1,))
        mistakes = numbers(saved, "mistakes", (len(signs), coded_width(header) + 1))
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

    def train(self, data: Dataset) -> Voters:
        data = data.take(Random(self.seed).permutation(len(data)))
        vectors, signs = _vectors(data, data), 2.0 * data.y - 1
        mistakes = _mistakes(vectors, signs, self.passes, self.exponent)
        times = np.fromiter(islice(mistakes, self.max_mistakes), np.intp)
        end = times[-1] + 1 if len(times) == self.max_mistakes else self.passes * len(data)
        rows, votes = times % max(len(data), 1), np.diff(times, prepend=0, append=end)
        return Voters(data.header(), vectors[rows], signs[rows], votes, self.exponent)
