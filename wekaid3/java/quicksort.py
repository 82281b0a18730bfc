"""Weka's unstable quicksort. Its order of equal keys decides the last bits of later sums."""

import sys
from typing import Any

import numpy as np

from wekaid3.support.arrays import Array, Floats, Ints
from wekaid3.support.kernels import bare_kernel, for_job, kernel

# The larger part of a range waits while the smaller is sorted, so at most lg n ranges wait.
STACK_SIZE = 128


def sorting_keys(values: Floats) -> Floats:
    """A missing value sorts as the largest double."""
    return np.where(np.isnan(values), sys.float_info.max, values)


def sorted_order(values: Floats) -> Ints:
    """The positions of the values as Weka's sort leaves them."""
    order = np.arange(len(values))
    sort_by(order, sorting_keys(values))
    return order


def sort_by(items: Ints, keys: Array) -> None:
    """`quicksort` for arrays, called from Python."""
    run = for_job(sort_range, len(items) * len(items).bit_length())
    run(items, keys, 0, len(items), np.empty(STACK_SIZE, np.int64))


@kernel
def quicksort(items: Any, keys: Any) -> None:
    """Sort `items`, a list, an array or a slice of one, in place by keys[item]."""
    sort_range(items, keys, 0, len(items), [0] * STACK_SIZE)


@bare_kernel
def sort_range(items: Any, keys: Any, start: int, end: int, stack: Any) -> None:
    """Sort items[start:end] by keys[item]. `stack` is room for STACK_SIZE integers."""
    first, last, waiting = start, end - 1, 0
    while True:
        if last > first:
            middle = (first + last) // 2
            _order_pair(items, keys, first, middle)
            _order_pair(items, keys, first, last)
            _order_pair(items, keys, middle, last)
        if last - first >= 3:
            pivot = _partition(items, keys, first, last)
            if pivot - first < last - pivot:
                stack[waiting], stack[waiting + 1] = pivot + 1, last
                last = pivot - 1
            else:
                stack[waiting], stack[waiting + 1] = first, pivot - 1
                first = pivot + 1
            waiting += 2
        elif waiting:
            waiting -= 2
            first, last = stack[waiting], stack[waiting + 1]
        else:
            return


@kernel
def _order_pair(items: Any, keys: Any, low: int, high: int) -> None:
    if keys[items[low]] > keys[items[high]]:
        items[low], items[high] = items[high], items[low]


@kernel
def _partition(items: Any, keys: Any, first: int, last: int) -> int:
    """Divide a range about its middle item, and return where that item ends."""
    middle, parked = (first + last) // 2, last - 1
    items[middle], items[parked] = items[parked], items[middle]
    pivot = keys[items[parked]]
    left, right = first + 1, parked - 1
    while True:
        while keys[items[left]] < pivot:
            left += 1
        while keys[items[right]] > pivot:
            right -= 1
        if left >= right:
            break
        items[left], items[right] = items[right], items[left]
        left += 1
        right -= 1
    items[left], items[parked] = items[parked], items[left]
    return left
