"""The `wekaid3` program."""

import gc
import os
import sys

# As a shell reports the two signals.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def run() -> None:
    # We spread work over cores ourselves. The library's threads would fight ours, cost more to
    # start than a small job takes, and make last digits depend on the number of cores.
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    # Collecting garbage while importing, and tidying up at the end, is a fifth of a small run.
    gc.disable()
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
