"""A pasted result chooses our run: its scheme, test mode, filters, class and seed."""

import re
import shlex
import shutil

import pytest
from helpers import FIXTURES, GMM, NUMERIC_WEATHER, ORCHARD

import wekaid3
from wekaid3.learners import LEARNERS

RECORDED = FIXTURES / "weka/3.8"
J48_RESULT = (RECORDED / "explorer-folds.txt").read_text()


def without_times(text):
    return re.sub(r"Time taken.*", "", text)


@pytest.fixture
def pasted(cli, file, tmp_path, monkeypatch):
    """The Explorer's result for a run on the orchard table, after these filters."""
    monkeypatch.chdir(tmp_path)

    def result(filters, *run):
        shutil.copy(ORCHARD, "0.arff")
        for step, words in enumerate(filters):
            assert cli(*words.split(), "-i", f"{step}.arff", "-o", f"{step + 1}.arff").status == 0
        return file("result.txt", cli(*run, "-t", f"{len(filters)}.arff", "--explorer").out)

    return result


@pytest.mark.parametrize(
    ("name", "train"),
    [
        ("explorer-folds", "weather.numeric"),
        ("explorer-numbers", "rents"),
        ("explorer-wrapper", "weather.numeric"),
        ("costs", "weather.numeric"),
    ],
)
def test_a_real_result_needs_no_flags(name, train):
    assert wekaid3.diff(RECORDED / f"{name}.txt", FIXTURES / f"{train}.arff").result == "same"


def test_invented_figures_are_different_even_for_a_right_tree(cli, file):
    words = ["-t", FIXTURES / "contact-lenses.arff"]
    text = cli(*words, "-split-percentage", 50, "--explorer").out
    assert cli("diff", file("a.txt", text), *words).status == 0
    forged = re.sub(r"(Correctly Classified Instances +)\d+", r"\g<1>999", text)
    assert cli("diff", file("a.txt", forged), *words, "--accept-ties").status == 1


def test_every_run_in_a_file_is_judged(cli, file):
    ran = cli(
        "diff",
        file("a.txt", J48_RESULT.replace("<= 75", "<= 70") + J48_RESULT),
        "-t",
        NUMERIC_WEATHER,
    )
    assert (ran.status, re.findall("Result: (.*)", ran.out)) == (1, ["different.", "same."])


def test_what_was_not_checked_is_named():
    grade = wekaid3.diff(
        RECORDED / "explorer-test.txt",
        FIXTURES / "orchard.weighted.arff",
        test=FIXTURES / "orchard.weighted.arff",
    )
    assert grade.result == "same"
    text = RECORDED / "explorer-training.txt"
    assert (
        wekaid3.diff(text, FIXTURES / "weather.nominal.arff").result
        == "same; not checked: training predictions"
    )


@pytest.mark.parametrize("start", ["0.arff", "1.arff", "3.arff"])
def test_the_printed_commands_reproduce_a_filtered_result(cli, pasted, start):
    filters = ["Remove -R 1", "ReplaceMissingValues", "unsupervised.attribute.Discretize -B 3"]
    path = pasted(filters, "J48", "-M", 3, "-x", 4)
    ran = cli("diff", path, "-t", start)
    commands = re.findall(r"(?m)^  wekaid3 (.*)", ran.out)
    assert (ran.status, len(commands), "optimistic" in ran.out) == (0, 4 - int(start[0]), False)
    outputs = [cli(*shlex.split(command)).out for command in commands]
    assert without_times(outputs[-1]) == without_times(path.read_text())


@pytest.mark.parametrize(
    "words", ["supervised.attribute.Discretize", "supervised.instance.Resample"]
)
def test_a_filter_that_saw_the_test_rows_gets_a_note(cli, pasted, words):
    for mode, is_noted in [(["-x", 3], True), (["-no-cv"], False)]:
        ran = cli("diff", pasted([f"weka.filters.{words} -c last"], "OneR", *mode), "-t", ORCHARD)
        assert (ran.status, "optimistic" in ran.out) == (0, is_noted)


def test_the_seed_and_the_class_are_found(cli, pasted):
    first = next(a.name for a in wekaid3.read(ORCHARD).attributes if a.is_nominal)
    path = pasted([], "NaiveBayes", "-s", 4, "--class", first)
    ran = cli("diff", path, "-t", ORCHARD)
    assert (ran.status, f"-x 10 -s 4 --class {first}" in ran.out) == (0, True)
    assert cli("diff", path, "-t", ORCHARD, "-s", 1).status == 1


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("trees.J48 -C 0.25 -M 2", "functions.SMO -C 1.0", "SMO"),
        (
            "\nInstances:",
            "-weka.filters.unsupervised.attribute.AddNoise-Clast\nInstances:",
            "AddNoise",
        ),
        (
            "trees.J48 -C 0.25 -M 2",
            "meta.CostSensitiveClassifier -C secret.txt",
            "costs are in a file",
        ),
        ("trees.J48 -C 0.25 -M 2", "meta.costsensitiveclassifier -C secret.txt", "in a file"),
        (
            "trees.J48 -C 0.25 -M 2",
            'meta.CostSensitiveClassifier -cost-matrix "[0 1; 1 0]" '
            "-W CostSensitiveClassifier -- -C secret.txt",
            "in a file",
        ),
        ("trees.J48 -C 0.25 -M 2", "meta.Bagging -I 1000000", "more work"),
        ("trees.J48 -C 0.25 -M 2", "meta.AdaBoostM1 -I 100 -W RandomForest", "more work"),
        ("trees.J48 -C 0.25 -M 2", "functions.VotedPerceptron -I 9999", "more work"),
        ("10-fold", "99999-fold", "more work"),
        (
            "\nInstances:",
            "-weka.filters.unsupervised.instance.Resample-S1-Z100000.0\nInstances:",
            "more work",
        ),
        ("trees.J48 -C 0.25 -M 2", "meta.Bagging" + " -I 1 -W Bagging --" * 400, "inside more"),
    ],
    ids=lambda text: text[:50],
)
def test_what_we_cannot_run_is_trouble(cli, file, old, new, named):
    ran = cli("diff", file("a.txt", J48_RESULT.replace(old, new)), "-t", NUMERIC_WEATHER)
    assert (ran.status, named in ran.err) == (2, True), ran


def test_the_work_that_the_user_asks_for_is_not_limited(cli, file):
    words = ["VotedPerceptron", "-I", 9999, "-M", 5, "-t", NUMERIC_WEATHER]
    path = file("a.txt", cli(*words, "--explorer").out)
    assert (cli("diff", path, *words[-2:]).status, cli("diff", path, *words).status) == (2, 0)


def test_a_result_for_other_rows_says_so(cli, file):
    fewer = file("t.arff", NUMERIC_WEATHER.read_text().rstrip().rpartition("\n")[0])
    assert (
        "for 14 rows and 5 attributes, but ours for 13"
        in cli("diff", RECORDED / "explorer-folds.txt", "-t", fewer).out
    )


def test_early_zeros_and_the_padding_of_csv_are_no_difference(cli, file):
    text = cli("ZeroR", "-t", NUMERIC_WEATHER, "--explorer").out
    assert " ? " in text
    early = re.sub(r"(?m)^( +0\.000 .*)$", lambda line: line[0].replace("?    ", "0.000"), text)
    assert cli("diff", file("a.txt", early), "-t", NUMERIC_WEATHER).status == 0
    padded = J48_RESULT.replace("outlook", "\ufeffoutlook").replace("humidity", " humidity")
    assert cli("diff", file("a.txt", padded), "-t", NUMERIC_WEATHER).status == 0


def test_a_report_of_the_older_weka_is_known_by_itself(cli):
    words = ["diff", FIXTURES / "weka/3.6/logistic-separable.txt", "-t", NUMERIC_WEATHER]
    assert (cli(*words).status, cli(*words, "--weka", "3.8").status) == (0, 1)


@pytest.mark.parametrize(
    "learner",
    [
        *sorted(
            set(LEARNERS.built_in) - {"CostSensitiveClassifier", "AttributeSelectedClassifier"}
        ),
        "RandomForest -I 2 -print -O",
    ],
)
def test_every_learners_model_is_compared(cli, file, learner):
    text = cli(*learner.split(), "-t", GMM, "-no-cv").out
    model_end = text.index("Time taken to build")
    changed = re.sub(r"pos|neg|\d", "8", text[:model_end].partition("===\n")[2])
    right = file("right.txt", text)
    wrong = file("wrong.txt", text[: text.index("===\n") + 4] + changed + text[model_end:])
    for other in ([right], ["-t", GMM]):
        assert cli("diff", right, *other).status == 0
        assert cli("diff", wrong, *other).status != 0
