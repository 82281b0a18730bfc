import arff
import numpy as np
import pandas as pd
import pytest
from helpers import FIXTURES, GMM, ORCHARD, WEATHER, noisy_table, table, values
from record_weka import untimed
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks
from threadpoolctl import threadpool_info, threadpool_limits

import wekaid3
from wekaid3.learners.lazy import neighbours
from wekaid3.sklearn import Id3Classifier, J48Classifier
from wekaid3.support import parallel

FRAME = pd.DataFrame(
    {
        "tint": ["red", "blue", None, "red"] * 5,
        "size": pd.Categorical(["s", "l", "l", "s"] * 5, ["s", "m", "l"]),
        "mass": pd.array([1, 9, 8, None] * 5, "Int64"),
        "wet": [True, False, True, False] * 5,
        "kind": [0, 1, 1, 0] * 5,
    }
)


def test_every_public_name_exists():
    assert all(getattr(wekaid3, name).__name__ == name for name in wekaid3.__all__)


def test_a_dataframe():
    data = wekaid3.read(FRAME)
    assert values(data)[2:4] == [[None, "l", 8, "True", "1"], ["red", "s", None, "False", "0"]]
    assert data.attributes[1].labels == ("s", "m", "l")
    model = wekaid3.Id3().fit(FRAME)
    assert model.predict(FRAME[["wet", "mass", "size", "tint"]][:2]).tolist() == ["0", "1"]
    assert wekaid3.evaluate(model, FRAME[1:3]).accuracy == 100


@pytest.mark.parametrize("coded", [False, True])
def test_a_liac_dictionary(coded):
    assert values(wekaid3.read(arff.loads(WEATHER.read_text(), encode_nominal=coded))) == values(
        wekaid3.read(WEATHER)
    )


def test_report_and_cross_validation():
    assert (
        untimed(wekaid3.report(wekaid3.Id3(), WEATHER))
        == (FIXTURES / "weka/3.8/weather.txt").read_text()
    )
    result = wekaid3.cross_validate(wekaid3.Id3(), WEATHER)
    assert (result.correct, result.confusion.tolist()) == (12, [[8, 1], [1, 4]])


@pytest.mark.parametrize(
    "make",
    [
        lambda: wekaid3.Id3(max_depth=-1),
        lambda: wekaid3.Id3(max_depth=1.5),
        lambda: wekaid3.read([1, 2]),
        lambda: wekaid3.J48(confidence=2),
    ],
)
def test_bad_arguments(make):
    with pytest.raises(wekaid3.UsageError):
        make()


@pytest.mark.parametrize(
    "learner", [wekaid3.J48(), wekaid3.VotedPerceptron(), wekaid3.Id3(numeric="threshold")]
)
def test_results_do_not_depend_on_the_cores(monkeypatch, learner):
    found = []
    monkeypatch.setattr(parallel, "_WORTHWHILE_SECONDS", 0)
    for cores in (1, 3):
        monkeypatch.setattr(parallel, "n_workers", lambda cores=cores: cores)
        found.append(wekaid3.cross_validate(learner, GMM).distributions.tolist())
    assert found[0] == found[1]


@pytest.mark.parametrize("seed", range(4))
def test_screening_loses_no_neighbour(monkeypatch, seed):
    draw = np.random.default_rng(seed)
    data = noisy_table(seed, 900, (3, 80), n_numeric=3)
    columns = [
        np.where(draw.random(900) < 0.1, np.nan if c.dtype.kind == "f" else -1, c.round(1))
        for c in data.columns[:-1]
    ]
    data = table(*columns, data.y)
    model, test = (
        wekaid3.IBk(k=4, inverse_distance=True).fit(data.take(slice(600))),
        data.take(slice(600, None)),
    )
    screened = model.predict_proba(test).tolist()
    monkeypatch.setattr(neighbours, "_SMALL", 10**12)
    assert model.predict_proba(test).tolist() == screened


@parametrize_with_checks([Id3Classifier(), J48Classifier()])
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", [Id3Classifier(), J48Classifier()])
def test_grid_search_on_a_raw_frame(estimator):
    x, y = FRAME.drop(columns="kind"), FRAME["kind"]
    search = GridSearchCV(Pipeline([("tree", estimator)]), {"tree__min_leaf": [1, 15]}, cv=2).fit(
        x, y
    )
    assert search.best_params_ == {"tree__min_leaf": 1}
    assert search.predict(x).tolist() == y.tolist()
    assert search.predict_proba(x.assign(size="unseen", tint="new")).sum(axis=1) == pytest.approx(1)


def test_logistic_cuts_a_long_intercept_as_weka_does():
    rows = np.arange(40)
    model = wekaid3.Logistic().fit(table(1e6 + rows % 7 * 0.5 + rows % 2, rows % 2))
    assert "\nIntercept  953786.67\n" in str(model)


def test_a_learner_may_be_wekas_words_for_one():
    unpruned = wekaid3.J48(unpruned=True)
    results = [wekaid3.cross_validate(each, ORCHARD) for each in ("J48 -U", unpruned)]
    assert results[0].distributions.tolist() == results[1].distributions.tolist()
    assert "J48 unpruned tree" in wekaid3.report("J48 -U", ORCHARD)
    assert wekaid3.Bagging.from_words(["-W", "J48 -U"]).learner == unpruned


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wekaid3.cross_validate(wekaid3.J48, ORCHARD), "expected a learner"),
        (lambda: wekaid3.cross_validate("J48", ORCHARD, folds=2.5), "folds is a whole number"),
        (lambda: wekaid3.report("J48", ORCHARD, seed=None), "seed is a whole number"),
        (lambda: wekaid3.evaluate(wekaid3.J48(), ORCHARD), "fit first"),
        (lambda: wekaid3.FilteredClassifier(filter=[wekaid3.Normalize()]), "expected a filter"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, message):
    with pytest.raises(wekaid3.UsageError, match=message):
        call()


def test_no_regressor_is_offered_that_can_never_fit():
    from wekaid3 import sklearn

    assert "BaggingRegressor" in dir(sklearn) and "AttributeSelectedRegressor" not in dir(sklearn)


def test_a_study_shows_no_score_for_test_rows_without_a_class(cli, file):
    rows = file("new.csv", "outlook,temperature,humidity,windy\nsunny,hot,high,TRUE\n")
    assert cli("tune", "-t", WEATHER, "-T", rows).out.split()[-3:] == ["error", "?", "?"]


def test_matrix_products_get_one_thread_and_the_users_setting_comes_back():
    def n_threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        first, second = parallel.one_blas_thread(), parallel.one_blas_thread()
        # Two threads need not leave in the order that nesting would give.
        first.__enter__(), second.__enter__(), first.__exit__(None, None, None)
        assert 1 in n_threads()
        second.__exit__(None, None, None)
        assert 1 not in n_threads()
