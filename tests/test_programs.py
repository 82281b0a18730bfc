"""`diff --run`, `exercise`, and the mistakes that a file does not expose."""

import os
import sys
import time

import pytest
from helpers import FIXTURES, ROOT, WEATHER, values
from students import Student, as_dict
from styles import as_csv

import wekaid3
from wekaid3.grading.judging.causes import CHOOSING

STUDENT = [sys.executable, "-S", str(ROOT / "tests/students.py"), "{}"]


def rows_of(data):
    names = [attribute.name for attribute in data.attributes]
    return [dict(zip(names, row)) for row in values(data)]


@pytest.fixture
def table(file):
    return file("weather.csv", as_csv(rows_of(wekaid3.read(WEATHER))))


def program(file, source):
    return f"{sys.executable} -S {file('p.py', source)} {{}}"


def test_a_right_program_passes_and_is_told_what_was_tried(cli, table):
    ran = cli("diff", "--run", " ".join(STUDENT), "-t", table, "--tables", 4, "-s", 5)
    assert ran.status == 0
    assert (
        "the training file (14 rows) and 4 generated tables of 8 to 24 rows, with seed 5" in ran.out
    )


def test_a_bug_that_the_training_file_hides_is_found_on_a_few_rows(cli, table, tmp_path):
    command = " ".join([*STUDENT, "shared-attribute-list"])
    assert cli("diff", "--run", command, "-t", table, "--tables", 0).status == 0
    ran = cli("diff", "--run", command, "-t", table, "--save-case", case := tmp_path / "case.csv")
    assert ran.status == 1
    assert all(
        part in ran.out for part in ("Likely cause: shared-attribute-list", "The right working")
    )
    lines = case.read_text().splitlines()
    assert (lines[0], len(lines) <= 7) == (table.read_text().splitlines()[0], True)
    assert wekaid3.diff(train=case, run=command, tables=0).status == 1


@pytest.mark.parametrize("text", [WEATHER.read_text(), "a;b;c\r\nx;u;p\r\ny;v;q\r\nx;v;p\r\n"])
def test_generated_tables_have_the_header_and_format(file, tmp_path, text):
    train = file("t.arff" if "@" in text else "t.csv", text)
    source = f"""import sys
sys.path[:0] = {sys.path!r}
import wekaid3
open({str(tmp_path / "last")!r}, "wb").write(open(sys.argv[1], "rb").read())
print(wekaid3.Id3().fit(sys.argv[1]))"""
    assert wekaid3.diff(train=train, run=program(file, source), tables=1).status == 0
    last, head = (
        (tmp_path / "last").read_bytes().decode(),
        text[: text.find("sunny,hot") if "@" in text else 7],
    )
    assert (last.startswith(head), last != text, len(last[len(head) :].splitlines())) == (
        True,
        True,
        8,
    )


@pytest.mark.parametrize(
    ("source", "words", "status"),
    [
        ("{}['key']", "KeyError", 1),
        ("while True: pass", "a hang: it did not end in 0.3 seconds", 1),
        ("while True: print('x' * 10**7)", "endless output", 1),
        ("print('hello')", "trouble", 2),
    ],
)
def test_a_program_that_prints_no_tree(cli, file, table, source, words, status):
    limit = 0.3 if "hang" in words else 20
    ran = cli("diff", "--run", program(file, source), "-t", table, "--time-limit", limit)
    assert (ran.status, words in ran.out) == (status, True), ran


def test_no_process_is_left_and_no_shell_is_used(cli, file, table, tmp_path):
    source = f"""import os, time
if child := os.fork():
    open({str(tmp_path / "pid")!r}, "w").write(str(child))
else:
    time.sleep(600)"""
    cli("diff", "--run", f"{program(file, source)} ; touch {tmp_path / 'shell'}", "-t", table)
    assert not (tmp_path / "shell").exists()
    pid = (tmp_path / "pid").read_text()
    for _ in range(100):
        if not (state := os.popen(f"ps -o stat= -p {pid}").read().strip().strip("Z<NLsl+")):
            break
        time.sleep(0.05)
    assert not state


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--run", "python id3.py"], "put {}"),
        (["--run", "no-such-program {}"], "cannot start"),
        (["--tables", 3], "goes with --run"),
    ],
)
def test_bad_usage(cli, table, words, message):
    ran = cli("diff", *words, "-t", table)
    assert (ran.status, message in ran.err) == (2, True)


def test_an_exercise_has_one_right_tree_and_exposes_each_mistake(cli, tmp_path):
    ran = cli("exercise", "-o", quiz := tmp_path / "quiz.csv", "--seed", 3, "--rows", 18)
    rows = rows_of(wekaid3.read(quiz))
    assert (ran.status, len(rows), "gain(" in ran.out) == (0, 18, True)
    right = as_dict(Student(rows).tree())
    assert all(as_dict(Student(rows, seed=seed).tree()) == right for seed in range(8))
    for mistake in CHOOSING:
        assert all(
            as_dict(Student(rows, mistake, seed=seed).tree()) != right for seed in range(4)
        ), mistake
    assert "Every catalogued mistake" in cli("check", quiz).out


def test_an_exercise_like_a_file(tmp_path):
    made = wekaid3.exercise(tmp_path / "quiz.arff", like=WEATHER)
    assert wekaid3.read(tmp_path / "quiz.arff").attributes == wekaid3.read(WEATHER).attributes
    assert "two-class-entropy" not in made.exposes
    with pytest.raises(wekaid3.DataError, match="needs three attributes"):
        wekaid3.exercise(like=FIXTURES / "xor.arff")


def test_check_names_the_mistakes_that_a_file_hides(cli, cli_json):
    hidden = [
        "gini",
        "gain-ratio",
        "unweighted-entropy",
        "error-rate",
        "shared-attribute-list",
        "two-class-entropy",
    ]
    assert (
        cli_json("check", WEATHER)["files"][0]["unexposed"]
        == wekaid3.check(WEATHER).unexposed
        == hidden
    )
    assert ", ".join(hidden) in cli("check", WEATHER).out
