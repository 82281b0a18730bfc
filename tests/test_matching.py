import pandas as pd
import pytest
from helpers import arff, values

import wekaid3
from wekaid3 import DataError, Note

TRAIN = arff(
    "@relation r\n@attribute a {x,y}\n@attribute n real\n@attribute c {p,q}\n@data\n"
    + "x,1,p\nx,1,p\ny,1,q\n" * 4
)


def other(declarations, rows):
    return arff(
        "@relation t\n" + "".join(f"@attribute {d}\n" for d in declarations) + f"@data\n{rows}"
    )


def test_columns_and_labels_are_matched_by_name():
    test = wekaid3.read(other(["c {r,q}", "n real", "a {y,unused,x}"], "q,2,x\n"), like=TRAIN)
    assert (test.attributes, values(test)) == (TRAIN.attributes, [["x", 2, "q"]])


@pytest.mark.parametrize(
    ("learner", "answer"),
    [
        (wekaid3.Id3(), None),
        (wekaid3.Id3(empty_leaf="majority"), "p"),
        (wekaid3.J48(), "p"),
        (wekaid3.IBk(), "p"),
    ],
)
def test_a_new_label_is_an_empty_branch(learner, answer):
    with pytest.warns(Note, match="'z' in 1 row"):
        answers = learner.fit(TRAIN).predict(
            other(["a {z,y}", "n real", "c {p,q}"], "z,1,p\ny,1,q\n")
        )
    assert answers.tolist() == [answer, "q"]


@pytest.mark.parametrize(
    ("declarations", "row", "words"),
    [
        (["a {x}", "n real", "c {qq}"], "x,1,qq", "'qq', which training lacks. Did you mean 'q'"),
        (["a {x}", "c {p}"], "x,p", "lacks the training file's 'n'"),
        (["a real", "n real", "c {p}"], "1,1,p", "numeric here but nominal"),
    ],
)
def test_real_differences_are_named(declarations, row, words):
    with pytest.raises(DataError, match=words):
        wekaid3.read(other(declarations, row), like=TRAIN)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", "N,A\n1,x\n2,y\n"),
        ("t.csv", "a,n,c\nx,1\ny,2\n"),
        ("t.csv", "a,n,c\nx,1\ny,2,NA\n"),
        ("t.csv", "x,1\ny,2\n"),
        ("t.csv", "key,a,n\n7,X,1\n8,y,2\n"),
        ("t.arff", "@relation r\n@attribute a {x,y}\n@attribute N real\n@data\nx,1\ny,2\n"),
        (
            "t.arff",
            "@relation r\n@attribute a {x,y}\n@attribute n real\n@attribute c {p,q}\n@data\n"
            "x,1 % to do\ny,2,?\n",
        ),
    ],
)
def test_rows_with_no_class_get_predictions(file, name, text):
    with pytest.warns(Note):
        test = wekaid3.read(file(name, text), like=TRAIN)
    assert values(test) == [["x", 1, None], ["y", 2, None]]
    assert wekaid3.J48().fit(TRAIN).predict(file(name, text)).tolist() == ["p", "q"]


def test_a_class_under_another_name_is_not_passed_over(file):
    with pytest.raises(DataError, match=r"lacks the training file's 'c'.*'label'"):
        wekaid3.read(file("t.csv", "a,n,label\nx,1,p\n"), like=TRAIN)


def test_a_test_file_has_the_training_file_s_missing_words(file):
    train = wekaid3.read(file("a.csv", "a,n,c\nx,1,p\ny,-9,q\n"), missing="-9,gone")
    assert values(wekaid3.read(file("b.csv", "a,n,c\ngone,-9,p\n"), like=train)) == [
        [None, None, "p"]
    ]


def test_booleans_and_numbers_from_pandas_find_their_labels(recwarn):
    train = other(["a {TRUE,FALSE}", "n {2,5more}", "c {p,q}"], "TRUE,2,p\nFALSE,2,q\n")
    test = wekaid3.read(pd.DataFrame({"a": [False, True], "n": 2, "c": "p"}), like=train)
    assert (test.attributes, test.columns[0].tolist()) == (train.attributes, [1, 0])
    assert not recwarn


def test_labels_that_differ_only_in_case_are_not_confused():
    train = other(["a {ab,AB}", "c {p}"], "ab,p\n")
    test = wekaid3.read(other(["a {AB,Ab}", "c {p}"], "AB,p\nAb,p\n"), like=train)
    assert values(test) == [["AB", "p"], ["Ab", "p"]]


def test_a_frame_of_bytes_as_scipy_gives():
    frame = pd.DataFrame({"a": [b"x", b"?"], "c": [b"y", b"n"]})
    assert values(wekaid3.read(frame)) == [["x", "y"], [None, "n"]]
