import json

import pytest
from helpers import FIXTURES, ORCHARD, RENTS, WEATHER, WEIGHTED

import wekaid3
from wekaid3 import J48, FilteredClassifier, IBk, Id3, Logistic, VotedPerceptron, ZeroR

CHAIN = 'MultiFilter -F ReplaceMissingValues -F "unsupervised.attribute.Discretize -B 3"'
TWO_CLASSES = wekaid3.read(ORCHARD, target="netted")


@pytest.mark.parametrize(
    ("learner", "source"),
    [
        (Id3(), ORCHARD),
        (Id3(numeric="threshold", simplify=True, empty_leaf="majority"), WEIGHTED),
        (Id3(), RENTS),
        (J48(weka="3.6", binary=True, laplace=True), WEIGHTED),
        (Logistic(), ORCHARD),
        (IBk(k=3, inverse_distance=True), WEIGHTED),
        (VotedPerceptron(exponent=2), TWO_CLASSES),
        (ZeroR(), RENTS),
        (FilteredClassifier(filter=CHAIN, learner=Id3()), ORCHARD),
    ],
)
def test_a_loaded_model_is_the_saved_one(tmp_path, learner, source):
    model = learner.fit(source)
    model.save(tmp_path / "m.json")
    loaded = wekaid3.load(tmp_path / "m.json")
    assert (str(loaded), repr(loaded)) == (str(model), repr(model))
    assert loaded.predict_proba(source).tolist() == model.predict_proba(source).tolist()


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("models/*.json")), ids=lambda path: path.stem)
def test_format_1_still_opens(cli, path):
    content = json.loads(path.read_text())
    assert content["version"] == 1
    assert str(wekaid3.load(path)).split("\n") == content["text"]
    assert (
        cli("-l", path, "-T", ORCHARD, "-p", 0, "-distribution").out
        == path.with_suffix(".txt").read_text()
    )


def test_ibk_keeps_the_ranges_of_the_rows_that_boosting_tested_it_on(tmp_path):
    model = wekaid3.AdaBoostM1(learner="IBk -K 3", resample=True).fit(
        FIXTURES / "hw/hw_gmm_100.arff"
    )
    model.save(tmp_path / "model.json")
    members = (each.predictor.members for each in (model, wekaid3.load(tmp_path / "model.json")))
    for built, loaded in zip(*members, strict=True):
        assert loaded.predictor.queried[:, :2].tolist() == built.predictor.queried[:, :2].tolist()


def test_loading_reports_as_weka_does(cli, tmp_path):
    cli("J48", "-t", WEATHER, "-d", tmp_path / "m")
    out = cli("J48", "-l", tmp_path / "m", "-T", WEATHER).out
    assert "J48 pruned tree" in out
    assert "=== Error on test data ===" in out
    assert "Relative" not in out
    assert "holds a J48" in cli("IBk", "-l", tmp_path / "m", "-T", WEATHER).err


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:200].encode(), "cut off"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
        (lambda text: text.replace('"counts"', '"c"'), "lacks 'counts'"),
        (lambda text: text.replace('"attribute": [0,', '"attribute": [-1,'), "damaged"),
        (lambda text: b"\xac\xed\x00\x05sr\x00\x1aweka", "Java"),
        (lambda text: "[1]", "not a wekaid3 model"),
    ],
)
def test_unusable_files(cli, file, tmp_path, damage, words):
    Id3().fit(WEATHER).save(tmp_path / "m")
    ran = cli("-l", file("bad", damage((tmp_path / "m").read_text())), "-T", WEATHER)
    assert (ran.status, ran.out) == (1, "")
    assert words in ran.err
