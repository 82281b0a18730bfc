"""Times wekaid3 beside its peers, and prints Markdown tables.

With no suite named it prints `targets`, most of the first table of docs/performance.md.
"""

import argparse
import compileall
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import Cost, Job, measure

from wekaid3.learners import LEARNERS

HERE = Path(__file__).resolve().parent
FIXTURES = HERE.parent / "fixtures"
PROGRAM = str(Path(sys.executable).with_name("wekaid3"))
FILTERS = (
    "weka.filters.MultiFilter -F weka.filters.unsupervised.attribute.ReplaceMissingValues"
    " -F weka.filters.supervised.attribute.Discretize"
)
# Above this, a run has a test file in place of cross-validation.
MOST_FOLDED_ROWS = 100_000
BOTH = "3.6 3.8"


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
            name = f"weka.classifiers.{LEARNERS.built_in[learner].partition('.')[0]}.{learner}"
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

    def _wanted(self, work):
        return re.search(self.options.only, work)

    def _generated(self, learner, shape, rows, versions, target=""):
        """A row for a learner on one shape, unless it is not wanted."""
        is_folded = rows <= MOST_FOLDED_ROWS
        work = f"{learner}, {rows:,} rows, {shape}, {'cross-validation' if is_folded else '-T'}"
        if self._wanted(work):
            run = [learner, "-t", self._file(shape, rows)]
            if not is_folded:
                run += ["-T", self._file(shape, rows, 1)]
            prepared = shape in ("numeric", "missing")
            yield self._both(work, versions, *run, target=target, prepared=prepared)

    def targets(self):
        """Where one version of Weka is named, the other is the slower, or has no Id3 of its own."""
        on = self._generated
        for shape in ("numeric", "nominal", "missing"):
            for rows in (10_000, 20_000, 100_000):
                yield from on("J48", shape, rows, BOTH, "4×" if shape == "missing" else "8×")
        yield from on("Id3", "nominal", 100_000, "3.6", "40×")
        yield from on("Id3", "numeric", 100_000, BOTH, "10×")
        for shape in ("nominal", "quoted", "classes", "numeric", "missing"):
            versions = BOTH if shape in ("numeric", "missing") else "3.6"
            yield from on("Id3", shape, 1_000_000, versions, "12×")
        for shape in ("numeric", "nominal"):
            yield from on("Logistic", shape, 20_000, BOTH, "3×")
            yield from on("VotedPerceptron", shape, 10_000, BOTH, "3×")
            yield from on("IBk", shape, 10_000, BOTH, "10×")
        yield from self._large_files()
        for work, shape, rows, call, target in (
            ("API: Id3 fit, 1,000,000 rows, nominal", "nominal", 1_000_000, "fit", "8×"),
            ("API: threshold tree, 100,000 rows", "numeric", 100_000, "threshold_fit", "2×"),
            ("API: regression tree, 100,000 rows", "regression", 100_000, "fit", "2×"),
        ):
            if self._wanted(work):
                peers = {"scikit-learn": "sklearn_fit"}
                if shape == "nominal":
                    peers["YDF"] = "ydf_fit"
                yield self._calls(work, self._file(shape, rows), call, peers, target)
        weather = str(FIXTURES / "weather.nominal.arff")
        for learner in ("Id3", "J48", "Logistic", "VotedPerceptron", "IBk"):
            target = "3.5×" if learner == "Id3" else "2×"
            yield self._both(f"{learner}, 14 rows", "3.8", learner, "-t", weather, target=target)

    def _large_files(self):
        for kind, shape, rows in (("plain", "nominal", 1_600_000), ("quoted", "spaced", 820_000)):
            if self._wanted(work := f"Read 100 MB, {kind} (ZeroR, no test)"):
                run = "ZeroR", "-t", self._file(shape, rows), "-no-cv", "-v"
                yield self._both(work, BOTH, *run, target="3×")
            if self._wanted(work := f"API: read 100 MB, {kind}"):
                peers = {"scipy": "scipy_read"}
                yield self._calls(work, self._file(shape, rows), "read", peers, "15×")

    def batch(self):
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
                    BOTH,
                    *learner.split(),
                    "-t",
                    str(path),
                    prepared=True,
                )


def cost_text(cost):
    return f"{cost.seconds:.3g} s, {cost.megabytes:.0f} MB" if isinstance(cost, Cost) else cost


def row_text(work, ours, peers, target, *, all_peers):
    """The ratio is to the fastest peer, and bold if it is short of the target."""
    finished = {name: cost for name, cost in peers.items() if isinstance(cost, Cost)}
    ratio = ""
    if finished and isinstance(ours, Cost):
        fastest = min(finished, key=finished.get)
        times = finished[fastest].seconds / ours.seconds
        is_short = target and times < float(target.partition("×")[0])
        ratio = f"**{times:.3g}×**" if is_short else f"{times:.3g}×"
        peers = peers if all_peers else {fastest: finished[fastest]}
    others = "; ".join(f"{name}: {cost_text(cost)}" for name, cost in peers.items())
    return "| " + " | ".join([work, cost_text(ours), others, ratio, target]) + " |"


def main(kind=Suites, show=None):
    names = [name for name in vars(kind) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "suites", nargs="*", default=names[:1] if kind is Suites else names, help=" ".join(names)
    )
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
    parser.add_argument(
        "--seed", type=int, default=random.randrange(10**6), help="by default a new one"
    )
    parser.add_argument(
        "--patience", type=int, default=120, help="seconds before a command is stopped"
    )
    parser.add_argument(
        "--repeat",
        type=float,
        default=3,
        help="seconds to go on taking turns for",
    )
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--all-peers", action="store_true", help="show not only the fastest")
    parser.add_argument("--cache", type=Path, help="a folder to keep the generated files in")
    options = parser.parse_args()
    # As an installed package is.
    compileall.compile_dir(HERE.parent / "wekaid3", quiet=1)
    with tempfile.TemporaryDirectory(prefix="wekaid3-benchmarks-") as scratch:
        options.cache = options.cache or Path(scratch)
        (show or print_tables)(kind(options), options)


def print_tables(suites, options):
    for name in options.suites:
        print(f"\n## {name}, seed {options.seed}\n")
        print("| Work | wekaid3 | Peer | Faster | Target |\n|" + "---|" * 5)
        for work, ours, peers, target in getattr(suites, name)():
            if re.search(options.only, work):
                peers = [] if options.no_peers else peers
                costs = measure(ours, peers, options.patience, options.repeat)
                own = costs.pop(ours.name)
                print(row_text(work, own, costs, target, all_peers=options.all_peers), flush=True)


if __name__ == "__main__":
    main()
