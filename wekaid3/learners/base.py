"""What every learner is, and the Model that fitting one gives."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, Protocol, cast

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset
from wekaid3.filters.base import Filter, Fitted, apply_chain, fit_chain
from wekaid3.filters.removal import RemoveStrings
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.java.dialect import Dialect, dialect_named
from wekaid3.options.flags import Flag
from wekaid3.support import limits
from wekaid3.support.arrays import Array, Floats, Ints, count_codes, texts, total
from wekaid3.support.errors import DataError, UnsuitableError, UsageError, excerpt, listed
from wekaid3.support.files import PathLike

if TYPE_CHECKING:
    from wekaid3.trees.tree import Tree


class Predictor(Protocol):
    """What a learner learnt from filtered rows."""

    def distributions(self, data: Dataset) -> Floats:
        """Shape (n_rows, n_classes); all 0 if unclassified. A numeric class gets one column."""
        ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Learner(ABC):
    """A learning method with its options, which are the fields of a frozen dataclass."""

    weka: str = "3.8"

    weka_name: ClassVar[str]
    flags: ClassVar[Sequence[Flag]] = ()
    takes_numeric_class: ClassVar[bool] = False
    takes_weights: ClassVar[bool] = True
    takes_infinity: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return self.weka_name.rpartition(".")[2]

    @property
    def dialect(self) -> Dialect:
        return dialect_named(self.weka)

    @property
    def core(self) -> "Learner":
        """The learner that does the learning: this one, unless it wraps another."""
        return self

    def fit(self, data: Source) -> "Model":
        data = as_dataset(data)
        self.check(data)
        filters, prepared = fit_chain(self.filters(data), self.training_rows(data), self.dialect)
        return Model(self, data.header(), filters, self.train(prepared), class_prior(data))

    def check(self, data: Dataset) -> None:
        """Raises UnsuitableError for data of a kind that this learner does not take."""
        target, name = data.target, excerpt(data.target.name)
        if target.kind == "string" or (target.is_numeric and not self.takes_numeric_class):
            advice = "Declare its labels, as in {a,b}, or choose another attribute with -c."
            message = f"{self.name} needs a nominal class, but {name} is {target.kind}. {advice}"
            raise UnsuitableError(message, data.path)
        if target.is_nominal and not target.labels:
            raise DataError(f"the class {name} has no labels.", data.path)
        limits.CLASSES.check(data.n_classes, data.path)
        finite = [data.class_index] * target.is_numeric + data.numeric_inputs * (
            not self.takes_infinity
        )
        if huge := [index for index in finite if (np.abs(data.columns[index]) > 1e150).any()]:
            message = f"{listed(data.names(huge))} holds Infinity or a number too large to square."
            raise DataError(f"{message} Write ? for a missing value.", data.path)

    def training_rows(self, data: Dataset) -> Dataset:
        """The rows that the filters are fitted on."""
        return data.labelled()

    def filters(self, data: Dataset) -> list[Filter]:
        """How rows are prepared, in training and in testing alike."""
        return [RemoveStrings()]

    @abstractmethod
    def train(self, data: Dataset) -> Predictor: ...

    @abstractmethod
    def describe(self, model: "Model") -> str:
        """The model as Weka prints it."""

    def graph(self, model: "Model") -> str:
        raise UsageError(f"-g is for J48. Use --draw FILE.dot for any tree, not {self.name} -g.")

    def weka_options(self) -> list[str]:
        """The options as Weka echoes them."""
        return []

    def depends_on_row_order(self, data: Dataset) -> bool:
        """False lets cross-validation skip shuffling the training rows."""
        return True

    def notes(self, data: Dataset, test: Dataset | None = None) -> list[str]:
        """What is done to this data that Weka would refuse to do."""
        strings = [a.name for a in data.attributes if a.kind == "string"]
        notes = [f"left out the string attributes {listed(strings)}"] if strings else []
        if data.weights is not None and not self.takes_weights and not self.dialect.ignores_weights:
            notes.append("trained as if all rows weighed the same")
        if any(attribute.weight != 1 for attribute in data.attributes):
            notes.append("made no use of the attributes' weights")
        return notes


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


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted learner. `str(model)` is Weka's text for it."""

    learner: Learner
    header: Dataset
    filters: tuple[Fitted, ...]
    predictor: Predictor
    prior: Floats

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

    def tree_for(self, purpose: str) -> "Tree":
        if self.tree is None:
            raise UsageError(
                f"{purpose} needs a tree, as from Id3 or J48, not {self.learner.name}."
            )
        return self.tree

    def prepare(self, data: Dataset) -> Dataset:
        """Rows that match the header, as the predictor gets them."""
        return apply_chain(self.filters, data)

    def distributions(self, data: Dataset) -> Floats:
        """`predict_proba` for rows that already match the header."""
        limits.TABLE_CELLS.check(len(data) * data.n_classes, data.path)
        return self.predictor.distributions(self.prepare(data))

    def predict_proba(self, data: Source) -> Floats:
        """Shape (n_rows, n_classes), in the order of `classes`; all 0 for an unclassified row."""
        return self.distributions(as_dataset(data, self.header, needs_class=False))

    def predict(self, data: Source) -> Array:
        """Each row's label, None if unclassified; or each row's number, for a numeric class."""
        return self.answers(self.predict_proba(data))

    def answers(self, distributions: Floats) -> Array:
        if not self.classes:
            return distributions[:, 0]
        return texts([*self.classes, None])[predicted_classes(distributions)]

    def save(self, path: PathLike) -> None:
        from wekaid3.learners.saving import save

        save(self, path)

    def draw(self, path: PathLike, depth: int | None = None) -> None:
        """Draw the tree as .svg, .png, .pdf or .dot."""
        import_module("wekaid3.api.models").draw(self, path, depth)

    def _repr_svg_(self) -> str | None:
        return cast("str | None", import_module("wekaid3.api.models").svg(self))


def predicted_classes(distributions: Floats) -> Ints:
    """The likeliest class of each row, the first if tied; MISSING if none has any chance."""
    best: Ints = distributions.argmax(axis=1)
    best[~(distributions.take(best + np.arange(len(best)) * distributions.shape[1]) > 0)] = MISSING
    return best
