"""Results to standard output; notes, progress and errors to standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any

_LONG_SECONDS = 2.0


def show(text: str) -> None:
    """In UTF-8, whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode(errors="surrogateescape"))
    sys.stdout.buffer.flush()


def show_json(value: Any) -> None:
    from wekaid3.reports.as_json import json_text

    show(json_text(value))


def tell(text: str) -> None:
    sys.stderr.buffer.write(f"wekaid3: {text}\n".encode(errors="backslashreplace"))
    sys.stderr.buffer.flush()


def progress(steps: Iterable[Any], count: int) -> Iterator[Any]:
    """A bar appears on a terminal, once the work has proved long."""
    start, remaining = time.perf_counter(), iter(steps)
    for done, step in enumerate(remaining, 1):
        yield step
        if done < count and time.perf_counter() - start > _LONG_SECONDS and sys.stderr.isatty():
            from tqdm import tqdm

            yield from tqdm(remaining, total=count, initial=done, leave=False)
