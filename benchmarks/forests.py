"""Times RandomForest beside scikit-learn, YDF and Weka 3.8. It takes the options of run.py.

The files of `--data` folders are timed too. For `large`, Weka needs `--patience 900`.
"""

import sys

from baselines import CrossValidating
from measuring import Job
from run import HERE, main

FOREST = "trees.RandomForest -num-slots 0"
COMPLETE = ("numeric", "nominal")


class ForestSuites(CrossValidating):
    def _call(self, work, path, ours, peers, target=""):
        def job(name, call):
            command = [sys.executable, str(HERE / "forest_calls.py"), call, path]
            return Job(name, [command], times_itself=True)

        return work, job("wekaid3", ours), [job(*peer) for peer in peers.items()], target

    def _fits(self, tables):
        for name, path in tables:
            peers = {"scikit-learn": "sklearn_fit", "YDF": "ydf_fit"}
            yield self._call(f"API: fit 100 trees, {name}", path, "fit", peers, "3×")
            peers = {"scikit-learn": "sklearn_predict"}
            yield self._call(f"API: predict, {name}", path, "predict", peers)

    def api(self):
        yield from self._fits(self._tables(COMPLETE, 10_000) + self._given())
        for name, path in self._tables(["numeric"], 10_000):
            yield self._call(f"API: a process's first fit, {name}", path, "first_fit", {})
            work = f"API: compile, fit and predict, {name}"
            yield self._call(work, path, "compiling_fit", {})

    def commands(self):
        for table in self._tables(COMPLETE, 10_000) + self._given():
            yield self._cross_validated(FOREST, *table, "8×, 4× smaller")
        for table in self._tables(("missing", "regression"), 10_000):
            yield self._cross_validated(FOREST, *table, "2×")
        for table in self._tables((*COMPLETE, "missing", "regression"), 150):
            yield self._cross_validated(FOREST, *table, "1×")

    def large(self):
        yield from self._fits(self._tables(COMPLETE, 100_000))
        for table in self._tables(COMPLETE, 100_000):
            yield self._cross_validated(FOREST, *table, "8×, 4× smaller")


if __name__ == "__main__":
    main(ForestSuites)
