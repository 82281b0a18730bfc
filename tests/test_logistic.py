import math

import numpy as np
import pytest
from helpers import noisy_table

from wekaid3 import Logistic
from wekaid3.learners.functions.hessian import Hessian, add_outer, solve, subtract_outer
from wekaid3.support import kernels


@pytest.mark.parametrize("weka", ["3.8", "3.6"])
def test_compiling_changes_no_bit(monkeypatch, weka):
    # So few rows can be separated, and the path is then long and sensitive.
    data, found = noisy_table(4, rows=20, n_numeric=2), []
    for worth_compiling in (math.inf, 0):
        monkeypatch.setattr(kernels, "WORTH_COMPILING", worth_compiling)
        model = Logistic(weka=weka).fit(data)
        found.append((model.predictor.coefficients.tolist(), model.predict_proba(data).tolist()))
    assert found[0] == found[1]
    assert np.abs(found[0][0]).max() > 10


def test_the_factors_follow_the_matrix():
    up, down, vector = np.random.default_rng(1).normal(size=(3, 6))
    hessian = Hessian.identity(6)
    add_outer(hessian, up.copy(), 2.0)
    subtract_outer(hessian, down.copy(), -0.05, down.copy())
    matrix = np.eye(6) + 2 * np.outer(up, up) - 0.05 * np.outer(down, down)
    solved = vector.copy()
    solve(hessian, solved)
    assert matrix @ solved == pytest.approx(vector)
