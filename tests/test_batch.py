import csv
import os
import shutil

import pytest
from helpers import FIXTURES, GMM, GMM_TEST, WEATHER, hostile_file, some_learner
from record_weka import untimed

import wekaid3
from wekaid3.learners import LEARNERS
from wekaid3.studies.families import find_families


def results(folder):
    with open(folder / "results.csv", newline="") as file:
        return list(csv.DictReader(file))


def test_files_are_grouped_by_name(file, tmp_path):
    names = "hw_gmm_25 hw_gmm_100 hw_gmm_test hw_step-50 hw_step_test statlog statlog_test br-train br-test lone"
    for name in [*names.split(), "monks-1.train", "monks-1.test", "monks-2.train", "monks-2.test"]:
        file(f"{name}.arff", "")
    found = {
        family.name: (
            [os.path.basename(path)[:-5] for path in family.training],
            os.path.basename(family.test or ""),
        )
        for family in find_families([str(tmp_path)])
    }
    assert found == {
        "br": (["br-train"], "br-test.arff"),
        "hw_gmm": (["hw_gmm_100", "hw_gmm_25"], "hw_gmm_test.arff"),
        "hw_step": (["hw_step-50"], "hw_step_test.arff"),
        "lone": (["lone"], ""),
        "monks": (["monks-1.train"], "monks-1.test.arff"),
        "monks (2)": (["monks-2.train"], "monks-2.test.arff"),
        "statlog": (["statlog"], "statlog_test.arff"),
    }


@pytest.mark.parametrize(
    "pairs",
    [
        "train1:test1 train2:test2 train3:",
        "train1:test train2:test",
        "wTrain:wTest xTrain:xTest",
        "wTrain1:wTest wTrain2:wTest",
        "hw1train:hw1test hw2Training:hw2Testing",
        "wtrain:wtest XTRAIN:XTEST",
        "train_iris:test_iris trainA:testA TrainingSet:TestSet",
        "Iris_25:iris_test wine:wineTest",
        "latest_train:latest_test contest:contest_test",
        "con: contest: la: latest: constrain: CONTEST1: train:",
        "bloodTest: test1: test_scores: scores:",
    ],
)
def test_training_and_test_files_pair(file, tmp_path, pairs):
    expected = dict(pair.split(":") for pair in pairs.split())
    for name in filter(None, [*expected, *expected.values()]):
        file(f"{name}.csv", "")
    assert expected == {
        os.path.basename(path)[:-4]: os.path.basename(family.test or "")[:-4]
        for family in find_families([str(tmp_path)])
        for path in family.training
    }


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


OUTPUTS = ["results.csv", "report.html", "reports/hw_gmm_100_J48.txt", "curves/hw_gmm_J48.dat"]


@pytest.mark.parametrize("name", OUTPUTS)
@pytest.mark.parametrize("earlier", ["no run", "a run", "a run with no record"])
def test_a_users_file_is_never_written_over(cli, file, tmp_path, name, earlier):
    words = ["batch", GMM, "-o", tmp_path, "--learner", "J48", "--no-plots"]
    if earlier != "no run":
        cli(*words)
    if earlier == "a run with no record":
        (tmp_path / ".wekaid3-batch").unlink()
    file(name, "mine\n")
    before = contents(tmp_path)
    ran = cli(*words)
    assert (ran.status, name in ran.err) == (2, True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("weka", ["3.8", "3.6"])
@pytest.mark.parametrize("has_record", [True, False])
def test_a_batch_writes_over_its_own_files(tmp_path, has_record, weka):
    for learner in ("J48", "ZeroR", "J48"):
        plots = learner == "J48" and weka == "3.8" and not has_record
        wekaid3.batch(GMM, tmp_path, learners=[learner], plots=plots, weka=weka)
        assert results(tmp_path)[0]["learner"] == learner
        if not has_record:
            (tmp_path / ".wekaid3-batch").unlink()


@pytest.mark.parametrize("n_rows", [2, 6])
def test_few_rows_get_a_fold_each_unless_more_are_asked_for(cli, tmp_path, n_rows):
    wekaid3.write(wekaid3.read(WEATHER).take(slice(1, n_rows + 1)), path := tmp_path / "few.arff")
    words = ["batch", path, "-o", tmp_path / "out", "--no-plots"]
    ran = cli(*words)
    assert (ran.status, ran.err.count("cannot fill 10 folds")) == (0, 1)
    assert cli(*words, "-x", 10).status == 1


def test_a_note_on_a_file_comes_once(cli, file, tmp_path):
    text = "@relation r\n@attribute s string\n@attribute a {x,y}\n@attribute c {p,q}\n@data\n"
    path = file("f.arff", text + "one,x,p\ntwo,y,q\n" * 6)
    err = cli("batch", path, "-o", tmp_path / "out", "--no-plots").err
    assert err.count("left out the string") == 1


def test_reading_options_are_keywords_that_hold_for_test_files_too(file, tmp_path):
    file("train.csv", "p,x\nq,y\n" * 3)
    file("test.csv", "p,x\nq,y\nq,x\nq,y\n")
    (run,) = wekaid3.batch(tmp_path, learners=["Id3"], no_header=True, target=1).runs
    assert (run.n, run.accuracy) == (6, 75)
    with pytest.raises(wekaid3.UsageError, match="Did you mean 'target'"):
        wekaid3.batch(tmp_path, targit=1)


def test_the_homework(cli, tmp_path):
    assert cli("batch", FIXTURES / "hw", "-o", tmp_path, "--no-plots").status == 0
    rows = results(tmp_path)
    assert len(rows) == 60
    assert [row["n"] for row in rows[:30:6]] == ["25", "50", "100", "250", "500"]
    weka = (FIXTURES / "weka/3.8/ibk.txt").read_text()
    assert untimed((tmp_path / "reports/hw_gmm_100_IBk-K-5.txt").read_text()) == weka
    row = next(
        row for row in rows if (row["train"], row["learner"]) == ("hw_gmm_100.arff", "IBk -K 5")
    )
    assert row["accuracy"] == "85.6000"
    assert "100 85.6000\n" in (tmp_path / "curves/hw_gmm_IBk-K-5.dat").read_text()
    assert not (tmp_path / "pictures").exists()


def test_pictures_are_inside_the_page(tmp_path):
    wekaid3.batch(GMM, tmp_path, learners=["J48", "Logistic"])
    assert len(list(tmp_path.glob("pictures/*.png"))) == 2
    page = (tmp_path / "report.html").read_text()
    assert page.count('src="data:image/png;base64,') == page.count("src=") == 2


def test_each_file_is_read_once(monkeypatch):
    from wekaid3.studies import batch

    read, real = [], batch.as_dataset
    monkeypatch.setattr(batch, "as_dataset", lambda p, *more: read.append(p) or real(p, *more))
    wekaid3.batch(FIXTURES / "hw", learners=["ZeroR", "J48"])
    assert len(read) == len(set(read)) == 12


def test_a_bad_file_spoils_only_its_own_cells(cli, file, tmp_path):
    shutil.copy(WEATHER, file("in/good.arff", ""))
    file("in/bad.arff", "@relation r\n")
    ran = cli("batch", tmp_path / "in", "-o", tmp_path / "out", "--learner", "J48", "--no-plots")
    assert ran.status == 1
    assert "by cross-validation" in ran.out
    assert [(row["status"], row["accuracy"]) for row in results(tmp_path / "out")] == [
        ("error", ""),
        ("ok", "50.0000"),
    ]


@pytest.mark.parametrize(
    ("learners", "status", "mark"), [([], 0, "n/a"), (["--learner", "VotedPerceptron"], 1, "error")]
)
def test_only_a_chosen_learner_fails_by_not_suiting(cli, tmp_path, learners, status, mark):
    ran = cli("batch", FIXTURES / "contact-lenses.arff", "-o", tmp_path, "--no-plots", *learners)
    assert ran.status == status
    assert f"{mark}: " in ran.out


def test_a_named_test_file_is_not_trained_on():
    runs = wekaid3.batch([GMM, GMM_TEST], test=GMM_TEST, learners=["ZeroR"]).runs
    assert [(run.train, run.test) for run in runs] == [(str(GMM), str(GMM_TEST))]


def test_names_stay_text(cli, tmp_path):
    path = hostile_file(tmp_path, "=<b>$x$&_%.arff", numeric=True)
    words = ["batch", path, "-o", tmp_path / "out", "--learner", "J48", "--format"]
    assert r"=\textless{}b\textgreater{}\$x\$\&\_\%" in cli(*words, "latex").out
    assert "<b>" not in (tmp_path / "out/report.html").read_text()
    assert results(tmp_path / "out")[0]["train"].startswith("'=")
    assert r"\<b\>\$x\$" in cli(*words, "markdown", "--no-plots").out


@pytest.mark.filterwarnings("ignore")
def test_every_learner_can_take_part(tmp_path):
    learners = [some_learner(name) for name in LEARNERS.built_in]
    runs = wekaid3.batch(GMM, tmp_path, learners=learners, plots=False).runs
    for run, learner in zip(runs, learners, strict=True):
        assert run.accuracy == wekaid3.evaluate(learner.fit(GMM), GMM_TEST).accuracy
        assert LEARNERS.make(run.learner) == learner
    assert len(list(tmp_path.glob("reports/*"))) == len(learners)
