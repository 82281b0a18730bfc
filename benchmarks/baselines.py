"""Times the baselines, single trees, bagging and boosting beside Weka 3.8.

It takes the options of run.py. The files of `--data` folders are timed too.
"""

import shlex

from measuring import Job
from run import Suites, main

CLASSIFIERS = [
    "bayes.NaiveBayes",
    "bayes.NaiveBayes -K",
    "bayes.NaiveBayes -D",
    "rules.OneR",
    "meta.AdaBoostM1",
    "meta.AdaBoostM1 -Q",
]
# These take a numeric class too.
TREES = ["trees.DecisionStump", "trees.REPTree", "trees.RandomTree", "meta.Bagging"]
SHAPES = ("numeric", "nominal", "missing")


class CrossValidating(Suites):
    def _tables(self, shapes, rows):
        return [(f"{shape}, {rows:,} rows", self._file(shape, rows)) for shape in shapes]

    def _given(self):
        paths = (path for folder in self.options.data for path in sorted(folder.glob("*.arff")))
        return [(path.name, str(path)) for path in paths]

    def _cross_validated(self, spec, name, path, target):
        words = [*f"weka.classifiers.{spec}".split(), "-t", path]
        peers = []
        if launcher := self.launchers["3.8"]:
            peers.append(Job("Weka 3.8", [[*shlex.split(launcher), *words]], proof=b"Total Number"))
        work = f"{spec.partition('.')[2]}, {name}, cross-validation"
        return work, self._ours(*words), peers, target


class BaselineSuites(CrossValidating):
    def _rows(self, specs, shapes):
        large = self._tables(shapes, 20_000) + self._given()
        for tables, target in ((large, "5×"), (self._tables(shapes, 150), "1×")):
            for spec in specs:
                for table in tables:
                    yield self._cross_validated(spec, *table, target)

    def baselines(self):
        return self._rows(CLASSIFIERS, SHAPES)

    def trees(self):
        return self._rows(TREES, (*SHAPES, "regression"))


if __name__ == "__main__":
    main(BaselineSuites)
