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


def test_auto_chooses_among_all_depths(cli, cli_json, tmp_path):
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
    assert (found["best"], found["chosen"]["depth"]) == (3, 3)
    assert len(found["results"]) > 4
    assert found["chosen"]["accuracy"]["test"] > found["unlimited"]["accuracy"]["test"]
    assert "Best depth: 3" in cli(*words, "--plot", tmp_path / "d.svg").out
    assert "Maximum depth" in (tmp_path / "d.svg").read_text()


def test_tuning_looks_beyond_a_level_that_does_not_help():
    bits = [np.arange(160) >> place & 1 for place in range(3)]
    parity = table(*bits, sum(bits) % 2)
    study = wekaid3.tune(parity, validation=parity, learner=Id3(grow_to_purity=True))
    assert [(r.max_depth, r.mean) for r in study.results] == [(1, 50), (2, 50), (3, 100)]
    assert study.best == 3


def test_a_deep_trees_table_is_short_unless_depths_were_asked_for(cli, cli_json, tmp_path):
    wekaid3.write(table(np.arange(81.0), np.arange(81) % 2), path := tmp_path / "deep.arff")
    words = ["tune", "-t", path, "--validation", path, "--numeric", "threshold"]
    assert [result["max_depth"] for result in cli_json(*words)["results"]] == list(range(1, 81))
    shown = cli(*words).out.partition("Best depth")[0]
    assert len(shown.splitlines()) < 32
    assert all(part in shown for part in ("<- best", "of the 80 depths scored"))
    asked = cli(*words, "--max-depth", ",".join(map(str, range(1, 81)))).out
    assert len(asked.partition("Best depth")[0].splitlines()) > 80


def test_few_rows_get_a_fold_each_unless_more_are_asked_for(cli, tmp_path):
    wekaid3.write(wekaid3.read(WEATHER).take(slice(6)), path := tmp_path / "few.arff")
    ran = cli("tune", "-t", path)
    assert "6-fold" in ran.out
    assert "6 rows cannot fill 10 folds" in ran.err
    refused = cli("tune", "-t", path, "-x", 10)
    assert (refused.status, refused.err.endswith("Use -x 6 or fewer.\n")) == (1, True)


def test_pruning_uses_thresholds_unless_told_otherwise(cli):
    def grown(learner):
        return str(wekaid3.prune(GMM, GMM_TEST, learner=learner).unpruned.model)

    assert grown(None) == grown(Id3()) == grown(Id3(numeric="threshold"))
    assert grown(None) != grown(Id3(numeric="mdl"))
    words = ["prune", "-t", GMM, "--validation", GMM_TEST]
    assert not cli(*words).err
    assert "mdl" in cli(*words, "--numeric", "mdl").err.lower()


@pytest.mark.parametrize("held_out", ["validation", "folds", "x"])
def test_tuning_takes_coded_numbers_as_labels_in_every_file(held_out):
    a, b = (np.arange(40) >> place & 1 for place in range(2))
    data = table(a.astype(float), b.astype(float), a & b)
    how = {"validation": {"validation": data}, "folds": {"folds": [data, data]}, "x": {}}[held_out]
    study = wekaid3.tune(data, test=data, **how)
    assert (study.best, study.results[-1].mean, study.chosen.scores["test"]) == (2, 100, 100)
    assert "a0 = 1" in str(study.chosen.model)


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
    ]
    found = cli_json(*words)
    assert found["unpruned"]["accuracy"]["train"] == 100
    assert found["pruned"]["tests"] < found["unpruned"]["tests"]
    assert set(found["pruned"]["accuracy"]) == {"train", "validation", "test"}
    out = cli(*words).out
    assert all(part in out for part in ("If x", "as a leaf", "Test accuracy"))
