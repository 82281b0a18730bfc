import html
import re

import numpy as np
import pytest
from helpers import (
    FIXTURES,
    HOSTILE,
    NUMERIC_WEATHER,
    RENTS,
    RESTAURANT,
    UNUSED_LABEL,
    WEATHER,
    WEIGHTED,
    hostile_file,
    noisy_table,
    table,
)

import wekaid3
from wekaid3.pictures.charts import curves_figure


def legend(path):
    return re.findall(r">([^<>]*): ROC area", path.read_text())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("folds.arff", ["NaiveBayes", "-t", NUMERIC_WEATHER]),
        ("weighted.csv", ["J48", "-t", WEIGHTED, "-no-cv", "-threshold-label", "fair"]),
        ("split.csv", ["Id3", "-t", RESTAURANT, "-split-percentage", 50]),
    ],
)
@pytest.mark.parametrize("output", [[], ["--explorer"], ["-p", 0], ["--json"]])
def test_the_threshold_file_is_wekas(cli, tmp_path, name, words, output):
    assert cli(*words, *output, "-threshold-file", tmp_path / name).status == 0
    assert (tmp_path / name).read_bytes() == (FIXTURES / "costs" / name).read_bytes()


def test_python_json_and_the_working_give_the_same_curve(cli, cli_json, tmp_path):
    result = wekaid3.cross_validate(wekaid3.J48(), NUMERIC_WEATHER)
    words = ["J48", "-t", NUMERIC_WEATHER, "-threshold-label", "no"]
    found = cli_json(*words)["curve"]
    assert found["false_positives"] == result.curve("no").false_positives.tolist()
    assert (found["true_positives"][0], found["precision"][-1]) == (5, None)
    result.save_curve(tmp_path / "a.csv", "no")
    cli(*words, "--rules", "-threshold-file", tmp_path / "b.csv")
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text()


@pytest.mark.parametrize("data", [noisy_table(1, n_numeric=1), WEIGHTED], ids=["plain", "weighted"])
def test_the_lines_enclose_the_reported_areas(data):
    result = wekaid3.cross_validate(wekaid3.J48(), data)
    roc, prc = curves_figure(result, list(result.data.target.labels)).axes

    def area(line):
        x, y = line.get_path().vertices.T
        return -(np.diff(x) * (y[1:] + y[:-1]) / 2).sum()

    assert [area(line) for line in roc.lines[1:]] == pytest.approx(result.per_class.roc_area[:-1])
    assert [area(line) for line in prc.lines] == pytest.approx(result.per_class.prc_area[:-1])


def test_each_class_or_the_one_named_and_labels_stay_text(cli, tmp_path):
    words = ["NaiveBayes", "-t", hostile_file(tmp_path), "-no-cv", "--roc", tmp_path / "r.svg"]
    cli(*words)
    assert list(map(html.unescape, legend(tmp_path / "r.svg"))) == HOSTILE
    cli(*words, "-threshold-label", "$x$")
    assert legend(tmp_path / "r.svg") == ["$x$"]


def test_of_many_classes_the_largest_are_drawn(tmp_path):
    classes = np.arange(15).repeat(np.arange(1, 16))
    data = table(classes % 4, classes)
    with pytest.warns(wekaid3.Note, match="12 largest"):
        wekaid3.evaluate(wekaid3.J48().fit(data), data).draw_curves(tmp_path / "r.svg")
    assert legend(tmp_path / "r.svg") == [f"v{code}" for code in range(3, 15)]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["-t", WEATHER, "-threshold-file", "t.xls"], 2, "must end in .arff or .csv"),
        (["-t", WEATHER, "--roc", "r.gif"], 2, "must end in .png"),
        (["-t", WEATHER, "-threshold-label", "no"], 2, "goes with -threshold-file"),
        (["-t", WEATHER, "--roc", "r.svg", "-threshold-label", "Yes"], 1, "Did you mean 'yes'"),
        (["-t", RENTS, "--roc", "r.svg"], 1, "needs a nominal class"),
        (["-t", WEATHER, "-v", "-no-cv", "--roc", "r.svg"], 2, "tests no rows"),
        (["-t", WEATHER, "-split-percentage", 99, "-threshold-file", "t.csv"], 1, "rows"),
        (["-t", WEATHER, "-threshold-file", "t.csv", "--weka", "3.6"], 2, "3.8 only"),
        (["-t", WEATHER, "-threshold-file", "t.csv", "--predictions", "./t.csv"], 2, "one file"),
        (["-t", WEATHER, "-threshold-file", "t.csv", "-p", 9], 1, "no attribute"),
        (["ZeroR", "-t", WEATHER, "--roc", "r.svg", "--draw", "t.svg"], 2, "needs a tree"),
        (["-t", "../one.arff", "-no-cv", "--roc", "r.svg"], 1, "and of another class"),
        (["-t", "../one.arff", "-threshold-file", "../one.arff"], 2, "also an input"),
    ],
)
def test_refusals_write_nothing(cli, file, monkeypatch, tmp_path, words, status, message):
    file("one.arff", UNUSED_LABEL.replace("x,p", "x,q"))
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    ran = cli(*words, "-d", "m.json")
    assert (ran.status, ran.out, list(folder.iterdir())) == (status, "", [])
    assert message in ran.err
