"""The fast path for regular ARFF rows.

pyarrow cuts the lines into cells, and each distinct cell goes through the tokenizer. If every cell
is exactly one value, the line is exactly those values. Anything else raises ValueError, and the
rows are read a line at a time.
"""

import re
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv

from wekaid3.data.sparse import Entries
from wekaid3.formats.arff.rows import Rows, row_weight, sparse_values
from wekaid3.formats.arff.tokens import ColumnReader, tokens_and_comment
from wekaid3.formats.arrow import TEXT, codes_and_texts, numbers_of
from wekaid3.support.arrays import Array, Ints, Mask

# Stands in for a separator inside quotes, while pyarrow cuts at the others.
_HIDDEN = "\x01"
_NOT_BARE = re.compile(r"[^\w.?+-]")


class CutChunk(NamedTuple):
    """A chunk cut into columns of numbers, or of codes with their distinct texts."""

    columns: list[Array | tuple[Ints, list[str]]]
    separator: str
    # In sparse rows, the columns are an index and a value, and these are the rows' starts.
    row_starts: Ints | None = None


def cut_cells(text: str, readers: list[ColumnReader]) -> CutChunk:
    """The part of the work that can run in any thread."""
    if _HIDDEN in text or "\ufeff" in text:
        raise ValueError("pyarrow would not keep these characters")
    if "%" in text:
        text = re.sub(r"\n[ \t]*%.*", "", "\n" + text)
    text = text.strip("\n\t ")
    first = text[: text.find("\n")] if "\n" in text else text
    if first.startswith("{"):
        return _cut_sparse(text)
    separator = next((mark for mark in ",\t " if mark in first), ",")
    is_number = [reader.attribute.kind == "numeric" for reader in readers]
    if first.endswith(("}", ",")):
        is_number.append(False)
    raw = text.encode()
    try:
        return CutChunk(_columns(raw, separator, is_number), separator)
    except ValueError:
        pass
    raw = _hide_in_quotes(raw, separator)
    try:
        return CutChunk(_columns(raw, separator, is_number), separator)
    except ValueError:
        return CutChunk(_columns(raw, separator, [False] * len(is_number)), separator)


def _columns(raw: Any, separator: str, is_number: list[bool]) -> list[Any]:
    names = [str(index) for index in range(len(is_number))]
    types = {name: pa.float64() if number else TEXT for name, number in zip(names, is_number)}
    table = csv.read_csv(
        pa.py_buffer(raw),
        csv.ReadOptions(use_threads=False, column_names=names, block_size=len(raw) + 1),
        csv.ParseOptions(delimiter=separator, quote_char=False),
        csv.ConvertOptions(check_utf8=False, column_types=types, null_values=["?"]),
    )
    pairs = zip(table.columns, is_number)
    return [numbers_of(column) if number else codes_and_texts(column) for column, number in pairs]


def _hide_in_quotes(raw: bytes, separator: str) -> Any:
    quote = max("'\"", key=lambda mark: raw.count(mark.encode(), 0, 1 << 16))
    if quote.encode() not in raw:
        return raw
    characters = np.frombuffer(raw, np.uint8)
    is_quote = characters == ord(quote)
    is_quote[1:] &= characters[:-1] != ord("\\")
    changes = _odd_so_far(is_quote)
    changes &= characters == ord(separator)
    changes *= ord(separator) ^ ord(_HIDDEN)
    return np.bitwise_xor(characters, changes, out=changes)


def _odd_so_far(is_marked: Mask) -> Array:
    """1 where an odd number of marks has been met, else 0. It takes 64 places at each step."""
    packed = np.packbits(is_marked, bitorder="little")
    words = np.append(packed, np.zeros(-len(packed) % 8, np.uint8)).view("<u8")
    for shift in (1, 2, 4, 8, 16, 32):
        words ^= words << np.uint64(shift)
    # An odd count in the earlier words turns a whole word over.
    words[1:] ^= -np.bitwise_xor.accumulate(words >> np.uint64(63))[:-1]
    return np.unpackbits(words.view(np.uint8), count=len(is_marked), bitorder="little")


def _cut_sparse(text: str) -> CutChunk:
    """Each pair becomes a line, and a line with the index −1 opens each row."""
    n_rows = text.count("\n") + 1
    if text.count("}\n{") != n_rows - 1 or not text.endswith("}") or "0x" in text.lower():
        raise ValueError("not only sparse rows")
    pairs = "-1 ?\n" + text[1:-1].replace("}\n{", "\n-1 ?\n").replace(", ", "\n").replace(",", "\n")
    words, values = _columns(_hide_in_quotes(pairs.encode(), " "), " ", [False, False])
    if not all(word == "-1" or (word.isdecimal() and len(word) < 10) for word in words[1]):
        raise ValueError("not an index")
    indices = np.array(list(map(int, words[1])), np.int32)[words[0]]
    row_starts = (indices < 0).nonzero()[0]
    if len(row_starts) != n_rows or np.any((indices[1:] <= indices[:-1]) & (indices[1:] >= 0)):
        raise ValueError("indices out of order")
    return CutChunk([indices, values], " ", row_starts)


def read_cells(cells: CutChunk, readers: list[ColumnReader]) -> Rows:
    """The part that goes in file order, since strings are numbered as they are met."""
    if cells.row_starts is not None:
        return _read_sparse(cells, cells.row_starts, readers)
    columns = []
    for reader, column in zip(readers, cells.columns):
        if isinstance(column, tuple):
            is_last = reader is readers[-1] and len(cells.columns) == len(readers)
            may_comment = is_last and not reader.attribute.is_numeric
            tokens = [_only_token(cell, cells.separator, may_comment) for cell in column[1]]
            column = reader.column(tokens).take(column[0])
        columns.append(column)
    if len(cells.columns) == len(readers):
        return Rows(columns, None)
    codes, extras = cells.columns[-1]
    weights = np.array([_weight(extra) for extra in extras])
    return Rows(columns, None if (weights == 1).all() else weights[codes])


def _only_token(cell: str, separator: str, may_comment: bool = False) -> str:
    tokens, comment = tokens_and_comment(cell.replace(_HIDDEN, separator))
    if len(tokens) != 1 or (comment and not may_comment):
        raise ValueError(cell)
    return tokens[0]


def _weight(cell: str) -> float:
    """What follows the last value: a weight, or nothing after a trailing comma."""
    tokens = tokens_and_comment(cell)[0]
    if tokens and (len(tokens) != 3 or tokens[::2] != ["{", "}"]):
        raise ValueError(cell)
    return row_weight(tokens[1]) if tokens else 1.0


def _read_sparse(cells: CutChunk, row_starts: Ints, readers: list[ColumnReader]) -> Rows:
    indices, (codes, texts) = np.asarray(cells.columns[0]), cells.columns[1]
    if indices.max() >= len(readers):
        raise ValueError("no such attribute")
    is_bare = all(texts) and not _NOT_BARE.search("".join(texts))
    tokens = texts if is_bare else [_only_token(text, " ") for text in texts]
    is_pair = indices >= 0
    rows, indices = (~is_pair).cumsum(dtype=np.int32)[is_pair] - 1, indices[is_pair]
    entries = Entries(rows, indices, sparse_values(indices, codes[is_pair], tokens, readers))
    return Rows([], None, np.ones(len(row_starts), bool), entries)
