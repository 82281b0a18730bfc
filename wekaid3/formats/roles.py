"""Columns that are not what they seem: a class written as numbers, remarks, and IDs."""

import re
import shlex

import numpy as np

from wekaid3.data.codes import with_labels
from wekaid3.data.dataset import Attribute, Dataset, is_missing
from wekaid3.data.sparse import SparseColumns
from wekaid3.formats.options import ReadOptions
from wekaid3.support.arrays import Array, count_codes, distinct
from wekaid3.support.errors import counted, excerpt, listed, note

_MOST_CLASSES = 20
_FIRST_ROWS = 256
# Among fewer rows than these, labels may all differ, and numbers count up, by chance.
_ROWS_FOR_LABELS, _ROWS_FOR_COUNTING = 4, 8
_ID_NAME = r"(?i:(?:^|[\W_])(?:id|index|row|nr|no)\.?$|^id[\W_]|^unnamed: 0$)|[a-z]I[Dd]$"


def with_settled_class(data: Dataset, options: ReadOptions) -> Dataset:
    """A class of a few whole numbers is made nominal or, if it is declared numeric, pointed out."""
    found = f"{data.path or 'data'}: the class {excerpt(data.target.name)}"
    if options.numeric_class:
        if not data.target.is_numeric:
            note(f"{found} is {data.target.kind}, and --numeric-class does not change that.")
        return data
    if data.target.kind != "numeric" or len(_known(data.y[:_FIRST_ROWS])) > _MOST_CLASSES:
        return data
    values = _known(data.y)
    few = min(_MOST_CLASSES, max(3, int(np.count_nonzero(~np.isnan(data.y))) // 2))
    if not 0 < len(values) <= few or (values != np.rint(values)).any():
        return data
    name = data.target.name
    found += f" has only {counted(len(values), 'whole number')}"
    if data.origin.guessed_types:
        way_out = "--numeric-class (numeric_class=True) keeps it numeric."
        note(f"{found}, so it is taken as nominal. {way_out}")
        return with_labels(data, [data.class_index])
    is_last = name == (data.origin.columns or [data.attributes[-1].name])[-1]
    which = "last" if is_last else shlex.quote(name)
    note(
        f"{found}, which look like labels. It is declared numeric; --nominal {which} changes that."
    )
    return data


def note_remarks(data: Dataset, options: ReadOptions) -> None:
    """A table's last column is its class by default, though it may hold only a few remarks."""
    if not data.origin.guessed_types or options.target is not None:
        return
    if 2 * (n_empty := np.count_nonzero(is_missing(data.y))) > len(data):
        note(
            f"{data.path or 'data'}: the class is the last column, {excerpt(data.target.name)}, "
            f"which is empty in {n_empty:,} of {counted(len(data), 'row')}. --class names another."
        )


def _known(column: Array) -> Array:
    return distinct(column[~np.isnan(column)])


def note_ids(data: Dataset, options: ReadOptions) -> None:
    """They stay, as in Weka: courses use them to show what is wrong with information gain."""
    # A column that is mostly 0 is none.
    inputs = data.inputs
    if isinstance(data.columns, SparseColumns):
        is_filled = 2 * np.diff(data.columns.table.indptr) >= len(data)
        inputs = [index for index in inputs if is_filled[index]]
    ids = [i for i in inputs if _is_id(data.attributes[i], data.columns[i])]
    if not ids or len(ids) == len(data.inputs):
        return
    names = data.names(ids)
    columns = data.origin.columns or data.names(range(len(data.attributes)))
    words = [str(columns.index(name) + 1) if "," in name else name for name in names]
    if isinstance(options.ignore, str):
        words.insert(0, options.ignore)
    looks, them = ("looks like an ID", "it") if len(ids) == 1 else ("look like IDs", "them")
    note(
        f"{data.path or 'data'}: {listed(names)} {looks}, from which a model learns nothing about "
        f"new rows. --ignore {shlex.quote(','.join(words))} leaves {them} out."
    )


def _is_id(attribute: Attribute, column: Array) -> bool:
    n_rows, n_labels = len(column), len(attribute.labels)
    if n_rows < _ROWS_FOR_LABELS:
        return False
    if attribute.is_nominal:
        nearly_all = 0.95 * n_rows
        return n_labels >= nearly_all and bool(
            np.count_nonzero(count_codes(column, n_labels)) >= nearly_all
        )
    if attribute.kind != "numeric" or not column[0].is_integer():
        return False
    if re.search(_ID_NAME, attribute.name):
        return bool((column == np.rint(column)).all()) and len(distinct(column)) >= 0.9 * n_rows
    counts_up = n_rows >= _ROWS_FOR_COUNTING and column[-1] - column[0] == n_rows - 1
    return bool(counts_up and (np.diff(column) == 1).all())
