"""Times every learner on every shape of data. It takes the options of run.py.

A cell gives the times faster than Weka through the command line, then through the API; > means that
Weka was stopped. Each side is timed once, so this finds the slow corners, and the other benchmarks
measure them.
"""

import re
import sys

from measuring import Job, UnfinishedError, once
from run import BOTH, HERE, MOST_FOLDED_ROWS, Suites, main

from wekaid3.java.strings import join_options
from wekaid3.learners import LEARNERS

SHAPES = ["nominal", "numeric", "missing", "quoted", "sparse", "wide", "classes", "id"]
# A wide file has a hundred times the columns.
WIDE_SHARE = 0.1
# Weka is stopped once it has taken so many times as long as our command.
ENOUGH = 12
TWO_CLASSES_ONLY = ("VotedPerceptron", "CostSensitiveClassifier")
# What a learner cannot run without.
NEEDED_FLAGS = {
    "AttributeSelectedClassifier": [
        *("-E", "weka.attributeSelection.InfoGainAttributeEval"),
        *("-S", "weka.attributeSelection.Ranker -N 5"),
    ],
    "CostSensitiveClassifier": ["-cost-matrix", "[0 1; 5 0]"],
}


class Grid(Suites):
    def _cell(self, learner, shape, rows):
        if shape == "classes" and learner in TWO_CLASSES_ONLY:
            return ""
        if shape == "wide":
            rows = max(100, int(rows * WIDE_SHARE))
        flags, train = NEEDED_FLAGS.get(learner, []), self._file(shape, rows)
        tests = [self._file(shape, rows, 1)] if rows > MOST_FOLDED_ROWS else []
        run = [learner, "-t", train, *(["-T", *tests] if tests else []), *flags]
        call = [sys.executable, HERE / "calls.py", "whole_run", train]
        api = Job("API", [[*call, join_options([learner, *flags]), *tests]], times_itself=True)
        patience = self.options.patience
        try:
            # The API's first call compiles the kernels for both.
            in_api = once(api, 2 * patience).seconds
            in_command = once(self._ours(*run), patience).seconds
        except UnfinishedError as error:
            return str(error)
        if self.options.no_peers:
            return f"{in_command:.2f} / {in_api:.2f} s"
        theirs, mark, is_timed = min(ENOUGH * in_command, patience), ">", False
        prepared = shape in ("numeric", "missing")
        for peer in self._weka(BOTH if rows > 1000 else "3.8", run, prepared=prepared):
            try:
                theirs, mark, is_timed = once(peer, theirs).seconds, "", True
            except UnfinishedError as error:
                is_timed = is_timed or error.is_late
        if not is_timed:
            return f"Weka fails ({in_command:.2f} s)"
        return f"{mark}{theirs / in_command:.1f} / {mark}{theirs / in_api:.0f} ({in_command:.2f} s)"


def print_grid(grid, options):
    for rows in options.rows:
        print(f"\n## {rows:,} rows, seed {options.seed}\n")
        print("| | " + " | ".join(SHAPES) + " |\n|" + "---|" * (len(SHAPES) + 1))
        for learner in LEARNERS:
            wanted = [re.search(options.only, f"{learner}, {shape}") for shape in SHAPES]
            if any(wanted):
                cells = [
                    grid._cell(learner, shape, rows) if is_wanted else ""
                    for shape, is_wanted in zip(SHAPES, wanted)
                ]
                print(f"| {learner} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main(Grid, print_grid)
