"""`wekaid3 diff`: compare reports and trees, with diff(1)'s exit status."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from wekaid3.cli.console import show, show_json
from wekaid3.cli.options import TRAIN, help_page
from wekaid3.cli.request import FLAGS, Request, make_request
from wekaid3.grading.comparison import Comparison, compare
from wekaid3.grading.document import read_document
from wekaid3.grading.text import comparison_text, conclusion, gist
from wekaid3.learners import LEARNERS
from wekaid3.options.flags import Flag, require, take_flags, unknown_word
from wekaid3.reports.tables import plain_table
from wekaid3.support.errors import DataError, UsageError
from wekaid3.support.files import read_text, text_of

SAME, DIFFERENT, TROUBLE = 0, 1, 2
_FLAGS = [
    Flag("--accept-ties", "accept_ties", "with -t: exit 0 for any correct ID3 tree"),
    Flag("--weka-classpath CP", "classpath", "with -t: compare with a run of this Weka"),
]
_OPENING = """
Examples:
  wekaid3 diff mine.txt weka.txt                         two reports or trees; - is standard input
  wekaid3 diff mine.txt -t train.arff --accept-ties      against our own run, with verdicts
  wekaid3 diff handed_in/*.txt -t train.arff --json      a line for each file
  wekaid3 diff --weka-classpath weka.jar J48 -t train.arff

With -t, a learner and any flags of `wekaid3 -h` describe our run.
The exit status is 0 for same, 1 for different and 2 for trouble.
"""
_NOT_HERE = ["save", "load", "draw", "boundary", "export", "explain", "why", "rules", "graph"]


def help_text(words: Sequence[str]) -> str:
    return help_page(_OPENING, {"Options": [TRAIN, *_FLAGS]})


def _parse(words: Sequence[str]) -> tuple[Request, list[str]]:
    values, rest = take_flags(words, [*_FLAGS, *FLAGS])
    for flag in FLAGS:
        require(
            flag.field not in _NOT_HERE or flag.field not in values,
            f"{flag.name} has no use in diff.",
        )
    name = next(filter(_names_learner, rest), None) if "train" in values else None
    if name:
        rest.remove(name)
    end = rest.index("--") if "--" in rest else len(rest)
    files = take_flags(rest[:end], LEARNERS.find(name or "Id3").flags)[1]
    for word in files:
        if word.startswith("-") and word != "-":
            raise unknown_word(word, [*_FLAGS, *FLAGS], "wekaid3 diff")
    require(files.count("-") < 2, "only one file can be standard input.")
    return make_request(name, [word for word in rest if word not in files], values), files


def _names_learner(word: str) -> bool:
    try:
        return not os.path.isfile(word) and bool(LEARNERS.find(word))
    except UsageError:
        return False


def _text(path: str) -> str:
    return text_of(sys.stdin.buffer.read(), "-") if path == "-" else read_text(path)


def run(words: Sequence[str]) -> int:
    request, files = _parse(words)
    values = request.values
    if "train" not in values:
        require(
            not {"accept_ties", "classpath"} & set(values),
            "this needs the training data: give -t FILE.",
        )
        require(len(files) == 2, "give two files to compare, or any number and -t FILE.")
        require(
            set(values) <= {"json"} and not request.learner_words,
            "flags for a run go with -t FILE.",
        )
        one, other = (read_document(_text(path), path) for path in files)
        return _show_one(compare(one, other), one.path, other.path, request)
    from wekaid3.cli.own_run import OwnRun, beside_weka

    if "classpath" in values:
        require(not files, "give files or --weka-classpath, not both.")
        comparison, version = beside_weka(request)
        return _show_one(comparison, f"Weka {version}", "wekaid3", request)
    require(files, "give the files to compare with our run.")
    ours = OwnRun(request)
    if len(files) == 1:
        return _show_one(ours.compare(_text(files[0]), files[0]), files[0], "wekaid3", request)
    records = []
    for path in files:
        try:
            records.append(_record(ours.compare(_text(path), path), path, request))
        except DataError as error:
            records.append(
                {"file": path, "status": TROUBLE, "result": "trouble", "summary": str(error)}
            )
    if "json" in values:
        show_json({"files": records})
    else:
        rows = [[record["file"], record["result"], record["summary"]] for record in records]
        show(plain_table(rows, 3))
    return int(max(record["status"] for record in records))


def _record(comparison: Comparison, path: str, request: Request) -> dict[str, Any]:
    passes = not comparison.differences or (
        "accept_ties" in request.values and comparison.is_correct
    )
    status = SAME if passes else DIFFERENT
    return {
        "file": path,
        "status": status,
        "result": conclusion(comparison),
        "summary": gist(comparison),
        **comparison._asdict(),
    }


def _show_one(comparison: Comparison, one: str, other: str, request: Request) -> int:
    record = _record(comparison, one, request)
    if "json" in request.values:
        show_json({"files": [record]})
    else:
        show(comparison_text(comparison, one, other))
    return int(record["status"])
