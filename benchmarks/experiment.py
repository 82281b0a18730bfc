"""Times `experiment` beside Weka's Experimenter. It takes the options of run.py.

Weka has no one command for an experiment, so `--weka-38` must also find a class that runs one:
`Experiment RUNS FOLDS MEASURE SCHEME... -- FILE...`. The files are generated, or those of `--data`.
"""

import shlex

from measuring import Job
from run import Suites, main

LEARNERS = ["trees.J48", "trees.J48 -U", "bayes.NaiveBayes", "trees.DecisionStump"]
N_FILES = 10


class ExperimentSuites(Suites):
    def _compared(self, which, paths, runs):
        paths, specs = list(map(str, paths)), [f"weka.classifiers.{spec}" for spec in LEARNERS]
        learners = [word for spec in specs for word in ("--learner", spec)]
        peers = []
        if launcher := self.launchers["3.8"]:
            words = ["Experiment", str(runs), "10", "Percent_correct", *specs, "--", *paths]
            peers.append(Job("Weka 3.8", [[*shlex.split(launcher), *words]], proof=b"\nKey:"))
        work = f"experiment, {len(specs)} learners × {which}, {runs} × 10 folds"
        return work, self._ours("experiment", *paths, *learners, "--runs", runs), peers, "10×"

    def experiment(self):
        found = [path for folder in self.options.data for path in folder.glob("*.arff")]
        by_size = sorted(found, key=lambda path: path.stat().st_size)
        if len(by_size) >= N_FILES:
            middle = by_size[(len(by_size) - N_FILES) // 2 :]
            yield self._compared(f"the {N_FILES} files of middle size", middle[:N_FILES], 10)
            yield self._compared(f"the {N_FILES} largest files", by_size[-N_FILES:], 2)
        shapes = [self._file(shape, 5_000) for shape in ("nominal", "numeric", "missing")]
        yield self._compared("3 generated files of 5,000 rows", shapes, 3)


if __name__ == "__main__":
    main(ExperimentSuites)
