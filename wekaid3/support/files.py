"""Reading text, plain or compressed."""

import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, TYPE_CHECKING, cast

from charset_normalizer import from_bytes

from wekaid3.support import limits
from wekaid3.support.errors import DataError, UsageError, excerpt, listed, note

if TYPE_CHECKING:
    from zipfile import ZipFile

PathLike = str | os.PathLike[str]
# In order of trust: bytes that are valid UTF-8 are never meant as Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# In order of preference, where a zip holds several kinds.
_DATA_ENDINGS = (".arff", ".csv", ".tsv", ".data", ".dat", ".xlsx", ".xls", ".ods", ".txt")
_ABOUT_DATA = r"(?i)read.?me|code.?book|dictionary|licen[cs]e|description|metadata|variables"
_BLOCK = 1 << 22


def decode(raw: bytes, path: str, encoding: str | None = None) -> tuple[str, str]:
    """The text of `raw`, and the name of its encoding."""
    if encoding:
        try:
            return raw.decode(encoding).removeprefix("\ufeff"), encoding
        except LookupError:
            raise UsageError(f"there is no encoding {encoding!r}. One is cp1251.") from None
        except UnicodeError:
            raise DataError(f"this is not text in {encoding}.", path) from None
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
        raise DataError("this is not text in UTF-8, UTF-16 or cp1252. Save it as UTF-8.", path)
    return text, reading.encoding


def read_named_bytes(path: str, member: str | None = None) -> tuple[bytes, str]:
    """All that a file holds, decompressed, and the name of that."""
    blocks: list[bytes] = []
    with opened(path, member) as (stream, name):
        # A plain file comes in one block, which joining does not copy.
        size = 0 if path == "-" else os.path.getsize(path)
        limits.FILE_BYTES.check(size, path)
        while block := stream.read(max(size, _BLOCK)):
            blocks.append(block)
            limits.FILE_BYTES.check(sum(map(len, blocks)), path)
    return b"".join(blocks), name


def read_bytes(path: str) -> bytes:
    return read_named_bytes(path)[0]


def text_of(raw: bytes, path: str, encoding: str | None = None) -> str:
    """The text of `raw`, with every line ending in a line feed."""
    return _as_lines(decode(raw, path, encoding)[0], path)


def data_text(raw: bytes, path: str, encoding: str | None) -> str:
    """`text_of` for a data file, whose encoding the user can name."""
    try:
        text, taken = decode(raw, path, encoding)
    except DataError as error:
        raise DataError(f"{error.message} --encoding names another encoding.", path) from None
    if not encoding and taken != "utf_8":
        advice = "If letters look wrong, name its encoding, as in --encoding cp1251."
        note(f"{path} is not UTF-8, so it was read as {taken.replace('_', '-')}. {advice}")
    return _as_lines(text, path)


def read_text(path: str) -> str:
    return text_of(read_bytes(path), path)


def _as_lines(text: str, path: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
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
def opened(path: str, member: str | None = None) -> Iterator[tuple[IO[bytes], str]]:
    """The decompressed bytes of a file ("-" is standard input), and the name of what it holds."""
    damage: tuple[type[Exception], ...] = (EOFError, zlib.error)
    try:
        with ExitStack() as stack:
            stream: IO[bytes] = (
                sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            )
            name = os.path.basename(path)
            if name.lower().endswith(".gz"):
                import gzip

                stream, name = cast("IO[bytes]", gzip.GzipFile(fileobj=stream)), name[:-3]
            elif name.lower().endswith(".zip"):
                import zipfile

                damage += (zipfile.BadZipFile, RuntimeError)
                archive = stack.enter_context(zipfile.ZipFile(stream))
                name = member or _data_member(archive, path)
                stream = stack.enter_context(archive.open(name))
            yield stream, name
    except OSError as error:
        raise DataError(f"cannot read it: {error.strerror or error}.", path) from None
    except damage as error:
        raise DataError(f"cannot decompress it: {error}.", path) from None


def _data_member(archive: "ZipFile", path: str) -> str:
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
    tables = [name for name in names if name.lower().endswith(_DATA_ENDINGS)]
    tables = [n for n in tables if not re.search(_ABOUT_DATA, os.path.basename(n))] or tables
    for ending in _DATA_ENDINGS:
        found = [name for name in tables if name.lower().endswith(ending)]
        if len(found) > 1:
            raise DataError(f"it holds several data files: {listed(found)}. Unzip one.", path)
        if found:
            if others := [name for name in tables if name != found[0]]:
                note(f"{path}: read {excerpt(found[0])} in it, not {listed(others)}.")
            return found[0]
    raise DataError(f"it holds no CSV or ARFF file, only {listed(names) or 'nothing'}.", path)


def beside(path: str, name: str, ending: str) -> tuple[bytes, str] | None:
    """The bytes and path of the file that is `name`, read from `path`, but for its ending."""
    wanted = os.path.splitext(name)[0] + ending
    if path.lower().endswith(".zip"):
        with suppress(KeyError):
            return read_named_bytes(path, wanted)[0], os.path.join(path, wanted)
    elif os.path.isfile(other := os.path.join(os.path.dirname(path), wanted)):
        return read_bytes(other), other
    return None


def stem(path: str) -> str:
    """A file's name without folder, compression or type."""
    name, ending = os.path.splitext("stdin" if path == "-" else os.path.basename(path))
    return os.path.splitext(name)[0] if ending.lower() in (".gz", ".zip") else name
