from dataclasses import replace

import numpy as np
import pytest
from helpers import FIXTURES, NUMERIC_WEATHER, ORCHARD, RENTS, WEATHER

import wekaid3
from wekaid3.api.ranking import rank


def test_json_has_the_textbook_gains(cli_json):
    found = cli_json("InfoGainAttributeEval", "-i", WEATHER, "-x", 3, "-N", 3)
    gains = [(a["number"], a["name"], round(a["merit"], 3)) for a in found["attributes"]]
    assert gains == [(1, "outlook", 0.247), (3, "humidity", 0.152), (4, "windy", 0.048)]
    assert sum(each["rank"] for each in found["averages"]) == pytest.approx(1 + 2 + 3 + 4)


def test_python_gives_wekas_listing():
    ranking = rank(
        FIXTURES / "restaurant.arff", "GainRatioAttributeEval", "Ranker -N 2", folds=4, seed=3
    )
    assert f"{ranking}\n" == (FIXTURES / "weka/3.8/ranker-folds.txt").read_text()


def test_a_weight_is_so_many_rows():
    data = wekaid3.read(ORCHARD).labelled().select(range(1, 7))
    copies = np.random.default_rng(1).integers(1, 4, len(data))
    with pytest.warns(wekaid3.Note, match="weight"):
        weighted = rank(replace(data, weights=copies * 1.0))
    repeated = rank(data.take(np.arange(len(data)).repeat(copies)))
    assert weighted.attributes == repeated.attributes != rank(data).attributes


def test_strings_and_rows_without_a_class_are_left_out(cli, cli_json):
    mixed = FIXTURES / "filters/mixed.arff"
    notes = cli("InfoGainAttributeEval", "-i", mixed).err
    assert "string attributes 'name'" in notes
    assert "without the 1 row whose class is missing" in notes
    found = cli_json("InfoGainAttributeEval", "-i", mixed)["attributes"]
    assert sorted(each["number"] for each in found) == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["-i", RENTS], 1, "needs a nominal class"),
        (["-i", NUMERIC_WEATHER, "-s", "Ranker -P 9"], 1, "no attribute '9'"),
        (["-i", WEATHER, "-s", "BestFirst"], 2, "BestFirst is a Weka class that wekaid3 lacks"),
        (["-i", WEATHER, "-x", 15], 1, "14 rows cannot fill 15 folds"),
        (["-i", WEATHER, "-x", 0], 2, "at least 2 folds"),
        (["-i", WEATHER, "-n", 2], 2, "-n goes with -x"),
        (["-i", WEATHER, "--weka", "3.6"], 2, "3.8 only"),
        ([WEATHER], 2, "after -i"),
        ([], 2, "give -i FILE"),
    ],
)
def test_bad_input(cli, words, status, message):
    ran = cli("InfoGainAttributeEval", *words)
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


def test_an_evaluator_that_we_lack_is_named(cli):
    assert "CfsSubsetEval is a Weka class that" in cli("CfsSubsetEval", "-i", WEATHER).err
