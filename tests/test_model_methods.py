import pickle
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from helpers import NUMERIC_WEATHER, ORCHARD, RENTS, WEATHER, WEIGHTED, arff, values

import wekaid3
from wekaid3 import J48, DataError, Id3, Logistic, UsageError, ZeroR
from wekaid3.cli.extras import show_working
from wekaid3.reports.as_json import plain

DAY = {"outlook": "sunny", "temperature": 80, "humidity": 90, "windy": True}


def records(data):
    return [dict(zip([a.name for a in data.attributes], row)) for row in values(data)]


@pytest.mark.parametrize(
    ("learner", "path"),
    [(Id3(), ORCHARD), (J48(), WEIGHTED), (Logistic(), ORCHARD), (Id3(), RENTS)],
)
def test_dictionaries_are_answered_as_the_file_is(learner, path):
    data = wekaid3.read(path)
    model = learner.fit(data)
    assert model.predict_proba(records(data)).tolist() == model.predict_proba(data).tolist()
    assert [model.predict(row) for row in records(data)[:9]] == model.predict(data)[:9].tolist()


def test_one_dictionary_gets_one_answer():
    model = J48().fit(NUMERIC_WEATHER)
    assert model.predict(DAY) == "no"
    assert model.predict(DAY | {"humidity": "70"}) == "yes"
    assert model.predict(DAY | {"outlook": "rainy"}) == "no"
    assert model.predict(DAY | {"outlook": "rainy", "windy": False}) == "yes"
    for gap in (None, "?", "", float("nan"), pd.NA):
        assert model.predict_proba(DAY | {"humidity": gap}).tolist() == pytest.approx([0.4, 0.6])
    assert model.predict([]).tolist() == []


def test_numbers_taken_as_labels_and_dates(file):
    coded = Id3().fit(file("t.csv", "a,c\n1,p\n2,q\n3,p\n"))
    assert coded.predict([{"a": 2}, {"a": 3.0}, {"a": "2"}]).tolist() == ["q", "p", "q"]
    text = "@relation r\n@attribute d date yyyy-MM-dd\n@attribute c {p,q}\n@data\n2020-01-01,p\n2020-01-03,q\n"
    dated = Id3(numeric="threshold").fit(arff(text))
    assert dated.predict([{"d": date(2020, 1, 2)}, {"d": "2020-01-02T01:00"}]).tolist() == [
        "p",
        "q",
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"outlok": "sunny"}, "lacks 'outlook'. Is it the one named 'outlok'"),
        ({"outlook": "sunny"}, "lacks 'temperature'. Give None"),
        (DAY | {"humidity": "damp"}, "'humidity' takes a number, not 'damp'"),
        (DAY | {"outlook": ["sunny", "rainy"]}, "a list of dictionaries"),
    ],
)
def test_a_bad_dictionary_is_named(row, message):
    with pytest.raises(DataError, match=message):
        J48().fit(NUMERIC_WEATHER).predict(row)


def test_the_methods_print_what_the_flags_do(cli):
    data = wekaid3.read(NUMERIC_WEATHER)
    model = J48().fit(data)
    for shown, flags in (
        (model.rules(), ["--rules"]),
        (model.explain(1), ["--explain", 1]),
        (model.why(records(data)[0]), ["--why", 1]),
        (model.why(data.take(slice(1))), ["--why", 1]),
        (model.why(pd.DataFrame(records(data)).iloc[0]), ["--why", 1]),
    ):
        assert f"{shown}\n" == cli("J48", "-t", NUMERIC_WEATHER, *flags).out
    assert len(model.rules()) == 5
    assert model.rules()[0].conditions == ["outlook = sunny", "humidity <= 75"]
    assert (model.why(DAY).prediction, model.why(DAY).actual) == ("no", "missing")
    with pytest.raises(UsageError, match="one row, not 14"):
        model.why(data)


def test_a_copy_on_disk_holds_no_training_rows():
    model = Id3().fit(WEATHER)
    assert model.why(3).prediction == "yes"
    with pytest.raises(UsageError, match="needs the rows"):
        pickle.loads(pickle.dumps(model)).explain()


@pytest.mark.parametrize("learner", [Id3(), J48()])
def test_other_rows_are_not_taken_for_the_training_rows(learner, tmp_path):
    data = wekaid3.read(WEATHER)
    learner.fit(data).save(tmp_path / "m")
    model = wekaid3.load(tmp_path / "m")
    assert str(model.explain(training=WEATHER)) == str(learner.fit(data).explain())
    with pytest.raises(DataError, match="not the rows"):
        model.explain(training=data.take(slice(9)))
    with pytest.raises(DataError, match="not the rows"):
        model.draw(tmp_path / "t.html", training=data.take(slice(9)))


class Tally(NamedTuple):
    n_rows: int

    def text(self):
        return f"  {self.n_rows} seen\n"


def test_a_predictor_can_bring_its_own_working():
    model, data = ZeroR().fit(WEATHER), wekaid3.read(WEATHER)

    class Teller:
        distributions = staticmethod(model.predictor.distributions)
        why = working = staticmethod(lambda rows: Tally(len(rows)))

    parts = show_working(replace(model, predictor=Teller()), data, None, {"explain": 1, "why": 2})
    assert parts["explain"].text() == "  14 seen\n"
    assert parts["why"].text() == "Row 2\n  1 seen\nPredicted: yes. Actual: no.\n"
    assert plain(parts["why"].data)["working"] == {"n_rows": 1}


def test_a_row_may_be_a_series_or_have_its_names_in_another_case():
    model = J48().fit(NUMERIC_WEATHER)
    loud = {name.upper(): value for name, value in DAY.items()} | {"PLAY": "yes"}
    for row in (pd.Series(DAY), loud, pd.Series(loud)):
        assert model.predict(row) == "no"
        assert model.predict_proba(row).tolist() == [0, 1]
    for row in (loud, pd.Series(loud), pd.DataFrame([loud])):
        assert str(model.why(row)).endswith("Actual: yes.")
    assert model.predict(DAY | {"HUMIDITY": 60}) == "no"


def test_a_rows_number_may_come_from_numpy():
    model = J48().fit(NUMERIC_WEATHER)
    assert str(model.why(np.int64(3))) == str(model.why(3))


def test_a_depth_is_a_whole_number(tmp_path):
    model = J48().fit(NUMERIC_WEATHER)
    with pytest.raises(UsageError, match=r"1 or more, not 1\.5"):
        model.explain(1.5)
    with pytest.raises(UsageError, match="0 or more, not -1"):
        model.draw(tmp_path / "tree.dot", -1)


def test_counts_of_classes_that_are_numbers_can_be_told_from_them(file):
    model = Id3().fit(file("bits.csv", "a,y\np,0\np,0\nq,1\n"))
    assert str(model.explain()).startswith('Root: 3 rows (2 "0", 1 "1")')
    assert 'in training: 2 "0"' in str(model.why(1))
