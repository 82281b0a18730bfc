"""REPTree, RandomTree, Bagging and RandomForest. Weka's bytes are in fixtures/cases/."""

import math
import runpy
from dataclasses import replace

import numpy as np
import pytest
from helpers import (
    GMM,
    NUMERIC_WEATHER,
    RENTS,
    WEATHER,
    WEIGHTED,
    arff,
    noisy_table,
    save_damaged,
    values,
)
from sklearn.utils.estimator_checks import parametrize_with_checks
from test_baselines import AWKWARD, HEAD, reloaded

import wekaid3
from wekaid3 import Bagging, RandomForest, RandomTree, REPTree, sklearn
from wekaid3.learners import LEARNERS
from wekaid3.learners.meta import vote
from wekaid3.support import kernels, parallel, progress
from wekaid3.trees.growers.depth_first import grower, summing

NAMES = ["REPTree", "RandomTree", "Bagging", "RandomForest"]
TREES = ["REPTree", "REPTree -P -I 1", "RandomTree", "RandomTree -N 3", "RandomTree -U -B"]
SPECS = [*TREES, "Bagging -I 3 -print -O", "RandomForest -I 3 -print -O -attribute-importance"]
KINDS = ["complete", "gaps", "numeric class"]
TREE_DEFAULTS = "weka.classifiers.trees.REPTree{} -M 2 -V 0.001 -N 3 -S 1 -L -1 -I 0.0"
EXPLORER_SCHEMES = [
    "weka.classifiers.rules.OneR -B 6",
    TREE_DEFAULTS.format(""),
    "weka.classifiers.trees.RandomTree -K 0 -M 1.0 -V 0.001 -S 1",
    "weka.classifiers.trees.RandomForest -P 100 -I 100 -num-slots 1 -K 0 -M 1.0 -V 0.001 -S 1",
    "weka.classifiers.meta.Bagging -P 100 -S 1 -num-slots 1 -I 10 -W "
    + TREE_DEFAULTS.format(" --"),
    "weka.classifiers.meta.AdaBoostM1 -P 100 -S 1 -I 10 -W weka.classifiers.trees.DecisionStump",
]


def mixed_table(kind, seed=1, rows=200):
    """Labels, distinct numbers and many zeros. All but the complete kind have gaps and weights."""
    draw = np.random.default_rng(seed)
    data = noisy_table(seed, rows, sizes=(2, 4), n_numeric=3)
    data.columns[2][:] = (data.columns[2] / 2).round()
    if kind == "complete":
        return data
    for column in data.columns[:4]:
        column[draw.random(rows) < 0.1] = np.nan if column.dtype.kind == "f" else -1
    data = replace(data, weights=draw.choice([0.3, 1, 2.5], rows))
    return data.with_class("a4") if kind == "numeric class" else data


def outcome(spec, data):
    model = LEARNERS.make(spec).fit(data)
    return str(model), model.predict_proba(data).tobytes()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("spec", SPECS)
def test_compiling_changes_nothing(monkeypatch, spec, kind):
    monkeypatch.setattr(kernels, "WORTH_COMPILING", math.inf)
    plain = outcome(spec, mixed_table(kind))
    monkeypatch.setattr(kernels, "WORTH_COMPILING", 0)
    assert outcome(spec, mixed_table(kind)) == plain


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("spec", ["RandomForest -I 12 -O -print", "Bagging -print"])
def test_the_number_of_threads_changes_nothing(monkeypatch, spec, kind):
    monkeypatch.setattr(kernels, "WORTH_COMPILING", 0)
    outcomes = []
    for count in (1, 5):
        for module in (vote, parallel):
            monkeypatch.setattr(module, "n_workers", lambda count=count: count)
        outcomes.append(outcome(spec, mixed_table(kind, rows=1200)))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("spec", ["REPTree -P", "RandomForest -I 2 -print"])
def test_no_shortcut_changes_a_tree(monkeypatch, spec, seed):
    monkeypatch.setattr(kernels, "WORTH_COMPILING", math.inf)
    data = mixed_table("complete", seed)
    counted = outcome(spec, data)
    monkeypatch.setattr(grower, "_MANY_CELLS", 0)
    assert outcome(spec, data) == counted
    monkeypatch.setattr(grower, "_are_whole", lambda weights: False)
    assert outcome(spec, data) == counted
    screened = outcome(spec, mixed_table("gaps", seed))
    monkeypatch.setattr(summing, "_ROUGH_ERROR", 1e30)
    assert outcome(spec, mixed_table("gaps", seed)) == screened


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("spec", [*SPECS, "Bagging -I 2 -W Bagging -- -I 2 -W DecisionStump"])
def test_a_loaded_model_is_the_saved_one(tmp_path, spec, kind):
    data = mixed_table(kind, rows=60)
    loaded = reloaded(LEARNERS.make(spec).fit(data), tmp_path)
    assert (str(loaded), loaded.predict_proba(data).tobytes()) == outcome(spec, data)


@pytest.mark.parametrize("name", LEARNERS.built_in)
def test_any_learner_can_be_bagged(monkeypatch, name):
    monkeypatch.setattr(kernels, "WORTH_COMPILING", math.inf)
    needed = {
        "CostSensitiveClassifier": '-cost-matrix "[0 1; 2 0]"',
        "AttributeSelectedClassifier": "-E InfoGainAttributeEval",
    }
    model = Bagging(learner=f"{name} {needed.get(name, '')}", iterations=2).fit(WEATHER)
    assert [member.learner.name for member in model.predictor.members] == [name] * 2
    assert set(model.predict(WEATHER)) <= {"yes", "no", None}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("spec", SPECS)
def test_awkward_data_gives_a_model(tmp_path, spec, name):
    data = arff(AWKWARD[name])
    model = reloaded(LEARNERS.make(spec).fit(data), tmp_path)
    assert np.isfinite(model.predict_proba(data)).all()
    assert not any(word in str(model).partition("Out-of-bag")[0] for word in ("NaN", "nan"))


@pytest.mark.parametrize("learner", [REPTree(unpruned=True, min_leaf=1), RandomTree()])
def test_infinite_values_are_told_apart(learner):
    data = arff(HEAD + "-Infinity,a,p\nInfinity,a,q\n")
    assert learner.fit(data).predict(data).tolist() == ["p", "q"]


@pytest.mark.parametrize(
    ("spec", "path", "value"),
    [
        ("REPTree -P", ["share"], [1]),
        ("REPTree -P", ["empty"], [0]),
        ("REPTree -P", ["growing_weight"], []),
        ("RandomTree", ["attribute", 0], 9),
        ("RandomTree", ["gain_sums"], [1]),
        ("RandomForest -I 2", ["members"], []),
        ("RandomForest -I 2", ["members", 1, "predictor", "counts"], [[1, 1]]),
        ("Bagging -O", ["out_of_bag", "actual", 0], 2),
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
    assert f"{name} matches Weka 3.8 only" in ran.err


@pytest.mark.parametrize("scheme", EXPLORER_SCHEMES)
def test_the_explorer_s_scheme_line_gives_the_defaults(scheme):
    learner = LEARNERS.make(scheme)
    assert (learner, str(learner)) == (LEARNERS.make(scheme.split()[0]), scheme)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("spec", TREES)
def test_an_exported_tree_predicts_the_same(cli, tmp_path, spec, kind):
    wekaid3.write(mixed_table(kind), tmp_path / "t.arff")
    data = wekaid3.read(tmp_path / "t.arff", target=mixed_table(kind).target.name)
    words = "-t", tmp_path / "t.arff", "-c", data.class_index + 1, "-no-cv"
    assert cli(*spec.split(), *words, "--export", tmp_path / "tree.py").status == 0
    predict = runpy.run_path(str(tmp_path / "tree.py"))["predict"]
    found = [predict([row[i] for i in data.inputs]) for row in values(data)]
    expected = LEARNERS.make(spec).fit(data).predict(data).tolist()
    if data.target.is_numeric:
        expected = pytest.approx([None if math.isnan(each) else each for each in expected])
    assert found == expected


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("spec", ["REPTree", "RandomTree", "RandomTree -N 3"])
def test_the_routes_of_a_row_add_up_to_it(spec, kind):
    model = LEARNERS.make(spec).fit(mixed_table(kind))
    for row in range(1, 30):
        assert sum(route.part for route in model.why(row).routes) == pytest.approx(1)


@pytest.mark.parametrize("name", ["REPTree", "RandomTree"])
def test_a_tree_is_drawn_and_read_as_rules(cli, cli_json, tmp_path, name):
    n_leaves = cli_json(name, "-t", GMM, "-no-cv")["tree"]["leaves"]
    assert cli(name, "-t", GMM, "--rules").out.count("then class =") == n_leaves
    for ending in ("dot", "html"):
        cli(name, "-t", GMM, "-no-cv", "--draw", tmp_path / f"t.{ending}")
        assert "x1" in (tmp_path / f"t.{ending}").read_text()
    assert cli(name, "-t", GMM, "-g").out.count("shape=box") == n_leaves


def test_a_forest_s_why_counts_its_trees():
    model = RandomForest(iterations=9, max_depth=2).fit(WEIGHTED)
    data, working = model.training, model.why(3).working
    assert working.answers == [member.predict(data)[2] for member in model.predictor.members]
    assert working.probabilities == model.predict_proba(data)[2].tolist()
    means = RandomForest(iterations=9).fit(RENTS)
    assert np.mean(means.why(1).working.answers) == pytest.approx(means.predict(RENTS)[0])
    assert "A vote of 9 models" in str(means.why(1))


def test_json_has_the_out_of_bag_figures_and_importances(cli_json):
    found = cli_json("RandomForest", "-I", 9, "-O", "-attribute-importance", "-t", GMM, "-no-cv")
    assert str(round(found["out_of_bag"]["kappa"], 4)) in found["model"]
    for each in found["attribute_importance"]:
        assert f"({each['n_tests']:6})  {each['attribute']}" in found["model"]
    assert len(found["attribute_importance"]) == 2


@pytest.mark.parametrize("name", ["RandomForest", "Bagging", "AdaBoostM1"])
def test_a_long_run_can_show_its_members_being_made(name):
    shown = []

    def bar(steps, count):
        for step in steps:
            shown.append(count)
            yield step

    with progress.showing(bar):
        LEARNERS.make(f"{name} -I 4").fit(GMM)
    assert shown == [4] * 4


def excused(estimator):
    return {"check_sample_weight_equivalence_on_dense_data": "rows are drawn at random"}


@parametrize_with_checks(
    [
        sklearn.REPTreeClassifier(),
        sklearn.RandomTreeRegressor(),
        sklearn.BaggingRegressor(iterations=3),
        sklearn.RandomForestClassifier(iterations=5),
    ],
    expected_failed_checks=excused,
)
def test_estimator_checks(estimator, check):
    check(estimator)
