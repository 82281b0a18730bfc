"""Running commands for their time and peak memory."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from typing import NamedTuple

MOST_REPEATS = 30


class Job(NamedTuple):
    name: str
    # Run one after another.
    commands: list[list[str]]
    # The command prints the seconds of the call to be timed.
    times_itself: bool = False
    # Weka exits with 0 whatever happens; this text shows that it did the work.
    proof: bytes = b""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class UnfinishedError(Exception):
    pass


def _run(command, job, patience):
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, stdout=output, stderr=subprocess.DEVNULL, start_new_session=True
        )
        timer = threading.Timer(patience, os.killpg, (child.pid, signal.SIGKILL))
        timer.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        child.returncode = status
        output.seek(max(0, output.seek(0, os.SEEK_END) - 2_000_000))
        ending = output.read()
    if status or job.proof not in ending:
        raise UnfinishedError(f"over {patience} s" if seconds >= patience else "fails")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(float(ending.split()[-1]) if job.times_itself else seconds, megabytes)


def _once(job, patience):
    parts = [_run(command, job, patience) for command in job.commands]
    return Cost(sum(part.seconds for part in parts), max(part.megabytes for part in parts))


def measure(jobs, patience, repeat_seconds):
    """Each job's median Cost, or why there is none. Jobs take turns, so load hits them alike."""
    costs, spent = {job.name: [] for job in jobs}, dict.fromkeys((job.name for job in jobs), 0.0)
    failures = {}
    for _ in range(MOST_REPEATS):
        for job in jobs:
            if job.name not in failures and spent[job.name] < repeat_seconds:
                start = time.perf_counter()
                try:
                    costs[job.name].append(_once(job, patience))
                except UnfinishedError as error:
                    failures[job.name] = str(error)
                spent[job.name] += time.perf_counter() - start
    return {
        name: failures.get(name) or Cost(*map(statistics.median, zip(*found)))
        for name, found in costs.items()
    }
