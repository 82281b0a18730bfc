"""What a learner learns, and the extras that it may offer. They are asked for by protocol."""

from typing import TYPE_CHECKING, Any, Protocol, TypeGuard, runtime_checkable

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support.arrays import Floats, Ints, count_codes, total
from wekaid3.support.saved import Saved

if TYPE_CHECKING:
    from wekaid3.trees.tree import Tree


class Predictor(Protocol):
    """What was learnt from prepared rows. It owns all that is done with that."""

    def distributions(self, data: Dataset) -> Floats:
        """Shape (n_rows, n_classes); all 0 if unclassified. A numeric class gets one column."""

    def text(self) -> str:
        """As Weka prints it."""

    def saved(self) -> Saved:
        """Plain values and arrays, by key. Every later release must be able to open them."""

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: Any) -> "Predictor":
        """From `saved`, for prepared rows with this header. Raises ValueError if it is damaged."""


@runtime_checkable
class HasTree(Protocol):
    """It can be drawn, read as rules and exported."""

    @property
    def tree(self) -> "Tree": ...

    def distributions_at(self, nodes: Ints) -> Floats:
        """What a row that ends at each of these nodes is given."""


@runtime_checkable
class RepeatsAnswers(Protocol):
    """Many rows get the same answer, so figures can be worked out once for each answer."""

    def distinct_answers(self, data: Dataset) -> tuple[Floats, Ints]:
        """Some distributions, and each row's place among them."""


@runtime_checkable
class HasGraph(Protocol):
    def graph(self) -> str:
        """What Weka prints for -g."""


@runtime_checkable
class HasLinearScores(Protocol):
    """The class with the highest score wins, so its regions can be drawn exactly."""

    def linear_scores(self) -> tuple[list[str], Floats]:
        """The attributes used, and a row for each class: a constant, then their slopes."""


@runtime_checkable
class LearnsFromQueries(Protocol):
    """A row beyond the range of the training rows changes the answers for later ones."""

    @property
    def widens_ranges(self) -> bool:
        """An ensemble does only if its members do."""

    def after(self, data: Dataset) -> Predictor:
        """As Weka's is once it has answered these rows."""


def widens_ranges(predictor: Predictor) -> TypeGuard[LearnsFromQueries]:
    return isinstance(predictor, LearnsFromQueries) and predictor.widens_ranges


class Working(Protocol):
    """A record of plain values, which is also its JSON."""

    def text(self) -> str: ...


@runtime_checkable
class TellsWhy(Protocol):
    """For --why, where the answer is no path through one tree."""

    def why(self, row: Dataset) -> Working:
        """How it answers one prepared row."""


@runtime_checkable
class ShowsWorking(Protocol):
    """For --explain, where the working is not that of one tree."""

    def working(self, training: Dataset) -> Working:
        """How it was learnt from these rows."""


def class_prior(data: Dataset) -> Floats:
    """What one would predict from no attribute: smoothed class shares, or the mean."""
    if data.target.is_nominal:
        if data.weights is None:
            counts = count_codes(data.y, data.n_classes) + 1.0
            return np.asarray(counts / counts.sum())
        data = data.labelled()
        # The ones come first in each sum, as in Weka.
        counts = np.ones(data.n_classes)
        np.add.at(counts, data.y, data.row_weights)
        return counts / total(np.append(data.n_classes, data.row_weights))
    data = data.labelled()
    weight = total(data.row_weights)
    return np.array([total(data.y * data.row_weights) / weight if weight > 0 else 0.0])
