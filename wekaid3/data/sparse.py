"""Columns that are mostly 0, kept without their zeros."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self, overload

import numpy as np

from wekaid3.support import limits
from wekaid3.support.arrays import Array, Floats, Ints
from wekaid3.support.saved import Saved, are_codes, expect, numbers

# A table of fewer cells, or with a larger share of them filled, is quicker as plain arrays.
LEAST_CELLS = 2_000_000
MOST_FILLED = 0.04


class Entries(NamedTuple):
    """Some cells of a table. A label is its code, as a float."""

    rows: Ints
    columns: Ints
    values: Floats

    @classmethod
    def joined(cls, parts: Iterable["Entries"]) -> "Entries":
        none = cls(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0))
        return cls(*map(np.concatenate, zip(none, *parts)))

    @classmethod
    def of_column(cls, index: int, column: Array) -> "Entries":
        rows = column.nonzero()[0]
        return cls(rows, np.full(len(rows), index, np.int32), column[rows].astype(float))

    @classmethod
    def opened(cls, saved: Saved, n_rows: int, n_columns: int) -> "Entries":
        """From a saved `_asdict()`."""
        values = numbers(saved, "values", (-1,), finite=False)
        rows, columns = (numbers(saved, key, values.shape) for key in ("rows", "columns"))
        expect(are_codes(rows, 0, n_rows) and are_codes(columns, 0, n_columns), "cells")
        return cls(rows.astype(np.int32), columns.astype(np.int32), values)

    def at(self, chosen: Array) -> "Entries":
        return Entries(self.rows[chosen], self.columns[chosen], self.values[chosen])

    def table(self, n_rows: int, n_columns: int) -> Any:
        """As scipy's sparse array by columns."""
        from scipy.sparse import csc_array

        limits.FILLED_CELLS.check(len(self.rows))
        rows, columns, values = self.at(self.values != 0)
        places = rows.astype(np.int32), columns.astype(np.int32)
        return csc_array((values, places), (n_rows, n_columns), float)


class Lists(NamedTuple):
    """The cells that are not 0, for kernels. Those of row or column i begin at starts[i]."""

    starts: Ints
    # Their columns or rows.
    places: Ints
    values: Floats

    @classmethod
    def of(cls, table: Any) -> "Lists":
        # One type for each, so that a kernel is compiled once.
        return cls(table.indptr.astype(np.int64), np.asarray(table.indices, np.int32), table.data)


class SparseColumns(Sequence[Array]):
    """Stands in for a tuple of arrays: each is made when it is asked for, and not kept."""

    def __init__(self, table: Any, dtypes: Sequence[np.dtype[Any]]) -> None:
        """`table` is one of scipy's sparse arrays, of shape (n_rows, n_columns)."""
        self.table, self.dtypes = table.tocsc(), dtypes
        self.table.sort_indices()
        self.n_rows: int = table.shape[0]

    @classmethod
    def of(cls, entries: Entries, n_rows: int, dtypes: Sequence[np.dtype[Any]]) -> Self:
        return cls(entries.table(n_rows, len(dtypes)), dtypes)

    def __len__(self) -> int:
        return len(self.dtypes)

    def __iter__(self) -> Iterator[Array]:
        # Whoever asks for all of them may well keep them.
        limits.TABLE_CELLS.check(len(self) * self.n_rows)
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Array: ...
    @overload
    def __getitem__(self, index: slice) -> "SparseColumns": ...
    def __getitem__(self, index: int | slice) -> "Array | SparseColumns":
        if isinstance(index, slice):
            return self.select(range(len(self))[index])
        rows, values = self.stored(range(len(self))[index])
        column = np.zeros(self.n_rows, self.dtypes[index])
        column[rows] = values
        return column

    def stored(self, index: int) -> tuple[Ints, Floats]:
        """The rows in which a column is not 0, ascending, and its values there."""
        span = slice(self.table.indptr[index], self.table.indptr[index + 1])
        return self.table.indices[span], self.table.data[span]

    def occurring(self, index: int) -> Array:
        """A column's stored values, and then one 0 if it has any."""
        stored = self.stored(index)[1]
        values = np.zeros(min(len(stored) + 1, self.n_rows), self.dtypes[index])
        values[: len(stored)] = stored
        return values

    def places(self, index: int) -> Ints:
        """Each row's place in `occurring`."""
        rows = self.stored(index)[0]
        places = np.full(self.n_rows, len(rows))
        places[rows] = np.arange(len(rows))
        return places

    def entries(self) -> Entries:
        """All that are not 0, column by column."""
        columns = np.arange(len(self), dtype=np.int32).repeat(np.diff(self.table.indptr))
        return Entries(self.table.indices, columns, self.table.data)

    def finder(self, dtype: np.dtype[Any]) -> Callable[[Ints], Array]:
        """Gives the values at some places, each of which is column · n_rows + row."""
        rows, columns, values = self.entries()
        # A last place beyond all others keeps every search within the arrays.
        keys = np.append(columns.astype(np.int64) * self.n_rows + rows, np.iinfo(np.int64).max)
        values = np.append(values, 0).astype(dtype)

        def values_at(places: Ints) -> Array:
            found = keys.searchsorted(places)
            return np.where(keys[found] == places, values[found], 0)

        return values_at

    def by_row(self) -> Lists:
        return Lists.of(self.table.tocsr())

    def by_column(self) -> Lists:
        return Lists.of(self.table)

    def by_value(self) -> Lists:
        """`by_column`, but with each column's cells in order of value, and NaN last."""
        rows, columns, values = self.entries()
        order = np.lexsort((values, columns))
        return Lists(self.by_column().starts, rows[order].astype(np.int32), values[order])

    def ranges(self) -> tuple[Floats, Floats]:
        """Each column's least and greatest number; NaN if it has none."""
        _, columns, values = self.entries()
        low = np.where(np.diff(self.table.indptr) < self.n_rows, 0.0, np.nan)
        high = low.copy()
        np.fmin.at(low, columns, values)
        np.fmax.at(high, columns, values)
        return low, high

    def take(self, rows: Array | slice) -> "SparseColumns":
        return SparseColumns(self.table[rows], self.dtypes)

    def select(self, indices: Sequence[int]) -> "SparseColumns":
        chosen = self.table[:, np.array(indices, np.intp)]
        return SparseColumns(chosen, [self.dtypes[index] for index in indices])

    def recoded(self, changed: Mapping[int, Array]) -> Sequence[Array]:
        """With new values in place of those `occurring` in some columns."""
        table, dtypes, filled = self.table.copy(), list(self.dtypes), set()
        for index, values in changed.items():
            start, end = table.indptr[index : index + 2].tolist()
            table.data[start:end], dtypes[index] = values[: end - start], values.dtype
            if len(values) > end - start and values[-1] != 0:
                table.data[start:end] = 0
                filled.add(index)
        table.eliminate_zeros()
        kept = SparseColumns(table, dtypes)
        if not filled:
            return kept
        columns = (
            changed[index][self.places(index)] if index in filled else kept[index]
            for index in range(len(self))
        )
        n_filled = len(filled) * self.n_rows
        if not _is_worth_storing_sparse(table.nnz + n_filled, len(self) * self.n_rows):
            return tuple(columns)
        limits.FILLED_CELLS.check(n_filled)
        return as_sparse(columns)


def entries_of(columns: Sequence[Array]) -> Entries:
    """All cells that are not 0, column by column."""
    if isinstance(columns, SparseColumns):
        return columns.entries()
    return Entries.joined(Entries.of_column(*each) for each in enumerate(columns))


def as_sparse(columns: Iterable[Array]) -> SparseColumns:
    """One column at a time, so that they need never be held together."""
    if isinstance(columns, SparseColumns):
        return columns
    parts, dtypes, n_rows, n_entries = [], [], 0, 0
    for index, column in enumerate(columns):
        parts.append(Entries.of_column(index, column))
        dtypes.append(column.dtype)
        n_rows, n_entries = len(column), n_entries + len(parts[-1].rows)
        limits.FILLED_CELLS.check(n_entries)
    return SparseColumns.of(Entries.joined(parts), n_rows, dtypes)


def _is_worth_storing_sparse(n_entries: int, n_cells: int) -> bool:
    is_thin = n_cells >= LEAST_CELLS and n_entries <= MOST_FILLED * n_cells
    return is_thin or n_cells > limits.TABLE_CELLS.most


def columns_of(
    parts: Sequence[Entries], n_rows: int, dtypes: Sequence[np.dtype[Any]]
) -> Sequence[Array]:
    """Columns that are 0 but for the entries, stored in the way that suits them."""
    if _is_worth_storing_sparse(sum(len(part.rows) for part in parts), n_rows * len(dtypes)):
        return SparseColumns.of(Entries.joined(parts), n_rows, dtypes)
    columns: dict[int, Array] = {}
    for dtype in set(dtypes):
        is_own = np.array([each == dtype for each in dtypes])
        table, starts = np.zeros((is_own.sum(), n_rows), dtype), (is_own.cumsum() - 1) * n_rows
        for part in parts:
            own = part if is_own.all() else part.at(is_own.take(part.columns))
            table.ravel()[starts.take(own.columns) + own.rows] = own.values
        columns.update(zip(is_own.nonzero()[0].tolist(), table))
    return tuple(columns[index] for index in range(len(dtypes)))
