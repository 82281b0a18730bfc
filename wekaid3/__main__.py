"""The `wekaid3` program."""

import gc
import os
import sys

# As a shell reports the two signals.
_INTERRUPTED, _PIPE_CLOSED = 130, 141
# glibc's M_TRIM_THRESHOLD, M_MMAP_MAX and M_ARENA_MAX.
_MALLOC_OPTIONS = {-1: 1 << 30, -4: 0, -8: 1}


def _keep_freed_memory() -> None:
    """glibc returns each large array to the system. Getting it back is a third of a large run."""
    if sys.platform == "linux":
        import ctypes

        if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
            for option, value in _MALLOC_OPTIONS.items():
                set_option(option, value)


def run() -> None:
    # We spread work over cores ourselves. The library's threads would fight ours, cost more to
    # start than a small job takes, and make last digits depend on the number of cores.
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    # Collecting garbage while importing, and tidying up at the end, is a fifth of a small run.
    gc.disable()
    _keep_freed_memory()
    try:
        from wekaid3.cli.main import main

        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        status = _PIPE_CLOSED
    # Everything that we write is flushed as it is written.
    os._exit(status)


if __name__ == "__main__":
    run()
