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
    def __init__(self, seconds, patience):
        self.is_late = seconds >= patience
        super().__init__(f"over {patience:.3g} s" if self.is_late else "fails")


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
        raise UnfinishedError(seconds, patience)
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(float(ending.split()[-1]) if job.times_itself else seconds, megabytes)


def once(job, patience):
    parts = [_run(command, job, patience) for command in job.commands]
    return Cost(sum(part.seconds for part in parts), max(part.megabytes for part in parts))


def measure(ours, peers, patience, repeat_seconds):
    """Each job's median Cost, or why there is none.

    The jobs take turns, ours first and last, so that a change of load hits both sides. Before that
    ours runs once untimed, which compiles its kernels and brings the files into memory.
    """
    costs, failures = {job.name: [] for job in (ours, *peers)}, {}

    def take_turn(job):
        if job.name not in failures:
            try:
                costs[job.name].append(once(job, patience))
            except UnfinishedError as error:
                failures[job.name] = str(error)

    take_turn(ours)
    costs[ours.name].clear()
    end = time.perf_counter() + repeat_seconds
    for _ in range(MOST_REPEATS):
        for job in (ours, *peers):
            take_turn(job)
        if time.perf_counter() > end:
            break
    take_turn(ours)
    return {
        name: failures.get(name) or Cost(*map(statistics.median, zip(*found)))
        for name, found in costs.items()
    }
