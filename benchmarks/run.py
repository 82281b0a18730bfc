"""Times wekaid3 beside its peers, and prints Markdown tables. See docs/performance.md."""

import argparse
import compileall
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import Cost, Job, measure

HERE = Path(__file__).resolve().parent
FIXTURES = HERE.parent / "fixtures"
PROGRAM = str(Path(sys.executable).with_name("wekaid3"))
PACKAGES = {
    "Id3": "trees",
    "J48": "trees",
    "Logistic": "functions",
    "VotedPerceptron": "functions",
    "IBk": "lazy",
    "ZeroR": "rules",
}
FILTERS = (
    "weka.filters.MultiFilter -F weka.filters.unsupervised.attribute.ReplaceMissingValues"
    " -F weka.filters.supervised.attribute.Discretize"
)
SHAPES = ["nominal", "numeric", "missing", "quoted", "sparse", "wide", "classes", "id"]
MOST_WIDE_ROWS = 10_000


class Suites:
    """Each public method yields rows of (work, our job, the peers' jobs, target)."""

    def __init__(self, options):
        self.options = options
        self.launchers = {"3.6": options.weka_36, "3.8": options.weka_38}
        options.cache.mkdir(parents=True, exist_ok=True)

    def _file(self, shape, rows, offset=0, ending="arff"):
        seed = self.options.seed + offset
        path = self.options.cache / f"{shape}-{rows}-{seed}.{ending}"
        if not path.exists():
            draft = path.with_suffix(f".part.{ending}")
            subprocess.run(
                [sys.executable, HERE / "shapes.py", shape, str(rows), str(seed), draft], check=True
            )
            draft.rename(path)
        return str(path)

    def _ours(self, *words):
        return Job("wekaid3", [[PROGRAM, *map(str, words)]])

    def _weka(self, versions, *runs, prepared=False):
        def words(learner, *flags):
            name = f"weka.classifiers.{PACKAGES[learner]}.{learner}"
            if prepared and learner == "Id3":
                return [
                    "weka.classifiers.meta.FilteredClassifier",
                    *flags,
                    "-F",
                    FILTERS,
                    "-W",
                    name,
                ]
            return [name, *flags]

        proof = b"" if {"-p", "-no-cv"} & set(runs[0]) else b"Total Number"
        return [
            Job(
                f"Weka {version}",
                [[*shlex.split(launcher), *words(*run)] for run in runs],
                proof=proof,
            )
            for version in versions.split()
            if (launcher := self.launchers[version])
        ]

    def _both(self, work, versions, *run, target="", prepared=False):
        return work, self._ours(*run), self._weka(versions, run, prepared=prepared), target

    def _calls(self, work, path, ours, peers, target=""):
        def job(name, call):
            return Job(
                name, [[sys.executable, str(HERE / "calls.py"), call, path]], times_itself=True
            )

        return work, job("wekaid3", ours), [job(*peer) for peer in peers.items()], target

    def targets(self):
        file, both = self._file, self._both
        yield both(
            "Id3, 100,000 rows, cross-validation",
            "3.6",
            "Id3",
            "-t",
            file("nominal", 100_000),
            target="20×",
        )
        million = file("nominal", 1_000_000)
        yield both(
            "Id3, 1,000,000 rows, -T",
            "3.6",
            "Id3",
            "-t",
            million,
            "-T",
            file("nominal", 1_000_000, 1),
            target="12×",
        )
        numeric = file("numeric", 100_000)
        yield both(
            "Id3, 100,000 numeric rows, cross-validation",
            "3.6 3.8",
            "Id3",
            "-t",
            numeric,
            target="10×",
            prepared=True,
        )
        sklearn = {"scikit-learn": "sklearn_fit"}
        yield self._calls(
            "API: Id3 fit, 1,000,000 × 20", million, "fit", sklearn | {"YDF": "ydf_fit"}, "8×"
        )
        yield self._calls(
            "API: threshold tree, 100,000 × 10", numeric, "threshold_fit", sklearn, "2×"
        )
        yield self._calls(
            "API: regression tree, 100,000 × 10", file("regression", 100_000), "fit", sklearn, "2×"
        )
        for kind, path in (
            ("plain", file("nominal", 1_600_000)),
            ("quoted", file("spaced", 820_000)),
        ):
            readers = {"liac-arff": "liac_read", "scipy": "scipy_read"}
            yield self._calls(f"API: read 100 MB, {kind}", path, "read", readers, "15×")
            yield both(
                f"Read 100 MB, {kind} (ZeroR, no test)",
                "3.6 3.8",
                "ZeroR",
                "-t",
                path,
                "-no-cv",
                "-v",
                target="3×",
            )
        for learner in ("J48", "Logistic", "VotedPerceptron", "IBk"):
            for shape in ("numeric", "nominal"):
                work, target = (
                    f"{learner}, 20,000 {shape} rows, cross-validation",
                    "10×" if learner == "IBk" else "3×",
                )
                yield both(work, "3.6 3.8", learner, "-t", file(shape, 20_000), target=target)
        weather = str(FIXTURES / "weather.nominal.arff")
        for learner in PACKAGES:
            yield both(f"{learner}, 14 rows", "3.8", learner, "-t", weather, target="2×")
            numpy = Job("import numpy", [[sys.executable, "-c", "import numpy"]])
            yield (
                f"{learner}, 14 rows, start-up",
                self._ours(learner, "-t", weather),
                [numpy],
                "0.77×",
            )
        runs = [
            (
                *learner.split(),
                "-t",
                str(path),
                "-T",
                re.sub(r"[-_]\d+\.arff$", "_test.arff", str(path)),
            )
            for path in sorted(FIXTURES.glob("hw/*[0-9].arff"))
            for learner in ("Id3", "VotedPerceptron", "Logistic", "J48", "IBk -K 1", "IBk -K 5")
        ]
        ours = self._ours(
            "batch", FIXTURES / "hw", "--no-plots", "-o", self.options.cache / "batch"
        )
        yield "Batch of 60 runs, no plots", ours, self._weka("3.8", *runs, prepared=True), "30×"

    def shapes(self):
        for shape in SHAPES:
            for rows in (n for n in self.options.rows if shape != "wide" or n <= MOST_WIDE_ROWS):
                test = ["-T", self._file(shape, rows, 1)] * (rows > 100_000)
                work = f"Id3, {shape}, {rows:,} rows, {'-T' if test else 'cross-validation'}"
                versions = "3.8" if rows < 1000 else "3.6"
                yield self._both(
                    work,
                    versions,
                    "Id3",
                    "-t",
                    self._file(shape, rows),
                    *test,
                    prepared=shape in ("numeric", "missing"),
                )

    def learners(self):
        for learner in list(PACKAGES)[1:]:
            for shape in ("numeric", "missing"):
                for rows in (n for n in self.options.rows if learner != "IBk" or n <= 100_000):
                    run = (
                        learner,
                        "-t",
                        self._file(shape, rows),
                        "-T",
                        self._file(shape, min(rows, 10_000), 1),
                        "-v",
                    )
                    yield self._both(f"{learner}, {shape}, {rows:,} rows, -T", "3.8", *run)

    def commands(self):
        out = self.options.cache
        for rows in self.options.rows:
            train, test, size = (
                self._file("nominal", rows),
                self._file("nominal", rows, 1),
                f"{rows:,} rows",
            )
            weka = "3.8" if rows < 1000 else "3.6"
            yield self._both(f"-p 0, {size}", weka, "Id3", "-t", train, "-T", test, "-p", "0")
            yield self._both(f"print the tree, {size}", weka, "Id3", "-t", train, "-no-cv", "-v")
            model, tree = out / f"model-{rows}.json", out / f"tree-{rows}.txt"
            with tree.open("w") as file:
                subprocess.run(
                    [PROGRAM, "-t", train, "-no-cv", "-v", "-d", model], stdout=file, check=True
                )
            quiet = ["-t", train, "-no-cv", "-v", "-o"]
            commands = {
                "-d": [*quiet, "-d", model],
                "-l -T": ["-l", model, "-T", test, "-o"],
                "--rules": ["-t", train, "--rules"],
                "--explain 2": ["-t", train, "--explain", 2],
                "--draw": [*quiet, "--draw", out / "tree.svg"],
                "--export": [*quiet, "--export", out / "tree.py"],
                "convert": [
                    "convert",
                    self._file("nominal", rows, ending="csv"),
                    "-o",
                    out / "converted.arff",
                ],
                "check": ["check", train],
                "tune": ["tune", "-t", train, "--validation", test, "--max-depth", "2,4,8,16"],
                "prune": ["prune", "-t", train, "--validation", test],
                "batch": [
                    "batch",
                    train,
                    "-T",
                    test,
                    "--learner",
                    "Id3",
                    "--no-plots",
                    "-o",
                    out / "batch",
                ],
                "diff": ["diff", tree, tree],
                "diff -t": ["diff", tree, "-t", train],
            }
            for name, words in commands.items():
                yield f"{name}, {size}", self._ours(*words), [], ""
            yield self._calls(f"API: read, {size}", train, "read", {"liac-arff": "liac_read"})
            for call in ("fit", "predict", "cross_validate"):
                yield self._calls(
                    f"API: {call}, {size}", train, call, {"scikit-learn": f"sklearn_{call}"}
                )

    def folder(self):
        for path in (
            path for folder in self.options.data for path in sorted(folder.glob("*.arff"))
        ):
            for learner in ("Id3", "J48", "Logistic", "VotedPerceptron", "IBk -K 5 -v"):
                yield self._both(
                    f"{learner}, {path.name}",
                    "3.6 3.8",
                    *learner.split(),
                    "-t",
                    str(path),
                    prepared=True,
                )


def cost_text(cost):
    return f"{cost.seconds:.3g} s, {cost.megabytes:.0f} MB" if isinstance(cost, Cost) else cost


def row_text(work, ours, peers, target):
    finished = [cost for cost in peers.values() if isinstance(cost, Cost)]
    ratios = ["", ""]
    if finished and isinstance(ours, Cost):
        fastest = min(finished)
        ratios = [
            f"{fastest.seconds / ours.seconds:.3g}×",
            f"{fastest.megabytes / ours.megabytes:.2g}×",
        ]
    others = "; ".join(f"{name}: {cost_text(cost)}" for name, cost in peers.items())
    return "| " + " | ".join([work, cost_text(ours), others, *ratios, target]) + " |"


def main(kind=Suites):
    names = [name for name in vars(kind) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=names, help=" ".join(names))
    for version in ("36", "38"):
        parser.add_argument(
            f"--weka-{version}",
            default=os.environ.get(f"WEKA_{version}"),
            help='such as "java -cp weka.jar"',
        )
    parser.add_argument(
        "--data", type=Path, action="append", default=[], help="a folder of ARFF files"
    )
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 10_000, 1_000_000])
    parser.add_argument("--only", default="", help="only work that matches this regular expression")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--patience", type=int, default=120, help="seconds before a command is stopped"
    )
    parser.add_argument(
        "--repeat",
        type=float,
        default=3,
        help="seconds to repeat a quick job for",
    )
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument(
        "--cache", type=Path, default=Path(tempfile.gettempdir()) / "wekaid3-benchmarks"
    )
    options = parser.parse_args()
    # As an installed package is.
    compileall.compile_dir(HERE.parent / "wekaid3", quiet=1)
    suites = kind(options)
    for name in options.suites:
        print(
            f"\n## {name}\n\n| Work | wekaid3 | Peers | Faster | Smaller | Target |\n|" + "---|" * 6
        )
        for work, ours, peers, target in getattr(suites, name)():
            if re.search(options.only, work):
                jobs = [ours] if options.no_peers else [ours, *peers]
                costs = measure(jobs, options.patience, options.repeat)
                print(row_text(work, costs.pop(ours.name), costs, target), flush=True)


if __name__ == "__main__":
    main()
