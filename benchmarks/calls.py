"""Times one library call in a process of its own: python benchmarks/calls.py NAME FILE...

Each function here loads what it needs and returns the call to time. The seconds go to standard
output.
"""

import sys
import time
from functools import partial
from importlib import import_module

import numpy as np

import wekaid3


def read(path):
    # Imports are not timed, for us as for the peers.
    import_module("wekaid3.formats.arff.bulk")
    return partial(wekaid3.read, path)


def liac_read(path):
    import arff

    def call():
        with open(path) as file:
            return arff.load(file)

    return call


def scipy_read(path):
    from scipy.io import arff

    return lambda: arff.loadarff(path)


def fit(path, **options):
    data, learner = wekaid3.read(path), wekaid3.Id3(**options)
    return lambda: learner.fit(data)


def threshold_fit(path):
    return fit(path, numeric="threshold")


def predict(path):
    model, data = fit(path)(), wekaid3.read(path)
    return lambda: model.predict(data)


def cross_validate(path):
    data, learner = wekaid3.read(path), wekaid3.Id3()
    return lambda: wekaid3.cross_validate(learner, data).accuracy


def whole_run(path, learner, test=None):
    """What the command does, in a program that has done it before."""
    call = partial(wekaid3.report, learner, path, test)
    call()
    return call


def _sklearn(path):
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    data = wekaid3.read(path)
    tree = (
        DecisionTreeClassifier(criterion="entropy")
        if data.target.labels
        else DecisionTreeRegressor()
    )
    return (
        tree.set_params(random_state=0),
        np.asfortranarray(data.matrix(data.inputs, np.float32).T),
        data.y,
    )


def sklearn_fit(path):
    tree, x, y = _sklearn(path)
    return lambda: tree.fit(x, y)


def sklearn_predict(path):
    tree, x, y = _sklearn(path)
    tree.fit(x, y)
    return lambda: tree.predict(x)


def sklearn_cross_validate(path):
    from sklearn.model_selection import cross_val_score

    tree, x, y = _sklearn(path)
    return lambda: cross_val_score(tree, x, y, cv=10, n_jobs=-1)


def ydf_fit(path):
    """A full, unpruned tree, as Id3 grows."""
    import ydf

    data = wekaid3.read(path)
    table = {a.name: np.array(a.labels, "S")[c] for a, c in zip(data.attributes, data.columns)}
    learner = ydf.CartLearner(
        label=data.target.name, max_depth=-1, min_examples=1, validation_ratio=0.0
    )
    return lambda: learner.train(table, verbose=0)


if __name__ == "__main__":
    call = globals()[sys.argv[1]](*sys.argv[2:])
    start = time.perf_counter()
    call()
    print(time.perf_counter() - start)
