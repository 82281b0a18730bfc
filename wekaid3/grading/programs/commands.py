"""Running somebody's program: with no shell, within limits, and leaving no process behind."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple

from wekaid3.support.errors import UsageError

MOST_OUTPUT = 1 << 24
_POLL_SECONDS = 0.02


class Ran(NamedTuple):
    output: bytes
    # "crash", "hang" or "flood"; empty if it ended well.
    failure: str = ""
    # The end of its standard error, or what else there is to say.
    detail: str = ""


def command_words(command: str | Sequence[str]) -> list[str]:
    try:
        words = (
            shlex.split(command, posix=os.name != "nt")
            if isinstance(command, str)
            else list(command)
        )
    except ValueError as error:
        raise UsageError(f"--run: {error}.") from None
    if not any("{}" in word for word in words):
        raise UsageError('put {} where the table\'s name goes, as in --run "python id3.py {}".')
    return [word.strip('"') for word in words] if os.name == "nt" else words


def run_on(words: Sequence[str], path: str, seconds: float) -> Ran:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            child = subprocess.Popen(
                [word.replace("{}", path) for word in words],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
                start_new_session=True,
            )
        except OSError as error:
            raise UsageError(f"cannot start {words[0]!r}: {error.strerror}.") from None
        try:
            failure = _wait(child, (output, errors), seconds)
        finally:
            _end_all(child)
        if failure == "hang":
            return Ran(b"", failure, f"it did not end in {seconds:g} seconds")
        if failure:
            return Ran(b"", failure, f"it printed more than {MOST_OUTPUT:,} bytes")
        output.seek(0)
        errors.seek(max(0, errors.seek(0, os.SEEK_END) - 1000))
        last_lines = errors.read().decode(errors="replace").strip().splitlines()[-4:]
        if child.returncode:
            return Ran(b"", "crash", "\n".join([f"it exited with {child.returncode}", *last_lines]))
        return Ran(output.read(MOST_OUTPUT))


def _wait(child: "subprocess.Popen[bytes]", outputs: Sequence[IO[bytes]], seconds: float) -> str:
    end = time.monotonic() + seconds
    while True:
        with suppress(subprocess.TimeoutExpired):
            child.wait(_POLL_SECONDS)
        if sum(os.fstat(each.fileno()).st_size for each in outputs) > MOST_OUTPUT:
            return "flood"
        if child.returncode is not None:
            return ""
        if time.monotonic() > end:
            return "hang"


def _end_all(child: "subprocess.Popen[bytes]") -> None:
    """The program, and all that it started."""
    if sys.platform == "win32":
        subprocess.run(
            ["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True, check=False
        )
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
