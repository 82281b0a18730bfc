"""The order in which Weka lists equidistant neighbours. It shows in sums of unequal weights.

The k nearest so far stand in a binary heap, the farthest on top; rows that tie with the top wait in
a list. At the end the heap is emptied, to be read backwards, and the list follows it.
"""

import numpy as np

from wekaid3.support.arrays import Floats, Ints
from wekaid3.support.kernels import bare_kernel, for_job, kernel


def heap_order(query: Ints, distance: Floats, k: int) -> Ints:
    """The places of each query's neighbours among pairs that stand by query and then by row.

    The pairs include each row that is among the k nearest of the rows up to it.
    """
    listed = np.empty(len(query), np.intp)
    starts = np.append(np.flatnonzero(np.diff(query, prepend=-1)), len(query))
    return listed[: for_job(_list_neighbours, 2 * len(query))(starts, distance, k, listed)]


@bare_kernel
def _list_neighbours(starts: Ints, distance: Floats, k: int, listed: Ints) -> int:
    n_listed = 0
    for query in range(len(starts) - 1):
        heap, ties, n_ties = listed[n_listed:], listed[n_listed + k :], 0
        for size in range(k):
            _push(heap, size, starts[query] + size, distance)
        for pair in range(starts[query] + k, starts[query + 1]):
            left_out = pair
            if distance[pair] < distance[heap[0]]:
                left_out = _pop(heap, k, distance)
                _push(heap, k - 1, pair, distance)
                if distance[left_out] > distance[heap[0]]:
                    n_ties = 0
            if distance[left_out] == distance[heap[0]]:
                ties[n_ties] = left_out
                n_ties += 1
        for size in range(k, 0, -1):
            heap[size - 1] = _pop(heap, size, distance)
        n_listed += k + n_ties
    return n_listed


@kernel
def _push(heap: Ints, place: int, pair: int, distance: Floats) -> None:
    while place and distance[pair] > distance[heap[(place - 1) // 2]]:
        heap[place], place = heap[(place - 1) // 2], (place - 1) // 2
    heap[place] = pair


@kernel
def _pop(heap: Ints, size: int, distance: Floats) -> int:
    """The last entry sinks from the top, by the right child where the two are equal."""
    top, last, place = heap[0], heap[size - 1], 0
    while 2 * place + 2 < size:
        child = 2 * place + 1
        if child + 2 < size and distance[heap[child + 1]] >= distance[heap[child]]:
            child += 1
        if distance[heap[child]] <= distance[last]:
            break
        heap[place], place = heap[child], child
    heap[place] = last
    return int(top)
