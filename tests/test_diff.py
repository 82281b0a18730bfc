import re
import stat

import pytest
import record_weka
from helpers import FIXTURES, GMM, RESTAURANT, UNUSED_LABEL, WEATHER, noisy_table, stdin_of

import wekaid3

NEW, OLD = (FIXTURES / "weka" / version for version in ("3.8", "3.6"))
REPORT = (NEW / "weather.txt").read_text()
TREE = str(wekaid3.Id3().fit(WEATHER)).removeprefix("Id3\n\n\n") + "\n"


@pytest.mark.parametrize(
    "text",
    [
        REPORT.replace("0 seconds", "1.25 seconds").replace("\n", "  \r\n"),
        re.sub(r"(\d)\.(\d)", r"\1,\2", REPORT),
        "=== Run information ===\nScheme: x\nRelation: a = b: c\n"
        + REPORT.replace(
            "Error on training data ===", "Evaluation on training set ===\n=== Summary ==="
        ),
        (OLD / "weather.txt").read_text(),
        TREE.replace("|  ", "|    "),
        TREE.replace("|  ", "\t"),
        "My tree:\n" + TREE + "accuracy = 1.0\n",
        "outlook = overcast: yes\n" + TREE.replace("outlook = overcast: yes\n", ""),
    ],
)
def test_what_does_not_count(cli, file, text):
    ran = cli("diff", file("a.txt", text), NEW / "weather.txt")
    assert ran.status == 0, ran
    assert "Compared: tree" in ran.out


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("high: no", "high: yes", "outlook = sunny and humidity = high"),
        ("|  windy = TRUE: no\n", "", "windy = TRUE"),
        ("0.6889", "0.6888", "Kappa statistic: 0.6888 against 0.6889"),
        (" 8 1 |", " 7 2 |", "rows of yes"),
        ("0.844     0.711", "0.844     0.712", "PRC Area of no"),
    ],
)
def test_what_counts(cli, monkeypatch, old, new, words):
    monkeypatch.setattr("sys.stdin", stdin_of(REPORT.replace(old, new)))
    ran = cli("diff", "-", NEW / "weather.txt")
    assert ran.status == 1
    assert words in ran.out


@pytest.mark.parametrize(
    "path",
    [case.recording for case in record_weka.cases() if ".classifiers." in case.weka_words[0]],
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_every_kind_of_report_is_read(cli, path):
    assert cli("diff", path, path).status == (2 if "graph" in path.name else 0)


@pytest.mark.parametrize(
    "text",
    ["", "hello\nworld\n", "Time taken to build model: 0 seconds\n", "a = x: p\noops\na = y: q\n"],
)
def test_nothing_to_compare_is_trouble(cli, file, text):
    path = file("a.txt", text)
    assert cli("diff", path, path).status == 2


def test_a_tree_and_bare_statistics_have_nothing_in_common(cli, file):
    ran = cli("diff", file("a.txt", TREE), NEW / "class-first.txt")
    assert (ran.status, "nothing to compare" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "words", "status"),
    [
        ("french: null", "french: no", "Harmless: 1 tie.", 0),
        ("|  |  type = french: null\n", "", "Harmless: 1 tie.", 0),
        ("some: yes", "some: no", "wrong label", 1),
        ("some: yes", "some: null", "wrong label", 1),
        ("patrons = some: yes\n", "", "missing branch", 1),
        ("some: yes", "some\n|  bar = yes: yes\n|  bar = no: yes", "grown further", 1),
        ("some: yes", "some: maybe", "a.txt:2: found neither a class", 2),
        ("patrons = some", "guests = some", "a.txt:", 2),
    ],
)
def test_verdicts(cli, file, old, new, words, status):
    path = file("a.txt", (FIXTURES / "textbook-tree.txt").read_text().replace(old, new))
    ran = cli("diff", path, "-t", RESTAURANT, "--accept-ties")
    assert (ran.status, words in ran.out + ran.err) == (status, True), ran
    assert cli("diff", path, "-t", RESTAURANT).status == max(status, 1)


@pytest.mark.parametrize("leaf", ["p", "q"])
def test_an_empty_branch_may_have_any_class(cli, file, leaf):
    tree = file("a.txt", f"a = x: p\na = y: q\na = z: {leaf}\n")
    ran = cli("diff", tree, "-t", file("t.arff", UNUSED_LABEL), "--accept-ties")
    assert (ran.status, "Harmless: 1 empty leaf." in ran.out) == (0, True)


def test_a_worse_split_and_an_early_stop(cli, file):
    out = cli("diff", file("a.txt", "windy = TRUE: no\nwindy = FALSE: yes\n"), "-t", WEATHER).out
    assert "worse split: windy gains 0.048127, but outlook gains 0.246750: worse by 0.198623" in out
    assert "At windy = TRUE: stopped early" in out


def test_a_tied_label(cli, file):
    words = ["diff", file("a.txt", ": yes\n"), "-t", FIXTURES / "xor.arff"]
    assert "tied label" in cli(*words).out
    assert cli(*words, "--accept-ties").status == 0


@pytest.mark.parametrize("seed", range(10))
def test_breaking_ties_another_way_is_accepted(cli, file, tmp_path, seed):
    data = noisy_table(seed, 40, (2, 2, 3, 2, 3))
    wekaid3.write(data, tmp_path / "t.arff")
    other = wekaid3.Id3(empty_leaf="majority").fit(data.select([4, 3, 2, 1, 0, 5]))
    assert (
        cli("diff", file("a.txt", str(other)), "-t", tmp_path / "t.arff", "--accept-ties").status
        == 0
    )


def test_names_with_operators_and_colons(cli, file):
    train = file(
        "t.arff",
        "@relation r\n@attribute 'a = b: c' {'x: y','> 3'}\n@attribute c {'p: q',r}\n@data\n'x: y','p: q'\n'> 3',r\n",
    )
    assert (
        cli("diff", file("a.txt", "a = b: c = > 3: r\na = b: c = x: y: p: q\n"), "-t", train).status
        == 0
    )
    assert (
        "wrong label"
        in cli(
            "diff", file("a.txt", "a = b: c = > 3: p: q\na = b: c = x: y: p: q\n"), "-t", train
        ).out
    )


@pytest.mark.parametrize(
    "flags",
    [
        ["J48", "-U"],
        ["--numeric", "threshold"],
        ["Logistic"],
        ["-split-percentage", 50, "--weka", 3.6],
    ],
)
def test_our_own_output_is_the_same(cli, file, flags):
    assert cli("diff", file("a.txt", cli(*flags, "-t", GMM).out), "-t", GMM, *flags).status == 0


def test_a_graders_table(cli, cli_json, file):
    files = [
        file("right.txt", TREE),
        file("wrong.txt", TREE.replace("high: no", "high: yes")),
        file("blank.txt", ""),
    ]
    ran = cli("diff", *files, "-t", WEATHER)
    assert (ran.status, len(ran.out.splitlines())) == (2, 3)
    assert [entry["status"] for entry in cli_json("diff", *files, "-t", WEATHER)["files"]] == [
        0,
        1,
        2,
    ]


@pytest.mark.parametrize(
    ("version", "report", "status"),
    [("3.6.14", OLD / "weather.txt", 0), ("3.8.6", NEW / "xor.txt", 1), ("", "", 2)],
)
def test_running_the_users_weka(cli, file, monkeypatch, version, report, status):
    java = file(
        "bin/java",
        f'#!/bin/sh\ncase "$*" in *Version*) echo {version};; *) /bin/cat "{report}";; esac\n',
    )
    java.chmod(stat.S_IRWXU)
    monkeypatch.setenv("PATH", str(java.parent))
    ran = cli("diff", "--weka-classpath", "weka.jar", "-t", WEATHER)
    assert ran.status == status
    assert f"Weka {version[:3]}" in ran.out + ran.err
