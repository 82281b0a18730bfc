"""Kernels: plain loops over arrays, written once, and compiled only when the job is large."""

import threading
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cache
from types import CodeType, FunctionType
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Python takes about as long for this many passes of an inner loop as numba takes to start.
WORTH_COMPILING = 1_500_000
_kernels: set[Callable[..., Any]] = set()
_bare_kernels: set[Callable[..., Any]] = set()
_steps_so_far = 0.0
_repeats = ContextVar("repeats", default=1)
_lock = threading.Lock()


def kernel(function: Function) -> Function:
    """Marks a function that numba can compile. It may call other kernels."""
    _kernels.add(function)
    return function


def bare_kernel(function: Function) -> Function:
    """A kernel that, with those it calls, makes no array or list, and only indexes those given.

    It is faster both ways. Compiled, it counts no references. Uncompiled, it gets memoryviews in
    place of arrays, so it must index every axis at once, and may slice only a vector.
    """
    _bare_kernels.add(function)
    return kernel(function)


def for_job(function: Function, steps: float) -> Function:
    """The kernel as it is, or compiled once this job and the earlier ones would repay that."""
    if is_large_job(steps):
        with _lock:
            return cast("Function", _compiled(function))
    if function in _bare_kernels:
        return cast("Function", lambda *arguments: function(*map(_as_views, arguments)))
    return function


def is_large_job(steps: float = 0.0) -> bool:
    """Count so many more steps, and say whether kernels are compiled from now on."""
    global _steps_so_far
    _steps_so_far += steps * _repeats.get()
    return _steps_so_far >= WORTH_COMPILING


def repeated(work: Callable[Arguments, Result], times: int) -> Callable[Arguments, Result]:
    """`work`, which is to be called so many times: its first call counts the steps of them all.

    So a long job compiles at its start, before any worker is forked, and a short one never does.
    """
    shares = iter([times])

    def counted(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        token = _repeats.set(_repeats.get() * next(shares, 0))
        try:
            return work(*arguments, **named)
        finally:
            _repeats.reset(token)

    return counted


def _as_views(value: Any) -> Any:
    """A memoryview gives Python's own numbers, which are several times quicker than numpy's."""
    if isinstance(value, np.ndarray):
        return value.data
    return type(value)(*map(_as_views, value)) if hasattr(value, "_fields") else value


@cache
def _compiled(function: FunctionType) -> Any:
    import numba

    used = _used_by(function, {})
    for value in used.values():
        if isinstance(value, FunctionType):
            _register(value)
    # numba would miss a change to what a kernel calls or takes, so that goes into its cache's name.
    renamed = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    renamed.__qualname__ = f"{function.__name__}_{_digest(used)}"
    options: Any = {"nogil": True, "error_model": "numpy", "_nrt": function not in _bare_kernels}
    try:
        compiled = numba.njit(renamed, cache=True, **options)
    except RuntimeError:
        # There is no folder to keep it in.
        return numba.njit(renamed, **options)
    _load_lightly(compiled, counts_references=options["_nrt"])
    return compiled


def _load_lightly(compiled: Any, *, counts_references: bool) -> None:
    """Before it reads its cache, numba imports all of its compiler. That is half of its start."""
    from numba.core.runtime.nrt import rtsys

    stored = getattr(compiled, "_cache", None)
    read = getattr(stored, "_load_overload", None)

    def load(signature: Any, context: Any) -> Any:
        if counts_references:
            rtsys.initialize(context)
        return read and read(signature, context)

    if stored and read:
        stored.load_overload = load


@cache
def _register(function: FunctionType) -> None:
    from numba.extending import register_jitable

    # A call that is not inlined copies every array of the records that it hands on.
    register_jitable(error_model="numpy", no_cfunc_wrapper=True, forceinline=True)(function)


def _used_by(function: FunctionType, used: dict[str, Any]) -> dict[str, Any]:
    """A kernel, those that it calls at any depth, and their constants, by full name."""
    used[f"{function.__module__}.{function.__name__}"] = function
    for name in _names(function.__code__):
        value = function.__globals__.get(name)
        if isinstance(value, FunctionType):
            if value in _kernels and f"{value.__module__}.{value.__name__}" not in used:
                _used_by(value, used)
        elif isinstance(value, int | float | str | tuple | np.generic | np.ndarray):
            used[f"{function.__module__}.{name}"] = value
    return used


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _digest(used: dict[str, Any]) -> str:
    import hashlib
    import pickle

    def content(value: Any) -> Any:
        if isinstance(value, FunctionType):
            records = [each for each in value.__annotations__.values() if hasattr(each, "_fields")]
            return content(value.__code__), value.__defaults__, list(map(content, records))
        if isinstance(value, type):
            return value.__module__, value.__name__, getattr(value, "_fields", ())
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, [content(each) for each in value.co_consts]
        return pickle.dumps(value) if isinstance(value, np.ndarray) else value

    return hashlib.sha256(repr([content(each) for each in used.values()]).encode()).hexdigest()[:16]
