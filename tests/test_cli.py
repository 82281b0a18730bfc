import os
import signal
import subprocess
import sys

import pytest
from helpers import GMM, GMM_TEST, NUMERIC_WEATHER, RENTS, RESTAURANT, WEATHER

from wekaid3.cli.main import COMMANDS
from wekaid3.support.writing import replacing

PROGRAM = [sys.executable, "-m", "wekaid3"]
LEARNERS = ["Id3", "J48", "Logistic", "IBk", "VotedPerceptron", "ZeroR", "FilteredClassifier"]


@pytest.mark.parametrize("name", [*COMMANDS, *LEARNERS])
def test_help_is_short_and_starts_with_examples(cli, name):
    ran = cli(name, "-h")
    assert (ran.status, ran.out.startswith("Example")) == (0, True)
    assert len(ran.out.splitlines()) < 80


def test_the_first_help_fits_a_screen_and_leads_to_the_rest(cli):
    overview = cli("-h").out
    assert len(overview.splitlines()) <= 26
    assert max(map(len, overview.splitlines())) <= 90
    assert all(name in overview for name in [*COMMANDS, *LEARNERS])
    assert "-threshold-file" not in overview
    assert "-threshold-file" in cli("J48", "-h").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-xml", "options"], "-xml is not supported"),
        (["--max-dept", 2], "Did you mean '--max-depth'"),
        (["-x", "ten"], "whole number"),
        (["-x", 1], "at least 2"),
        (["-x"], "needs a value"),
        (["-T", WEATHER, "-split-percentage", 50], "not both"),
        (["-distribution"], "goes with -p"),
        (["--numeric", "width"], "width:N"),
        (["-classifications", "XML"], "PlainText or CSV"),
        (["-g"], "J48"),
        (["--", "-U"], "not supported"),
    ],
)
def test_bad_usage(cli, words, message):
    ran = cli("-t", WEATHER, *words)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-t", "absent.arff"], "absent.arff: cannot read"),
        (["-t", WEATHER, "-x", 15], "14 rows cannot fill 15 folds"),
        (["-t", WEATHER, "-c", 9], "no attribute '9'"),
        (["J48", "-t", RENTS], "nominal class"),
        (["-t", WEATHER, "-d", "absent/m.json"], "cannot write"),
    ],
)
def test_bad_data(cli, words, message):
    ran = cli(*words)
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize(
    "rows",
    [
        "",
        "x,1,p\n",
        "?,?,?\n" * 3,
        "x,1,p\n" * 3,
        "x,1,p,{0}\ny,2,q,{0}\n",
        "x,Infinity,p\ny,-Infinity,q\n?,?,q\n",
    ],
)
@pytest.mark.parametrize(
    "flags", [["-no-cv", "-k"], ["-x", 2, "-p", "1-2"], ["-split-percentage", 10, "--json"]]
)
def test_degenerate_data_gives_a_result_or_a_message(cli, file, learner, rows, flags):
    path = file(
        "f.arff",
        "@relation r\n@attribute a {x,y}\n@attribute n real\n@attribute c {p,q}\n@data\n" + rows,
    )
    ran = cli(learner, "-t", path, *flags)
    assert (ran.status == 0 and ran.out) or (ran.status == 1 and "f.arff" in ran.err)


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_class_alone(cli_json, file, learner):
    path = file("f.arff", "@relation r\n@attribute c {p,q}\n@data\n" + "q\nq\nq\np\n" * 3)
    assert cli_json(learner, "-t", path, "-x", 3)["training"]["accuracy"] == 75


def test_unclassified_rows_are_explained(cli):
    assert cli("-t", RESTAURANT).err.count("unclassified") == 1
    assert cli("-t", WEATHER).err == ""


@pytest.mark.parametrize(
    "words", [["convert", "{}", "-o"], ["-t", "{}", "-d"], ["-t", "{}", "--export"]]
)
def test_inputs_are_never_overwritten(cli, file, tmp_path, words):
    path = file("f.arff", WEATHER.read_text())
    (tmp_path / "link").symlink_to(path)
    assert cli(*(word.format(path) for word in words), tmp_path / "link").status == 2
    assert path.read_text() == WEATHER.read_text()


def test_an_interrupted_write_leaves_the_old_file(file, tmp_path):
    path = file("out", "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["old"]


def test_output_is_utf8_under_any_locale(file):
    path = file("f.arff", WEATHER.read_text().replace("sunny", "晴"))
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    assert (
        "outlook = 晴" in subprocess.check_output([*PROGRAM, "-t", path], env=environment).decode()
    )


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*PROGRAM, "-t", WEATHER], stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_long_work_needs_no_standard_error(cli, monkeypatch):
    monkeypatch.setattr("wekaid3.cli.console._LONG_SECONDS", 0)
    monkeypatch.setattr("sys.stderr", None)
    assert "Stratified cross-validation" in cli("-t", WEATHER).out


def test_ctrl_c_is_quiet(tmp_path):
    os.mkfifo(pipe := tmp_path / "f.arff")
    child = subprocess.Popen(
        [*PROGRAM, "-t", pipe],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # Opening returns once the program is reading.
    with open(pipe, "w"):
        child.send_signal(signal.SIGINT)
    assert (child.communicate()[1], child.returncode) == (b"", 130)


def test_a_small_run_imports_no_heavy_library():
    script = f"import sys; from wekaid3.cli.main import main; main(['-t', {str(NUMERIC_WEATHER)!r}]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" in loaded
    assert not {"pyarrow", "matplotlib", "sklearn", "pandas", "tqdm", "numpy.ma"} & set(loaded)


def test_a_scheme_pasted_from_the_explorer(cli):
    search = (
        'weka.core.neighboursearch.LinearNNSearch -A "weka.core.EuclideanDistance -R first-last"'
    )
    assert "using 3 nearest" in cli("IBk", "-K", 3, "-W", 0, "-A", search, "-t", WEATHER).out
    assert "-W 5: only Weka's default" in cli("IBk", "-W", 5, "-t", WEATHER).err


@pytest.mark.parametrize(
    "words",
    [
        ["J48", "--draw", "tree.dot", "--predictions", "absent/out.csv"],
        ["J48", "--draw", "tree.dot", "-d", "."],
        ["J48", "--draw", "tree.dot", "-d", "-"],
        ["J48", "--use", "x1,x2", "--boundary", "b.svg", "--draw", "t.dot", "--draw-depth", -1],
        ["prune", "--validation", GMM_TEST, "--draw", "tree.dot", "-d", "absent/model.json"],
        ["prune", "--validation", GMM_TEST, "--draw", "tree.dot", "-d", "tree.dot"],
    ],
)
def test_one_bad_output_stops_all(cli, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    ran = cli(*words, "-t", GMM)
    assert ran.status and not ran.out
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("words", [["convert", "-o"], ["experiment", "--learner", "J48", "--csv"]])
def test_no_file_is_named_for_standard_output(cli, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    assert "Name a file in place of -" in cli(*words, "-", WEATHER).err
    assert not list(tmp_path.iterdir())


def test_a_flag_of_the_learner_inside_is_sent_after_the_dashes(cli):
    assert "follow --" in cli("Bagging", "-t", WEATHER, "-W", "J48", "-U").err
    assert "follow --" not in cli("Bagging", "-t", WEATHER, "-U").err


@pytest.mark.parametrize(
    ("percent", "said"),
    [(0.66, "trains on 0 rows and tests on 14. For 66%, give 66."), (99, "tests on 0."), (66, "")],
)
def test_a_split_with_an_empty_part_gets_a_note(cli, percent, said):
    err = cli("J48", "-t", WEATHER, "-split-percentage", percent).err
    assert said in err and bool(err) == bool(said)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["book.xlsx"], "say -t book.xlsx"),
        (["J48", "days.arff"], "say -t days.arff"),
        (["J48", "-t", "-", "-T", "-"], "read only once"),
        (["J48", "-t", WEATHER, "-Z"], "See `wekaid3 J48 -h`"),
    ],
)
def test_a_beginners_slip_gets_the_step_that_works(cli, words, said):
    ran = cli(*words)
    assert ran.status == 2 and said in ran.err


@pytest.mark.parametrize("topic", [[], ["J48"], ["tune"]])
def test_help_as_a_word(cli, topic):
    assert cli("help", *topic) == cli(*topic, "-h")
