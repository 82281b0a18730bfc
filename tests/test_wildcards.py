import pytest
from helpers import WEATHER

import wekaid3
from wekaid3.cli import batch, diff
from wekaid3.cli.wildcards import with_wildcards_expanded


@pytest.fixture(autouse=True)
def two_files(file, monkeypatch, tmp_path):
    for name in ("a.arff", "b.arff"):
        file(name, WEATHER.read_text())
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "before",
    [
        ["check"],
        ["check", "--json"],
        ["diff"],
        ["diff", "-t", WEATHER, "-no-cv"],
        ["tune", "-t", WEATHER, "--folds"],
        ["batch", "-o", "out", "--learner", "ZeroR", "--no-plots"],
    ],
)
def test_a_pattern_is_as_good_as_its_files(cli, before):
    assert cli(*before, "*.arff") == cli(*before, "a.arff", "b.arff")


def test_only_files_to_read_are_expanded():
    words = ["--class", "*", "-o", "a*", "--learner", "?.arff", "none*"]
    assert with_wildcards_expanded([*words, "-T", "b*"], batch) == [*words, "-T", "b.arff"]
    assert with_wildcards_expanded(["--weka-classpath", "*"], diff) == ["--weka-classpath", "*"]


def test_a_flag_for_one_file_takes_no_more(cli):
    assert "-T takes one file, but *.arff fits" in cli("batch", ".", "-o", "o", "-T", "*.arff").err


def test_brackets_in_names(file):
    def trained_on(pattern):
        return [run.train for run in wekaid3.batch(pattern, learners=["ZeroR"]).runs]

    assert trained_on("[ab].arff") == ["a.arff", "b.arff"]
    file("[ab].arff", WEATHER.read_text())
    assert trained_on("[ab].arff") == trained_on("[ab].*") == ["[ab].arff"]
