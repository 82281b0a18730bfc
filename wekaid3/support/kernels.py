"""Kernels: plain loops over arrays, written once, and compiled only when the job is large."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# Python takes about as long for this many passes of an inner loop as numba takes to start.
WORTH_COMPILING = 1_500_000
_unknown_to_numba: list[Callable[..., Any]] = []
_steps_so_far = 0.0
_lock = threading.Lock()


def kernel(function: Function) -> Function:
    """Marks a function that numba can compile. It may call other kernels."""
    _unknown_to_numba.append(function)
    return function


def for_job(function: Function, steps: float) -> Function:
    """The kernel as it is, or compiled once this job and the earlier ones would repay that."""
    global _steps_so_far
    _steps_so_far += steps
    if _steps_so_far < WORTH_COMPILING:
        return function
    with _lock:
        return cast("Function", _compiled(function))


@cache
def _compiled(function: Callable[..., Any]) -> Any:
    import numba
    from numba.extending import register_jitable

    while _unknown_to_numba:
        register_jitable(_unknown_to_numba.pop())
    try:
        return numba.njit(function, nogil=True, cache=True)
    except RuntimeError:
        # There is no folder to keep it in.
        return numba.njit(function, nogil=True)
