"""The order that quicksort.py gives, found faster where keys are ranks and kernels are compiled.

A mark is a rank and an item in one integer. Most of a sort's time goes on comparisons that the
processor guesses wrongly, so these loops count and choose where the plain sort would branch.
"""

import numpy as np

from wekaid3.java.quicksort import STACK_SIZE
from wekaid3.support.arrays import Ints
from wekaid3.support.kernels import bare_kernel, kernel

_ITEM_BITS = 32
_ITEM = (1 << _ITEM_BITS) - 1


def sorting_room(n_items: int) -> Ints:
    return np.empty(STACK_SIZE + 3 * (n_items + 1), np.int64)


@bare_kernel
def sort_by_rank(items: Ints, ranks: Ints, room: Ints) -> None:
    """In place, by ranks[item]. `room` is from `sorting_room`."""
    n = len(items)
    marks, spare = room[STACK_SIZE : STACK_SIZE + n], room[STACK_SIZE + n :]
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
