"""Times the baselines and boosting beside Weka 3.8. It takes the options of run.py."""

import shlex

from measuring import Job
from run import Suites, main

LEARNERS = [
    "bayes.NaiveBayes",
    "bayes.NaiveBayes -K",
    "bayes.NaiveBayes -D",
    "rules.OneR",
    "trees.DecisionStump",
    "meta.AdaBoostM1",
    "meta.AdaBoostM1 -Q",
]


class BaselineSuites(Suites):
    def _cross_validated(self, spec, shape, rows, target):
        words = [*f"weka.classifiers.{spec}".split(), "-t", self._file(shape, rows)]
        peers = []
        if launcher := self.launchers["3.8"]:
            peers.append(Job("Weka 3.8", [[*shlex.split(launcher), *words]], proof=b"Total Number"))
        work = f"{spec.partition('.')[2]}, {shape}, {rows:,} rows, cross-validation"
        return work, self._ours(*words), peers, target

    def baselines(self):
        for rows, target in ((20_000, "5×"), (150, "1×")):
            for spec in LEARNERS:
                for shape in ("numeric", "nominal", "missing"):
                    yield self._cross_validated(spec, shape, rows, target)
            yield self._cross_validated("trees.DecisionStump", "regression", rows, target)


if __name__ == "__main__":
    main(BaselineSuites)
