"""`wekaid3 diff`: compare reports, and grade trees and programs, with diff(1)'s exit status."""

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from wekaid3.api import grading
from wekaid3.cli.console import show, show_json, tell
from wekaid3.cli.options import READING, TEST_SHEET, TRAIN, help_page, pick, read_options
from wekaid3.cli.request import FLAGS, Request, make_request
from wekaid3.cli.showing import FILES, WORKING
from wekaid3.grading import text
from wekaid3.grading.results import Grade
from wekaid3.learners import LEARNERS
from wekaid3.options.flags import Flag, real, take_flags, unknown_word, whole
from wekaid3.support.errors import require

if TYPE_CHECKING:
    from wekaid3.grading.grader import Assignment

_WITH_DATA = [
    Flag("--accept-ties", "accept_ties", "exit 0 for any correct ID3 tree"),
    Flag("--show", "show", "print the tree as it was understood"),
    Flag("--draw FILE.html", "draw", "the tree with its faults marked, as a page"),
    Flag("--csv", "csv", "a line for each file, as CSV"),
    Flag("--weka-classpath CP", "classpath", "compare with a run of this Weka"),
]
_FOR_PROGRAMS = [
    Flag("--run COMMAND", "command", "test a program; {} stands for the table"),
    Flag("--tables N", "tables", f"the generated tables to try ({grading.TABLES})", whole),
    Flag(
        "--time-limit S",
        "seconds",
        f"the seconds that one run may take ({grading.TIME_LIMIT})",
        real,
    ),
    Flag("--save-case FILE", "case", "keep the rows that show a fault"),
]
_FLAGS = [*FLAGS, *_WITH_DATA, *_FOR_PROGRAMS]
_OPENING = """
Examples:
  wekaid3 diff mine.txt weka.txt                         two reports or trees; - is standard input
  wekaid3 diff mine.txt -t train.csv --accept-ties       any print-out of a tree, or a pasted result
  wekaid3 diff handed_in/*.txt -t train.arff --csv       a line for each file
  wekaid3 diff --run "python id3.py {}" -t train.csv     a program, on many tables

With -t, a learner and the flags of a training run describe our run.
The exit status is 0 for same, 1 for different and 2 for trouble.
"""
_NOT_HERE = {
    *FILES,
    *WORKING,
    "load",
    "graph",
    "draw_depth",
    "threshold_file",
    "roc",
    "explorer",
} - {"draw"}


def help_text(words: Sequence[str]) -> str:
    return help_page(_OPENING, {"With the data": [TRAIN, *_WITH_DATA], "A program": _FOR_PROGRAMS})


def _parse(words: Sequence[str]) -> tuple[Request, list[str]]:
    values, rest = take_flags(words, _FLAGS)
    for flag in _FLAGS:
        require(flag.field not in _NOT_HERE & set(values), f"{flag.name} has no use in diff.")
    for flag in _FOR_PROGRAMS:
        require(flag.field not in values or "command" in values, f"{flag.name} goes with --run.")
    end = rest.index("--") if "--" in rest else len(rest)
    # A learner's name after -W is that flag's value.
    names = [
        w for before, w in zip(["", *rest], rest[:end]) if before != "-W" and _names_learner(w)
    ]
    name = names[0] if names and "train" in values else None
    if name:
        rest.remove(name)
        end -= 1
    files = take_flags(rest[:end], LEARNERS.find(name or "Id3").flags)[1]
    for word in files:
        if word.startswith("-") and word != "-":
            raise unknown_word(word, _FLAGS, "wekaid3 diff")
    require([*files, values.get("train")].count("-") < 2, "only one file can be standard input.")
    return make_request(name, [word for word in rest if word not in files], values), files


def _names_learner(word: str) -> bool:
    return not os.path.isfile(word) and bool(LEARNERS.matches(word) or LEARNERS.lacks(word))


def _assignment(request: Request) -> "Assignment":
    from wekaid3.cli.train import read_inputs, text_of
    from wekaid3.grading.grader import Assignment

    values, (train, test) = request.values, read_inputs(request)
    chosen = {
        "learner": request.name,
        "options": request.learner_words,
        "mode": pick(values, ["folds", "split_percent", "no_cv"]),
        "seed": "seed" in values,
        "class": "target" in values,
        "weka": "weka" in values,
    }
    is_listing = bool(pick(values, ["attributes", "classifications"]))
    given = [flag for flag in [*READING, TEST_SHEET] if flag.field in values]
    reading = [(flag.name, values[flag.field]) for flag in given]
    return Assignment(
        train,
        request.learner,
        request.plan(test)._replace(costs=request.costs(train)),
        frozenset(key for key in chosen if chosen[key]),
        "accept_ties" in values,
        request.contents(),
        partial(text_of, request=request) if is_listing else None,
        tuple(
            word
            for name, value in reading
            if name != "--class"
            for word in ([name] if value is True else [name, value])
        ),
    )


def run(words: Sequence[str]) -> int:
    request, files = _parse(words)
    values = request.values
    if "train" not in values:
        require(
            set(values) <= {"json", "csv"} and not request.learner_words,
            "this needs the training data: give -t FILE.",
        )
        require(len(files) == 2, "give two files to compare, or any number and -t FILE.")
        return _show([grading.two_files(*files)], files[1], request)
    sources = [*files[:1], *pick(values, ["classpath", "command"])]
    require(len(sources) == 1, "with -t, give one of these: files, --run or --weka-classpath.")
    require(files or "draw" not in values, "--draw takes one file and the training data.")
    asked = _assignment(request)
    if "command" in values:
        limits = values.get("tables", grading.TABLES), values.get("seconds", grading.TIME_LIMIT)
        found = grading.program(
            values["command"], asked, read_options(values), *limits, values.get("case")
        )
        if "json" in values:
            show_json(text.program_data(found))
        else:
            show(text.program_text(found))
        return found.status
    if "classpath" in values:
        grade = grading.beside_weka(values["classpath"], asked, request.weka_words(asked.train))
        return _show([grade], "wekaid3", request)
    keeps_trees = "show" in values or len(files) == 1
    return _show(
        grading.graded(files, asked, values.get("draw"), keeps_trees=keeps_trees),
        "wekaid3",
        request,
    )


def _show(grades: list[Grade], other: str, request: Request) -> int:
    values, shows_tree = request.values, "show" in request.values
    if "json" in values:
        show_json({"files": [text.grade_data(grade, shows_tree) for grade in grades]})
    elif "csv" in values:
        show(text.class_csv(grades))
    elif len(grades) > 1 and not shows_tree:
        show(text.class_table(grades))
    elif len(grades) == len(grades[0].runs) == 1 and grades[0].trouble:
        tell(grades[0].trouble)
    else:
        show("\n".join(text.grade_text(grade, other, shows_tree) for grade in grades))
    return max(grade.status for grade in grades)
