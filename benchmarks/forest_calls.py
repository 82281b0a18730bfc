"""Times one forest of 100 trees on all cores: python benchmarks/forest_calls.py NAME FILE

Each function returns the call to time. A forest of two trees goes first, so that no side's
imports are timed.
"""

import os
import sys
import tempfile
import time

import numpy as np

import wekaid3


def fit(data):
    wekaid3.RandomForest().fit(data)
    return lambda: wekaid3.RandomForest().fit(data)


def first_fit(data):
    """With the loading of numba and of the cached kernels."""
    return lambda: wekaid3.RandomForest().fit(data)


def compiling_fit(data):
    def call():
        with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
            wekaid3.RandomForest().fit(data).predict(data)

    return call


def predict(data):
    model = wekaid3.RandomForest().fit(data)
    model.predict(data.take(slice(10)))
    return lambda: model.predict(data)


def _sklearn(data):
    from sklearn.ensemble import RandomForestClassifier

    x = np.ascontiguousarray(data.matrix(data.inputs, np.float32).T)
    RandomForestClassifier(2, n_jobs=-1).fit(x, data.y)
    return RandomForestClassifier(n_jobs=-1), x


def sklearn_fit(data):
    forest, x = _sklearn(data)
    return lambda: forest.fit(x, data.y)


def sklearn_predict(data):
    forest, x = _sklearn(data)
    forest.fit(x, data.y)
    return lambda: forest.predict(x)


def ydf_fit(data):
    """Full trees, as the others grow."""
    import ydf

    table = {
        attribute.name: np.array(attribute.labels, "S")[column] if attribute.labels else column
        for attribute, column in zip(data.attributes, data.columns)
    }
    options = {"max_depth": -1, "min_examples": 1, "compute_oob_performances": False}
    ydf.RandomForestLearner(data.target.name, num_trees=2, **options).train(table, verbose=0)
    learner = ydf.RandomForestLearner(data.target.name, num_trees=100, **options)
    return lambda: learner.train(table, verbose=0)


if __name__ == "__main__":
    call = globals()[sys.argv[1]](wekaid3.read(sys.argv[2]))
    start = time.perf_counter()
    call()
    print(time.perf_counter() - start)
