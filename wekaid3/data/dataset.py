"""Attributes and the columnar Dataset."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter, methodcaller
from typing import Any, Literal, NamedTuple

import numpy as np

from wekaid3.data.ranges import find_column
from wekaid3.data.sparse import SparseColumns
from wekaid3.support import limits
from wekaid3.support.arrays import Array, Floats, Ints, Mask, distinct

MISSING = -1
ISO_DATE = "yyyy-MM-dd'T'HH:mm:ss"
Kind = Literal["nominal", "numeric", "date", "string"]


class Attribute(NamedTuple):
    name: str
    kind: Kind = "numeric"
    # The declared values of a nominal attribute, or the distinct values of a string one.
    labels: tuple[str, ...] = ()
    date_format: str = ""
    weight: float = 1.0

    @property
    def is_nominal(self) -> bool:
        return self.kind == "nominal"

    @property
    def is_numeric(self) -> bool:
        """True for dates too, which are milliseconds."""
        return self.kind in ("numeric", "date")

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(float) if self.is_numeric else code_type(len(self.labels))


def code_type(n_labels: int) -> np.dtype[Any]:
    """The smallest signed type that holds a code for each label."""
    return np.dtype(np.int8 if n_labels < 127 else np.int16 if n_labels < 32767 else np.int32)


def is_missing(column: Array) -> Mask:
    return np.asarray(np.isnan(column) if column.dtype.kind == "f" else column < 0)


def missing_column(attribute: Attribute, n_rows: int) -> Array:
    return np.full(n_rows, np.nan if attribute.is_numeric else MISSING, attribute.dtype)


def recode(codes: Ints, meanings: Sequence[float] | Array, dtype: np.dtype[Any]) -> Array:
    """meanings[code] for each code; a missing value stays missing."""
    return np.append(meanings, np.nan if dtype.kind == "f" else MISSING).astype(dtype)[codes]


class GivenRows(NamedTuple):
    """A source's own column names, and an array of texts for each."""

    names: list[str]
    columns: list[Array]


class Origin(NamedTuple):
    """What reading found out, beyond the values. Saved models keep what a test file needs."""

    # True for a table or a DataFrame, where no header declares the types.
    guessed_types: bool = False
    # How a table wrote each number, for its numeric columns of few values, by name.
    spellings: Mapping[str, Mapping[float, str]] = {}
    # The number format and the user's words for a missing value, which a test file shares.
    decimal_comma: bool | None = None
    missing_words: frozenset[str] | None = None
    # The names of all the source's columns, if some may have been left out.
    columns: tuple[str, ...] = ()
    # Matching to a training header has already told of any labels that it lacks.
    is_matched: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A table with one array for each attribute.

    Numeric and date columns hold floats, NaN if missing. Nominal and string columns hold positions
    in the attribute's labels, −1 if missing. `weights` is None if every row weighs 1.

    Those of a large sparse file are SparseColumns, which make each array when it is asked for. So
    ask for one at a time; `occurring`, `per_value` and `recoded` do not visit the zeros at all.
    """

    relation: str
    attributes: tuple[Attribute, ...]
    columns: Sequence[Array]
    class_index: int
    weights: Floats | None = None
    path: str = ""
    origin: Origin = Origin()
    # Gives the rows as they stood in the source, so long as none has been taken out.
    given: Callable[[], GivenRows] | None = None
    # Which rows were read in sparse form, and so are written in it; None if none was.
    sparse_rows: Mask | None = None

    def __len__(self) -> int:
        if isinstance(self.columns, SparseColumns):
            return self.columns.n_rows
        return len(self.columns[0])

    @property
    def is_stored_sparse(self) -> bool:
        return isinstance(self.columns, SparseColumns)

    def __repr__(self) -> str:
        shape = f"{len(self)} rows, {len(self.attributes)} attributes"
        return f"<Dataset {self.relation!r}: {shape}, class {self.target.name!r}>"

    @classmethod
    def empty(cls, relation: str, attributes: Sequence[Attribute], class_index: int) -> "Dataset":
        columns = tuple(np.empty(0, attribute.dtype) for attribute in attributes)
        return cls(relation, tuple(attributes), columns, class_index)

    @property
    def target(self) -> Attribute:
        """The class attribute."""
        return self.attributes[self.class_index]

    @property
    def y(self) -> Array:
        """The class column."""
        return self.columns[self.class_index]

    @property
    def n_classes(self) -> int:
        """The width of a prediction: 1 for a numeric class."""
        return len(self.target.labels) or 1

    @property
    def inputs(self) -> list[int]:
        """The positions of all attributes but the class."""
        positions = list(range(len(self.attributes)))
        if self.class_index >= 0:
            del positions[self.class_index]
        return positions

    @property
    def numeric_inputs(self) -> list[int]:
        return [index for index in self.inputs if self.attributes[index].is_numeric]

    @property
    def nominal_inputs(self) -> list[int]:
        return [index for index in self.inputs if self.attributes[index].is_nominal]

    @cached_property
    def arities(self) -> Ints:
        """The number of labels of each attribute, and a last 0 for a leaf's −1 to index."""
        return np.array([*(len(attribute.labels) for attribute in self.attributes), 0])

    @property
    def gapped(self) -> list[int]:
        """The positions of the attributes that have a missing value."""
        if not isinstance(self.columns, SparseColumns):
            return [index for index, column in enumerate(self.columns) if is_missing(column).any()]
        _, columns, values = self.columns.entries()
        has_labels = np.array([not attribute.is_numeric for attribute in self.attributes])
        is_gap = np.isnan(values) | ((values < 0) & has_labels[columns])
        return list(distinct(columns[is_gap]).tolist())

    @property
    def gapped_inputs(self) -> list[int]:
        return [index for index in self.gapped if index != self.class_index]

    @property
    def row_weights(self) -> Floats:
        return np.ones(len(self)) if self.weights is None else self.weights

    def names(self, indices: Sequence[int]) -> list[str]:
        return [self.attributes[index].name for index in indices]

    def header(self) -> "Dataset":
        """The same attributes with no rows, and none of the rows' strings."""
        return self._header

    @cached_property
    def _header(self) -> "Dataset":
        attributes = [a._replace(labels=()) if a.kind == "string" else a for a in self.attributes]
        empty = Dataset.empty(self.relation, attributes, self.class_index)
        return replace(empty, origin=self.origin)

    def take(self, rows: Ints | Mask | slice) -> "Dataset":
        if isinstance(rows, np.ndarray) and rows.dtype == bool:
            rows = rows.nonzero()[0]
        weights = None if self.weights is None else self.weights[rows]
        sparse_rows = None if self.sparse_rows is None else self.sparse_rows[rows]
        columns: Sequence[Array]
        if isinstance(self.columns, SparseColumns):
            columns = self.columns.take(rows)
        else:
            pick = itemgetter(rows) if isinstance(rows, slice) else methodcaller("take", rows)
            columns = tuple(map(pick, self.columns))
        part = replace(self, columns=columns, weights=weights, given=None, sparse_rows=sparse_rows)
        # The folds of a wide file would each spend longer on a header than on their rows.
        vars(part)["_header"] = self._header
        return part

    def select(self, indices: Sequence[int], class_index: int | None = None) -> "Dataset":
        """These attributes, in this order. They include the class, unless it gets a new index."""
        columns: Sequence[Array]
        if isinstance(self.columns, SparseColumns):
            columns = self.columns.select(indices)
        else:
            columns = tuple(self.columns[index] for index in indices)
        return replace(
            self,
            attributes=tuple(self.attributes[index] for index in indices),
            columns=columns,
            class_index=indices.index(self.class_index) if class_index is None else class_index,
        )

    def occurring(self, index: int) -> Array:
        """Each value that a column has, but not as often as it has it, nor in its order."""
        if isinstance(self.columns, SparseColumns):
            return self.columns.occurring(index)
        return self.columns[index]

    def per_value(self, index: int, work: Callable[[Array], Array]) -> Array:
        """`work(column)`, for work that gives a result for each value, along its last axis."""
        results = work(self.occurring(index))
        if isinstance(self.columns, SparseColumns):
            return results.take(self.columns.places(index), axis=-1)
        return results

    def recoded(
        self, indices: Iterable[int], change: Callable[[int, Array], tuple[Attribute, Array]]
    ) -> "Dataset":
        """With a new attribute and new values from `change(index, occurring(index))` for each."""
        attributes, changed = list(self.attributes), {}
        for index in indices:
            attributes[index], changed[index] = change(index, self.occurring(index))
        if not changed:
            return self
        columns: Sequence[Array]
        if isinstance(self.columns, SparseColumns):
            columns = self.columns.recoded(changed)
        else:
            columns = tuple(changed.get(*each) for each in enumerate(self.columns))
        return replace(self, attributes=tuple(attributes), columns=columns)

    def revalued(self, indices: Iterable[int], change: Callable[[int, Array], Array]) -> "Dataset":
        """`recoded` where the attributes stay as they are."""
        return self.recoded(indices, lambda i, values: (self.attributes[i], change(i, values)))

    def labelled(self) -> "Dataset":
        """The rows that have a class."""
        unlabelled = is_missing(self.y)
        return self.take(~unlabelled) if unlabelled.any() else self

    def unweighted(self) -> "Dataset":
        return self if self.weights is None else replace(self, weights=None)

    def with_class(self, which: str | int) -> "Dataset":
        names = [attribute.name for attribute in self.attributes]
        return replace(self, class_index=find_column(which, names, self.path))

    def matrix(self, indices: Sequence[int], dtype: Any = None) -> Array:
        """Some columns as the rows of one array, shape (len(indices), n_rows)."""
        if isinstance(self.columns, SparseColumns):
            limits.TABLE_CELLS.check(len(indices) * len(self), self.path)
            chosen = self.columns.select(indices)
            dtype = dtype or np.result_type(np.int8, *set(chosen.dtypes))
            return np.asarray(chosen.table.T.astype(dtype).toarray())
        stacked = np.array([self.columns[index] for index in indices], dtype)
        return stacked.reshape(len(indices), len(self))
