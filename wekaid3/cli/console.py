"""Results to standard output; notes, progress and errors to standard error."""

import errno
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, TextIO

_LONG_SECONDS = 2.0


def show(text: str) -> None:
    """In UTF-8, whatever the locale."""
    show_bytes(text.encode(errors="surrogateescape"))


def show_bytes(content: bytes) -> None:
    _write_all(sys.stdout, content)


def _write_all(stream: TextIO | None, content: bytes) -> None:
    if stream is None:
        raise OSError(errno.EBADF, "it is closed")
    stream.flush()
    # An unbuffered stream takes what fits, and fails only when it is given the rest.
    left = memoryview(content)
    while left:
        if not (written := stream.buffer.write(left)):
            raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        left = left[written:]
    stream.buffer.flush()


def show_json(value: Any) -> None:
    from wekaid3.reports.as_json import json_text

    show(json_text(value))


def tell(text: str) -> None:
    # With nowhere to complain, the exit status must still be the right one.
    with suppress(OSError):
        _write_all(sys.stderr, f"wekaid3: {text}\n".encode(errors="backslashreplace"))


def progress(steps: Iterable[Any], count: int) -> Iterator[Any]:
    """A bar appears on a terminal, once the work has proved long."""
    start, remaining = time.perf_counter(), iter(steps)
    is_watched = sys.stderr is not None and sys.stderr.isatty()
    for done, step in enumerate(remaining, 1):
        yield step
        if is_watched and done < count and time.perf_counter() - start > _LONG_SECONDS:
            from tqdm import tqdm

            # Its watching thread would outlive the bar, and keep later work from forking.
            tqdm.monitor_interval = 0
            yield from tqdm(remaining, total=count, initial=done, leave=False)
