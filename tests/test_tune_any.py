import numpy as np
import pytest
from helpers import GMM, GMM_TEST, RENTS, WEATHER, noisy_table, table

import wekaid3
from wekaid3 import J48, Id3, UsageError
from wekaid3.data.matching import concatenate


def options(study):
    return [result.options for result in study.results]


def test_every_combination_is_scored_on_wekas_folds():
    vary = {"seed": [1, 2], "min_leaf": [1, 4, 9]}
    study = wekaid3.tune(GMM, learner="RandomTree -K 1", vary=vary, folds=5, seed=3, test=GMM_TEST)
    assert options(study) == [{"seed": s, "min_leaf": m} for s in (1, 2) for m in (1, 4, 9)]
    for result in study.results:
        learner = wekaid3.RandomTree(n_attributes=1, **result.options)
        # The folds are of one size, so their mean is the pooled figure.
        assert result.mean == pytest.approx(wekaid3.cross_validate(learner, GMM, 5, 3).accuracy)
        assert result.std == pytest.approx(np.std(result.folds))
    assert study.best == max(study.results, key=lambda result: result.mean).options
    best = wekaid3.RandomTree(n_attributes=1, **study.best).fit(GMM)
    assert study.chosen.scores["test"] == wekaid3.evaluate(best, GMM_TEST).accuracy
    assert study.untuned.model.learner == wekaid3.RandomTree(n_attributes=1)


def test_given_folds_and_validation_rows_are_held_out():
    folds = [noisy_table(seed, 60) for seed in range(2)]
    scores = [wekaid3.evaluate(J48().fit(folds[1 - i]), folds[i]).accuracy for i in range(2)]
    how = {"learner": J48(), "vary": {"min_leaf": [2]}}
    assert wekaid3.tune(concatenate(folds), folds=folds, **how).results[0].folds == scores
    assert wekaid3.tune(folds[1], validation=folds[0], **how).results[0].folds == scores[:1]


def test_the_first_of_equals_wins_and_errors_are_minimised():
    assert wekaid3.tune(WEATHER, learner="J48", vary={"M": [30, 20]}).best == {"M": 30}
    study = wekaid3.tune(RENTS, [1, 4], learner="REPTree", folds=4)
    assert (study.metric, study.best) == ("mean_squared_error", {"max_depth": 4})


def test_an_option_without_a_use_is_not_multiplied(cli):
    vary = {"unpruned": [True, False], "confidence": [0.1, 0.3]}
    assert options(wekaid3.tune(WEATHER, learner="J48", vary=vary)) == [
        {"unpruned": True},
        {"unpruned": False, "confidence": 0.1},
        {"unpruned": False, "confidence": 0.3},
    ]
    out = cli("tune", "J48", "-t", WEATHER, "--vary", "U=true,false", "--vary", "-C=0.1").out
    assert [line.split()[:2] for line in out.splitlines()[3:5]] == [["true", "-"], ["false", "0.1"]]


def test_options_inside_a_wrapper_vary(cli_json):
    found = cli_json(
        *("tune", "FilteredClassifier", "-t", GMM, "-F", "unsupervised.attribute.Discretize"),
        *("--vary", "filter.bins=4..5", "--vary", "min-leaf=7", "-W", "J48", "--", "-U"),
    )
    assert [r["options"] for r in found["results"]] == [
        {"filter.bins": bins, "min-leaf": 7} for bins in (4, 5)
    ]
    assert found["chosen"]["learner"].endswith("-W trees.J48 -- -U -M 7")
    assert f"Discretize -B {found['best']['filter.bins']}" in found["chosen"]["learner"]


def test_a_value_may_hold_commas_or_be_unset(cli_json):
    listed = 'filter="Remove -R 1,2",AllFilter'
    found = cli_json("tune", "FilteredClassifier", "-t", GMM, "--vary", listed)
    assert (found["results"][0]["mean"] < 60, found["best"]) == (True, {"filter": "AllFilter"})
    found = cli_json("tune", "-t", WEATHER, "--validation", WEATHER, "--vary", "max_depth=1,none")
    assert found["best"] == {"max_depth": None}


def test_id3s_depths_score_the_same_either_way():
    data = noisy_table(1)
    quick, general = wekaid3.tune(data, [1, 3]), wekaid3.tune(data, [1, 3], vary={"min_leaf": [1]})
    assert [r.mean for r in general.results] == pytest.approx([r.mean for r in quick.results])


def test_each_candidate_takes_coded_numbers_in_its_own_way():
    a, b = (np.arange(40) >> place & 1 for place in range(2))
    data = table(a.astype(float), b.astype(float), a & b)
    study = wekaid3.tune(data, learner=Id3(), vary={"numeric": ["width:1", None]}, test=data)
    assert ([r.mean for r in study.results], study.chosen.scores["test"]) == ([75, 100], 100)


def test_the_table_and_plot_serve_a_learner_that_is_no_tree(cli, tmp_path):
    words = ["tune", "IBk", "-t", GMM, "--vary", "k=1,9,25", "--vary", "I=no,yes", "-T", GMM_TEST]
    out = cli(*words, "--plot", tmp_path / "k.svg").out
    assert (out.count("<- best"), "Leaves" in out, "Test error" in out) == (1, False, True)
    best = out.partition("Best: ")[2].splitlines()[0]
    assert all(text in (tmp_path / "k.svg").read_text() for text in ("I=true", f"best: {best}"))


def test_the_plot_places_numbers_by_size_and_keeps_the_best_curves():
    from wekaid3.pictures.tuning import search_figure

    vary = {"ridge": np.logspace(2, -8, 11), "max_iterations": range(1, 11)}
    study = wekaid3.tune(GMM, learner="Logistic", vary=vary, validation=GMM_TEST)
    (axes,) = search_figure(study).axes
    assert (axes.get_xlabel(), axes.get_xscale(), len(axes.containers)) == ("ridge", "log", 8)
    drawn = [curve.lines[0].get_xydata() for curve in axes.containers]
    assert all((np.diff(points[:, 0]) > 0).all() for points in drawn)
    assert np.max(drawn, axis=(0, 1))[1] == max(result.mean for result in study.results)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("J48", "confidence (-C)"),
        ("J48 --vary confidense=0.1", "Did you mean 'confidence'"),
        ("J48 --vary confidence", "as in min_leaf=2,5,9"),
        ("J48 --vary confidence=0.1,7", "between 0 and 1"),
        ("J48 --vary min_leaf=2,x", "min_leaf=x: expected a whole number"),
        ("J48 --vary unpruned=maybe", "True or False"),
        ("J48 -U --vary confidence=0.1", "has no use"),
        ("J48 --vary M=1 --vary M=2", "twice"),
        ("J48 --vary M=1 --vary min_leaf=2", "twice"),
        ("J48 --vary min_leaf.x=2", "has no options"),
        ("J48 --vary M=1..99999999999", "10,000 combinations"),
        ("J48 --vary M=2 -Z", "-Z is not supported"),
        ("J48 --max-depth 1,2", "no option 'max_depth'"),
        ("--vary min_leaf=2 --max-depth auto", "list the depths"),
        ("J49 --vary M=2", "no learner 'J49'"),
    ],
)
def test_bad_usage_is_explained(cli, words, message):
    ran = cli("tune", *words.split(), "-t", WEATHER)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize("values", [[], 3, "25"])
def test_values_come_as_a_list(values):
    with pytest.raises(UsageError, match="list of values"):
        wekaid3.tune(WEATHER, learner="J48", vary={"min_leaf": values})


@pytest.mark.parametrize("depths", [3, "25", None])
def test_depths_come_as_a_list(depths):
    with pytest.raises(UsageError, match="list of depths"):
        wekaid3.tune(WEATHER, max_depth=depths)
