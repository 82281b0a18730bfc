"""--explain gives every attribute and every leaf its reason, and shows the pruning."""

import math

import numpy as np
import pytest
from helpers import (
    FIXTURES,
    NUMERIC_WEATHER,
    ORCHARD,
    RENTS,
    UNUSED_LABEL,
    WEATHER,
    WEIGHTED,
    arff,
    noisy_table,
    table,
)

import wekaid3
from wekaid3 import J48, Id3
from wekaid3.explain.history import history
from wekaid3.trees.growers.c45.pruning import Pessimist

XOR = FIXTURES / "xor.arff"
NOISY = noisy_table(3, 400, n_numeric=2)
PRUNERS = [
    J48(),
    J48(binary=True),
    J48(unpruned=True),
    J48(no_raising=True, no_collapse=True),
    J48(reduced_error=True, folds=4),
    J48(weka="3.6", confidence=0.1, min_leaf=1),
]


def explained(learner, source):
    return learner.fit(source).explain()


def ints(*columns):
    return table(*(np.array(column) for column in columns))


@pytest.mark.parametrize("learner", [Id3(), Id3(min_leaf=5, criterion="gain-ratio"), *PRUNERS])
@pytest.mark.parametrize("source", [WEIGHTED, NOISY])
def test_every_attribute_is_accounted_for(learner, source):
    header = wekaid3.read(source)
    for choice in explained(learner, source):
        named = [option.attribute for option in choice.options] + list(choice.passed_over)
        assert sorted(named) == (
            sorted(header.names(header.inputs)) if choice.rows.impurity else []
        )
        assert all(choice.passed_over.values())
        assert "removed" not in choice.reason
        assert choice.leaf is not None or choice.reason.startswith("it has the highest")


@pytest.mark.parametrize("learner", [J48(), J48(binary=True), Id3(criterion="gain-ratio")])
def test_gains_and_ratios_follow_from_what_is_shown(learner):
    options = [(c.rows, option) for c in explained(learner, WEIGHTED) for option in c.options]
    for rows, option in options:
        known = option.known or rows
        after = sum(b.weight * b.impurity for b in option.branches) / known.weight
        gain = known.weight / rows.weight * (known.impurity - after) - option.charge
        assert option.gain == pytest.approx(gain, abs=1e-6)
        assert option.ratio * option.split_information == pytest.approx(option.gain, abs=1e-6)
    assert len(options) > 15


def test_j48_on_the_weather(cli):
    out = cli("J48", "-t", NUMERIC_WEATHER, "--explain").out
    for line in (
        "split information = -5/14 log2(5/14) - 4/14 log2(4/14) - 5/14 log2(5/14) = 1.5774",
        "gain ratio = 0.2467 / 1.5774 = 0.1564",
        "= 0.0481   <- below the average gain",
        "No test on humidity: its gain does not cover the charge for choosing a threshold (0.1518 before it)",
        "gain(humidity) = 0.9710 - (2/5 × 0.0000 + 3/5 × 0.0000) - log2(2)/5 = 0.7710   <- chosen",
        "Its threshold 77.5 is lowered to 75",
        "average gain = 0.1474",
        "as a leaf: 14 × U(5, 14) = 14 × 0.4829 = 6.7611",
        "as a subtree: 2.1101 + 1.1716 + 2.1101 = 5.3918",
        "with outlook = rainy raised to take all rows: 7.6955",
    ):
        assert line in out


def test_quinlans_example_of_pruning():
    # Three leaves without errors, of 6, 9 and 1 rows, estimated at 0.206, 0.143 and 0.750 a row.
    root = explained(J48(), ints([0] * 6 + [1] * 9 + [2], [0] * 15 + [1]))[0]
    (decision,) = root.pruning
    rates = [part.estimate / part.weight for part in decision.parts]
    assert rates == pytest.approx([0.206, 0.143, 0.750], abs=5e-4)
    assert (round(decision.as_subtree, 3), decision.outcome, root.is_cut) == (3.273, "leaf", True)


@pytest.mark.parametrize(
    ("learner", "source", "reason"),
    [
        (Id3(), arff(UNUSED_LABEL), "no training row comes here"),
        (Id3(), WEATHER, "all its rows have the same class"),
        (Id3(), RENTS, "all its rows have the same value"),
        (Id3(), ints([0, 0, 1], [0, 1, 1]), "its rows differ in class, but in no attribute"),
        (Id3(max_depth=1), WEATHER, "depth limit (--max-depth 1)"),
        (Id3(min_split=6), WEATHER, "fewer than 6 rows (--min-split)"),
        (Id3(min_leaf=3), WEATHER, "every test leaves a branch too small"),
        (Id3(), XOR, "XOR: --grow-to-purity"),
        (J48(), XOR, "XOR: Id3 --grow-to-purity"),
        (J48(min_leaf=3), WEATHER, "fewer than 6 rows, which is twice -M"),
        (J48(), ints([0, 0, 0, 1], [0, 0, 0, 1]), "no attribute offers a test"),
        (J48(), ints([0, 0, 1, 1, 2, 2, 3, 3], [0] * 7 + [1], [0, 0, 1, 1] * 2), "too many values"),
    ],
)
def test_why_a_leaf_is_one(learner, source, reason):
    assert any(reason in c.reason for c in explained(learner, source) if c.leaf is not None)


@pytest.mark.parametrize(
    ("learner", "source", "remark"),
    [
        (Id3(), WEATHER, "the same value in all these rows"),
        (Id3(), NUMERIC_WEATHER, "only one label or bin"),
        (Id3(min_leaf=5), WEATHER, "a branch would get fewer than 5 rows"),
        (J48(), ORCHARD, "fewer than two branches would get 2 rows"),
        (J48(), table(np.arange(4.0) // 3, np.arange(4) % 2), "no threshold with enough rows"),
        (J48(), table(np.full(4, np.nan), np.arange(4) % 2), "missing in all these rows"),
    ],
)
def test_why_an_attribute_offers_no_test(learner, source, remark):
    assert any(
        remark in text for c in explained(learner, source) for text in c.passed_over.values()
    )


@pytest.mark.parametrize("words", [[], ["J48"], ["--criterion", "gain-ratio", "--grow-to-purity"]])
@pytest.mark.parametrize("name", ["xor.arff", "parity.arff"])
def test_no_zero_has_a_sign(cli, words, name):
    out = cli(*words, "-t", FIXTURES / name, "--explain").out
    assert "= 0.0000" in out
    assert "-0.0" not in out


@pytest.mark.parametrize("learner", PRUNERS)
@pytest.mark.parametrize("source", [WEIGHTED, NOISY, noisy_table(8, 900, (2, 2, 2, 3, 2, 2), 1)])
def test_the_decisions_lead_from_the_grown_tree_to_the_model(learner, source):
    data = wekaid3.read(source)
    tree = learner.fit(data).tree
    past = history(learner, data, tree)
    assert (~past.grown.is_leaf & ~past.is_cut).sum() == tree.n_tests
    for node, (place, origin) in enumerate(zip(past.place.tolist(), past.origin.tolist())):
        outcomes = [decision.outcome for decision in past.decisions.get(place, [])]
        if not tree.is_leaf[node]:
            assert past.grown.attribute[origin] == tree.attribute[node]
            assert ("raised" in outcomes) == (place != origin)
        assert (outcomes[-1:] == ["leaf"]) == (tree.is_leaf[node] and not past.grown.is_leaf[place])
    for decision in (each for made in past.decisions.values() for each in made):
        margin = 0.1 if decision.by == "estimate" else 1e-3
        rival = min(decision.as_subtree, decision.as_raised or math.inf)
        assert (decision.outcome == "leaf") == (decision.as_leaf <= rival + margin)
        if decision.parts:
            assert sum(part.estimate for part in decision.parts) == pytest.approx(
                decision.as_subtree
            )
    if 0 in past.decisions and past.decisions[0][-1].by == "estimate":
        errors = Pessimist(learner.confidence).errors(tree.weight, tree.weight - tree.counts.max(1))
        assert past.decisions[0][-1].as_subtree == pytest.approx(errors[tree.is_leaf].sum())


def test_each_kind_of_pruning_is_put_in_words():
    text = str(explained(J48(), noisy_table(8, 900, (2, 2, 2, 3, 2, 2), 1)))
    for words in ("and prune again", "counted afresh", "training rows: ", "Pruning removes it."):
        assert words in text
    assert "held-out rows: " in str(explained(J48(reduced_error=True), NOISY))
