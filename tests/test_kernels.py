"""Compiling changes no result, and needs no folder to write to."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from helpers import GMM, ROOT, WEATHER, WEIGHTED

from wekaid3.java.logarithm import ln
from wekaid3.java.quicksort import sort_by_rank, sorting_room
from wekaid3.support import kernels
from wekaid3.trees.growers.depth_first.tables import x_ln_x

SORT = """
import numpy as np, sys
from wekaid3.java.quicksort import sorted_order
order = sorted_order(np.append(0, -np.arange(199_999.0)))
print(order[0], "numba" in sys.modules)"""
DOUBLING = """
from wekaid3.support.kernels import bare_kernel, for_job, kernel
FACTOR = {}
@kernel
def inner(x):
    return FACTOR * x
"""
CALLER = """
from doubling import *
@bare_kernel
def outer(x):
    return inner(x)
print(for_job(outer, 1e9)(5))
"""
WITH_RECORD = """
from typing import NamedTuple
from wekaid3.support.kernels import for_job, kernel
class {0}(NamedTuple):
    x: int
@kernel
def first(record: {0}):
    return record.x
print(for_job(first, 1e9)({0}(7)))
"""


def python(*words, folder, **environment):
    inherited = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    environment = inherited | {key: str(value) for key, value in environment.items()}
    ran = subprocess.run(
        [sys.executable, "-B", *words], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


def test_kernels_compile_where_no_cache_can_be_written(tmp_path):
    # A file in a folder's place stops even root, as permissions would not.
    package = tmp_path / "wekaid3"
    shutil.copytree(ROOT / "wekaid3", package, ignore=shutil.ignore_patterns("__pycache__"))
    for blocked in (package / "java/__pycache__", tmp_path / "home"):
        blocked.touch()
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), tmp_path / "home")
    assert python("-c", SORT, folder=tmp_path, PYTHONPATH=tmp_path, **home) == "199999 True\n"
    assert not list(tmp_path.rglob("*.nbi"))


def test_the_cache_sees_a_change_to_what_a_kernel_calls(tmp_path, file):
    file("caller.py", CALLER)
    for factor in (2, 3):
        file("doubling.py", DOUBLING.format(factor))
        assert python("caller.py", folder=tmp_path, PYTHONPATH=ROOT) == f"{5 * factor}\n"
    assert list(tmp_path.rglob("*.nbi"))


def test_the_cache_outlives_the_renaming_of_a_record(tmp_path, file):
    for name in ("Old", "New"):
        file("records.py", WITH_RECORD.format(name))
        assert python("-c", "import records", folder=tmp_path, PYTHONPATH=ROOT) == "7\n"


@pytest.mark.parametrize(
    ("words", "path"),
    [
        (["RandomForest"], WEATHER),
        (["RandomForest", "-no-cv"], GMM),
        (["Bagging"], GMM),
        (["REPTree"], WEIGHTED),
        (["RandomTree"], WEIGHTED),
    ],
)
def test_a_small_job_never_imports_numba(words, path):
    script = f"""
import sys
from wekaid3.cli.main import main
main([*{words!r}, "-t", {str(path)!r}])
print("numba" in sys.modules)"""
    assert python("-c", script, folder=ROOT).endswith("\nFalse\n")


def test_the_first_of_repeated_calls_counts_them_all(monkeypatch):
    monkeypatch.setattr(kernels, "_steps_so_far", 0)
    step = kernels.WORTH_COMPILING / 10
    few = kernels.repeated(kernels.is_large_job, 6)
    assert not any(few(step) for _ in range(6))
    assert kernels.repeated(kernels.is_large_job, 5)(step)


def textbook_quicksort(items, keys, first, last):
    """With the median of three as its pivot, parked before the last item."""

    def exchange(one, other):
        items[one], items[other] = items[other], items[one]

    middle = (first + last) // 2
    for low, high in [(first, middle), (first, last), (middle, last)] if last > first else []:
        if keys[items[low]] > keys[items[high]]:
            exchange(low, high)
    if last - first < 3:
        return
    exchange(middle, last - 1)
    pivot, left, right = keys[items[last - 1]], first + 1, last - 2
    while True:
        while keys[items[left]] < pivot:
            left += 1
        while keys[items[right]] > pivot:
            right -= 1
        if left >= right:
            break
        exchange(left, right)
        left, right = left + 1, right - 1
    exchange(left, last - 1)
    textbook_quicksort(items, keys, first, left - 1)
    textbook_quicksort(items, keys, left + 1, last)


@pytest.mark.parametrize("least_steps", [0, np.inf], ids=["compiled", "plain"])
@pytest.mark.parametrize("n_ranks", [1, 2, 7, 1000])
def test_the_sort_on_ranks_is_wekas(monkeypatch, least_steps, n_ranks):
    monkeypatch.setattr(kernels, "WORTH_COMPILING", least_steps)
    draw = np.random.default_rng(n_ranks)
    ranks = draw.integers(n_ranks, size=400).astype(np.uint32)
    for size in [*range(12), 50, 333]:
        items = draw.integers(400, size=size).astype(np.uint32)
        expected = items.tolist()
        textbook_quicksort(expected, ranks, 0, size - 1)
        kernels.for_job(sort_by_rank, 0)(items, ranks, sorting_room(size))
        assert items.tolist() == expected


@pytest.mark.parametrize("least_steps", [0, np.inf], ids=["compiled", "plain"])
def test_a_kernel_s_logarithm_is_correctly_rounded(monkeypatch, least_steps):
    # math.log misses on several of these, and so would break ties between gains the wrong way.
    monkeypatch.setattr(kernels, "WORTH_COMPILING", least_steps)
    values = 10 ** np.random.default_rng(1).uniform(-3, 2, 20_000)
    run, no_table = kernels.for_job(x_ln_x, 0), np.zeros(1)
    assert [run(x, no_table) for x in values.tolist()] == (values * ln(values)).tolist()
