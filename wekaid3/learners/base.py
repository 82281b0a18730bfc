"""What every learner is, and the Model that fitting one gives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import numpy as np

from wekaid3.data.codes import with_labels
from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter, run_all
from wekaid3.filters.remove_type import RemoveType
from wekaid3.filters.steps import Chain
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.learners import LEARNERS
from wekaid3.learners.predictor import Predictor, class_prior, widens_ranges
from wekaid3.metrics.choosing import predicted_classes
from wekaid3.options.scheme import Scheme
from wekaid3.support import limits
from wekaid3.support.arrays import Array, Floats, texts
from wekaid3.support.errors import DataError, UnsuitableError, UsageError, excerpt, listed
from wekaid3.support.files import PathLike

if TYPE_CHECKING:
    from wekaid3.formats.records import Rows
    from wekaid3.learners.shown import Shown
    from wekaid3.trees.tree import Tree

_LARGEST_TO_SQUARE = 1e150


class Learner(Scheme, ABC):
    """A learning method and its options. A subclass gives `train` and, for saving, `predictor`."""

    # The class of what `train` gives.
    predictor: ClassVar[Any] = None
    takes_numeric_class: ClassVar[bool] = False
    takes_infinity: ClassVar[bool] = True
    # It is there to be beaten, so scikit-learn's checks ask no accuracy of it.
    is_baseline: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        LEARNERS.add(cls)

    @property
    def core(self) -> "Learner":
        """The learner whose predictor a model of this one holds."""
        return self

    @classmethod
    def uses_weights(cls) -> bool:
        return cls.takes_weights

    def fit(self, data: Source) -> "Model":
        rows = self.accepted(as_dataset(data))
        return replace(self.build(rows), training=rows)

    def accepted(self, data: Dataset) -> Dataset:
        """A whole file, checked, and with the types that all its folds are to have."""
        self.check(data)
        indices = self.numbers_as_labels(data)
        return with_labels(data, indices) if indices else data

    def check(self, data: Dataset) -> None:
        """Raises UnsuitableError for data of a kind that this learner does not take."""
        target, name = data.target, excerpt(data.target.name)
        if target.kind == "string" or (target.is_numeric and not self.takes_numeric_class):
            message = f"{self.name} needs a nominal class, but {name} is {target.kind}."
            advice = "Choose another attribute with -c"
            if target.kind == "numeric":
                advice += f", or take its numbers as labels with --nominal {name}"
            raise UnsuitableError(f"{message} {advice}.", data.path)
        if target.is_nominal and not target.labels:
            raise DataError(f"the class {name} has no labels.", data.path)
        limits.CLASSES.check(data.n_classes, data.path)
        must_be_finite = [] if self.takes_infinity else data.numeric_inputs
        if target.is_numeric:
            must_be_finite.append(data.class_index)
        if huge := [
            i for i in must_be_finite if (np.abs(data.occurring(i)) > _LARGEST_TO_SQUARE).any()
        ]:
            message = f"{listed(data.names(huge))} holds Infinity or a number too large to square."
            raise DataError(f"{message} Write ? for a missing value.", data.path)

    def numbers_as_labels(self, data: Dataset) -> list[int]:
        """The numeric attributes that it takes as nominal."""
        return []

    def keeping_numbers(self) -> Self:
        """The same learner, but that it takes no numeric attribute as nominal."""
        return self

    def build(self, data: Dataset) -> "Model":
        """`fit` for rows that were accepted, such as a fold or a bag."""
        chain, prepared = run_all(self.filters(data), self.training_rows(data))
        return Model(self, data.header(), chain, self.train(prepared), class_prior(data))

    def training_rows(self, data: Dataset) -> Dataset:
        """The rows that the filters are fitted on."""
        return data.labelled()

    def prepared_rows(self, model: "Model", data: Dataset) -> Dataset:
        """The rows that `train` got, given those that the model was built on."""
        return model.prepare(self.training_rows(data))

    def filters(self, data: Dataset) -> list[Filter]:
        """How rows are prepared, in training and in testing alike."""
        return [RemoveType()]

    @abstractmethod
    def train(self, data: Dataset) -> Predictor:
        """From prepared rows."""

    def describe(self, model: "Model") -> str:
        """A model's text. That is its predictor's, unless a wrapper adds to it."""
        return model.predictor.text()

    def depends_on_row_order(self, data: Dataset) -> bool:
        """False lets cross-validation skip shuffling the training rows."""
        return True

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: "Model | None" = None
    ) -> list[str]:
        """What is done to this data that Weka would refuse to do. A model of it saves work."""
        strings = [a.name for a in data.attributes if a.kind == "string"]
        notes = [f"left out the string attributes {listed(strings)}"] if strings else []
        has_weights = data.weights is not None and not self.dialect.ignores_weights
        if has_weights and not self.uses_weights():
            notes.append("trained as if all rows weighed the same")
        if any(attribute.weight != 1 for attribute in data.attributes):
            notes.append("made no use of the attributes' weights")
        return notes


def _api() -> Any:
    """The layers that save, draw and explain a model lie above this one."""
    return import_module("wekaid3.api.models")


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted learner. `str(model)` is Weka's text for it."""

    learner: Learner
    header: Dataset
    preparation: Chain
    predictor: Predictor
    prior: Floats
    # The accepted rows, for showing the working. Folds and members lack them; no file holds them.
    training: Dataset | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"training": None}

    def __str__(self) -> str:
        return self.learner.describe(self)

    def __repr__(self) -> str:
        return f"<Model of {self.header.target.name!r} by {self.learner!r}>"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.header.target.labels

    @property
    def tree(self) -> "Tree | None":
        """The tree over the filtered attributes, if the model is one."""
        return getattr(self.predictor, "tree", None)

    @property
    def trees(self) -> list["Tree"]:
        """Its tree, or those of its members at any depth."""
        if self.tree is not None:
            return [self.tree]
        return [tree for each in getattr(self.predictor, "members", ()) for tree in each.trees]

    def tree_for(self, purpose: str) -> "Tree":
        if self.tree is None:
            name = self.learner.core.name
            raise UsageError(f"{purpose} needs a tree, as from Id3 or J48, not {name}.")
        return self.tree

    def prepare(self, data: Dataset) -> Dataset:
        """Rows that match the header, as the predictor gets them."""
        return self.preparation.apply(data)

    def distributions(self, data: Dataset) -> Floats:
        """`predict_proba` for rows that already match the header."""
        limits.TABLE_CELLS.check(len(data) * data.n_classes, data.path)
        return self.predictor.distributions(self.prepare(data))

    def after(self, data: Dataset) -> "Model":
        """As it is once it has answered these rows, which matters to IBk on a sample of them."""
        if not widens_ranges(predictor := self.predictor):
            return self
        return replace(self, predictor=predictor.after(self.prepare(data)))

    def predict_proba(self, data: "Rows") -> Floats:
        """Shape (n_rows, n_classes), in the order of `classes`; all 0 for an unclassified row.

        One dictionary gets one row of that.
        """
        found = self.distributions(_api().matched(self, data))
        return found[0] if _api().is_record(data) else found

    def predict(self, data: "Rows") -> Any:
        """Each row's label, None if unclassified; or each row's number, for a numeric class.

        One dictionary gets one answer.
        """
        found = self.answers(self.distributions(_api().matched(self, data)))
        return found.item() if _api().is_record(data) else found

    def answers(self, distributions: Floats) -> Array:
        if not self.classes:
            return distributions[:, 0]
        return texts([*self.classes, None])[predicted_classes(distributions)]

    def save(self, path: PathLike) -> None:
        _api().save(self, path)

    def draw(
        self,
        path: PathLike,
        depth: int | None = None,
        *,
        training: Source | None = None,
        test: Source | None = None,
    ) -> None:
        """Draw the tree as .html, .svg, .png, .pdf or .dot.

        The page offers the misclassified rows of `test`, or else of training. For its working, a
        loaded model needs its `training` rows.
        """
        _api().draw(self, path, depth, training, test)

    def rules(self) -> "Shown":
        """A rule for each leaf."""
        return cast("Shown", _api().rules(self))

    def explain(self, depth: int | None = None, training: Source | None = None) -> "Shown":
        """The arithmetic of learning, to this depth. A loaded model needs its `training` rows."""
        return cast("Shown", _api().explain(self, depth, training))

    def why(self, row: "Rows | int") -> "Shown":
        """How it answers one row, or the training row of this number, from 1."""
        return cast("Shown", _api().why(self, row))

    def _repr_svg_(self) -> Any:
        return _api().svg(self)
