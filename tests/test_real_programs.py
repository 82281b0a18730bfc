"""Threads, signals, full disks and other people's files."""

import os
import signal
import stat
import subprocess
import sys
import threading
import time
import warnings
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import GMM, WEATHER, values

import wekaid3
from wekaid3.support import parallel
from wekaid3.support.writing import replacing, write_text

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, /proc or /dev/full")
SPREAD = """
import os, time
from wekaid3.support import parallel
parallel.n_workers = lambda: 2
"""


def started(script, *words):
    return subprocess.Popen([sys.executable, "-c", script, *words], stdout=subprocess.PIPE)


def test_nothing_forks_beside_another_thread(monkeypatch):
    expected = wekaid3.cross_validate(wekaid3.J48(), GMM).accuracy
    monkeypatch.setattr(parallel, "_WORTHWHILE_SECONDS", 0)
    monkeypatch.setattr(parallel, "n_workers", lambda: 2)
    monkeypatch.setattr(os, "fork", lambda: pytest.fail("forked"), raising=False)
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda _: wekaid3.cross_validate(wekaid3.J48(), GMM), range(3)))
        found.append(wekaid3.cross_validate(wekaid3.J48(), GMM))
    assert [each.accuracy for each in found] == [expected] * 4


@linux_only
def test_a_lone_thread_forks_again_and_again_beside_native_pools():
    script = """
import io, numpy, pyarrow.csv
def work(_):
    pyarrow.csv.read_csv(pyarrow.BufferReader(b"a,b\\n" + b"1,2\\n" * 1000))
    numpy.ones((200, 200)) @ numpy.ones((200, 200))
    return os.getpid()
work(0)
print([os.getpid() in list(parallel.in_processes(work, range(4), 1)) for _ in range(2)])
"""
    assert started(SPREAD + script).communicate(timeout=60)[0] == b"[False, False]\n"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@linux_only
def test_sigterm_leaves_no_worker():
    script = """
def work(_):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(30)
list(parallel.in_processes(work, range(2), 1))
"""
    with started(SPREAD + script) as child:
        workers = [int(child.stdout.readline()) for _ in range(2)]
        child.terminate()
    deadline = time.monotonic() + 20
    while any(map(is_running, workers)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert child.pid not in workers
    assert not any(map(is_running, workers))


@linux_only
def test_sigterm_leaves_the_old_file_and_no_other(file, tmp_path):
    script = """
import sys, time
from wekaid3.support.writing import replacing
with replacing(sys.argv[1]):
    print(flush=True)
    for _ in range(3000):
        time.sleep(0.01)
"""
    with started(script, path := file("kept", "old")) as child:
        child.stdout.readline()
        assert len(os.listdir(tmp_path)) == 2
        child.terminate()
    assert child.returncode == -signal.SIGTERM
    assert (os.listdir(tmp_path), path.read_text()) == (["kept"], "old")


@pytest.mark.parametrize("handler", [signal.SIG_DFL, print])
def test_writing_leaves_the_callers_signal_handler(tmp_path, handler):
    before = signal.signal(signal.SIGTERM, handler)
    write_text(tmp_path / "f", "")
    assert signal.signal(signal.SIGTERM, before) == handler


@linux_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_report_that_is_cut_short_is_an_error(tmp_path, unbuffered):
    import resource

    with open(tmp_path / "report", "wb") as report:
        done = subprocess.run(
            [sys.executable, "-B", "-m", "wekaid3", "-t", WEATHER],
            stdout=report,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert (done.returncode, done.stderr) == (1, b"wekaid3: output: File too large.\n")


@linux_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755, 0o444])
def test_a_replaced_file_keeps_its_permissions(file, mode):
    (path := file("f", "old")).chmod(mode)
    write_text(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


@linux_only
def test_a_new_file_honours_the_umask_and_may_have_the_longest_name(tmp_path):
    before = os.umask(0o027)
    try:
        write_text(path := tmp_path / ("n" * 255), "new")
    finally:
        os.umask(before)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_two_threads_save_to_one_path(tmp_path):
    both_writing = threading.Barrier(2, timeout=20)

    def save(content):
        with replacing(tmp_path / "f") as stream:
            stream.write(content)
            both_writing.wait()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(save, [b"long one", b"two"]))
    assert os.listdir(tmp_path) == ["f"]
    assert (tmp_path / "f").read_bytes() in (b"long one", b"two")


@pytest.mark.parametrize("name", ["out.zip", "out.arff.ZIP"])
def test_a_zip_is_a_zip(cli, tmp_path, name):
    assert cli("convert", WEATHER, "-o", tmp_path / name).status == 0
    with zipfile.ZipFile(tmp_path / name) as archive:
        assert (archive.namelist(), archive.testzip()) == (["out.arff"], None)
    assert values(wekaid3.read(tmp_path / name)) == values(wekaid3.read(WEATHER))


def test_a_zipped_model_opens(tmp_path):
    (model := wekaid3.Id3().fit(WEATHER)).save(path := tmp_path / "model.zip")
    assert zipfile.is_zipfile(path)
    assert str(wekaid3.load(path)) == str(model)


def test_threads_draw_alike_and_leave_the_callers_settings(file, tmp_path):
    import matplotlib

    model = wekaid3.Id3().fit(file("f.arff", WEATHER.read_text().replace("sunny", "晴")))
    model.draw(tmp_path / "alone.svg")
    with matplotlib.rc_context({"font.size": 17}), warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        before = matplotlib.rcParams.copy(), list(warnings.filters)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(model.draw, [tmp_path / f"{i}.svg" for i in range(4)]))
        assert dict.items(matplotlib.rcParams) == dict.items(before[0])
        assert warnings.filters == before[1]
    assert len({path.read_bytes() for path in tmp_path.glob("*.svg")}) == 1


def test_what_the_caller_sets_during_a_drawing_stays():
    import matplotlib

    from wekaid3.pictures import canvas

    with matplotlib.rc_context(), warnings.catch_warnings():
        with canvas.style():
            matplotlib.rcParams["lines.linewidth"] = 7
            warnings.simplefilter("error", BytesWarning)
        assert matplotlib.rcParams["lines.linewidth"] == 7
        assert warnings.filters[0][:3] == ("error", None, BytesWarning)
