import csv
import math
import os

import numpy as np
import pandas as pd
import pytest
from helpers import (
    FIXTURES,
    GMM,
    HOSTILE,
    NUMERIC_WEATHER,
    RENTS,
    RESTAURANT,
    WEATHER,
    noisy_table,
    some_learner,
)
from scipy import stats

import wekaid3
from wekaid3 import J48, Note, experiment
from wekaid3.evaluation.significance import compare
from wekaid3.learners import LEARNERS
from wekaid3.support import parallel

TWO = ["--learner", "J48", "--learner", "ZeroR", "--runs", 2, "-x", 3]
# The results files that Weka's Experimenter wrote for 1 run of 3 folds.
RECORDED = {
    "gaps": (["filters/unlabelled", "rules/weighted", "rules/gaps"], ["J48", "NaiveBayes"]),
    "unclassified": (["restaurant", "contact-lenses"], ["Id3"]),
    "numeric": (["rents"], ["REPTree"]),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", RECORDED)
def test_every_measure_of_every_fold_is_wekas(tmp_path, name):
    files, learners = RECORDED[name]
    paths = [FIXTURES / f"{file}.arff" for file in files]
    experiment(paths, learners, runs=1, folds=3, csv=tmp_path / "folds.csv")
    ours = pd.read_csv(tmp_path / "folds.csv")
    recorded = wekaid3.read(FIXTURES / f"experiments/{name}.arff")
    weka = {each.name: column for each, column in zip(recorded.attributes, recorded.columns)}
    shared = [column for column in ours if column in weka and not column.startswith("Key")]
    assert len(shared) > (8 if name == "numeric" else 45)
    for column in shared:
        assert np.array_equal(ours[column], weka[column], equal_nan=True), column
    assert list(ours)[:6] == list(weka)[:6]
    assert ours["Key_Fold"].tolist() == (weka["Key_Fold"] + 1).tolist()


def test_the_test_is_students_with_a_wider_variance():
    draw = np.random.default_rng(1)
    base, other = draw.normal(80, 3, 30), draw.normal(82, 3, 30)
    plain, corrected = (compare(base, other, share, 0.05) for share in (0, 1 / 9))
    assert (plain.t, plain.p) == pytest.approx(tuple(stats.ttest_rel(base, other)))
    assert corrected.t == pytest.approx(plain.t / math.sqrt(1 + 30 / 9))
    assert (plain.mark, corrected.mark, compare(other, base, 0, 0.05).mark) == ("v", "", "*")
    assert (plain.mean, plain.std) == pytest.approx((other.mean(), other.std(ddof=1)))


def test_a_constant_gap_is_significant_and_none_is_not():
    figures = np.array([1.0, 2.0, np.nan, 4.0])
    assert compare(figures, figures + 1, 0.1, 0.05)[-2:] == (0, "v")
    assert compare(figures, figures, 0.1, 0.05)[-2:] == (1, "")
    assert compare(figures, np.ones(4), 0.1, 0.05).n == 3


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", LEARNERS.built_in)
def test_a_run_is_the_cross_validation_with_that_seed(name):
    learner = some_learner(name)
    (row,) = experiment(GMM, ["Id3", learner], runs=2, folds=3, measure="number_correct").rows
    correct = sum(fold.figures[-1, 0] for fold in row.folds if fold.run == 2)
    assert correct == wekaid3.cross_validate(learner, GMM, 3, seed=2).correct


def test_json_has_the_table_and_the_folds(cli, cli_json):
    words = ["experiment", GMM, WEATHER, *TWO]
    found = cli_json(*words)
    base, other = found["results"][:2]
    assert (other["dataset"], other["learner"], other["mark"]) == ("hw_gmm", "ZeroR", "*")
    assert other["mean"] == pytest.approx(np.mean(other["folds"]))
    assert other["p"] < 0.05 < base["p"]
    assert found["tallies"] == {"ZeroR": {"larger": 0, "same": 1, "smaller": 1}}
    assert f"{other['mean']:.2f} *" in cli(*words).out


def test_markdown_and_latex_have_the_cells_of_the_table(cli, cli_json):
    words = ["experiment", GMM, *TWO, "--deviations"]
    cell = cli_json(*words)["results"][1]
    mean, std = f"{cell['mean']:.2f}", f"{cell['std']:.2f}"
    assert f"| {mean} ± {std} \\* |" in cli(*words, "--format", "markdown").out
    assert f"& {mean} $\\pm$ {std} {{*}} \\\\" in cli(*words, "--format", "latex").out
    assert "±" not in cli(*words[:-1], "--format", "markdown").out


def test_users_text_stays_text(cli, file, tmp_path):
    name = "=1+1 | <b> $x$ & a_b"
    path = file("r.arff", WEATHER.read_text().replace("@relation weather", f"@relation '{name}'"))
    words = ["experiment", path, *TWO, "--csv", tmp_path / "f.csv", "--format"]
    assert r"| =1+1 \| \<b\> \$x\$ \& a_b |" in cli(*words, "markdown").out
    assert r"=1+1 \textbar{} \textless{}b\textgreater{} \$x\$ \& a\_b &" in cli(*words, "latex").out
    first = next(csv.DictReader((tmp_path / "f.csv").read_text().splitlines()))
    assert (first["Key_Dataset"], first["Key_Scheme_options"]) == (f"'{name}", "'-C 0.25 -M 2")


def test_files_of_one_relation_are_pooled_with_a_note_unless_told(cli):
    words = ["experiment", WEATHER, NUMERIC_WEATHER, *TWO]
    pooled, apart = cli(*words), cli(*words, "--by-file")
    assert "(12)" in pooled.out
    assert "--by-file" in pooled.err
    assert all(f"weather.{kind}" in apart.out for kind in ("nominal", "numeric"))
    assert not apart.err


def test_data_in_memory_is_never_pooled():
    frame = pd.DataFrame({"class": HOSTILE[:2] * 6, "a": range(12)})
    study = experiment([noisy_table(1), noisy_table(2)], J48(), runs=1)
    assert [row.name for row in study.rows] == ["table", "table (2)"]
    assert experiment(frame, "ZeroR", runs=1, folds=2, target="class").rows[0].cells[0].mean == 50


def test_learners_are_told_apart_by_our_options_and_not_by_spelling():
    with pytest.warns(Note, match="same learner"):
        study = experiment(RESTAURANT, ["Id3", "Id3 --max-depth 1", "J48", "J48 -M 2"], runs=1)
    assert list(study.learners) == ["Id3", "Id3 --max-depth 1", "J48"]
    assert "(2) trees.Id3 '--max-depth 1' " in str(study)


def test_a_folder_and_a_numeric_class_need_no_more_words(cli):
    assert (
        "(24)" in cli("experiment", FIXTURES / "hw", "--learner", "J48", "--runs", 2, "-x", 2).out
    )
    assert experiment(RENTS, "REPTree", runs=1).measure == "Correlation_coefficient"


def test_what_a_learner_does_beyond_weka_is_noted(cli):
    assert (
        "Id3 on 'hw_gmm_100.arff': discretised"
        in cli("experiment", GMM, *TWO, "--learner", "Id3").err
    )


def test_cores_do_not_change_the_result_and_progress_counts_folds(monkeypatch):
    counts = []

    def progress(steps, count):
        counts.append(count)
        return steps

    def run():
        study = experiment([GMM, WEATHER], ["RandomTree", "J48"], runs=2, progress=progress)
        return [fold.figures.tolist() for row in study.rows for fold in row.folds]

    monkeypatch.setattr(parallel, "n_workers", lambda: 1)
    alone = run()
    monkeypatch.setattr(parallel, "n_workers", lambda: 3)
    monkeypatch.setattr(parallel, "_WORTHWHILE_SECONDS", 0)
    assert (run(), counts) == (alone, [40, 40])


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([WEATHER], 2, "--learner"),
        (TWO, 2, "files or folders"),
        ([WEATHER, *TWO, "--measure", "Percent_corect"], 2, "Did you mean 'Percent_correct'"),
        ([RENTS, "--learner", "ZeroR", "--measure", "F_measure"], 2, "needs a nominal class"),
        ([WEATHER, RENTS, "--learner", "ZeroR"], 1, "an experiment for each kind"),
        ([RENTS, *TWO], 1, "J48 needs a nominal class"),
        ([WEATHER, "--learner", "J48", "-x", 15], 1, "-x 14 or fewer"),
        ([WEATHER, "--learner", "J48", "-x", 1], 2, "at least 2 folds"),
        ([WEATHER, "--learner", "J48", "-x", 0], 2, "at least 2 folds"),
        ([WEATHER, "--learner", "J48", "--runs", 0], 2, "from 1 to 10,000"),
        ([WEATHER, "--learner", "J48", "--runs", 10**12], 2, "from 1 to 10,000"),
        ([WEATHER, *TWO, "--alpha", 5], 2, "between 0 and 1"),
        ([WEATHER, *TWO, "--json", "--format", "latex"], 2, "not both"),
        ([WEATHER, "nowhere.arff", *TWO], 1, "nowhere.arff"),
        ([FIXTURES / "cases", *TWO], 1, "no data files"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(cli, tmp_path, words, status, message):
    ran = cli("experiment", *words, "--csv", tmp_path / "folds.csv")
    assert (ran.status, ran.out, os.listdir(tmp_path)) == (status, "", [])
    assert message in ran.err


def test_the_csv_goes_over_no_input_and_into_no_missing_folder(cli, file, tmp_path):
    path = file("w.arff", WEATHER.read_text())
    assert "also an input" in cli("experiment", path, *TWO, "--csv", path).err
    for target in (tmp_path / "no/f.csv", tmp_path):
        assert "a folder that exists" in cli("experiment", path, *TWO, "--csv", target).err
