"""Writing files whole or not at all."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, cast

from wekaid3.support.errors import DataError, UsageError
from wekaid3.support.files import PathLike

if TYPE_CHECKING:
    pass

PICTURE_TYPES = ("png", "svg", "pdf")


def file_type(path: str, types: Sequence[str]) -> str:
    ending = os.path.splitext(path)[1][1:].lower()
    if ending not in types:
        raise UsageError(f"{path} must end in .{' or .'.join(types)}.")
    return ending


@contextmanager
def replacing(path: PathLike) -> Iterator[IO[bytes]]:
    """A stream whose bytes become `path` only once all are written."""
    # Renaming over a device or a pipe would destroy it.
    direct = os.path.exists(path) and not os.path.isfile(path)
    target = os.path.realpath(path)
    draft = path if direct else f"{target}.{os.getpid()}.part"
    try:
        with open(draft, "wb") as stream:
            if os.fspath(path).lower().endswith(".gz"):
                import gzip

                with gzip.GzipFile("", "wb", 6, stream, 0) as packed:
                    yield cast("IO[bytes]", packed)
            else:
                yield stream
        if not direct:
            os.replace(draft, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DataError(f"cannot write it: {error.strerror}.", os.fspath(path)) from None
    finally:
        if not direct and os.path.exists(draft):
            os.remove(draft)


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode(errors="replace"))


def protect_inputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse to write over a file that is being read."""
    existing = [path for path in inputs if path and os.path.exists(path)]
    for output in outputs:
        if output and os.path.exists(output) and any(os.path.samefile(output, p) for p in existing):
            raise UsageError(f"{output} is also an input. Choose another name to write to.")
