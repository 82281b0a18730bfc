"""Using every core. Results come back in order, so they never depend on the number of cores."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Starting workers costs about half of this.
_WORTHWHILE_SECONDS = 0.1
_ITEMS_AHEAD = 4
_state = threading.local()
_inherited: list[Callable[[int], Any]] = []
_blas_limits: list[Any] = []
_blas_lock = threading.Lock()


def n_workers() -> int:
    """The cores that this process may use; one inside a worker, whose siblings have the rest."""
    if getattr(_state, "is_worker", False):
        return 1
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _become_worker() -> None:
    _state.is_worker = True


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For matrix products on our own workers, which the library's would slow down tenfold."""
    with _blas_lock:
        _blas_limits.append(_thread_pools().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        # Whichever thread comes last undoes the first limit, which knows the user's setting.
        with _blas_lock:
            _blas_limits.pop().restore_original_limits()


def in_threads(
    work: Callable[[Item], Result], items: Sequence[Item], worthwhile: bool = True
) -> list[Result]:
    """Map over items whose work is done in kernels, or in large numpy or pyarrow calls."""
    return list(as_they_come(work, items, worthwhile))


def as_they_come(
    work: Callable[[Item], Result], items: Sequence[Item], worthwhile: bool = True
) -> Iterator[Result]:
    """`in_threads`, working only a few items ahead of whoever takes the results."""
    if not worthwhile or len(items) < 2 or (size := n_workers()) < 2:
        yield from map(work, items)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pool, begun = ThreadPoolExecutor(size, initializer=_become_worker), deque[Future[Result]]()
    try:
        for item in items:
            begun.append(pool.submit(work, item))
            if len(begun) > _ITEMS_AHEAD * size:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def in_processes(
    work: Callable[[Item], Result], items: Sequence[Item], seconds_each: float = 0.0
) -> Iterator[Result]:
    """Map over items, on all cores once the work looks long enough to pay for that."""
    start = time.perf_counter()
    for done, item in enumerate(items):
        left = len(items) - done
        if left > 1 and left * seconds_each > _WORTHWHILE_SECONDS and n_workers() > 1:
            yield from _spread(work, items[done:], seconds_each)
            return
        yield work(item)
        seconds_each = (time.perf_counter() - start) / (done + 1)


def _may_fork() -> bool:
    """Only Linux forks safely, a daemon may not, and nobody may beside another thread.

    A child would wait for ever on any lock that the other thread held. The native pools of BLAS
    and pyarrow do not count: with no other thread to give them work they are idle, and both
    libraries start them anew in a child.
    """
    import multiprocessing

    # Unlike threading's own count, this sees threads that were started in other ways.
    is_alone = len(sys._current_frames()) == 1
    return sys.platform == "linux" and is_alone and not multiprocessing.current_process().daemon


def _spread(
    work: Callable[[Item], Result], items: Sequence[Item], seconds_each: float
) -> Iterator[Result]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor
    from concurrent.futures.process import BrokenProcessPool

    if not _may_fork():
        yield from as_they_come(work, items)
        return
    # Forked workers inherit the data.
    size = min(n_workers(), len(items))
    pool = ProcessPoolExecutor(
        size, multiprocessing.get_context("fork"), _inherit, (lambda index: work(items[index]),)
    )
    # Each message costs time, and a first item that imported or compiled has overstated the rest.
    each_worker = len(items) // size
    together = max(1, each_worker // 50, min(int(0.005 / seconds_each), each_worker // 4))
    try:
        yield from pool.map(_run_inherited, range(len(items)), chunksize=together)
        pool.shutdown()
    except BrokenProcessPool:
        raise MemoryError("a worker process was killed") from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _inherit(job: Callable[[int], Any]) -> None:
    import multiprocessing
    import signal

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    _become_worker()
    _inherited.append(job)


def _run_inherited(index: int) -> Any:
    return _inherited[-1](index)
