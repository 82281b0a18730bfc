"""Reading text, plain or compressed."""

import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, TYPE_CHECKING, cast

from charset_normalizer import from_bytes

from wekaid3.support import limits
from wekaid3.support.errors import DataError, listed

if TYPE_CHECKING:
    from zipfile import ZipFile

PathLike = str | os.PathLike[str]
# In order of trust: bytes that are valid UTF-8 are never meant as Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DATA_ENDINGS = (".csv", ".arff", ".tsv", ".dat", ".data", ".txt")
_BLOCK = 1 << 22


def decode(raw: bytes, path: str) -> tuple[str, str]:
    """The text of `raw`, and the name of its encoding."""
    readings = from_bytes(
        raw,
        cp_isolation=_ENCODINGS,
        threshold=float("inf"),
        steps=1,
        chunk_size=32,
        preemptive_behaviour=False,
    )
    reading = min(readings, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if reading is None or "\0" in (text := str(reading))[:4096]:
        raise DataError("this is not text. Save it as plain text in UTF-8.", path)
    return text, reading.encoding


def read_bytes(path: str) -> bytes:
    blocks: list[bytes] = []
    with opened(path) as (stream, _):
        # A plain file comes in one block, which joining does not copy.
        size = os.path.getsize(path)
        limits.FILE_BYTES.check(size, path)
        while block := stream.read(max(size, _BLOCK)):
            blocks.append(block)
            limits.FILE_BYTES.check(sum(map(len, blocks)), path)
    return b"".join(blocks)


def text_of(raw: bytes, path: str) -> str:
    """The text of `raw`, with every line ending in a line feed."""
    text = decode(raw, path)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: str) -> str:
    text = text_of(read_bytes(path), path)
    if (start := line_longer_than(limits.LINE_LENGTH.most, text)) is not None:
        limits.LINE_LENGTH.check(len(text) - start, path, text.count("\n", 0, start) + 1)
    return text


def line_longer_than(length: int, text: str) -> int | None:
    """Where the first such line starts, if there is one."""
    start = 0
    while len(text) - start > length:
        if (end := text.rfind("\n", start, start + length + 1)) < 0:
            return start
        start = end + 1
    return None


@contextmanager
def opened(path: str) -> Iterator[tuple[IO[bytes], str]]:
    """The decompressed bytes of a file, and the name of what it holds."""
    damage: tuple[type[Exception], ...] = (EOFError, zlib.error)
    try:
        with ExitStack() as stack:
            stream: IO[bytes] = stack.enter_context(open(path, "rb"))
            name = os.path.basename(path)
            if name.lower().endswith(".gz"):
                import gzip

                stream, name = cast("IO[bytes]", gzip.GzipFile(fileobj=stream)), name[:-3]
            elif name.lower().endswith(".zip"):
                import zipfile

                damage += (zipfile.BadZipFile, RuntimeError)
                archive = stack.enter_context(zipfile.ZipFile(stream))
                name = _data_member(archive, path)
                stream = stack.enter_context(archive.open(name))
            yield stream, name
    except OSError as error:
        raise DataError(f"cannot read it: {error.strerror or error}.", path) from None
    except damage as error:
        raise DataError(f"cannot decompress it: {error}.", path) from None


def _data_member(archive: "ZipFile", path: str) -> str:
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
    for ending in _DATA_ENDINGS:
        found = [name for name in names if name.lower().endswith(ending)]
        if len(found) > 1:
            raise DataError(f"it holds several data files: {listed(found)}. Unzip one.", path)
        if found:
            return found[0]
    raise DataError(f"it holds no CSV or ARFF file, only {listed(names) or 'nothing'}.", path)


def stem(path: str) -> str:
    """A file's name without folder, compression or type."""
    name, ending = os.path.splitext(os.path.basename(path))
    return os.path.splitext(name)[0] if ending.lower() in (".gz", ".zip") else name
