import csv
import os
import shutil

import pytest
from helpers import FIXTURES, GMM, GMM_TEST, WEATHER, hostile_file
from record_weka import untimed

import wekaid3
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
    from wekaid3.formats import loading

    read, real = [], loading.read_text
    monkeypatch.setattr(loading, "read_text", lambda path: read.append(path) or real(path))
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
