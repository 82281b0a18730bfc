"""Times sparse files of 20,000 attributes beside Weka. It takes the options of run.py.

Weka's learners take far longer than ours, so --patience 20 keeps the run to a few minutes.
"""

import shlex

import numpy as np
from measuring import Job
from run import Suites, main

N_ATTRIBUTES, PER_ROW = 20_000, 80
TARGET = "1×, under 1 GB"
# Each kind's declaration, and the texts of so many values.
KINDS = {
    "counts": ("numeric", lambda draw, n: draw.geometric(0.6, n).astype(str)),
    "weights": ("numeric", lambda draw, n: draw.gamma(2, size=n).round(4).astype(str)),
    "labels": ("{no,yes}", lambda draw, n: ["yes"] * n),
}
LEARNERS = {
    "trees.Id3": ["labels"],
    "trees.J48": KINDS,
    "bayes.NaiveBayes": KINDS,
    "lazy.IBk": KINDS,
    "functions.VotedPerceptron": KINDS,
}


def write(kind, n_rows, seed, path):
    """Generated documents. The class follows the first 400 words, but for 5% of the rows."""
    draw, (declared, values) = np.random.default_rng(seed), KINDS[kind]
    with open(path, "w") as file:
        file.write("@relation words\n")
        file.writelines(f"@attribute w{i} {declared}\n" for i in range(N_ATTRIBUTES))
        file.write("@attribute class {a,b}\n@data\n")
        for _ in range(n_rows):
            words = np.sort(draw.choice(N_ATTRIBUTES, PER_ROW, replace=False))
            pairs = [f"{word} {text}" for word, text in zip(words, values(draw, PER_ROW))]
            if ((words < 200).sum() > ((words >= 200) & (words < 400)).sum()) != (
                draw.random() < 0.05
            ):
                pairs.append(f"{N_ATTRIBUTES} b")
            file.write("{" + ",".join(pairs) + "}\n")


class SparseSuites(Suites):
    def _words(self, kind, n_rows, offset=0):
        seed = self.options.seed + offset
        path = self.options.cache / f"words-{kind}-{n_rows}-{seed}.arff"
        if not path.exists():
            write(kind, n_rows, seed, path.with_suffix(".part"))
            path.with_suffix(".part").rename(path)
        return str(path)

    def _beside(self, work, ours, theirs, proof=b"", version="3.8"):
        launcher = self.launchers[version]
        commands = [[*shlex.split(launcher or ""), *theirs]]
        peers = [Job(f"Weka {version}", commands, proof=proof)] if launcher else []
        return work, self._ours(*ours), peers, TARGET

    def files(self):
        out = str(self.options.cache / "converted.arff")
        for kind in KINDS:
            path = self._words(kind, 20_000)
            yield self._beside(f"check, {kind}", ["check", path], ["weka.core.Instances", path])
            copy = ["weka.filters.AllFilter", "-i", path, "-o", out]
            yield self._beside(f"convert, {kind}", ["convert", path, "-o", out], copy)

    def learning(self):
        for name, kinds in LEARNERS.items():
            for kind in kinds:
                files = ["-t", self._words(kind, 20_000), "-T", self._words(kind, 2_000, 1)]
                words = [f"weka.classifiers.{name}", *files, "-v", "-o"]
                work = f"{name.partition('.')[2]}, {kind}, 20,000 rows, -T"
                version = "3.6" if name == "trees.Id3" else "3.8"
                yield self._beside(work, words, words, b"Total Number", version)


if __name__ == "__main__":
    main(SparseSuites)
