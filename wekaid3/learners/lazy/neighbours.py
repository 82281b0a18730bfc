"""Finding nearest neighbours by Weka's distance.

One matrix product in single precision rules out nearly all pairs of rows. The distances of the few
that remain are then worked out in Weka's own order of operations, so that ties come out the same.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support.arrays import Floats, Ints, Mask, blocks, opens_run, running_sum
from wekaid3.support.parallel import as_they_come

# Up to this many (query, row, attribute) triples, screening costs more than it saves.
_SMALL = 40_000
# An attribute with more labels is compared directly, not through one column per label.
_MOST_COLUMNS = 64
_SCREENED_PAIRS = 1 << 21
_GROUP = 32


class Neighbours(NamedTuple):
    """Pairs of rows, by query and then nearest first."""

    query: Ints
    row: Ints
    squared_distance: Floats


def _needs_wekas_order(k: int, weights: Floats | None) -> bool:
    """Equal votes add up alike in any order, and a heap of one leaves the rows in theirs."""
    return weights is not None and k > 1


def closest(query: Ints, row: Ints, distance: Floats, k: int, weights: Floats | None) -> Neighbours:
    """Of at least k pairs for each query, the k nearest and any that tie with the last."""
    if _needs_wekas_order(k, weights):
        from wekaid3.learners.lazy.heap_order import heap_order

        order = heap_order(query, distance, k)
        return Neighbours(query[order], row[order], distance[order])
    order = np.lexsort((row, distance, query))
    query, row, distance = query[order], row[order], distance[order]
    opens = opens_run(query)
    within = distance <= distance[opens.nonzero()[0] + k - 1][opens.cumsum() - 1]
    return Neighbours(query[within], row[within], distance[within])


def _ever_near(rough: Floats, k: int, margin: np.float32) -> Mask:
    """Includes each row that is among a query's k nearest of the rows up to it."""
    is_near, end = np.ones(rough.shape, bool), k
    while end < rough.shape[1]:
        bound = np.partition(rough[:, :end], k - 1, axis=1)[:, k - 1, None] + margin
        np.less_equal(rough[:, end : 4 * end], bound, out=is_near[:, end : 4 * end])
        end *= 4
    return is_near


class NeighbourSearch:
    def __init__(self, train: Dataset, queries: Dataset, queried: Floats) -> None:
        """`queried` has the ranges of earlier queries, shape (2, n_attributes)."""
        # Weka's distance passes over dates.
        numeric = [index for index in train.inputs if train.attributes[index].kind == "numeric"]
        nominal = train.nominal_inputs
        self._attribute_order = np.argsort(numeric + nominal)
        self._arity = [len(train.attributes[index].labels) for index in nominal]
        self._codes = train.matrix(nominal, np.int32)
        # A missing label differs from everything, even another missing one.
        self._query_codes = queries.matrix(nominal, np.int32)
        self._query_codes[self._query_codes < 0] = -2
        self._numbers, self._query_numbers = (
            train.matrix(numeric, float),
            queries.matrix(numeric, float),
        )
        # Each query widens the ranges, for itself and all later ones.
        low = np.fmin.reduce(self._numbers, axis=1, initial=np.nan)[:, None]
        high = np.fmax.reduce(self._numbers, axis=1, initial=np.nan)[:, None]
        low, high = (
            np.fmin(low, queried[0, numeric, None]),
            np.fmax(high, queried[1, numeric, None]),
        )
        self._low = np.fmin(np.fmin.accumulate(self._query_numbers, axis=1), low)
        width = np.fmax(np.fmax.accumulate(self._query_numbers, axis=1), high) - self._low
        self._width = np.where(width > 0, width, np.inf)
        self._n_rows, self._n_queries = len(train), len(queries)
        self._weights = train.weights

    def nearest(self, k: int) -> Iterator[Neighbours]:
        """Each query's k nearest rows and any that tie with the last, some queries at a time."""
        k = min(k, self._n_rows)
        widens = (self._low[:, 1:] != self._low[:, :-1]) | (
            self._width[:, 1:] != self._width[:, :-1]
        )
        edges = [0, *(widens.any(axis=0).nonzero()[0] + 1).tolist(), self._n_queries]
        per_query = self._n_rows * max(len(self._attribute_order), 1)
        for start, stop in pairwise(edges):
            if (stop - start) * per_query <= _SMALL or stop - start < 3:
                query, row = np.divmod(np.arange((stop - start) * self._n_rows), self._n_rows)
                yield self._closest(query + start, row, k)
            else:
                yield from self._screened(start, stop, k)

    def _screened(self, start: int, stop: int, k: int) -> Iterator[Neighbours]:
        left, right = self._factors(start, stop)
        margin = np.float32(1e-6 * (len(self._attribute_order) + 4) * len(left) ** 0.5)
        size = max(1, min(_GROUP, self._n_rows // (4 * k)))
        n_groups = -(-self._n_rows // size)
        right = np.pad(right, ((0, 0), (0, n_groups * size - self._n_rows)))
        wide = [slot for slot, arity in enumerate(self._arity) if arity > _MOST_COLUMNS]

        def search(block: slice) -> Neighbours:
            rough = left[:, block].T @ right
            rough[:, self._n_rows :] = np.inf
            for slot in wide:
                rough[:, : self._n_rows] += (
                    self._query_codes[slot, start:stop][block, None] != self._codes[slot]
                )
            if _needs_wekas_order(k, self._weights):
                query, row = _ever_near(rough[:, : self._n_rows], k, margin).nonzero()
                return self._closest(query + start + block.start, row, k)
            # The k-th least of the groups' minima is no less than the k-th least distance.
            groups = rough.reshape(len(rough), size, n_groups)
            least = groups.min(axis=1)
            bound = np.partition(least, k - 1, axis=1)[:, k - 1] + margin
            query, group = np.divmod((least <= bound[:, None]).ravel().nonzero()[0], n_groups)
            pair, member = (groups[query, :, group] <= bound[query, None]).nonzero()
            return self._closest(
                query[pair] + start + block.start, member * n_groups + group[pair], k
            )

        parts = blocks(stop - start, self._n_rows, _SCREENED_PAIRS)
        yield from as_they_come(search, parts, len(parts) > 8)

    def _factors(self, start: int, stop: int) -> tuple[Floats, Floats]:
        """Columns for queries and rows whose products are squared distances less a constant."""
        low, width = self._low[:, start, None], self._width[:, start, None]
        query, row = (
            (self._query_numbers[:, start:stop] - low) / width,
            (self._numbers - low) / width,
        )
        query_gap, row_gap = np.isnan(query), np.isnan(row)
        query, row = np.where(query_gap, 0, query - 0.5), np.where(row_gap, 0, row - 0.5)
        gapped = query_gap.any(axis=1) | row_gap.any(axis=1)
        pairs = [(-2 * query, row), (np.ones((1, stop - start)), (row * row).sum(axis=0)[None])]
        if gapped.any():
            # A missing value is as far off as it can be: (|u| + ½)² in place of u², or 1 for two.
            query, row, query_gap, row_gap = (
                part[gapped] for part in (query, row, query_gap, row_gap)
            )
            pairs += [
                (query_gap, np.abs(row) + 0.25),
                (np.abs(query) + 0.25 + 0.5 * query_gap, row_gap),
            ]
        for slot, arity in enumerate(self._arity):
            if arity <= _MOST_COLUMNS:
                labels = np.arange(arity)[:, None]
                is_label = self._query_codes[slot, start:stop] == labels
                pairs.append((np.where(is_label, -1.0, 0.0), self._codes[slot] == labels))
        left, right = (np.concatenate(side, dtype=np.float32) for side in zip(*pairs))
        return left, right

    def _closest(self, query: Ints, row: Ints, k: int) -> Neighbours:
        parts = blocks(len(query), len(self._attribute_order))
        distance = np.concatenate(
            [np.empty(0), *(self._distances(query[part], row[part]) for part in parts)]
        )
        return closest(query, row, distance, k, self._weights)

    def _distances(self, query: Ints, row: Ints) -> Floats:
        low, width = self._low.take(query, axis=1), self._width.take(query, axis=1)
        one = (self._query_numbers.take(query, axis=1) - low) / width
        other = (self._numbers.take(row, axis=1) - low) / width
        apart = one - other
        if (gaps := np.isnan(apart)).any():
            known = np.fmax(one[gaps], other[gaps])
            apart[gaps] = np.nan_to_num(np.maximum(known, 1 - known), nan=1.0)
        differs = self._query_codes.take(query, axis=1) != self._codes.take(row, axis=1)
        return running_sum(
            np.concatenate([apart * apart, differs])[self._attribute_order.astype(np.intp)]
        )
