from dataclasses import replace

import numpy as np
import pytest
from helpers import FIXTURES, ORCHARD, RENTS, UNUSED_LABEL, WEIGHTED, arff, noisy_table, table
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import wekaid3
from wekaid3 import Id3
from wekaid3.data.sampling import Folds
from wekaid3.java.logarithm import lg


def textbook_id3(data, rows, depth=0):
    """One node at a time, in Weka's order of operations."""

    def entropy(subset):
        result = 0.0
        for count in np.bincount(data.y[subset]).tolist():
            result -= count * logs[count]
        return result / len(subset) + logs[len(subset)]

    def gain(index):
        result = entropy(rows)
        for branch in filter(len, branches(index)):
            result -= len(branch) / len(rows) * entropy(branch)
        return result

    def branches(index):
        return [
            rows[data.columns[index][rows] == code]
            for code in range(len(data.attributes[index].labels))
        ]

    if not len(rows):
        return ": null"
    logs = lg(np.arange(len(rows) + 1)).tolist()
    best = max(data.inputs, key=gain)
    if gain(best) < 1e-6:
        return f": v{np.bincount(data.y[rows]).argmax()}"
    lines = (
        f"\n{'|  ' * depth}a{best} = v{code}" + textbook_id3(data, branch, depth + 1)
        for code, branch in enumerate(branches(best))
    )
    return "".join(lines)


@pytest.mark.parametrize(
    ("rows", "sizes", "n_classes"),
    [
        (40, (2, 3, 2, 4, 3), 3),
        (200, (3, 3, 40, 2), 12),
        (9000, (2, 2, 2, 3, 4, 3, 1), 2),
        (5000, (3, 17, 2), 9),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_every_way_of_counting_gives_the_textbook_tree(rows, sizes, n_classes, seed):
    data = noisy_table(seed, rows, sizes, n_classes=n_classes)
    assert str(Id3().fit(data)) == "Id3\n\n" + textbook_id3(data, np.arange(rows))


@pytest.mark.parametrize("numeric", ["mdl", "threshold"])
def test_a_weight_counts_as_that_many_rows(numeric):
    data = noisy_table(1, n_numeric=2)
    weights = np.random.default_rng(1).integers(0, 4, len(data))
    repeated = data.take(np.arange(len(data)).repeat(weights))
    learner = Id3(numeric=numeric)
    assert str(learner.fit(replace(data, weights=weights * 1.0))) == str(learner.fit(repeated))


def test_filters_never_see_the_test_fold():
    data = wekaid3.read(ORCHARD)
    held_out = Folds(data, 4, 1, shuffle_training=False).tests[0]
    rain = data.columns[3].copy()
    rain[held_out[1:]] = 1e6
    spoilt = replace(data, columns=(*data.columns[:3], rain, *data.columns[4:]))
    for method in ("mdl", "width:5", "freq:3"):
        one, other = (
            wekaid3.cross_validate(Id3(numeric=method), each, 4) for each in (data, spoilt)
        )
        assert one.distributions[0].tolist() == other.distributions[0].tolist()


@pytest.mark.parametrize("name", ["xor", "parity"])
def test_growing_to_purity_learns_parity(name):
    data = wekaid3.read(FIXTURES / f"{name}.arff")
    assert Id3().fit(data).tree.n_tests == 0
    assert wekaid3.evaluate(Id3(grow_to_purity=True).fit(data), data).accuracy == 100


def test_growing_to_purity_fits_numbers_and_stops_at_contradictions():
    data = noisy_table(2, n_numeric=1)
    assert wekaid3.evaluate(Id3(grow_to_purity=True).fit(data), data).accuracy == 100
    assert Id3(grow_to_purity=True).fit(table(np.array([0, 0]), np.array([0, 1]))).tree.n_tests == 0


def test_depth_and_leaf_size():
    data = noisy_table(3, n_numeric=2)
    full = Id3(numeric="threshold").fit(data).tree
    for depth in (0, 1, 4):
        limited = Id3(numeric="threshold", max_depth=depth).fit(data).tree
        assert (limited.depth, limited.attribute.tolist()) == (
            depth,
            full.cut(depth).attribute.tolist(),
        )
    weights = Id3(numeric="threshold", min_leaf=9).fit(data).tree.weight
    assert weights[weights > 0].min() == 9


def test_thresholds_are_midpoints_and_can_recur():
    data = table(np.array([1.0, 2, 3, 4, 5]), np.array([0, 0, 1, 1, 0]))
    text = "Id3\n\n\na0 <= 2.5: v0\na0 > 2.5\n|  a0 <= 4.5: v1\n|  a0 > 4.5: v0"
    assert str(Id3(numeric="threshold").fit(data)) == text


def test_empty_leaves():
    data = arff(UNUSED_LABEL)
    assert "a = z: null" in str(Id3().fit(data))
    assert "a = z: q" in str(Id3(empty_leaf="majority").fit(data))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("empty_leaf", ["null", "majority"])
def test_simplifying_changes_no_prediction(seed, empty_leaf):
    data, test = (
        noisy_table(seed, 150, (2, 3, 2, 2), n_classes=2),
        noisy_table(99, 400, (2, 3, 2, 2), n_classes=2),
    )
    plain, simple = (Id3(empty_leaf=empty_leaf, simplify=flag).fit(data) for flag in (False, True))
    assert simple.predict(test).tolist() == plain.predict(test).tolist()
    assert simple.tree.n_tests < plain.tree.n_tests
    assert simple.tree.weight[simple.tree.is_leaf].sum() == len(data)


def test_simplifying_merges_whole_subtrees():
    rows = [f"{a},{b},{c}" for a in "xy" for b, c in (("u", "p"), ("v", "q"))]
    data = arff(
        "@relation r\n@attribute a {x,y}\n@attribute b {u,v}\n@attribute c {p,q}\n@data\n"
        + "\n".join(rows)
    )
    tree = Id3().fit(data).tree
    wasteful = replace(
        tree,
        attribute=np.array([0, 1, 1, -1, -1, -1, -1]),
        kind=np.array([0, 0, 0, -1, -1, -1, -1]),
        threshold=np.full(7, np.nan),
    )
    wasteful = replace(
        wasteful, counts=np.array([[2, 2], [1, 1], [1, 1], [1, 0], [0, 1], [1, 0], [0, 1]])
    )
    simple = (
        Id3(simplify=True).finish(replace(wasteful, value=np.array([0.0, 0, 0, 0, 1, 0, 1]))).tree
    )
    assert (simple.attribute.tolist(), simple.counts.tolist()) == (
        [1, -1, -1],
        tree.counts.tolist(),
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("weighted", [False, True])
def test_threshold_and_regression_trees_are_scikit_learns(seed, weighted):
    draw = np.random.default_rng(seed)
    x, probe = (draw.normal(size=(3, 3000)).astype(np.float32).astype(float) for _ in range(2))
    y = x[0] * x[1] + x[2] + draw.normal(size=3000)
    weights = draw.uniform(0.5, 2, 3000) if weighted else None
    # Large leaves keep clear of ties, which scikit-learn breaks at random.
    size = {"max_depth": 3} if weighted else {"max_depth": 6, "min_samples_leaf": 50}
    ours = Id3(
        numeric="threshold", max_depth=size["max_depth"], min_leaf=size.get("min_samples_leaf", 1)
    )
    theirs = DecisionTreeRegressor(**size).fit(x.T, y, weights)
    assert ours.fit(table(*x, y, weights=weights)).predict(table(*probe, y)) == pytest.approx(
        theirs.predict(probe.T)
    )
    labels = np.digitize(y, [-0.7, 0.7])
    theirs = DecisionTreeClassifier(criterion="entropy", **size).fit(x.T, labels, weights)
    model = ours.fit(table(*x, labels, weights=weights))
    assert model.predict_proba(table(*probe, labels)) == pytest.approx(
        theirs.predict_proba(probe.T)
    )


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1, 1e9)])
def test_regression_does_not_depend_on_units(scale, shift):
    data = wekaid3.read(RENTS)
    moved = replace(data, columns=(*data.columns[:2], data.y * scale + shift))
    assert (
        Id3(max_depth=4).fit(moved).tree.attribute.tolist()
        == Id3(max_depth=4).fit(data).tree.attribute.tolist()
    )


def test_regression_report_and_json(cli, cli_json):
    assert "Correlation coefficient" in cli("-t", RENTS).out
    found = cli_json("-t", RENTS, "--max-depth", 1)
    assert found["tree"] == {"depth": 1, "tests": 1, "leaves": 2}
    data = wekaid3.read(RENTS)
    assert f"area <= 61.5: {data.y[data.columns[0] <= 61.5].mean():g}" in found["model"]


def test_no_weka_command_is_promised_for_weighted_rows(cli):
    err = cli("-t", WEIGHTED).err
    assert "that many rows" in err
    assert "java" not in err
