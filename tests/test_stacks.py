"""NaiveBayes and DecisionStump work on several attributes at once. That changes no bit."""

import numpy as np
import pytest
from helpers import arff, table

from wekaid3 import DecisionStump, NaiveBayes
from wekaid3.learners.bayes import naive_bayes
from wekaid3.support.arrays import blocks
from wekaid3.trees.growers.stump import groups


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("learner", [NaiveBayes(), DecisionStump()], ids=lambda each: each.name)
def test_one_attribute_at_a_time_gives_the_same(monkeypatch, learner, seed):
    draw, n = np.random.default_rng(seed), 90
    classes = draw.integers(3, size=n)
    columns = [np.full(n, 2.0), np.full(n, np.nan)]
    for size, filled in ((2, 1), (5, 0.05), (4, 0.5)):
        numbers = (draw.normal(size=n) + classes / 2).round(1) * (draw.random(n) < filled)
        columns += [draw.integers(-1, size, n), np.where(draw.random(n) < 0.1, np.nan, numbers)]
    data = table(*columns, classes, weights=draw.random(n) if seed % 2 else None)

    def outcome():
        model = learner.fit(data)
        return str(model), model.distributions(data).tolist()

    together = outcome()
    for module in (naive_bayes, groups):
        monkeypatch.setattr(module, "blocks", lambda n_items, *sizes: blocks(n_items, 1, 1))
    assert outcome() == together


def test_a_stump_without_a_test_passes_over_an_attribute_without_labels():
    header = "@relation r\n@attribute a {}\n@attribute b numeric\n@attribute c {p,q}\n@data\n"
    assert "b <= 0.0 : q" in str(DecisionStump().fit(arff(header + "?,1,q\n?,1,q\n?,1,p\n")))
