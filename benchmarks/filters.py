"""Times the filters, convert and the rankers beside Weka. It takes the options of run.py."""

import os
import shlex

from measuring import Job
from run import FIXTURES, Suites, main

# Each shape's rows in about 100 MB.
LARGE = {"nominal": 1_600_000, "numeric": 1_050_000, "missing": 1_000_000}
FILTERS = [
    ("numeric", "supervised.attribute.Discretize"),
    ("numeric", "unsupervised.attribute.Discretize"),
    ("numeric", "unsupervised.attribute.Normalize"),
    ("numeric", "unsupervised.attribute.Standardize"),
    ("missing", "unsupervised.attribute.ReplaceMissingValues"),
    ("nominal", "unsupervised.attribute.Remove -R 1"),
    ("nominal", "unsupervised.attribute.NominalToBinary"),
    ("nominal", "unsupervised.instance.Randomize"),
    ("numeric", "unsupervised.instance.RemovePercentage -P 30"),
    ("numeric", "supervised.instance.Resample -B 1"),
    ("nominal", "supervised.instance.StratifiedRemoveFolds -S 1 -V"),
    ("nominal", "supervised.instance.SpreadSubsample -M 1"),
    ("nominal", "supervised.instance.ClassBalancer"),
]
GAIN = "weka.attributeSelection.InfoGainAttributeEval"


class FilterSuites(Suites):
    def _same(self, work, words, target, proof=b"", ours=None):
        peers = [
            Job(f"Weka {version}", [[*shlex.split(launcher), *words]], proof=proof)
            for version, launcher in self.launchers.items()
            if launcher and (version == "3.8" or target != "2×")
        ]
        return work, self._ours(*ours or words), peers, target

    def _filter(self, spec, path, size, target):
        words = [*f"weka.filters.{spec}".split(), "-i", str(path), "-c", "last"]
        # Weka prints nothing to standard output if it fails.
        return self._same(f"{spec}, {size}", words, target, b"\n")

    def filters(self):
        for shape, spec in FILTERS:
            path = self._file(shape, LARGE[shape])
            yield self._filter(spec, path, f"{os.path.getsize(path) / 1e6:.0f} MB {shape}", "5×")
        for _, spec in FILTERS:
            yield self._filter(spec, FIXTURES / "orchard.arff", "120 rows", "2×")

    def converting(self):
        out = self.options.cache / "converted.arff"
        for shape in ("nominal", "numeric"):
            path = self._file(shape, LARGE[shape], ending="csv")
            work = f"convert, {os.path.getsize(path) / 1e6:.0f} MB of {shape} CSV"
            theirs = ["weka.core.converters.CSVLoader", path]
            yield self._same(work, theirs, "5×", b"\n", ["convert", path, "-o", out])

    def ranking(self):
        for shape in ("nominal", "numeric"):
            for rows, target in ((100, "2×"), (100_000, "10×")):
                path, size = self._file(shape, rows), f"{rows:,} {shape} rows"
                for flags in ([], ["-x", "10"]):
                    work = " ".join(["InfoGainAttributeEval", *flags])
                    yield self._same(
                        f"{work}, {size}", [GAIN, "-i", path, *flags], target, b"Ranked"
                    )
                selected = ["weka.classifiers.meta.AttributeSelectedClassifier", "-t", path]
                selected += ["-E", GAIN, "-S", "weka.attributeSelection.Ranker -N 5"]
                work = f"AttributeSelectedClassifier, cross-validation, {size}"
                yield self._same(work, selected, target, b"Total Number")


if __name__ == "__main__":
    main(FilterSuites)
