"""The `wekaid3` program."""

import gc
import os
import signal
import sys


def run() -> None:
    # We spread work over cores ourselves. The library's threads would fight ours, cost more to
    # start than a small job takes, and make last digits depend on the number of cores.
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    # Collecting garbage while importing, and again when exiting, is a fifth of a small run.
    gc.disable()
    try:
        from wekaid3.cli.main import main

        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        os._exit(128 + signal.SIGINT)
    except BrokenPipeError:
        os._exit(141)
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()
