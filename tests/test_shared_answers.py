"""Figures worked out once for each distinct answer are those of the rows one by one."""

import numpy as np
import pytest
from helpers import noisy_table

from wekaid3 import Id3
from wekaid3.evaluation import testing


@pytest.mark.parametrize(
    "learner", [Id3(), Id3(max_depth=2), Id3(empty_leaf="majority", simplify=True)]
)
def test_the_figures_are_the_same(learner, monkeypatch):
    model = learner.fit(noisy_table(1, 300))
    test = noisy_table(2, 400)
    one_by_one = testing.evaluate(model, test)
    monkeypatch.setattr(testing, "_MANY_ROWS", 0)
    shared = testing.evaluate(model, test)
    assert len(model.predictor.distinct_answers(model.prepare(test))[0]) < 100
    for name in ("distributions", "confusion", "errors", "information", "per_class"):
        np.testing.assert_equal(getattr(shared, name), getattr(one_by_one, name))
