"""A sparse file's columns, made ready for the scorers and the router one at a time.

`Columns.codes` and `Columns.numbers` are then room for a single column. Beyond the real rows, it
has one for each class, which stands for all that class's rows whose value is 0.
"""

import math

from wekaid3.java.quicksort import sort_by_rank
from wekaid3.support.arrays import Ints
from wekaid3.support.kernels import kernel
from wekaid3.support.loops import clear, copy
from wekaid3.trees.growers.c45.state import Columns, Stored, Work
from wekaid3.trees.kinds import AT_MOST


@kernel
def is_sparse(data: Columns) -> bool:
    return len(data.stored.is_here) > 0


@kernel
def mark(stored: Stored, work: Work, rows: Ints, width: int) -> None:
    """Note a node's rows, the attributes that they have, and the weight of each class."""
    clear(stored.is_here, len(stored.is_here))
    clear(stored.is_touched, len(stored.is_touched))
    clear(stored.class_weights, width)
    starts, attributes, is_touched = stored.by_row.starts, stored.by_row.places, stored.is_touched
    for row in rows:
        stored.is_here[row] = True
        stored.class_weights[work.place[row]] += work.weight[row]
        for attribute in attributes[starts[row] : starts[row + 1]]:
            is_touched[attribute] = True


@kernel
def gather(data: Columns, work: Work, attribute: int, n_here: int, width: int) -> tuple[Ints, int]:
    """The marked rows in order of value, and how many more there are than those listed."""
    stored, weight, place = data.stored, work.weight, work.place
    column, listed, first_zero = stored.by_value, stored.listed, len(stored.is_here)
    copy(stored.class_weights, weight[first_zero:], width)
    n_below = n_stored = 0
    for at in range(column.starts[attribute], column.starts[attribute + 1]):
        row, value = column.places[at], column.values[at]
        if stored.is_here[row]:
            data.numbers[row] = value
            weight[first_zero + place[row]] -= weight[row]
            listed[n_stored if value < 0 else n_stored + width] = row
            n_stored += 1
            if value < 0:
                n_below = n_stored
    has_zeros = n_stored < n_here
    for each in range(width):
        row = listed[n_below + each] = first_zero + each
        place[row], data.numbers[row] = each, 0.0 if has_zeros else math.nan
    rows = listed[: n_stored + width]
    _as_codes(data, attribute, rows)
    return rows, n_here - len(rows) if has_zeros else 0


@kernel
def spread(data: Columns, attribute: int, rows: Ints) -> None:
    """Give each of the rows its own value."""
    column = data.stored.by_value
    for row in rows:
        data.numbers[row] = 0.0
    for at in range(column.starts[attribute], column.starts[attribute + 1]):
        data.numbers[column.places[at]] = column.values[at]
    _as_codes(data, attribute, rows)


@kernel
def _as_codes(data: Columns, attribute: int, rows: Ints) -> None:
    if data.kinds[attribute] != AT_MOST:
        for row in rows:
            data.codes[row] = -1 if math.isnan(data.numbers[row]) else int(data.numbers[row])


@kernel
def replay_sorts(data: Columns, work: Work, rows: Ints, winner: int) -> tuple[Ints, Ints]:
    """The rows as Weka's sorts have left them when it scores the winner, and in the end."""
    n, column, row_ranks = len(rows), data.stored.by_value, data.stored.row_ranks
    as_scored, latest = work.lists[:n], work.lists[n : 2 * n]
    copy(rows, latest, n)
    for attribute in range(len(data.kinds)):
        if data.kinds[attribute] == AT_MOST:
            for row in rows:
                row_ranks[row] = work.ranks[-1]
            for at in range(column.starts[attribute], column.starts[attribute + 1]):
                row_ranks[column.places[at]] = work.ranks[at]
            sort_by_rank(latest, row_ranks, work.sorting)
        if attribute == winner:
            copy(latest, as_scored, n)
    return as_scored, latest
