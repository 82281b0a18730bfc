"""NaiveBayes, OneR, DecisionStump and AdaBoostM1. Weka's bytes are in fixtures/cases/."""

import math
import re
import runpy
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from helpers import (
    FIXTURES,
    GMM,
    NUMERIC_WEATHER,
    ORCHARD,
    RENTS,
    WEATHER,
    WEIGHTED,
    arff,
    noisy_table,
    save_damaged,
    table,
    values,
)
from sklearn.utils.estimator_checks import parametrize_with_checks

import wekaid3
from wekaid3 import AdaBoostM1, DecisionStump, NaiveBayes, OneR, sklearn
from wekaid3.data.sorting import SortsInTurn
from wekaid3.java.quicksort import sorted_order
from wekaid3.learners import LEARNERS
from wekaid3.learners.bayes import density, naive_bayes
from wekaid3.support import kernels

NAMES = ["NaiveBayes", "OneR", "DecisionStump", "AdaBoostM1"]
SPECS = [*NAMES, "NaiveBayes -K", "NaiveBayes -D -O", "AdaBoostM1 -Q -P 80 -W NaiveBayes"]
GAPS = FIXTURES / "baselines/gaps.arff"
HEAD = "@relation r\n@attribute x numeric\n@attribute k {a,b}\n@attribute c {p,q}\n@data\n"
AWKWARD = {
    "no rows": HEAD,
    "no class": HEAD + "1,a,?\n",
    "no weight": HEAD + "1,a,p,{0}\n2,b,q,{0}\n",
    "never known": HEAD + "?,?,p\n?,?,q\n?,?,q\n",
    "missing rows weigh nothing": HEAD + "1,a,p\n2,a,q\n?,?,q,{0}\n",
    "one class": "@relation r\n@attribute x numeric\n@attribute c {p}\n@data\n1,p\n2,p\n",
    "only strings": "@relation r\n@attribute s string\n@attribute c {p,q}\n@data\nu,p\nv,q\n",
}


def reloaded(model, folder):
    model.save(folder / "m.json")
    return wekaid3.load(folder / "m.json")


@pytest.mark.parametrize(
    ("spec", "source"),
    [
        *((spec, WEIGHTED) for spec in SPECS),
        ("DecisionStump", RENTS),
        ("OneR", WEATHER),
        ("AdaBoostM1 -I 3 -W Id3", ORCHARD),
        ("AdaBoostM1 -I 2 -W AdaBoostM1 -- -I 2", ORCHARD),
        ("FilteredClassifier -W AdaBoostM1", WEIGHTED),
    ],
)
def test_a_loaded_model_is_the_saved_one(tmp_path, spec, source):
    model = LEARNERS.make(spec).fit(source)
    loaded = reloaded(model, tmp_path)
    assert str(loaded) == str(model)
    assert loaded.predict_proba(source).tolist() == model.predict_proba(source).tolist()


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("spec", SPECS)
def test_awkward_data_gives_a_model(tmp_path, spec, name):
    data = arff(AWKWARD[name])
    model = reloaded(LEARNERS.make(spec).fit(data), tmp_path)
    assert model.predict_proba(data).sum(axis=1) == pytest.approx(np.ones(len(data)))
    assert "NaN" not in str(model)


@pytest.mark.parametrize(
    ("spec", "path", "value"),
    [
        ("NaiveBayes", ["prior", 0], 0),
        ("NaiveBayes", ["estimates"], []),
        ("NaiveBayes", ["estimates", 0, "counts", 0, 0], -1),
        ("NaiveBayes", ["estimates", 0, "totals", 0], 1),
        ("NaiveBayes", ["estimates", 1, "precision"], 0),
        ("NaiveBayes", ["estimates", 1, "deviations", 1], 0),
        ("NaiveBayes -K", ["estimates", 1, "kernels", 0, "means", 0], 1000),
        ("NaiveBayes -K", ["estimates", 1, "kernels", 0, "weights"], [1]),
        ("NaiveBayes -K", ["estimates", 1, "kernels", 0, "whole"], 0),
        ("OneR -B 1", ["attribute"], 4),
        ("OneR -B 1", ["thresholds", 0], 1000),
        ("OneR -B 1", ["classes", 0], 2),
        ("OneR -B 1", ["if_missing"], 2),
        ("OneR -B 1", ["n_correct"], "many"),
        ("DecisionStump", ["threshold", 0], 3),
        ("DecisionStump", ["answers", 1], [0, 1]),
        ("DecisionStump", ["attribute", 1], 0),
        ("AdaBoostM1", ["members"], []),
        ("AdaBoostM1", ["errors", 1], 0),
        ("AdaBoostM1", ["final_error"], 0.2),
        ("AdaBoostM1", ["members", 2, "predictor", "answers"], [1]),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, spec, path, value):
    save_damaged(LEARNERS.make(spec).fit(NUMERIC_WEATHER), tmp_path / "m", path, value)
    with pytest.raises(wekaid3.DataError, match="damaged"):
        wekaid3.load(tmp_path / "m")


@pytest.mark.parametrize("name", NAMES)
def test_the_old_dialect_is_refused_by_name(cli, name):
    ran = cli(name, "-t", WEATHER, "--weka", "3.6")
    assert (ran.status, ran.out) == (2, "")
    assert "matches Weka 3.8 only" in ran.err


def test_small_jobs_do_not_import_numba():
    script = f"""
import sys, wekaid3
data = wekaid3.read({str(GMM)!r})
for learner in ["NaiveBayes -K", "AdaBoostM1"]:
    wekaid3.cross_validate(wekaid3.learners.LEARNERS.make(learner), data)
sys.exit("numba" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_label_that_training_lacked():
    train, new = arff(HEAD + "1,a,q\n1,a,q\n1,b,p\n"), {"x": 1, "k": "z"}
    bayes = NaiveBayes().fit(train)
    assert bayes.predict_proba(new).tolist() == bayes.predict_proba(new | {"k": None}).tolist()
    assert re.search("k = z +left out", str(bayes.why(new)))
    assert OneR().fit(train).predict(new) == "p"
    assert DecisionStump().fit(train).predict(new) == "p"


@pytest.mark.parametrize("seed", range(5))
def test_sorts_in_turn_are_wekas(seed):
    draw = np.random.default_rng(seed)
    columns = [draw.integers(size, size=60) * 1.0 for size in (3, 10**9, 5, 4)]
    columns[2][:9] = np.nan
    sorts, rows, orders = SortsInTurn(table(*columns, np.zeros(60, int))), np.arange(60), []
    for column in columns:
        rows = rows[sorted_order(column[rows])]
        orders.append(rows.tolist())
    assert [sorts.after(n).tolist() for n in (4, 3, 2, 1)] == orders[::-1]


def test_bayes_why_is_the_textbook_product(cli_json):
    working = cli_json("NaiveBayes", "-t", WEATHER, "--why", 1)["why"]["working"]
    assert working["prior_sources"] == ["10/16", "6/16"]
    sources = [factor["sources"] for factor in working["factors"]]
    assert sources == [["3/12", "4/8"], ["3/12", "3/8"], ["4/11", "5/7"], ["7/11", "3/7"]]
    yes, no = 10 / 16 * 3 / 12 * 3 / 12 * 4 / 11 * 7 / 11, 6 / 16 * 4 / 8 * 3 / 8 * 5 / 7 * 3 / 7
    assert [10**each for each in working["log10_products"]] == pytest.approx([yes, no])
    assert working["probabilities"] == pytest.approx([yes / (yes + no), no / (yes + no)])


@pytest.mark.parametrize("spec", ["NaiveBayes", "NaiveBayes -K", "NaiveBayes -D"])
def test_bayes_why_adds_up_with_numbers_and_gaps(cli, cli_json, spec):
    working = cli_json(*spec.split(), "-t", GAPS, "--why", 5)["why"]["working"]
    products = 10 ** np.array(working["log10_products"])
    assert working["probabilities"] == pytest.approx(products / products.sum())
    assert "depth is missing" in cli(*spec.split(), "-t", GAPS, "--why", 5).out


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_bayes_survives_products_beyond_a_float(scale):
    draw = np.random.default_rng(1)
    labels = np.arange(20) % 2
    data = table(*((draw.normal(size=20) + labels) * scale for _ in range(60)), labels)
    model = NaiveBayes().fit(data)
    assert model.predict_proba(data).argmax(axis=1).tolist() == labels.tolist()
    product = next(
        line for line in str(model.why(data.take(slice(1)))).split("\n") if "= p" in line
    )
    assert abs(int(product.rpartition("e")[2])) > 400


def test_bayes_uses_attribute_weights_without_a_note(cli):
    assert cli("NaiveBayes", "-t", FIXTURES / "baselines/constant.arff", "-no-cv").err == ""


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("has_kernels", [False, True])
def test_bayes_prints_the_same_where_it_skips_the_sorts(monkeypatch, seed, has_kernels):
    # Sixteen or 32 rows of tenths put means on rounding ties.
    draw = np.random.default_rng(seed)
    columns = [
        draw.permutation(np.arange(32) % 11 - 5) / 10 + draw.choice([0, 0.02]) for _ in "abc"
    ]
    data = table(*columns, np.arange(32) % 2)
    replayed = str(NaiveBayes(kernels=has_kernels).fit(data))
    monkeypatch.setattr(naive_bayes, "_MOST_ALWAYS_REPLAYED", 0)
    assert str(NaiveBayes(kernels=has_kernels).fit(data)) == replayed


def test_kernels_by_steps_and_compiled_give_the_same(monkeypatch):
    data = noisy_table(1, rows=60, sizes=(2,), n_numeric=1)
    test = replace(data, columns=(data.columns[0], data.columns[1] * 4, data.y))
    model = NaiveBayes(kernels=True).fit(data)
    monkeypatch.setattr(kernels, "WORTH_COMPILING", math.inf)
    one_by_one = model.predict_proba(test)
    monkeypatch.setattr(kernels, "WORTH_COMPILING", 0)
    assert model.predict_proba(test).tolist() == one_by_one.tolist()
    monkeypatch.setattr(density, "_MOST_KERNELS_ONE_BY_ONE", 0)
    assert model.predict_proba(test) == pytest.approx(one_by_one, rel=1e-9)


def plain_intervals(column, labels, bucket):
    """OneR's two passes, a value at a time: each interval's least value and class counts."""
    intervals = []
    for value in sorted(set(column)):
        counts = np.bincount(labels[column == value], minlength=3)
        held = intervals[-1][1] if intervals else None
        if intervals and (held.argmax() == counts.argmax() or held.max() < bucket):
            held += counts
        else:
            intervals.append((value, counts))
    return [
        (value, counts.argmax())
        for place, (value, counts) in enumerate(intervals)
        if not place or counts.argmax() != intervals[place - 1][1].argmax()
    ]


@pytest.mark.parametrize("bucket", [0, 1, 2, 6, 500])
@pytest.mark.parametrize("n_values", [4, 40, 4000])
def test_oner_cuts_as_a_plain_loop_does(bucket, n_values):
    draw = np.random.default_rng(bucket)
    column, labels = draw.integers(n_values, size=200) * 1.0, draw.integers(3, size=200)
    rule = OneR(min_bucket=bucket).fit(table(column, labels)).predictor
    starts, classes = zip(*plain_intervals(column, labels, bucket))
    assert rule.classes.tolist() == list(classes)
    assert [column[column > cut].min() for cut in rule.thresholds] == list(starts[1:])


def test_oner_sends_a_value_on_a_threshold_upwards():
    model = OneR(min_bucket=1).fit(arff(HEAD + "1,a,p\n3,a,q\n"))
    assert model.predict([{"x": x, "k": "a"} for x in (1.9, 2, None)]).tolist() == ["p", "q", "p"]


@pytest.mark.parametrize("learner", [OneR(min_bucket=1), DecisionStump()])
def test_infinite_values_are_told_apart(learner):
    data = arff(HEAD + "-Infinity,a,p\nInfinity,a,q\n")
    assert learner.fit(data).predict(data).tolist() == ["p", "q"]


@pytest.mark.parametrize("seed", range(12))
def test_the_stump_s_bounds_lose_no_test(monkeypatch, seed):
    draw = np.random.default_rng(seed)
    data = noisy_table(seed, rows=400, n_numeric=3, n_classes=2 + seed % 3)
    data.columns[4][:40] = np.nan
    columns = [*data.columns[:5], data.columns[5].round(1), *data.columns[6:]]
    if seed % 2:
        columns[-1] = draw.permutation(columns[-1])
    data = replace(data, columns=tuple(columns), weights=draw.random(400) ** 3)
    data = data.with_class("a6") if seed % 4 > 1 else data
    bounded = str(DecisionStump().fit(data))
    # With endless doubt, no bound rules a group out.
    monkeypatch.setattr("wekaid3.trees.growers.stump.scores._DOUBT", np.inf)
    assert str(DecisionStump().fit(data)) == bounded


@pytest.mark.parametrize("source", [ORCHARD, WEATHER, RENTS])
def test_an_exported_stump_predicts_the_same(cli, tmp_path, source):
    assert cli("DecisionStump", "-t", source, "--export", tmp_path / "stump.py").status == 0
    data, predict = wekaid3.read(source), runpy.run_path(str(tmp_path / "stump.py"))["predict"]
    expected = DecisionStump().fit(data).predict(data).tolist()
    assert [predict(row[:-1]) for row in values(data)] == expected


def test_a_stump_shows_its_branch_for_missing_values(cli, tmp_path):
    words = "DecisionStump", "-t", ORCHARD
    assert "If rain is missing, then crop = fair (support 5" in cli(*words, "--rules").out
    row = [row[3] for row in values(wekaid3.read(ORCHARD))].index(None) + 1
    assert "rain is missing" in cli(*words, "--why", row).out
    cli(*words, "--draw", tmp_path / "stump.dot")
    assert "is missing" in (tmp_path / "stump.dot").read_text()


def test_boosting_s_rounds_are_as_worked_by_hand(cli_json):
    first, second = cli_json("AdaBoostM1", "-I", 2, "-t", WEATHER, "--explain")["explain"]["rounds"]
    assert (first["n_wrong"], first["error"]) == (5, pytest.approx(5 / 14))
    assert first["vote"] == pytest.approx(math.log(9 / 5))
    assert [row["row"] for row in first["heaviest"]] == [1, 2, 6, 8, 14]
    assert [row["after"] for row in first["heaviest"]] == pytest.approx([0.1] * 5)
    assert second["error"] == pytest.approx(5 / 18)


def test_boosting_numbers_rows_as_the_file_does(cli_json, file):
    path = file("f.arff", HEAD + "0,a,?\n1,a,p\n2,a,p\n3,a,q\n4,a,p\n5,a,p\n")
    first = cli_json("AdaBoostM1", "-t", path, "--explain")["explain"]["rounds"][0]
    assert first["heaviest"][0] == {"row": 4, "label": "q", "before": 0.2, "after": 0.5}


@pytest.mark.parametrize(
    ("rows", "member", "words"),
    [
        ("1,a,p\n2,a,q\n", "DecisionStump", "Its error is 0, so boosting ends and this model"),
        ("1,a,p\n2,a,q\n3,a,q\n", "ZeroR", "The next model's error of 0.5 is not below 0.5"),
    ],
)
def test_boosting_says_why_it_ended(cli, file, rows, member, words):
    ran = cli(
        "AdaBoostM1", "-W", member, "-t", file("f.arff", HEAD + rows), "--explain", "--why", 1
    )
    assert words in ran.out
    assert "one model, which answers alone" in ran.out


def test_boosting_s_votes_give_its_probabilities(cli_json):
    poll = cli_json("AdaBoostM1", "-t", GMM, "--why", 3)["why"]["working"]
    sums = [sum(b["vote"] for b in poll["ballots"] if b["answer"] == c) for c in poll["classes"]]
    assert poll["votes"] == pytest.approx(sums)
    assert poll["probabilities"] == pytest.approx(np.exp(sums) / np.exp(sums).sum())


def test_boosting_refuses_a_numeric_class():
    with pytest.raises(wekaid3.DataError, match="AdaBoostM1 needs a nominal class"):
        AdaBoostM1().fit(RENTS)


def excused(estimator):
    if isinstance(estimator, sklearn.AdaBoostM1Classifier):
        return {"check_sample_weight_equivalence_on_dense_data": "last bits decide tied tests"}
    if isinstance(estimator, sklearn.NaiveBayesClassifier):
        return {}
    return dict.fromkeys(
        ["check_classifiers_train", "check_regressors_train"], "too simple a model"
    )


@parametrize_with_checks(
    [
        sklearn.NaiveBayesClassifier(),
        sklearn.OneRClassifier(),
        sklearn.DecisionStumpClassifier(),
        sklearn.DecisionStumpRegressor(),
        sklearn.AdaBoostM1Classifier(),
    ],
    expected_failed_checks=excused,
)
def test_estimator_checks(estimator, check):
    check(estimator)
