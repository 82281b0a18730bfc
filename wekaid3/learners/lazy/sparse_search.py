"""Finding nearest neighbours among sparse rows, without visiting their zeros.

A row's distance from a query is its distance from the origin plus the query's, corrected in the
few attributes that both have. That rules out nearly all rows. The distances of the rest are then
summed in Weka's order, so that ties come out the same.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sparse import Lists, as_sparse
from wekaid3.learners.lazy.neighbours import Neighbours, closest
from wekaid3.support.arrays import BLOCK, Floats, Ints, Mask
from wekaid3.support.kernels import bare_kernel, for_job, kernel

# Far more than rounding can change a sum by, as a share of its terms.
_MARGIN = 1e-10


class _Space(NamedTuple):
    by_row: Lists
    by_column: Lists
    is_nominal: Mask
    # The range of each numeric attribute, which the queries widen in turn.
    low: Floats
    high: Floats
    # The numeric attributes whose range in training lacks 0.
    zeroless: Ints
    # Each row's squared distance from a row of zeros.
    from_origin: Floats


def nearest(train: Dataset, queries: Dataset, queried: Floats, k: int) -> Iterator[Neighbours]:
    """Each query's k nearest rows and any that tie with the last, some queries at a time."""
    # Weka's distance passes over dates.
    used = [index for index in train.inputs if train.attributes[index].kind != "date"]
    rows, asked = (as_sparse(data.columns).select(used) for data in (train, queries))
    is_nominal = np.array([train.attributes[index].is_nominal for index in used], bool)
    low, high = rows.ranges()
    low, high = np.fmin(low, queried[0, used]), np.fmax(high, queried[1, used])
    zeroless = (~is_nominal & ~((low <= 0) & (high >= 0))).nonzero()[0]
    space = _Space(
        rows.by_row(), rows.by_column(), is_nominal, low, high, zeroless, np.empty(len(train))
    )
    search, by_query = for_job(_search, len(train) * len(queries)), asked.by_row()
    k, first = min(k, len(train)), 0
    scratch = np.zeros(len(used)), np.empty(len(train)), np.empty(k)
    room = len(train) + BLOCK
    while first < len(queries):
        found = Neighbours(np.empty(room, np.intp), np.empty(room, np.intp), np.empty(room))
        first, size = search(space, by_query, first, found, *scratch)
        query, row, distance = found
        yield closest(query[:size], row[:size], distance[:size], k, train.weights)


@bare_kernel
def _search(
    space: _Space,
    queries: Lists,
    first: int,
    found: Neighbours,
    spread: Floats,
    shared: Floats,
    least: Floats,
) -> tuple[int, int]:
    """Fill `found` with each row that may be among a query's k nearest of the rows up to it.

    Returns the next query, and the number found.
    `spread` is a 0 for each attribute. `shared` and `least` are room for n_rows and k numbers.
    """
    n_rows, size = len(shared), 0
    if first == 0:
        for row in range(n_rows):
            space.from_origin[row] = _from_origin(space, space.by_row, row)
    for query in range(first, len(queries.starts) - 1):
        if size + n_rows > len(found.row):
            return query, size
        _widen_ranges(space, queries, query, spread)
        _sum_shared(space, queries, query, shared)
        own = _from_origin(space, queries, query)
        for place in range(len(least)):
            least[place] = math.inf
        for row in range(n_rows):
            if (space.from_origin[row] + own) * (1 - _MARGIN) - shared[row] <= least[-1]:
                found.query[size], found.row[size] = query, row
                found.squared_distance[size] = _distance(space, queries, query, row)
                _keep_if_less(least, found.squared_distance[size])
                size += 1
    return len(queries.starts) - 1, size


@kernel
def _widen_ranges(space: _Space, queries: Lists, query: int, spread: Floats) -> None:
    start, end = queries.starts[query], queries.starts[query + 1]
    for at in range(start, end):
        spread[queries.places[at]] = queries.values[at]
        _widen(space, queries.places[at], queries.values[at])
    for column in space.zeroless:
        _widen(space, column, spread[column])
    for at in range(start, end):
        spread[queries.places[at]] = 0.0


@kernel
def _widen(space: _Space, column: int, value: float) -> None:
    low, high = space.low[column], space.high[column]
    if space.is_nominal[column] or math.isnan(value) or low <= value <= high:
        return
    space.low[column] = low if low < value else value
    space.high[column] = high if high > value else value
    for at in range(space.by_column.starts[column], space.by_column.starts[column + 1]):
        row = space.by_column.places[at]
        space.from_origin[row] = _from_origin(space, space.by_row, row)


@kernel
def _sum_shared(space: _Space, queries: Lists, query: int, shared: Floats) -> None:
    """For each row, how much nearer it is to the query than by way of the origin."""
    for row in range(len(shared)):
        shared[row] = 0.0
    columns = space.by_column
    for at in range(queries.starts[query], queries.starts[query + 1]):
        column, value = queries.places[at], queries.values[at]
        own = _squared_gap(space, column, value, 0.0)
        for each in range(columns.starts[column], columns.starts[column + 1]):
            other = columns.values[each]
            detour = own + _squared_gap(space, column, 0.0, other)
            shared[columns.places[each]] += detour - _squared_gap(space, column, value, other)


@kernel
def _keep_if_less(least: Floats, distance: float) -> None:
    """`least` stays ascending."""
    place = len(least) - 1
    if distance < least[place]:
        while place > 0 and least[place - 1] > distance:
            least[place] = least[place - 1]
            place -= 1
        least[place] = distance


@kernel
def _from_origin(space: _Space, rows: Lists, row: int) -> float:
    summed = 0.0
    for at in range(rows.starts[row], rows.starts[row + 1]):
        summed += _squared_gap(space, rows.places[at], rows.values[at], 0.0)
    return summed


@kernel
def _distance(space: _Space, queries: Lists, query: int, row: int) -> float:
    """Squared, and summed in the order of the attributes."""
    rows, summed, beyond = space.by_row, 0.0, len(space.low)
    at, end = queries.starts[query], queries.starts[query + 1]
    other_at, other_end = rows.starts[row], rows.starts[row + 1]
    while at < end or other_at < other_end:
        own_column = queries.places[at] if at < end else beyond
        other_column = rows.places[other_at] if other_at < other_end else beyond
        column, one, other = min(own_column, other_column), 0.0, 0.0
        if own_column == column:
            one, at = queries.values[at], at + 1
        if other_column == column:
            other, other_at = rows.values[other_at], other_at + 1
        summed += _squared_gap(space, column, one, other)
    return summed


@kernel
def _squared_gap(space: _Space, column: int, one: float, other: float) -> float:
    """A missing value is as far off as it can be."""
    if space.is_nominal[column]:
        return 0.0 if one == other and one >= 0 else 1.0
    if math.isnan(one) and math.isnan(other):
        return 1.0
    low = space.low[column]
    width = space.high[column] - low if space.high[column] > low else math.inf
    if math.isnan(one) or math.isnan(other):
        known = ((other if math.isnan(one) else one) - low) / width
        gap = max(known, 1 - known) if width < math.inf else 1.0
    else:
        gap = (one - low) / width - (other - low) / width
    return float(gap * gap)
