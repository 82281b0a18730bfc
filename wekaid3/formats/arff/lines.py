"""Rows as the bytes of ARFF lines, a block of rows at a time.

Each cell is looked up in tables as a few words of four bytes, padded with a byte that UTF-8 never
has. Deleting the padding gives the lines. A cell that the tables lack, such as a long string, gets
another such byte as a mark, and its text is put there afterwards.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.formats.arff.digits import MARK, PAD, NumberStyle, as_words, number_words
from wekaid3.formats.arff.text import Spelling, as_written, header_text, number_texts, value_table
from wekaid3.java.dialect import Dialect
from wekaid3.java.strings import quote
from wekaid3.support.arrays import Array, Floats, Ints, Mask, blocks, ranges, starts_of, texts
from wekaid3.support.parallel import as_they_come

_LONGEST_IN_TABLE = 48
_CELLS_IN_BLOCK = 1 << 17
_WORTH_THREADS = 8
_LINE_END = as_words([b"\n"])[0]


def weka_file(data: Dataset, dialect: Dialect, decimals: int = 6) -> Iterator[bytes]:
    """The pieces of the file that Weka writes."""
    yield (header_text(data) + "\n").encode()
    yield from lines(data, _weka_style(dialect, decimals), quote)


def decimal_texts(values: Floats, dialect: Dialect, decimals: int) -> list[str]:
    """`dialect.decimal` for many numbers."""
    return _number_texts(values, _weka_style(dialect, decimals))


def _number_texts(values: Floats, style: NumberStyle) -> list[str]:
    column = Dataset("", (Attribute(""),), (values,), 0)
    return b"".join(_full_lines(column, style, quote)).decode().splitlines()


def _weka_style(dialect: Dialect, decimals: int) -> NumberStyle:
    return NumberStyle(lambda value: dialect.decimal(value, decimals), decimals, rounds=True)


class _Cells(NamedTuple):
    """Some columns of a block of rows."""

    # Shape (n_words, n_rows): the words of the first column, then those of the second, and so on.
    words: Array
    # The number of words that each column has.
    widths: Ints
    # Shape (n_columns, n_rows), and the texts of the marked cells in that order.
    is_marked: Mask
    marked_texts: Array


class _Numbers:
    def __init__(self, columns: Sequence[Array], style: NumberStyle) -> None:
        self._columns, self._style = columns, style

    def cells(self, rows: slice) -> _Cells:
        values = np.array([column[rows] for column in self._columns], float)
        words, is_marked = number_words(values, self._style)
        widths = np.full(len(values), words.shape[1])
        marked_texts = number_texts(values[is_marked], self._style.show)
        return _Cells(words.reshape(-1, values.shape[1]), widths, is_marked, marked_texts)


class _Texts:
    """Columns that are each a list of texts, and each row's place in it; −1 for the last."""

    def __init__(self, columns: Sequence[tuple[Array, Ints]]) -> None:
        self._places = [places for _, places in columns]
        # Each list begins with its last text again, so that −1 needs no case of its own.
        lists = [np.concatenate([shown[-1:], shown]) for shown, _ in columns]
        sizes = np.array([len(shown) for shown in lists])
        self._texts, self._first_text = np.concatenate(lists), starts_of(sizes)[:, None] + 1
        self._is_long = np.array([len(text) > _LONGEST_IN_TABLE for text in self._texts])
        self._has_long = self._is_long.any()
        tables = [as_words([_in_table(text) for text in shown]) for shown in lists]
        self._widths = np.array([len(table) for table in tables])
        self._table = np.concatenate([table.ravel() for table in tables])
        self._first_word = starts_of(sizes.repeat(self._widths))[:, None] + 1

    def cells(self, rows: slice) -> _Cells:
        places = np.array([places[rows] for places in self._places])
        words = self._table.take(places.repeat(self._widths, axis=0) + self._first_word)
        if not self._has_long:
            return _Cells(words, self._widths, np.zeros(places.shape, bool), self._texts[:0])
        places = places + self._first_text
        is_marked = self._is_long.take(places)
        return _Cells(words, self._widths, is_marked, self._texts[places[is_marked]])


def _in_table(text: str) -> bytes:
    if len(text) > _LONGEST_IN_TABLE:
        return b"," + MARK
    return b"," + text.encode() if text else b""


def lines(data: Dataset, style: NumberStyle, spell: Spelling) -> Iterator[bytes]:
    """The rows, some whole lines at a time. A row's weight follows it, unless that is 1."""
    if data.sparse_rows is None:
        return _full_lines(data, style, spell)
    if data.sparse_rows.all():
        return _sparse_lines(data, style, spell)
    return _mixed_lines(data, data.sparse_rows, style, spell)


def _sparse_lines(data: Dataset, style: NumberStyle, spell: Spelling) -> Iterator[bytes]:
    from wekaid3.formats.arff.sparse_lines import sparse_lines

    # Plain arrays may have no 0 at all, and are then far larger as a list of cells.
    parts = blocks(len(data), 1 if data.is_stored_sparse else len(data.attributes), 1 << 22)
    for rows in parts:
        part = data.take(rows) if len(parts) > 1 else data
        yield from sparse_lines(part, lambda values: _number_texts(values, style), spell)


def _mixed_lines(
    data: Dataset, is_sparse: Mask, style: NumberStyle, spell: Spelling
) -> Iterator[bytes]:
    sparse, full = (
        (line for piece in pieces for line in piece.splitlines(keepends=True))
        for pieces in (
            _sparse_lines(data.take(is_sparse), style, spell),
            _full_lines(data.take(~is_sparse), style, spell),
        )
    )
    return (next(sparse if each else full) for each in is_sparse.tolist())


def _full_lines(data: Dataset, style: NumberStyle, spell: Spelling) -> Iterator[bytes]:
    numeric = [i for i, attribute in enumerate(data.attributes) if attribute.kind == "numeric"]
    tables = {
        index: value_table(attribute, as_written(attribute, column), style.show, spell)
        for index, (attribute, column) in enumerate(zip(data.attributes, data.columns))
        if attribute.kind != "numeric"
    }
    if data.weights is not None:
        tables[len(data.attributes)] = value_table(
            Attribute("weight"), data.weights, lambda w: "" if w == 1 else f"{{{style.show(w)}}}"
        )
    groups: list[_Numbers | _Texts] = []
    if numeric:
        groups.append(_Numbers([data.columns[index] for index in numeric], style))
    if tables:
        groups.append(_Texts(list(tables.values())))
    positions = np.array([*numeric, *tables])
    parts = blocks(len(data), len(positions), max(_CELLS_IN_BLOCK, 256 * len(positions)))

    def text_of(rows: slice) -> bytes:
        return _joined([group.cells(rows) for group in groups], positions)

    return as_they_come(text_of, parts, len(parts) > _WORTH_THREADS)


def _joined(groups: Sequence[_Cells], positions: Ints) -> bytes:
    """`positions` has the place in a line of each of the groups' columns."""
    widths, order = np.concatenate([group.widths for group in groups]), positions.argsort()
    words = np.concatenate([group.words for group in groups])
    block = np.empty((words.shape[1], len(words) + 1), np.uint32)
    block[:, :-1] = words[ranges(starts_of(widths)[order], widths[order])].T
    block[:, -1] = _LINE_END
    # Every cell begins with a comma.
    block.view(np.uint8)[:, 0] = PAD[0]
    text = block.tobytes().translate(None, PAD)
    marked_texts = np.concatenate([group.marked_texts for group in groups])
    if not len(marked_texts):
        return text
    columns, rows = np.concatenate([group.is_marked for group in groups]).nonzero()
    in_order = marked_texts[(rows * len(positions) + positions[columns]).argsort()]
    pieces = np.empty(2 * len(in_order) + 1, object)
    pieces[0::2], pieces[1::2] = texts(text.split(MARK)), texts(map(str.encode, in_order))
    return b"".join(pieces.tolist())
