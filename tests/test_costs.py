import json
import math

import numpy as np
import pytest
from helpers import FIXTURES, NUMERIC_WEATHER, ORCHARD, RENTS, WEATHER, WEIGHTED, noisy_table

import wekaid3
from wekaid3 import J48, CostSensitiveClassifier, NaiveBayes

COSTS = [[0, 1], [5, 0]]
COST_FILE = FIXTURES / "costs/weather.cost"
THREE = [[0, 1, 1], [6, 0, 6], [1, 1, 0]]
SENSITIVE = ["CostSensitiveClassifier", "-t", NUMERIC_WEATHER]


@pytest.mark.parametrize(
    "text",
    [
        "2 2\n0 1\n5 0",
        "% costs\n\n 2\t2 \n0.0\t1e0 % a comment\n\n+5 0 9\n",
        "\ufeff2 2\r\n0 1\r\n5 0\r\n",
        "2 2\n0 1\n5 0\n".encode("utf-16"),
        "1 0 5\n",
    ],
)
def test_a_file_in_each_form(cli_json, file, text):
    found = cli_json("J48", "-t", NUMERIC_WEATHER, "-m", file("c", text))
    folds = found["cross_validation"]
    assert (found["costs"], folds["total_cost"], folds["average_cost"]) == (COSTS, 17, 17 / 14)


@pytest.mark.parametrize("costs", [COSTS, np.array(COSTS), "[0 1;5 0;]", COST_FILE, str(COST_FILE)])
def test_python_takes_rows_brackets_or_a_file(costs):
    assert wekaid3.cross_validate(J48(), NUMERIC_WEATHER, costs=costs).total_cost == 17
    assert wekaid3.evaluate(wekaid3.ZeroR().fit(WEATHER), WEATHER, costs=costs).total_cost == 25
    assert "Average Cost" in wekaid3.report(J48(), WEATHER, costs=costs)


def test_no_costs_no_figure(cli_json):
    assert math.isnan(wekaid3.cross_validate(J48(), WEATHER).total_cost)
    assert "total_cost" not in cli_json("J48", "-t", WEATHER)["training"]


def test_a_loaded_model_is_charged(cli, cli_json, tmp_path):
    cli("ZeroR", "-t", WEATHER, "-d", tmp_path / "m")
    words = ["-l", tmp_path / "m", "-T", WEATHER, "-m", COST_FILE]
    assert cli_json(*words)["test"]["total_cost"] == 25
    assert "Evaluation Cost Matrix" in cli(*words).out


@pytest.mark.parametrize("flag", ["-m", "-C"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 3\n0 1 1\n1 0 1\n1 1 0\n", "is 3 by 3, but the class 'play' has 2 labels"),
        ("2 3\n0 1 1\n1 0 1\n", "is 2 by 3"),
        ("2 2\n0 1\n", "1 line of costs, not 2"),
        ("2 2\n0 1\n1 0\n1 1\n", "3 lines of costs, not 2"),
        ("2 2\n0,1\n5,0\n", "c:2: this line has 1 cost"),
        ("2 2\n0 a1*2\n5 0\n", "c:2: expected a cost such as 2.5, not 'a1*2'"),
        ("2 2\n0 1\nNaN 0\n", "c:3: expected a cost"),
        ("0 1\n5 0\n", "has the line `2 2`"),
        ("[0 1; 5 0]\n", "has the line `2 2`"),
        ("", "has the line `2 2`"),
        ("0 2 5\n", "two different classes from 0 to 1"),
        ("1 1 5\n", "two different classes"),
        ("0 1 0\n", "above 0"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_written(cli, file, tmp_path, flag, text, message):
    learner = "J48" if flag == "-m" else "CostSensitiveClassifier"
    outputs = ["-d", tmp_path / "m", "-threshold-file", tmp_path / "t.csv"]
    ran = cli(learner, "-t", WEATHER, *outputs, flag, file("c", text))
    assert (ran.status, ran.out, [path.name for path in tmp_path.iterdir()]) == (1, "", ["c"])
    assert message in ran.err


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["-t", RENTS, "-m", COST_FILE], 1, "need a nominal class"),
        (["-t", WEATHER, "-m", "absent"], 1, "absent: cannot read"),
        (["-t", WEATHER, "-m", COST_FILE, "--weka", "3.6"], 2, "-m matches Weka 3.8 only"),
        (["CostSensitiveClassifier", "-t", RENTS, "-C", COST_FILE], 1, "needs a nominal class"),
        (SENSITIVE, 2, "there is no 'weather.cost'"),
        ([*SENSITIVE, "-C", "-"], 2, "standard input"),
        ([*SENSITIVE, "-C", COST_FILE, "-cost-matrix", "[0 1; 1 0]"], 2, "only one of"),
        ([*SENSITIVE, "-cost-matrix", "[0 1; 1]"], 2, "a square of numbers"),
        ([*SENSITIVE, "-cost-matrix", "0 1; 1 0"], 2, "a square of numbers"),
        ([*SENSITIVE, "-cost-matrix", "[0]"], 1, "is 1 by 1"),
        ([*SENSITIVE, "-cost-matrix", "[0 0; 0 0]"], 1, "costs anything"),
        ([*SENSITIVE, "-cost-matrix", "[2 1; 1 0]"], 1, "less than a right answer"),
    ],
)
def test_other_refusals(cli, words, status, message):
    ran = cli(*words)
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


@pytest.mark.parametrize("learner", [["J48", "-m"], ["CostSensitiveClassifier", "-C"]])
def test_a_cost_file_is_not_written_over(cli, file, learner):
    path = file("c", COST_FILE.read_text())
    assert "also an input" in cli(*learner, path, "-t", WEATHER, "-d", path).err
    assert path.read_text() == COST_FILE.read_text()


def test_least_cost_is_the_least_expected_cost():
    data = noisy_table(3)
    chances = NaiveBayes().fit(data).predict_proba(data)
    learner = CostSensitiveClassifier(learner=NaiveBayes(), cost_matrix=THREE, minimize_cost=True)
    chosen = learner.fit(data).predict_proba(data).argmax(axis=1)
    assert chosen.tolist() == (chances @ THREE).argmin(axis=1).tolist()
    assert (chosen != chances.argmax(axis=1)).any()


@pytest.mark.parametrize("minimize_cost", [False, True])
@pytest.mark.parametrize(
    "inner",
    [
        "J48",
        "OneR",
        "FilteredClassifier -W NaiveBayes",
        'CostSensitiveClassifier -M -cost-matrix "[0 9 9; 1 0 1; 1 1 0]" -W J48',
    ],
)
def test_a_saved_model_needs_no_cost_file(file, tmp_path, inner, minimize_cost):
    path = file("c", "3 3\n0 1 1\n6 0 6\n1 1 0\n")
    learner = CostSensitiveClassifier(learner=inner, cost_file=path, minimize_cost=minimize_cost)
    model = learner.fit(WEIGHTED)
    model.save(tmp_path / "m")
    path.unlink()
    loaded = wekaid3.load(tmp_path / "m")
    assert str(loaded) == str(model)
    assert loaded.predict_proba(WEIGHTED).tolist() == model.predict_proba(WEIGHTED).tolist()


@pytest.mark.parametrize("matrix", [None, [[0, 1], [1, 0]], "x"])
def test_a_saved_model_with_a_damaged_matrix(cli, file, matrix):
    content = json.loads((FIXTURES / "models/least-cost.json").read_text())
    content["learner"]["options"]["cost_matrix"] = matrix
    ran = cli("-l", file("m", json.dumps(content)), "-T", ORCHARD)
    assert (ran.status, ran.out) == (1, "")
    assert "damaged" in ran.err


def test_a_reweighted_tree_is_shown_with_its_own_weights(cli, tmp_path):
    words = [*SENSITIVE, "-C", COST_FILE, "-W", "J48"]
    model = CostSensitiveClassifier(learner="J48", cost_matrix=COSTS).fit(NUMERIC_WEATHER)
    # Five `no` rows weigh 5 · 5 · 14 / 34.
    assert "10.29" in str(model.explain(1))
    assert cli(*words, "--draw", tmp_path / "t.html", "--rules").status == 0
    refused = cli(*words, "-M", "--export", tmp_path / "t.py")
    assert (refused.status, (tmp_path / "t.py").exists()) == (2, False)


def test_the_estimator():
    from wekaid3.sklearn import CostSensitiveClassifier as Estimator

    X, y = np.zeros((4, 1)), ["a", "a", "a", "b"]
    assert Estimator(cost_matrix=COSTS).fit(X, y).predict(X[:1]).tolist() == ["b"]
