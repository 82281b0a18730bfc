"""Right and wrong trees in randomly composed styles get the verdict that they deserve."""

import random
import re

import numpy as np
import pytest
from helpers import FIXTURES, RESTAURANT, WEATHER
from students import Student
from styles import FAMILIES, KINDS, as_csv, printed, random_rows

import wekaid3

MISTAKES = [None, None, None, "gini", "least-gain", "file-order", "depth-limit", "wrong-majority"]


def has_threshold(node):
    return node.threshold is not None or any(map(has_threshold, node.children.values()))


def one_case(seed, family, kind, folder):
    draw = random.Random(f"{seed} {family} {kind}")
    rows, numeric = random_rows(kind, draw)
    # After `else`, a branch that was left out cannot be told from the last one.
    empty = draw.choice(["majority", "null"] if family == "code" else ["majority", "null", "omit"])
    student = Student(
        rows,
        draw.choice(MISTAKES),
        seed=seed,
        textbook=draw.random() < 0.5,
        empty=empty,
        numeric=numeric,
    )
    tree = student.tree()
    (folder / "t.csv").write_text(as_csv(rows))
    (folder / "a.txt").write_text(text := printed(tree, family, draw, student.values["verdict"]))
    grade = wekaid3.diff(folder / "a.txt", folder / "t.csv", accept_ties=True)
    # A tree that tests no number may be right for numbers cut by MDL, as Weka has them.
    is_wekas = numeric and not has_threshold(tree) and grade.is_correct
    return is_wekas or Student(rows, numeric=numeric).is_right(tree), grade, text


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("family", FAMILIES)
def test_every_verdict_is_right(tmp_path, family, kind):
    for seed in range(6):
        is_right, grade, text = one_case(seed, family, kind, tmp_path)
        assert (grade.status, "not checked" in grade.result) == (0 if is_right else 1, False), (
            text,
            grade,
        )


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("printouts/*")), ids=lambda path: path.stem)
def test_the_weather_tree_is_found_in_each_print_out(file, path):
    assert wekaid3.diff(path, WEATHER).result == "same"
    rows = (
        WEATHER.read_text()
        .replace(",no\n", ",x\n")
        .replace(",yes\n", ",no\n")
        .replace(",x\n", ",yes\n")
    )
    assert wekaid3.diff(path, file("flipped.arff", rows), accept_ties=True).status == 1


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("awkward/*")), ids=lambda path: path.stem)
def test_awkward_words_and_layouts(file, path):
    """Each file has a table, its tree and a wrong tree, with blank lines between them."""
    table, right, wrong = path.read_text().split("\n\n")
    trees = [file("right.txt", right), file("wrong.txt", wrong)]
    grades = wekaid3.diff(trees, file("t.csv", table), accept_ties=True)
    assert [grade.status for grade in grades] == [0, 1], grades


@pytest.mark.parametrize("flag", ["--rules", "--draw", "-d"])
def test_our_own_forms_are_read(cli, file, tmp_path, flag):
    path = tmp_path / "tree.dot"
    out = cli("-t", RESTAURANT, flag, *([] if flag == "--rules" else [path])).out
    assert (
        cli(
            "diff", path if path.exists() else file("a.txt", out), "-t", RESTAURANT, "--accept-ties"
        ).status
        == 0
    )


@pytest.mark.parametrize("names", [None, ["east", "north"]])
@pytest.mark.parametrize("form", ["export_text", "export_graphviz"])
@pytest.mark.parametrize(("criterion", "causes"), [("entropy", []), ("gini", ["gini"])])
def test_scikit_learn(file, form, names, criterion, causes):
    from sklearn import tree as trees

    draw = np.random.default_rng(1)
    x = draw.integers(1000, size=(80, 2))
    y = np.where(x.sum(axis=1) + draw.normal(size=80) * 400 > 1000, "far", "near")
    fitted = trees.DecisionTreeClassifier(criterion=criterion, random_state=0).fit(x, y)
    text = getattr(trees, form)(
        fitted, feature_names=names, class_names=["far", "near"], max_depth=99
    )
    table = file("t.csv", "east,north,c\n" + "".join(f"{a},{b},{c}\n" for (a, b), c in zip(x, y)))
    grade = wekaid3.diff(file("a.txt", text), table, accept_ties=True)
    assert (grade.status, grade.causes[:1]) == (len(causes), causes), grade


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "outlook = sunny\n|  humidity = high: no\n|  humidity = normal: yes\noutlook = 2: yes\noutlook = rainy: yes\n",
            4,
        ),
        ("hello\n|--- outlook = sunny\n|   |--- truncated branch of depth 2\n", 3),
        ("outlook = sunny: no\noutlook = rainy: yes\n\nwindy = TRUE: no\nwindy = FALSE: yes\n", 4),
        ("outlook = sunny & humidity = normal: yes\noutlook = overcast: yes\n", 1),
        ("outlook = sunny & humidity = high: no\noutlook = overcast: yes\n", 1),
        ("outlook\n  overcast: yes\n  wet: yes\n  sunny: no\n", 3),
        ("outlook: overcast yes, sunny humidity\nwindy: TRUE no, FALSE yes\n", 1),
        ("__import__('os').remove('a.txt')\n", 1),
    ],
)
def test_what_cannot_be_read_is_trouble_with_its_line(cli, file, text, line):
    ran = cli("diff", file("a.txt", text), "-t", WEATHER, "--accept-ties")
    assert (ran.status, f"a.txt:{line}: " in ran.err) == (2, True), ran


@pytest.mark.parametrize("rest", ['"outlook' + '"' * 90, "(" * 90_000], ids=["quotes", "brackets"])
def test_an_unclosed_box_does_not_hang(file, rest):
    text = f"graph TD\nn0[{rest}\n"
    assert wekaid3.diff(file("a.txt", text), WEATHER).status == 2


# No row with a = u has b = z, so the last `else` below is not needed where it stands.
GAPPED = (
    "a,b,c,k\n"
    + "u,x,p,no\nu,x,q,no\nu,y,p,no\nu,y,q,yes\n"
    + "v,x,p,yes\nv,y,p,yes\nv,z,p,yes\n" * 3
)
CODE = """\
if (a == v) {
  return yes
} else {
  if (b == x) {
    return no
  } else if (b == y) {
    if (c == p) {
      return no
    }%s
  } else {
    return yes
  }
}
"""


@pytest.mark.parametrize(
    "laid_out",
    [str, lambda text: re.sub(r"\} | \{|\}", "", text), lambda text: re.sub(r"\s+", " ", text)],
    ids=["both", "indentation", "braces"],
)
def test_an_else_does_not_fill_the_gap_in_another_test(file, laid_out):
    texts = [laid_out(CODE % rest) for rest in (" else {\n      return yes\n    }", "")]
    whole, gapped = (wekaid3.diff(file("a.txt", text), file("t.csv", GAPPED)) for text in texts)
    assert (whole.is_correct, gapped.is_correct) == (True, False)
    assert gapped.differences[0][1:3] == ("a = u and b = y and c = q", "missing branch")


@pytest.mark.parametrize(("count", "result"), [(5, "same"), (3, "different, and not a correct")])
def test_an_else_stands_for_all_other_values_and_their_rows(file, count, result):
    table = "a,k\n" + "x,no\n" * 4 + "y,yes\n" * 2 + "z,yes\n" * 3
    text = f"if a == x: no (4 no, 0 yes)\nelse: yes (0 no, {count} yes)\n"
    grade = wekaid3.diff(file("a.txt", text), file("t.csv", table))
    assert grade.result.startswith(result) and "not checked" not in grade.result
    assert all(each.text.endswith("which are 5 yes") for each in grade.differences)


def test_counts_are_checked(cli, file):
    text = (FIXTURES / "printouts/counts-only.txt").read_text().replace("[4 yes/0", "[5 yes/0")
    ran = cli("diff", file("a.txt", text), "-t", WEATHER, "--accept-ties")
    assert (ran.status, "At outlook = overcast: wrong counts" in ran.out) == (1, True)


def test_show_prints_the_tree_as_it_was_understood(cli):
    words = ["diff", FIXTURES / "printouts/lisp.txt", "-t", WEATHER]
    tree = "outlook = sunny\n|  humidity = high: no\n"
    assert (tree in cli(*words, "--show").out, tree in cli(*words).out) == (True, False)
