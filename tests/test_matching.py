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
