"""Seeded mutation fuzzing of the parsers. The tests run a little; for more:

python tests/fuzzing.py arff|table|report|printout|model SECONDS [SEED]
"""

import itertools
import json
import random
import re
import signal
import sys
import time
import warnings
from contextlib import suppress
from functools import cache
from unittest import mock

import numpy as np
from helpers import FIXTURES, ORCHARD, RESTAURANT, WEIGHTED, values
from students import Student
from styles import FAMILIES, KINDS, as_csv, printed, random_rows

import wekaid3
from wekaid3.evaluation.testing import Plan
from wekaid3.formats.arff import reader as arff_reader
from wekaid3.formats.options import ReadOptions
from wekaid3.formats.table import reader as tables
from wekaid3.grading.grader import Assignment, Grader
from wekaid3.grading.text import comparison_text, grade_data, grade_text
from wekaid3.grading.weka_results.comparison import compare
from wekaid3.grading.weka_results.document import read_document
from wekaid3.learners.model_files import parse_model

PIECES = [
    *",,,\n\n '\"{}%?\\\t\xa0\x01\x1f\ufeff:|=;-.0é²",
    "1e999",
    "nan",
    "inf",
    "0x1p3",
    "{2}",
    "-1 ",
    "@data",
    "@attribute",
    " date ",
    "null",
    " <= ",
    ": ",
    "\n|  ",
    "===",
    *"[]()<>+",
    " else ",
    " -> ",
    "</node>",
]
JSON_VALUES = [
    None,
    -1,
    0,
    1,
    2,
    7,
    0.5,
    1e308,
    -1e308,
    10**30,
    "",
    "x",
    "Infinity",
    [],
    [[]],
    {},
    True,
]
ARFF_HEAD = "@relation r\n@attribute a {x,'y, z','?',7}\n@attribute n numeric\n@attribute s string\n@attribute c {p,q}\n@data\n"
ARFF_BODIES = [
    "x,1.5,u,p\n7,?,v,q\n?,-2e3,?,p\nx,4,u,?\n",
    "'y, z',1,'it\\'s, so',p\n% note\n'?', 2 ,\"w\",q % end\n",
    "x,1,u,p,{2}\n7,2,v,q,{0.5}\n",
    "x\t1\tu\tp\n7\t2\tv\tq\n",
    "x 1 u p\n'y, z' 2 v q\n",
    "{0 7,1 2.5,3 q}\n{}\n{1 3, 2 u}\n{2 'v w'}\n",
]
TABLES = [
    'Title\n\na;b;c\n1,5;"x;y";p\n;;\n2;NA;q\n3;z;p\n',
    "a,b,c\n1,'x y',0\n2.5,,1\n",
    'a b  c\n1 "x y" p\n2 z q\n',
]


def mutated(text, draw, start=0):
    for _ in range(draw.choice([0, 1, 1, 1, 2, 4])):
        at = draw.randint(min(start, len(text)), len(text))
        other = draw.randint(0, len(text))
        piece = draw.choice(
            [
                "",
                draw.choice(PIECES),
                draw.choice(PIECES),
                text[other : other + draw.randint(1, 30)],
            ]
        )
        text = text[:at] + piece + text[at + draw.choice([0, 0, 1, 1, 3, 25]) :]
    return text


def _outcome(text):
    found = list(arff_reader.read_or_faults(text, "f"))
    if isinstance(data := found[0], wekaid3.Dataset):
        return repr(values(data)), data.row_weights.tolist(), [c.dtype.kind for c in data.columns]
    return list(map(str, found))


def fuzz_arff(draw):
    """The bulk path and the tokenizer agree, errors included."""
    text = mutated(
        ARFF_HEAD + draw.choice(ARFF_BODIES), draw, draw.choice([0, len(ARFF_HEAD), len(ARFF_HEAD)])
    )
    by_tokenizer = _outcome(text)
    size = draw.choice([12, 999])
    with mock.patch.multiple(
        arff_reader, BULK_FROM=0, _CHUNK=size, _CHUNK_PER_ATTRIBUTE=0, as_they_come=map
    ):
        assert _outcome(text) == by_tokenizer, repr(text)


def fuzz_table(draw):
    text = mutated(draw.choice(TABLES), draw)
    with suppress(wekaid3.Error):
        for found in tables.read_or_faults(
            text, "f", ReadOptions(no_header=draw.random() < 0.2), None
        ):
            assert isinstance(found, wekaid3.Error) or len(set(map(len, found.columns))) == 1, repr(
                text
            )


@cache
def _reports():
    data = wekaid3.read(RESTAURANT)
    texts = [path.read_text() for path in sorted(FIXTURES.glob("weka/*/*.txt"))]
    own = (FIXTURES / "weka/3.8/restaurant.txt").read_text()
    return texts + [own] * len(texts), Grader(Assignment(data, wekaid3.Id3(), Plan()))


def fuzz_report(draw):
    texts, grader = _reports()
    damaged = mutated(text := draw.choice(texts), draw)
    grade_text(grader.grade(damaged, "a"))
    with suppress(wekaid3.Error):
        changed = read_document(damaged, "a")
        assert not compare(changed, changed).differences
        comparison_text(compare(changed, read_document(text, "b")), "a")


@cache
def _homework(kind, seed):
    """A table's right tree, its classes, and the grader for it."""
    rows, numeric = random_rows(kind, random.Random(seed))
    data = next(
        tables.read_or_faults(as_csv(rows), "f", ReadOptions(target="last", nominal="last"), None)
    )
    student = Student(rows, numeric=numeric)
    grader = Grader(Assignment(data, wekaid3.Id3(), Plan(), accept_ties=True))
    return student.tree(), student.values["verdict"], grader


def fuzz_printout(draw):
    """Any text gets a verdict or is trouble, and either can be shown."""
    tree, classes, grader = _homework(draw.choice(KINDS), draw.randrange(10))
    text = mutated(printed(tree, draw.choice(FAMILIES), draw, classes), draw)
    grade = grader.grade(text, "a")
    assert "Result: " in grade_text(grade, shows_tree=True), repr(text)
    assert grade_data(grade)["status"] == grade.status


@cache
def _models():
    return (
        [path.read_text() for path in sorted(FIXTURES.glob("models/*.json"))],
        wekaid3.read(ORCHARD),
        wekaid3.read(WEIGHTED),
    )


def fuzz_model(draw):
    """A damaged model is refused, or else it prints and predicts."""
    texts, *files = _models()
    text = draw.choice(texts)
    if draw.random() < 0.3:
        text = mutated(text, draw)
    else:
        content = holder = json.loads(text)
        key = draw.choice([*holder, "predictor", "predictor", "filters"])
        while isinstance(holder[key], dict | list) and holder[key] and draw.random() < 0.85:
            holder = holder[key]
            key = draw.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = draw.choice(JSON_VALUES)
        if draw.random() < 0.15:
            del holder[key]
        text = json.dumps(content)
    with suppress(wekaid3.Error):
        model = parse_model(text, "f")
        assert re.search(r"\w", str(model))
        for data in files:
            with suppress(wekaid3.Error):
                assert len(model.predict(data.take(slice(30)))) == 30


FUZZERS = {
    "arff": fuzz_arff,
    "table": fuzz_table,
    "report": fuzz_report,
    "printout": fuzz_printout,
    "model": fuzz_model,
}


def fuzz(name, seed):
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        FUZZERS[name](random.Random(seed))


def time_out(*_):
    raise TimeoutError("it hangs")


if __name__ == "__main__":
    end, first = time.monotonic() + float(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 0
    failures = {}
    signal.signal(signal.SIGALRM, time_out)
    for seed in itertools.count(first):
        try:
            signal.alarm(20)
            fuzz(sys.argv[1], seed)
        except Exception as error:
            kind = (type(error), str(error)[:30]) if type(error) is not AssertionError else seed % 5
            if failures.setdefault(kind, seed) == seed:
                print(f"seed {seed}: {error!r}"[:400], flush=True)
        if time.monotonic() > end:
            print(f"{seed - first + 1} inputs, {len(failures)} kinds of failure")
            sys.exit(bool(failures))
