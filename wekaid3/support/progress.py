"""Letting whoever started a long job see how far it has come."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Step = TypeVar("Step")
# Wraps a long loop, given its length, to show how far it has come.
Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def silently(steps: Iterable[Any], count: int) -> Iterable[Any]:
    return steps


_current: ContextVar[Progress] = ContextVar("progress", default=silently)


@contextmanager
def showing(progress: Progress) -> Iterator[None]:
    token = _current.set(progress)
    try:
        yield
    finally:
        _current.reset(token)


def tracked(steps: Iterable[Step], count: int) -> Iterator[Step]:
    """The steps, shown as the job's starter asked. Loops inside a step are not shown."""
    progress = _current.get()
    with showing(silently):
        yield from progress(steps, count)
