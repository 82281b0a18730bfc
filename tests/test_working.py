import runpy

import numpy as np
import pytest
from helpers import (
    GMM,
    HOSTILE,
    NUMERIC_WEATHER,
    ORCHARD,
    RENTS,
    RESTAURANT,
    WEATHER,
    WEIGHTED,
    hostile_file,
    values,
)

import wekaid3


def test_explain_gives_the_textbooks_numbers(cli):
    out = cli("-t", WEATHER, "--explain", 1).out
    assert "entropy = -9/14 log2(9/14) - 5/14 log2(5/14) = 0.9403" in out
    assert (
        "gain(outlook) = 0.9403 - (5/14 × 0.9710 + 4/14 × 0.0000 + 5/14 × 0.9710) = 0.2467   <- chosen"
        in out
    )
    assert out.count("gain(") == 4


def test_explain_marks_ties(cli_json):
    node = next(
        n
        for n in cli_json("-t", RESTAURANT, "--explain")["explain"]
        if n["path"] == ["patrons = full"]
    )
    assert {option["attribute"] for option in node["options"] if option["is_tied"]} == {
        "hungry",
        "price",
        "reservation",
        "type",
        "estimate",
    }


@pytest.mark.parametrize(
    "flags",
    [
        [ORCHARD],
        [WEIGHTED, "--numeric", "threshold"],
        [RENTS, "--max-depth", 3],
        [GMM, "--simplify"],
    ],
)
def test_the_shown_arithmetic_adds_up(cli_json, flags):
    nodes = cli_json("-t", *flags, "--explain")["explain"]
    for node in nodes:
        for option in node["options"]:
            after = (
                sum(branch["weight"] * branch["impurity"] for branch in option["branches"])
                / node["rows"]["weight"]
            )
            assert option["gain"] == pytest.approx(node["rows"]["impurity"] - after, abs=1e-8)
        assert sum(option["is_chosen"] for option in node["options"]) == (node["leaf"] is None)
    assert len(nodes) > 2


def test_why(cli):
    out = cli("J48", "-t", NUMERIC_WEATHER, "--why", 2).out
    assert (
        out
        == "Row 2\n  outlook = sunny\n  humidity > 75   (here 90)\n  Leaf: no; in training: 3 no\nPredicted: no. Actual: no.\n"
    )
    assert cli("-t", WEATHER, "--why", 15).status == 2


def test_why_shows_each_part_of_a_divided_row(cli_json, file):
    test = file("t.csv", "outlook,temperature,humidity,windy,play\n?,hot,high,TRUE,no\n")
    routes = cli_json("J48", "-t", WEATHER, "-T", test, "--why", 1)["why"]["routes"]
    assert [route["part"] for route in routes] == pytest.approx([5 / 14, 4 / 14, 5 / 14])


def test_rules(cli, cli_json):
    assert (
        cli("-t", WEATHER, "--rules", "--max-depth", 1).out.splitlines()[0]
        == "If outlook = sunny, then play = no (support 5, accuracy 60.0%)."
    )
    found = cli_json("-t", GMM, "--rules", "--numeric", "threshold")
    assert len(found["rules"]) == found["tree"]["leaves"]
    assert sum(rule["support"] for rule in found["rules"]) == 100
    assert max(len(rule["conditions"]) for rule in found["rules"]) <= 4


@pytest.mark.parametrize(
    ("path", "flags"),
    [
        (ORCHARD, []),
        (ORCHARD, ["--numeric", "width:9"]),
        (ORCHARD, ["--numeric", "threshold", "--empty-leaf", "majority", "--simplify"]),
        (WEIGHTED, ["J48", "-U"]),
        (WEIGHTED, ["J48", "-B", "-A", "--weka", "3.6"]),
        (WEIGHTED, ["FilteredClassifier"]),
        (RENTS, []),
        (None, []),
    ],
)
def test_the_exported_function_agrees_on_every_row(cli, tmp_path, path, flags):
    path = path or hostile_file(tmp_path)
    assert (
        cli(
            *flags, "-t", path, "-no-cv", "--export", tmp_path / "t.py", "-d", tmp_path / "m"
        ).status
        == 0
    )
    data, predict = wekaid3.read(path), runpy.run_path(str(tmp_path / "t.py"))["predict"]
    # Shuffling each column apart gives rows that training never saw.
    draw = np.random.default_rng(0)
    mixed = wekaid3.Dataset(
        "", data.attributes, tuple(map(draw.permutation, data.columns)), data.class_index
    )
    for rows in (data, mixed):
        expected = wekaid3.load(tmp_path / "m").predict(rows).tolist()
        assert [predict(row[:-1]) for row in values(rows)] == expected
        assert [
            predict(dict(zip(data.names(data.inputs), row))) for row in values(rows)
        ] == expected
    assert path.name != "hostile.arff" or set(expected) == set(HOSTILE)


def test_why_shows_the_value_that_a_filter_gave_to_the_test(cli):
    words = ["FilteredClassifier", "-t", NUMERIC_WEATHER, "--why", 2, "-F"]
    assert "(here 0.806451612903, filtered from 90)" in cli(*words, "Normalize").out
    assert "(here 90)" in cli(*words, "ReplaceMissingValues").out
