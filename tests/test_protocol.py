"""What every learner and filter gets from declaring its options, also one from outside."""

import json
import runpy
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pytest
from helpers import GMM, NUMERIC_WEATHER, ORCHARD, WEATHER, WEIGHTED
from record_weka import untimed

import wekaid3
from wekaid3 import J48, Discretize, FilteredClassifier, IBk, Id3, Learner, UsageError, option
from wekaid3.filters import FILTERS
from wekaid3.filters.base import RowFilter
from wekaid3.filters.steps import Step
from wekaid3.learners import LEARNERS
from wekaid3.pictures.regions import Raster, regions

BUILT_IN = [each[name] for each in (LEARNERS, FILTERS) for name in each.built_in]


class Answer(NamedTuple):
    chances: np.ndarray

    def distributions(self, data):
        return np.tile(self.chances, (len(data), 1))

    def text(self):
        return f"Always class {self.chances.argmax()}"

    def saved(self):
        return {"chances": self.chances}

    @classmethod
    def opened(cls, saved, header, learner):
        return cls(np.array(saved["chances"]))


@dataclass(frozen=True, kw_only=True)
class NthRow(Learner):
    row: int = option(1, "-N N", "the row whose class is always given", least=1)

    predictor = Answer

    def train(self, data):
        return Answer(np.eye(data.n_classes)[data.y[self.row - 1]])


class Unsaveable(Learner):
    def train(self, data):
        return Answer(np.ones(data.n_classes))


class Mirror(Step):
    saved_type = "mirror"

    def apply(self, data):
        return replace(data, columns=(-data.columns[0], *data.columns[1:]))

    def saved(self):
        return {}

    @classmethod
    def opened(cls, saved, header):
        return cls()


class Negate(wekaid3.Filter):
    def learn(self, data):
        return Mirror()


class FirstThree(RowFilter):
    def sample(self, data):
        return data.take(slice(3))


def test_a_learner_from_outside_runs_saves_loads_and_is_wrapped(cli, tmp_path):
    assert NthRow(row=3).fit(WEATHER).predict(WEATHER)[0] == "yes"
    assert "Options: -N 3 \n" in cli("NthRow", "-N", 3, "-t", WEATHER).out
    assert "-N (row) must be 1 or more" in cli("NthRow", "-N", 0, "-t", WEATHER).err
    for learner in (
        NthRow(row=3),
        FilteredClassifier(learner=FilteredClassifier(learner="NthRow -N 3")),
    ):
        model = learner.fit(NUMERIC_WEATHER)
        model.save(tmp_path / "m.json")
        loaded = wekaid3.load(tmp_path / "m.json")
        assert (str(loaded), loaded.learner) == (str(model), model.learner)
        assert str(loaded).endswith("Always class 0")
        assert wekaid3.cross_validate(learner, NUMERIC_WEATHER, 2).total == 14


def test_a_learner_from_outside_gets_an_estimator():
    from wekaid3.sklearn import NthRowClassifier

    assert NthRowClassifier(row=2).fit([[1], [2]], ["a", "b"]).predict([[1]]).tolist() == ["b"]


def test_a_model_that_cannot_be_saved_or_opened_says_why(tmp_path):
    with pytest.raises(UsageError, match="`saved` and `opened`"):
        Unsaveable().fit(WEATHER).save(tmp_path / "m.json")
    assert not list(tmp_path.iterdir())
    NthRow().fit(WEATHER).save(path := tmp_path / "m.json")
    path.write_text(path.read_text().replace("NthRow", "Elsewhere"))
    with pytest.raises(wekaid3.DataError, match="import it before loading"):
        wekaid3.load(path)


@pytest.mark.parametrize("kind", BUILT_IN, ids=lambda kind: kind.__name__)
def test_each_class_is_public_and_documents_its_options(kind):
    assert getattr(wekaid3, kind.__name__) is kind
    own = [each.name for each in kind.options() if each.usage]
    assert vars(kind)["__doc__"]
    assert not [name for name in own if f"`{name}`" not in kind.__doc__]


def test_options_are_checked_and_stored_in_their_own_type(tmp_path):
    J48(min_leaf=2.0, confidence=np.float32(0.5), binary=np.True_).fit(WEATHER).save(tmp_path / "m")
    options = json.loads((tmp_path / "m").read_text())["learner"]["options"]
    assert [repr(options[key]) for key in ("min_leaf", "confidence", "binary")] == [
        "2",
        "0.5",
        "True",
    ]
    assert wekaid3.load(tmp_path / "m").learner == J48(confidence=0.5, binary=True)


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        (IBk, {"k": 2.5}, "must be a whole number"),
        (IBk, {"k": "3"}, "must be a whole number"),
        (IBk, {"k": True}, "must be a whole number"),
        (IBk, {"k": 0}, "1 or more"),
        (IBk, {"similarity": "no"}, "True or False"),
        (IBk, {"similarity": True, "inverse_distance": True}, "no use with -I"),
        (J48, {"confidence": float("nan")}, "a number"),
        (J48, {"confidence": 0.1, "unpruned": True}, "no use with -U"),
        (J48, {"seed": 2}, "goes with -R"),
        (Id3, {"weka": "3.7"}, "3.8 or 3.6"),
        (Discretize, {"bins": 10**6}, "or less"),
        (FilteredClassifier, {"learner": Discretize()}, "expected a learner"),
        (FilteredClassifier, {"filter": "Discretize"}, "say supervised"),
    ],
)
def test_bad_options(kind, options, words):
    with pytest.raises(UsageError, match=words):
        kind(**options)


@pytest.mark.parametrize(
    "learner",
    [
        J48(unpruned=True),
        J48(confidence=0.1, min_leaf=3),
        Id3(max_depth=1),
        FilteredClassifier(filter=Discretize(bins=2), learner=FilteredClassifier(learner=IBk(k=2))),
    ],
)
def test_the_apis_report_is_the_command_lines(cli, learner):
    report = wekaid3.report(learner, NUMERIC_WEATHER)
    assert report.startswith("\nOptions: -")
    ran = cli(learner.weka_name, "-t", NUMERIC_WEATHER, *learner.given_options())
    assert untimed(report) == untimed(ran.out)


def test_the_dialect_reaches_every_depth():
    deep = FilteredClassifier(learner=FilteredClassifier(filter="MultiFilter"), weka="3.6")
    assert {deep.learner.learner.weka, deep.learner.filter.filters[0].weka} == {"3.6"}


def test_weights_are_resampled_once_for_a_learner_that_takes_none():
    nested = FilteredClassifier(filter="AllFilter", learner=FilteredClassifier(learner=Id3()))
    assert nested.fit(WEIGHTED).tree.weight[0] % 1 == 0


def test_a_filter_in_python():
    data = wekaid3.read(NUMERIC_WEATHER)
    fitted = Discretize(bins=2, columns="2").fit(data.take(slice(7)))
    assert fitted.training.attributes[1].labels == ("'(-inf-74.5]'", "'(74.5-inf)'")
    assert fitted.apply(data).columns[1].tolist() == (data.columns[1] > 74.5).tolist()
    assert fitted.apply(data).relation.endswith("Discretize-B2-M-1.0-R2-precision6")


def test_a_filter_of_rows_leaves_test_rows_alone():
    assert (FirstThree.changes_rows, Discretize.changes_rows) == (True, False)
    assert wekaid3.MultiFilter(filters=[Discretize(), FirstThree()]).changes_rows
    model = FilteredClassifier(filter=FirstThree(), learner=Id3()).fit(WEATHER)
    assert (model.tree.weight[0], wekaid3.evaluate(model, WEATHER).total) == (3, 14)


def test_an_unknown_filter_is_honoured_or_refused(cli, tmp_path):
    words = ["FilteredClassifier", "-F", "Negate", "-t", GMM, "-no-cv", "-d", tmp_path / "m"]
    ran = cli(*words, "--export", tmp_path / "t.py")
    assert (ran.status, "cannot write this filter" in ran.err) == (2, True)
    assert not list(tmp_path.iterdir())
    cli(*words)
    data = wekaid3.read(GMM)
    mirrored, plain = regions(wekaid3.load(tmp_path / "m"), data), J48().fit(data)
    assert isinstance(mirrored, Raster)
    x, y = data.columns[:2]
    drawn = mirrored.values[
        mirrored.y_edges.searchsorted(y) - 1, mirrored.x_edges.searchsorted(x) - 1
    ]
    assert (drawn == plain.predict_proba(data).argmax(axis=1)).mean() > 0.9


def test_exported_code_takes_booleans_for_labels(cli, tmp_path):
    cli("-t", WEATHER, "--export", tmp_path / "t.py")
    predict = runpy.run_path(str(tmp_path / "t.py"))["predict"]
    assert [predict(["rainy", "mild", "high", windy]) for windy in (True, np.False_)] == [
        "no",
        "yes",
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("SMO", "SMO is a Weka class that wekaid3 lacks"),
        ("Vote", "Vote is a Weka class that wekaid3 lacks"),
        ("weka.classifiers.trees.Rare", "Rare is a Weka class that wekaid3 lacks"),
        ("J84", "Did you mean 'J48'"),
        ("covert", "Did you mean 'convert'"),
    ],
)
def test_names_that_we_lack(cli, name, words):
    ran = cli(name, "-t", WEATHER)
    assert (ran.status, words in ran.err) == (2, True)


def test_a_loaded_model_keeps_its_class(cli, tmp_path):
    cli("-t", ORCHARD, "-no-cv", "-d", tmp_path / "m")
    assert cli("-l", tmp_path / "m", "-T", ORCHARD, "-c", "last").status == 0
    assert "Leave out -c" in cli("-l", tmp_path / "m", "-T", ORCHARD, "-c", 3).err
