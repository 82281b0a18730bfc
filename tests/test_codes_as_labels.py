"""Id3's default for numbers that stand for labels, and for files too short to fold."""

import itertools

import numpy as np
import pandas as pd
import pytest
from helpers import NUMERIC_WEATHER
from record_weka import untimed

import wekaid3
from wekaid3.sklearn import Id3Classifier

GATE = [[a, b, a | b] for a, b in itertools.product((0, 1), repeat=2)]
GATE_TREE = "Id3\n\n\nx0 = 0\n|  x1 = 0: 0\n|  x1 = 1: 1\nx0 = 1: 1"
GRID = [[a, b, "ab"[(a + b) % 3 == 0]] for a, b in itertools.product(range(1, 5), repeat=2)] * 2


def lines(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def arff_of(rows, labels):
    return f"@relation r\n@attribute x0 real\n@attribute x1 real\n@attribute c {labels}\n@data\n{lines(rows)}"


def test_two_values_are_labels_from_any_source(file):
    sources = [
        file("t.csv", "x0,x1,c\n" + lines(GATE)),
        file("t.arff", arff_of(GATE, "{0,1}")),
        pd.DataFrame(GATE, columns=["x0", "x1", "c"]),
    ]
    for source in sources:
        model = wekaid3.Id3().fit(source)
        assert (str(model), model.predict(source).tolist()) == (GATE_TREE, list("0111"))
    table = np.array(GATE)
    assert str(Id3Classifier().fit(table[:, :2], table[:, 2]).model_) == GATE_TREE


@pytest.mark.parametrize(
    "flags",
    [[], ["-T", "{}"], ["-split-percentage", 60], ["-p", "1-2"], ["--why", 3], ["--explain"]],
)
def test_the_output_is_that_of_nominal(cli, file, flags):
    path = file("t.csv", "x0,x1,c\n" + lines([*GRID, [7, 1, "a"]]))
    flags = [path if flag == "{}" else flag for flag in flags]
    ran = cli("-t", path, *flags)
    assert untimed(ran.out) == untimed(cli("-t", path, *flags, "--nominal", "1,2").out) != ""
    assert "took the numbers of 'x0', 'x1' as labels" in ran.err
    assert "java" not in ran.err


def test_what_stays_numeric(cli, file):
    table, declared = (
        file("t.csv", "x0,x1,c\n" + lines(GRID)),
        file("t.arff", arff_of(GRID, "{a,b}")),
    )
    assert wekaid3.Id3().fit(table).tree.n_tests == 5
    assert wekaid3.Id3().fit(declared).tree.n_tests == 0
    assert wekaid3.Id3(numeric="mdl").fit(table).tree.n_tests == 0
    assert wekaid3.J48().fit(table).header.numeric_inputs == [0, 1]


def test_the_note_names_what_mdl_left_uncut(cli):
    for flags in ([], ["-p", 0]):
        assert "no cut in 'temperature', 'humidity'" in cli("-t", NUMERIC_WEATHER, *flags).err


def test_behind_a_filter_that_leaves_the_numbers(file):
    path = file("t.csv", "x0,x1,c\n" + lines(GATE))
    assert str(wekaid3.FilteredClassifier(filter="AllFilter", learner="Id3").fit(path)).endswith(
        GATE_TREE
    )
    assert "All" in str(wekaid3.FilteredClassifier(learner="Id3").fit(path))


def test_a_boundary_between_codes(cli, file, tmp_path):
    path = file("t.csv", "x0,x1,c\n" + lines(GATE))
    assert cli("-t", path, "--boundary", tmp_path / "b.svg").status == 0


def test_too_few_rows_for_the_default_folds(cli, file):
    path = file("t.csv", "x0,x1,c\n" + lines(GATE))
    ran = cli("-t", path)
    assert (ran.status, untimed(ran.out)) == (0, untimed(cli("-t", path, "-no-cv").out))
    assert "10 folds need 10 rows" in ran.err
    assert cli("-t", path, "-x", 4).status == 0
    assert cli("-t", path, "-x", 10).status == 1
    assert "training data" in cli("-t", path, "-p", 0).out
    with pytest.warns(wekaid3.Note, match="10 folds"):
        assert GATE_TREE in wekaid3.report(wekaid3.Id3(), path)


@pytest.mark.parametrize(
    ("chosen", "as_labels"),
    [
        ("RemoveWithValues -C 1 -S 2", ["x1"]),
        ("RemoveType -T nominal", []),
        ("supervised.attribute.NominalToBinary", []),
        ("unsupervised.instance.Resample -Z 50", ["x0", "x1"]),
    ],
)
def test_a_filter_treats_codes_as_it_would_before_any_learner(cli, file, chosen, as_labels):
    path = file("t.csv", "x0,x1,c\n" + lines(GRID))
    ours, other = (
        wekaid3.FilteredClassifier(filter=chosen, learner=name).fit(path) for name in ("Id3", "J48")
    )
    assert ours.header.names(ours.header.nominal_inputs) == as_labels
    assert ours.tree.header.names([0, 1]) == ["x0", "x1"]
    assert ours.tree.weight[0] == other.tree.weight[0]
    assert cli("FilteredClassifier", "-t", path, "-F", chosen, "-W", "Id3").status == 0


def test_no_note_calls_labels_what_a_filter_hands_on_as_numbers(cli, file):
    words = ["FilteredClassifier", "-t", file("t.csv", "x0,x1,c\n" + lines(GRID)), "-W", "Id3"]
    assert "as labels" in cli(*words, "-F", "Randomize").err
    err = cli(*words, "-F", "Standardize").err + cli(*words, "-F", "RemoveType -T nominal").err
    assert "as labels" not in err and "discretised 'x0', 'x1'" in err
