import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.validation import has_fit_parameter

import wekaid3
from wekaid3 import sklearn as estimators
from wekaid3.learners import LEARNERS

DRAW = np.random.default_rng(0)
X = DRAW.normal(size=(400, 3)).astype(np.float32).astype(float)
SIGNAL = X[:, 0] + 0.5 * X[:, 2] + DRAW.normal(0, 0.3, 400)
Y = np.where(SIGNAL > 0, "up", "down")


@pytest.mark.parametrize("name", LEARNERS.built_in)
def test_every_learner_has_one_with_its_options(name):
    kind, learner = (
        getattr(estimators, name.removesuffix("Classifier") + "Classifier"),
        LEARNERS[name],
    )
    assert set(kind().get_params()) == {each.name for each in learner.options()}
    assert has_fit_parameter(kind(), "sample_weight") == learner.uses_weights()
    if name != "CostSensitiveClassifier":
        fitted = pickle.loads(pickle.dumps(kind().fit(X[:60], Y[:60])))
        assert fitted.score(X[:60], Y[:60]) >= 0.5


def test_a_grid_may_hold_options_that_have_no_use_together():
    grid = {"unpruned": [False, True], "confidence": [0.01, 0.25], "reduced_error": [False, True]}
    search = GridSearchCV(estimators.J48Classifier(), grid, cv=2, error_score="raise").fit(X, Y)
    assert len(set(search.cv_results_["mean_test_score"])) > 1


def test_a_grid_reaches_into_a_wrapper():
    wrapped = estimators.FilteredClassifier(learner=estimators.Id3Classifier())
    assert GridSearchCV(wrapped, {"learner__max_depth": [0, 1]}, cv=2).fit(X, Y).best_params_ == {
        "learner__max_depth": 1
    }


def test_sample_weights_count():
    heavy = np.where(Y == "up", 100.0, 1.0)
    assert set(estimators.ZeroRClassifier().fit(X, Y, heavy).predict(X)) == {"up"}
    assert set(estimators.ZeroRClassifier().fit(X, Y, 1 / heavy).predict(X)) == {"down"}


def test_importances_are_scikit_learns():
    ours = estimators.Id3Classifier(numeric="threshold", max_depth=2).fit(X, Y)
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=2).fit(X, Y)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    ours, theirs = (
        kind(max_depth=3).fit(X, SIGNAL)
        for kind in (estimators.Id3Regressor, DecisionTreeRegressor)
    )
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    assert not hasattr(estimators.IBkClassifier().fit(X, Y), "feature_importances_")


def test_an_unclassified_row_gets_the_prior_and_a_new_label_a_note():
    frame = pd.DataFrame({"a": ["x", "y", "y"]})
    fitted = estimators.Id3Classifier(empty_leaf="null").fit(frame, ["p", "q", "q"])
    with pytest.warns(wekaid3.Note, match="'z'"):
        assert fitted.predict_proba(pd.DataFrame({"a": ["z"]})).tolist() == [[0.4, 0.6]]
