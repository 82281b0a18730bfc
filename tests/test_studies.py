import numpy as np
import pytest
from helpers import FIXTURES, GMM, GMM_TEST, RENTS, WEATHER, noisy_table, table

import wekaid3
from wekaid3 import Id3
from wekaid3.data.matching import concatenate

NAMES = FIXTURES / "names"


@pytest.mark.parametrize("empty_leaf", ["majority", "null"])
def test_tuning_scores_are_those_of_trees_grown_to_each_depth(empty_leaf):
    folds = [noisy_table(seed, 40) for seed in range(3)]
    study = wekaid3.tune(
        concatenate(folds), [3, 0, 1, 9], folds=folds, learner=Id3(empty_leaf=empty_leaf)
    )
    for result in study.results:
        learner = Id3(max_depth=result.max_depth, empty_leaf=empty_leaf)
        scores = [
            wekaid3.evaluate(
                learner.fit(concatenate(folds[:i] + folds[i + 1 :])), folds[i]
            ).accuracy
            for i in range(3)
        ]
        assert (result.mean, result.std) == pytest.approx((np.mean(scores), np.std(scores)))
    assert [result.max_depth for result in study.results] == [0, 1, 3, 9]


def test_the_smallest_of_equal_depths_wins(cli_json):
    found = cli_json("tune", "-t", WEATHER, "--validation", WEATHER, "--max-depth", "5,2,1,3")
    assert (found["best"], [r["mean"] for r in found["results"]][1:]) == (2, [100] * 3)


def test_leave_one_out():
    study = wekaid3.tune(WEATHER, [9], folds=14)
    assert study.results[0].mean == pytest.approx(
        wekaid3.cross_validate(Id3(empty_leaf="majority"), WEATHER, 14).accuracy
    )


def test_auto_stops_when_accuracy_does(cli, cli_json, tmp_path):
    words = [
        "tune",
        "-t",
        NAMES / "training.data",
        "--from",
        "names",
        "--folds",
        *sorted(NAMES.glob("CVSplits/*")),
    ]
    found = cli_json(*words, "--max-depth", "auto", "-T", NAMES / "test.data")
    assert (found["best"], len(found["results"]), found["chosen"]["depth"]) == (3, 4, 3)
    assert found["chosen"]["accuracy"]["test"] > found["unlimited"]["accuracy"]["test"]
    assert "Best depth: 3" in cli(*words, "--plot", tmp_path / "d.svg").out
    assert "Maximum depth" in (tmp_path / "d.svg").read_text()


def test_tuning_a_regression_tree_minimises_squared_error():
    study = wekaid3.tune(RENTS, [0, 1, 3], folds=4)
    assert (study.metric, study.best) == ("mean_squared_error", 3)


def fewest_errors(tree, data, node, rows):
    """The errors and tests of the best pruning, one node at a time."""
    gaps = tree.value[node] - data.y[rows]
    as_leaf = np.count_nonzero(gaps) if data.target.is_nominal else (gaps**2).sum()
    if tree.is_leaf[node]:
        return as_leaf, 0
    column, cut = data.columns[tree.attribute[node]][rows], tree.threshold[node]
    branch = column if np.isnan(cut) else column > cut
    below = [
        fewest_errors(tree, data, child, rows[branch == i])
        for i, child in enumerate(tree.children(node))
    ]
    errors, tests = map(sum, zip(*below))
    return (as_leaf, 0) if as_leaf <= errors + 1e-9 else (errors, tests + 1)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("is_numeric", [False, True])
def test_pruning_is_bottom_up(seed, is_numeric):
    train, validation = (noisy_table(s, n_numeric=1) for s in (seed, seed + 50))
    if is_numeric:
        train, validation = (
            table(*data.columns[:-1], data.y + data.columns[4]) for data in (train, validation)
        )
    study = wekaid3.prune(train, validation, learner=Id3(numeric="threshold"))
    errors, tests = fewest_errors(study.unpruned.model.tree, validation, 0, np.arange(300))
    assert study.pruned.scores["validation"] == pytest.approx(
        errors / 300 if is_numeric else 100 - errors / 3
    )
    assert study.pruned.model.tree.n_tests == tests
    assert all(each.errors_as_leaf <= each.errors_as_subtree + 1e-9 for each in study.removed)


def test_prune_command(cli, cli_json):
    words = [
        "prune",
        "-t",
        GMM,
        "--validation",
        FIXTURES / "hw/hw_gmm_500.arff",
        "-T",
        GMM_TEST,
        "--numeric",
        "threshold",
    ]
    found = cli_json(*words)
    assert found["unpruned"]["accuracy"]["train"] == 100
    assert found["pruned"]["tests"] < found["unpruned"]["tests"]
    assert set(found["pruned"]["accuracy"]) == {"train", "validation", "test"}
    out = cli(*words).out
    assert all(part in out for part in ("If x", "as a leaf", "Test accuracy"))
