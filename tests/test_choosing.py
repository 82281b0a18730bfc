import warnings

import pandas as pd
import pytest
from helpers import values

import wekaid3
from wekaid3 import DataError, Note, UsageError
from wekaid3.formats.given import rows_as_given

ROWS = "k1,x,1,p\nk2,y,2,q\nk3,x,3,p\nk4,y,3,q\n"
TABLE = "key,sun-light,n,c\n" + ROWS
ARFF = (
    "@relation r\n@attribute key {k1,k2,k3,k4}\n@attribute sun-light {x,y}\n"
    "@attribute n real\n@attribute c {p,q}\n@data\n" + ROWS
)


def names(data):
    return [attribute.name for attribute in data.attributes]


@pytest.fixture(params=["csv", "arff", "frame"])
def source(request, file):
    if request.param == "arff":
        return file("t.arff", ARFF)
    return file("t.csv", TABLE) if request.param == "csv" else pd.read_csv(file("t.csv", TABLE))


@pytest.mark.parametrize(
    ("options", "kept", "target"),
    [
        ({"ignore": "key"}, ["sun-light", "n", "c"], "c"),
        ({"ignore": ["key", 3]}, ["sun-light", "c"], "c"),
        ({"ignore": "last"}, ["key", "sun-light", "n"], "n"),
        ({"ignore": "1", "target": 2}, ["sun-light", "n", "c"], "sun-light"),
        ({"use": "sun-light-n"}, ["sun-light", "n", "c"], "c"),
        ({"use": "1-3", "ignore": "2", "target": "key"}, ["key", "n"], "key"),
    ],
)
def test_columns_are_counted_as_in_the_file(source, options, kept, target):
    data = wekaid3.read(source, **options)
    assert (names(data), data.target.name) == (kept, target)


def test_the_class_cannot_be_ignored(source):
    with pytest.raises(UsageError, match="the class"):
        wekaid3.read(source, ignore="c", target="c")


def test_nominal_and_missing_work_on_any_source(source):
    data = wekaid3.read(source, ignore="key", nominal="3", missing="y,2")
    assert [a.labels for a in data.attributes[:2]] == [("x",), ("1", "3")]
    assert values(data)[:2] == [["x", "1", "p"], [None, None, "q"]]


def test_a_test_file_loses_the_same_columns_without_a_note(source):
    with warnings.catch_warnings():
        warnings.simplefilter("error", Note)
        test = wekaid3.read(source, like=wekaid3.read(source, ignore="key"))
    assert values(test)[0] == ["x", 1, "p"]
    given = rows_as_given(test)
    assert given.names == ["key", "sun-light", "n", "c"]
    assert [column[1] for column in given.columns] == ["k2", "y", "2", "q"]


def test_given_rows_keep_their_text_and_follow_the_data(file):
    text = ",n,c\n0,1.50,p\n\n1,NA,q\n2,2,q\nTotal,3.5,\n"
    data = wekaid3.read(file("t.csv", text))
    assert [c.tolist() for c in rows_as_given(data).columns[:2]] == [
        ["0", "1", "2"],
        ["1.50", "NA", "2"],
    ]
    assert rows_as_given(data.take(slice(1, 3))).columns[0].tolist() == ["", "2"]


def test_an_ignored_column_has_no_faults(file):
    path = file("t.csv", "a,b,c\n$1,x,p\n$2,y,q\n")
    with pytest.raises(DataError):
        wekaid3.read(path)
    assert values(wekaid3.read(path, like=wekaid3.read(path, ignore="a")))[0] == ["x", "p"]


@pytest.mark.parametrize("words", [["check"], ["-x", "2", "-t"], ["J48", "-x", "2", "-t"]])
def test_an_id_is_named_with_a_step_that_works(cli, file, words):
    path = file("t.arff", ARFF)
    assert "--ignore key " in cli(*words, path).err
    ran = cli(*words, path, "--ignore", "key")
    assert (ran.status, "an ID" in ran.err, "k1" in ran.out) == (0, False, False)


@pytest.mark.parametrize(
    ("name", "column", "is_id"),
    [
        ("n", range(1, 11), True),
        ("PassengerId", [9, 4, 7, 30, 2], True),
        ("paid", [9, 4, 7, 30, 2], False),
        ("store_id", [1, 2, 1, 2, 1], False),
    ],
)
def test_numbers_as_ids(recwarn, name, column, is_id):
    wekaid3.read(pd.DataFrame({name: column, "a": "x", "c": "p"}))
    assert any("--ignore" in str(warning.message) for warning in recwarn) == is_id


def test_a_declared_class_that_looks_like_labels(cli, file):
    path = file("t.arff", "@relation r\n@attribute a {x,y}\n@attribute c real\n@data\nx,0\ny,1\n")
    with pytest.warns(Note, match="--nominal last"):
        assert wekaid3.read(path).target.is_numeric
    assert "a = y: 1\n" in cli("-t", path, "-no-cv", "--nominal", "last").out


def test_a_batch_ignores_columns_too(cli, file, tmp_path):
    file("in/a_train.csv", TABLE + ROWS.replace("k", "j"))
    file("in/a_test.csv", TABLE.replace("k1", "m1"))
    ran = cli("batch", tmp_path / "in", "-o", tmp_path / "out", "--ignore", "key")
    assert (ran.status, "key" in ran.err) == (0, False)


def test_c_counts_columns_even_if_their_names_are_numbers(cli_json, file):
    path = file("t.csv", "0,1,2020\nx,u,p\ny,v,q\n")
    for words, name in (("-c 1", "0"), ("--class 1", "1"), ("-c 2020", "2020")):
        assert cli_json("check", path, *words.split())["files"][0]["class_name"] == name
