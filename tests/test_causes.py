"""Which readings of ID3 are correct, and the mistake behind a tree that follows none."""

import csv
import random

import pytest
from helpers import FIXTURES, WEATHER
from students import Student, as_dict
from styles import as_csv, printed

import wekaid3
from wekaid3.grading.judging.causes import CHOOSING

MISTAKES = [
    *CHOOSING,
    "depth-limit",
    "min-split",
    "ignored-attribute",
    "lost-row",
    "lost-last-row",
    "wrong-majority",
]
XOR = FIXTURES / "xor.arff"


def generated_rows(seed, n_rows=60):
    draw = random.Random(seed)
    values = {
        name: [f"{name}{i}" for i in range(size)] for name, size in zip("pqrst", (3, 2, 4, 2, 3))
    }
    return [
        {name: draw.choice(own) for name, own in values.items()}
        | {"c": draw.choice(["low", "mid", "top"])}
        for _ in range(n_rows)
    ]


def exposing(mistake):
    """A table on which the mistake gives a wrong tree; if it is one of scoring, at the root."""
    for rows in map(generated_rows, range(99)):
        right, wrong = Student(rows), Student(rows, mistake).tree()
        is_of_scoring = mistake in ("gini", "gain-ratio", "error-rate")
        if not right.is_right(wrong) and not (
            is_of_scoring and wrong.attribute == right.tree().attribute
        ):
            return rows


@pytest.fixture
def graded(file):
    def grade(rows, tree, **options):
        text = repr(as_dict(tree))
        return wekaid3.diff(
            file("a.txt", text), file("t.csv", as_csv(rows)), accept_ties=True, **options
        )

    return grade


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_true_cause_comes_first(graded, mistake):
    tables = map(generated_rows, range(6))
    grades = [graded(rows, Student(rows, mistake, textbook=True).tree()) for rows in tables]
    wrong = [grade.causes[:1] for grade in grades if grade.status]
    assert len(wrong) >= 2
    assert wrong.count([mistake.replace("-last", "")]) >= len(wrong) - 1, wrong


@pytest.mark.parametrize(
    ("mistake", "found"),
    [
        ("depth-limit", (2, None, None)),
        ("min-split", (6, None, None)),
        ("ignored-attribute", (None, "p", None)),
        ("lost-row", (None, None, 1)),
        ("lost-last-row", (None, None, 60)),
    ],
)
def test_a_cause_gives_its_limit_attribute_or_row(graded, mistake, found):
    rows = exposing(mistake)
    cause = graded(rows, Student(rows, mistake).tree()).explanations[0]
    assert (cause.limit, cause.attribute, cause.row) == found


def test_a_cause_shows_its_arithmetic(cli, cli_json, file):
    text = "windy = TRUE: no\nwindy = FALSE: yes\n"
    assert cli_json("diff", file("a.txt", text), "-t", WEATHER)["files"][0]["causes"] == []
    rows = exposing("gini")
    words = [
        "diff",
        file("a.txt", repr(as_dict(Student(rows, "gini").tree()))),
        "-t",
        file("t.csv", as_csv(rows)),
    ]
    assert cli_json(*words)["files"][0]["causes"][0] == "gini"
    assert all(part in cli(*words).out for part in ("Likely cause: gini", "by gain, ", "by Gini, "))


@pytest.mark.parametrize(
    ("mistake", "learner"),
    [(name, f"Id3 --criterion {name}") for name in ("gini", "gain-ratio", "error-rate")]
    + [("min-split", "Id3 --min-split 6"), ("depth-limit", "Id3 --max-depth 2")],
)
def test_a_course_may_ask_for_the_rule(graded, mistake, learner):
    rows = exposing(mistake)
    theirs, plain = Student(rows, mistake).tree(), Student(rows).tree()
    statuses = [
        graded(rows, theirs).status,
        *(graded(rows, t, learner=learner).status for t in (theirs, plain)),
    ]
    assert statuses == [1, 0, 1]


def test_the_verdict_says_what_is_done_at_zero_gain(cli, file):
    grown = str(wekaid3.Id3(grow_to_purity=True).fit(XOR))
    for text, reading in [("no", "as Weka does"), (grown, "as the textbook does")]:
        ran = cli("diff", file("a.txt", text), "-t", XOR, "--accept-ties")
        assert (ran.status, reading in ran.out) == (0, True)
    assert (
        cli("diff", file("a.txt", "no"), "-t", XOR, "--accept-ties", "--grow-to-purity").status == 1
    )


@pytest.mark.parametrize("way", ["as a value of its own", "filled in with the commonest value."])
def test_a_missing_value_is_filled_in_or_a_value(graded, cli, tmp_path, way):
    rows = generated_rows(1)
    for row in rows[::7]:
        row["r"] = "?"
    known = [row["r"] for row in rows if row["r"] != "?"]
    fill = "?" if "own" in way else max(known, key=known.count)
    tree = Student([row | {"r": row["r"].replace("?", fill)} for row in rows]).tree()
    assert graded(rows, tree).status == 0
    assert f"? {way}" in cli("diff", tmp_path / "a.txt", "-t", tmp_path / "t.csv").out


@pytest.mark.parametrize(("numeric", "words"), [((), "r as labels"), (("r",), "r by thresholds")])
def test_the_tree_shows_how_numbers_were_taken(cli, file, numeric, words):
    rows = [row | {"r": str(int(row["r"][1]) * 25)} for row in generated_rows(2)]
    text = printed(
        Student(rows, numeric=numeric).tree(),
        "branch_lines",
        random.Random(0),
        ["low", "mid", "top"],
    )
    ran = cli("diff", file("a.txt", text), "-t", file("t.csv", as_csv(rows)), "--accept-ties")
    assert (ran.status, words in ran.out) == (0, True), ran


def test_a_class_as_a_table_and_as_csv(cli, file):
    rows = generated_rows(0)
    trees = {"=right": None, "shallow": "depth-limit"}
    paths = [
        file(f"{name}.txt", repr(as_dict(Student(rows, m).tree()))) for name, m in trees.items()
    ]
    words = [
        "diff",
        *paths,
        file("blank.txt", ""),
        "-t",
        file("t.csv", as_csv(rows)),
        "--accept-ties",
    ]
    assert "depth-limit (2)" in cli(*words).out.splitlines()[1]
    table = list(csv.DictReader(cli(*words, "--csv").out.splitlines()))
    assert [(row["status"], row["cause"]) for row in table] == [
        ("0", ""),
        ("1", "depth-limit (2)"),
        ("2", ""),
    ]


def test_only_a_file_can_be_drawn(cli, tmp_path):
    ran = cli("diff", "--run", "id3 {}", "-t", WEATHER, "--draw", tmp_path / "d.html")
    assert (ran.status, "--draw takes one file" in ran.err) == (2, True)
    with pytest.raises(wekaid3.UsageError, match="--draw takes one file"):
        wekaid3.diff([WEATHER, WEATHER], draw=tmp_path / "d.html")


def test_a_tree_that_is_only_compared_has_all_its_differences_counted(cli, file):
    table = file(
        "t.csv", "a,c\n" + "".join(f"v{i},{('no', 'yes')[i % 2]}\n" * 2 for i in range(250))
    )
    swapped = "".join(f"a = v{i}: {('yes', 'no')[i % 2]}\n" for i in range(250))
    assert "and 230 more" in cli("diff", file("a.txt", swapped), "-t", table, "--simplify").out


def test_the_page_marks_each_fault(cli, file, tmp_path):
    ran = cli(
        "diff",
        file("a.txt", "windy = TRUE: no\nwindy = FALSE: yes\n"),
        "-t",
        WEATHER,
        "--draw",
        tmp_path / "d.html",
    )
    page = (tmp_path / "d.html").read_text()
    assert (ran.status, page.count("Worse split: windy gains"), page.count("Stopped early: ")) == (
        1,
        1,
        2,
    )
