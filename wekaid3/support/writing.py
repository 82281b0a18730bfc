"""Writing files whole or not at all."""

import os
import stat
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, cast

from wekaid3.support.errors import DataError, UsageError
from wekaid3.support.files import PathLike

PICTURE_TYPES = ("png", "svg", "pdf")


def file_type(path: str, types: Sequence[str]) -> str:
    ending = os.path.splitext(path)[1][1:].lower()
    if ending not in types:
        raise UsageError(f"{path} must end in .{' or .'.join(types)}.")
    return ending


@contextmanager
def replacing(path: PathLike, zipped_as: str = ".arff") -> Iterator[IO[bytes]]:
    """A stream whose bytes become `path` only once all are written.

    A path that ends in .gz or .zip is compressed. `zipped_as` ends the name of a zip's one member.
    """
    path = os.fspath(path)
    # Renaming over a device or a pipe would destroy it.
    is_special = os.path.exists(path) and not os.path.isfile(path)
    try:
        with (
            open(path, "wb") if is_special else _draft_of(os.path.realpath(path)) as stream,
            _compressing(stream, os.path.basename(path), zipped_as) as packed,
        ):
            yield packed
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DataError(f"cannot write it: {error.strerror}.", path) from None


@contextmanager
def _draft_of(target: str) -> Iterator[IO[bytes]]:
    """A new file that takes the place and the permissions of `target`, or else disappears."""
    draft = os.path.join(os.path.dirname(target), f"wekaid3-{os.urandom(8).hex()}.part")
    old = os.stat(target) if os.path.exists(target) else None
    # A private file's new content is never open to others, even for a moment.
    mode = 0o666 if old is None else 0o600
    with _removed_at_end(draft):
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream
        if old is not None:
            _copy_permissions(old, draft)
        os.replace(draft, target)


def _copy_permissions(old: os.stat_result, path: str) -> None:
    """As far as this user may, and the file system can."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)
    with suppress(OSError):
        os.chmod(path, stat.S_IMODE(old.st_mode))


@contextmanager
def _removed_at_end(path: str) -> Iterator[None]:
    """Also if the end is a signal that would stop the program without unwinding it."""
    import signal

    def remove() -> None:
        with suppress(OSError):
            os.remove(path)

    def remove_and_stop(number: int, frame: object) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    # Only the main thread may set handlers, and those of the program that called us stay.
    is_main = threading.current_thread() is threading.main_thread()
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    taken = [number for number in stops if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, remove_and_stop)
    try:
        yield
    finally:
        remove()
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _compressing(stream: IO[bytes], name: str, zipped_as: str) -> Iterator[IO[bytes]]:
    """Neither kind is given today's date, so the same content gives the same file."""
    if name.lower().endswith(".gz"):
        import gzip

        with gzip.GzipFile("", "wb", 6, stream, 0) as packed:
            yield cast("IO[bytes]", packed)
    elif name.lower().endswith(".zip"):
        import zipfile

        inner = name.encode(errors="replace").decode()[: -len(".zip")]
        member = zipfile.ZipInfo(inner if inner.lower().endswith(zipped_as) else inner + zipped_as)
        member.compress_type = zipfile.ZIP_DEFLATED
        member.external_attr = (stat.S_IFREG | 0o644) << 16
        with (
            zipfile.ZipFile(stream, "w") as archive,
            archive.open(member, "w", force_zip64=True) as zipped,
        ):
            yield zipped
    else:
        yield stream


def write_text(path: PathLike, text: str) -> None:
    with replacing(path, zipped_as=".txt") as stream:
        stream.write(text.encode(errors="replace"))


def check_folder(path: str) -> None:
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        raise DataError("cannot write it: name a file in a folder that exists.", path)


def protect_inputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse to write over a file that is being read."""
    existing = [path for path in inputs if path and os.path.exists(path)]
    for output in outputs:
        if output and os.path.exists(output) and any(os.path.samefile(output, p) for p in existing):
            raise UsageError(f"{output} is also an input. Choose another name to write to.")
