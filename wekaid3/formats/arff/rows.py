"""ARFF's rows, a line at a time. This is the grammar; the bulk path only ever agrees with it."""

import math
import re
from typing import NamedTuple

import numpy as np

from wekaid3.data.sparse import Entries
from wekaid3.formats.arff.tokens import (
    QUOTES,
    WIDE_SPACES,
    ColumnReader,
    read_number,
    token_spans,
    tokens_and_comment,
)
from wekaid3.support.arrays import Array, Floats, Ints, Mask, grouped


class Rows(NamedTuple):
    # Those of the rows that are not sparse; none if all are.
    columns: list[Array]
    weights: Floats | None
    # None if no row is sparse. The entries' rows count all rows.
    is_sparse: Mask | None = None
    entries: Entries | None = None

    @property
    def n_rows(self) -> int:
        return len(self.columns[0] if self.is_sparse is None else self.is_sparse)


class Row(NamedTuple):
    tokens: list[str]
    # The attribute of each token in a sparse row; None in a full one.
    indices: list[int] | None
    weight: float


class RowError(ValueError):
    """A line is no row. The message is ready for the user, bar the place."""


class CountError(RowError):
    def __init__(self, found: int) -> None:
        self.found = found


def split_row(line: str, readers: list[ColumnReader]) -> Row | None:
    """The tokens of a row, or None for a line without any."""
    tokens, comment = tokens_and_comment(line)
    last = len(readers) - 1
    if len(tokens) > last and tokens[last] in QUOTES and readers[last].attribute.kind == "string":
        # As in Weka, the line's end closes the quote of a last string.
        opened = line[token_spans(line)[last].start() :]
        tokens, comment = [*tokens[:last], opened + opened[0]], ""
    if len(tokens) != len(readers):
        tokens = [token for token in tokens if token.strip(WIDE_SPACES)]
    if not tokens:
        return None
    weight = 1.0
    if len(tokens) > 3 and tokens[-1] == "}" and tokens[-3] == "{":
        weight = row_weight(tokens[-2])
        del tokens[-3:]
    if tokens[0] == "{":
        return _sparse_row(tokens, weight, len(readers))
    if len(tokens) != len(readers):
        raise CountError(len(tokens))
    if comment and readers[-1].attribute.kind == "numeric" and tokens[-1] != "?":
        # Weka would read 45% as 45, which may be a hundred times what was meant.
        before = line.removesuffix(comment)
        if before.endswith(tokens[-1]) or (
            comment.strip() == "%" and before.endswith(tokens[-1] + " ")
        ):
            raise RowError(
                f"'{tokens[-1]}%' is not a number, in {readers[-1].attribute.name!r}. "
                "Remove the %, or put a space before it if it starts a comment."
            )
    return Row(tokens, None, weight)


def row_weight(token: str) -> float:
    try:
        if 0 <= (weight := read_number(token)) < math.inf:
            return weight
    except ValueError:
        pass
    raise RowError(f"the row's weight {{{token[:40]}}} must be a number, 0 or more.")


def _sparse_row(tokens: list[str], weight: float, width: int) -> Row:
    if tokens[-1] != "}" or len(tokens) % 2:
        raise RowError("a sparse row is pairs of an index and a value in braces: {0 a, 3 b}.")
    indices, previous = [], -1
    for word in tokens[1:-1:2]:
        index = int(word) if word.isdecimal() and len(word) < 10 else width
        if index >= width:
            raise RowError(f"the sparse index {word[:40]} is not between 0 and {width - 1}.")
        if index <= previous:
            raise RowError(f"the sparse index {index} follows {previous}. Each must be larger.")
        indices.append(previous := index)
    return Row(tokens[2:-1:2], indices, weight)


def read_rows(text: str, readers: list[ColumnReader]) -> Rows:
    """Raises ValueError if anything is wrong; faults.py then says what."""
    width = len(readers)
    # Most lines are nothing but words and commas, which str.split reads ten times faster.
    is_special = re.compile(r"""[\x00-\x20'"{}%\xa0]""").search
    full: list[str] = []
    sparse: list[tuple[int, Row]] = []
    weights: list[float] = []
    for line in text.split("\n"):
        if not is_special(line) and len(cells := line.split(",")) == width and "" not in cells:
            full += cells
            weights.append(1.0)
        elif row := split_row(line, readers):
            if row.indices is None:
                full += row.tokens
            else:
                sparse.append((len(weights), row))
            weights.append(row.weight)
    own_weights = None if weights.count(1.0) == len(weights) else np.array(weights)
    columns = []
    if full or not sparse:
        columns = [reader.column(full[index::width]) for index, reader in enumerate(readers)]
    if not sparse:
        return Rows(columns, own_weights)
    numbers = np.array([number for number, _ in sparse])
    is_sparse = np.zeros(len(weights), bool)
    is_sparse[numbers] = True
    rows = numbers.repeat([len(row.tokens) for _, row in sparse])
    indices = np.array([index for _, row in sparse for index in row.indices or ()], np.intp)
    code_of: dict[str, int] = {}
    codes = [code_of.setdefault(token, len(code_of)) for _, row in sparse for token in row.tokens]
    values = sparse_values(indices, np.array(codes, np.intp), list(code_of), readers)
    return Rows(columns, own_weights, is_sparse, Entries(rows, indices, values))


def sparse_values(
    indices: Ints, codes: Ints, tokens: list[str], readers: list[ColumnReader]
) -> Floats:
    """The value of tokens[codes[i]] in the attribute indices[i]. Each is worked out once."""
    values = np.empty(len(indices))
    is_number = np.array([reader.attribute.kind == "numeric" for reader in readers])[indices]
    if is_number.any():
        # All numeric attributes read a token alike. As in Weka, a sparse row has no −0.
        reader, numbers = readers[indices[is_number.argmax()]], np.zeros(len(tokens))
        used = np.bincount(codes[is_number]).nonzero()[0]
        numbers[used] += reader.column([tokens[code] for code in used.tolist()])
        values[is_number] = numbers[codes[is_number]]
    others = (~is_number).nonzero()[0] if is_number.any() else slice(None)
    keys = np.multiply(indices[others], len(tokens), dtype=np.intp) + codes[others]
    pairs, places = grouped(keys, len(readers) * len(tokens))
    meanings = np.empty(len(pairs))
    for place in np.bincount(places).nonzero()[0].tolist():
        index, code = divmod(int(pairs[place]), len(tokens))
        meanings[place] = readers[index][tokens[code]]
    values[others] = meanings[places]
    return values
