"""Weka's unstable quicksort. Its order of equal keys decides the last bits of later sums.

It divides a range about the median of its first, middle and last keys. A mark is a key's rank and
its item in one integer. Most of a sort's time goes on comparisons that the processor guesses
wrongly, so these loops count and choose where a textbook's would branch.
"""

import sys

import numpy as np

from wekaid3.support.arrays import Floats, Ints, ranked_numbers
from wekaid3.support.kernels import bare_kernel, for_job, kernel

# The larger part of a range waits while the smaller is sorted, so at most lg n ranges wait.
_STACK_SIZE = 128
_ITEM_BITS = 32
_ITEM = (1 << _ITEM_BITS) - 1


def sorting_keys(values: Floats) -> Floats:
    """A missing value sorts as the largest double."""
    return np.where(np.isnan(values), sys.float_info.max, values)


def sorted_order(values: Floats) -> Ints:
    """The positions of the values as Weka's sort leaves them."""
    distinct, ranks = ranked_numbers(sorting_keys(values))
    order = np.arange(len(values))
    if len(distinct) == len(values):
        # Without ties there is one order only.
        order[ranks] = order.copy()
    else:
        run = for_job(sort_by_rank, 3 * len(order) * len(order).bit_length())
        run(order, ranks, sorting_room(len(order)))
    return order


def sorting_room(n_items: int) -> Ints:
    return np.empty(_STACK_SIZE + 3 * (n_items + 1), np.int64)


@bare_kernel
def sort_by_rank(items: Ints, ranks: Ints, room: Ints) -> None:
    """In place, by ranks[item]. `room` is from `sorting_room`."""
    n = len(items)
    marks, spare = room[_STACK_SIZE : _STACK_SIZE + n], room[_STACK_SIZE + n :]
    for i in range(n):
        marks[i] = ranks[items[i]] << _ITEM_BITS | items[i]
    first, end, waiting = 0, n, 0
    while True:
        part = marks[first:end]
        if len(part) > 1:
            middle, last = (len(part) - 1) >> 1, len(part) - 1
            _order_pair(part, 0, middle)
            _order_pair(part, 0, last)
            _order_pair(part, middle, last)
        if len(part) > 3:
            pivot = first + _partition(part, spare, spare[len(part) :])
            if pivot - first < end - pivot:
                room[waiting], room[waiting + 1], end = pivot + 1, end, pivot
            else:
                room[waiting], room[waiting + 1], first = first, pivot, pivot + 1
            waiting += 2
        elif waiting:
            waiting -= 2
            first, end = room[waiting], room[waiting + 1]
        else:
            break
    for i in range(n):
        items[i] = marks[i] & _ITEM


@kernel
def _order_pair(marks: Ints, low: int, high: int) -> None:
    a, b = marks[low], marks[high]
    change = a ^ b if a > b | _ITEM else 0
    marks[low], marks[high] = a ^ change, b ^ change


@kernel
def _partition(marks: Ints, lefts: Ints, rights: Ints) -> int:
    """List where the scans from the left and the right would stop, and exchange those in pairs."""
    middle, parked = (len(marks) - 1) >> 1, len(marks) - 2
    pivot = marks[middle]
    marks[middle], marks[parked] = marks[parked], pivot
    lowest, highest = pivot & ~_ITEM, pivot | _ITEM
    rights[0], n_left, n_right = 0, 0, 1
    for i in range(1, parked):
        mark = marks[i]
        # The masks change nothing, but tell the compiler that no index is negative.
        lefts[n_left & _ITEM] = rights[n_right & _ITEM] = i
        n_left += 1 if mark >= lowest else 0
        n_right += 1 if mark <= highest else 0
    lefts[n_left], rights[n_right] = parked, parked
    done = 0
    while lefts[done] < rights[(n_right - 1 - done) & _ITEM]:
        left, right = lefts[done] & _ITEM, rights[(n_right - 1 - done) & _ITEM] & _ITEM
        marks[left], marks[right] = marks[right], marks[left]
        done += 1
    place = int(min(lefts[done], rights[n_right - done]))
    marks[parked], marks[place] = marks[place], pivot
    return place
