"""J48's kernels give one tree, however they are run."""

import math
from dataclasses import replace

import numpy as np
import pytest
from helpers import FIXTURES, noisy_table

import wekaid3
from wekaid3 import J48
from wekaid3.explain.history import history
from wekaid3.support import kernels
from wekaid3.trees.growers.c45 import draft

TABLES = [noisy_table(3, 400, n_numeric=2), wekaid3.read(FIXTURES / "orchard.weighted.arff")]


def outcome(learner, data):
    model = learner.fit(data)
    decisions = history(learner, model.prepare(model.training), model.tree).decisions
    return str(model), model.predict_proba(data).tolist(), sorted(decisions)


@pytest.mark.parametrize("data", TABLES)
@pytest.mark.parametrize("learner", [J48(), J48(binary=True, min_leaf=1)])
def test_compiled_or_not_and_with_any_room(learner, data, monkeypatch):
    monkeypatch.setattr(kernels, "WORTH_COMPILING", math.inf)
    expected = outcome(learner, data)
    monkeypatch.setattr(draft, "_FIRST_ROOM", 1)
    monkeypatch.setattr(draft, "_FIRST_LEVELS", 1)
    assert outcome(learner, data) == expected
    monkeypatch.setattr(kernels, "WORTH_COMPILING", 0)
    assert outcome(learner, data) == expected


def test_sorting_once_gives_the_tree_of_sorting_at_each_node():
    data = TABLES[0]
    # A weight this near to 1 changes no choice, but is a fraction.
    nearly = replace(data, weights=np.full(len(data), 1 + 1e-12))
    assert str(J48().fit(nearly)) == str(J48().fit(data))


def test_too_few_rows_to_hold_out_are_not_blamed_on_cross_validation(cli, file):
    ran = cli("J48", "-R", "-t", file("two.csv", "a,c\n1,x\n2,y\n"), "-no-cv")
    assert "2 training rows cannot fill the 3 folds of -R" in ran.err and "-x" not in ran.err


@pytest.mark.parametrize("zeros", [("-0", "0"), ("0", "-0")])
def test_a_threshold_of_zero_has_the_sign_of_the_first_zero(file, zeros):
    rows = "".join(f"{x},{label}\n" for x, label in [*zip(zeros, "aa"), (1, "b"), (2, "b")] * 20)
    path = file(
        "zeros.arff", f"@relation z\n@attribute x real\n@attribute c {{a,b}}\n@data\n{rows}"
    )
    assert f"x <= {zeros[0]}: a" in str(wekaid3.J48().fit(path))


def test_growing_leaves_the_counts_of_labels_as_they_were():
    data = noisy_table(3, 50, n_numeric=2)
    before = data.arities.tolist()
    J48().fit(data)
    assert data.arities.tolist() == before
