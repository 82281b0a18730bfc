import warnings

import numpy as np
import pandas as pd
import pytest

import wekaid3
from wekaid3.data.codes import coded_columns, with_labels
from wekaid3.data.matching import match
from wekaid3.support.errors import Note


def saved(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return tmp_path / name


@pytest.mark.parametrize(
    ("values", "guessed", "declared"),
    [
        ([0, 1, None], True, True),
        ([1.5, 700], True, True),
        ([-2, 3, 8], True, False),
        ([-2, 3, 9], False, False),
        ([1, 2, 2.5], False, False),
        ([4, 4], True, False),
        ([0.5] * 300 + [9.5], True, True),
        ([None] * 300 + [1, 2], True, True),
        ([0, 1] * 300 + [0.5], False, False),
    ],
)
def test_which_numbers_are_codes(values, guessed, declared):
    frame = pd.DataFrame({"a": np.array(values, float), "c": "x"})
    liac = {"attributes": [("a", "REAL"), ("c", ["x"])], "data": [[v, "x"] for v in values]}
    assert bool(coded_columns(wekaid3.read(frame))) == guessed
    assert bool(coded_columns(wekaid3.read(liac))) == declared


def test_codes_become_what_nominal_gives(tmp_path):
    path = saved(tmp_path, "t.csv", "a;b;d;c\n2.0;1,50;02;x\n1.0;0,5;01;y\n;0,5;03;y\n")
    data, wanted = wekaid3.read(path), wekaid3.read(path, nominal="2,3")
    found = with_labels(data, [1, 2])
    assert found.attributes[1:] == wanted.attributes[1:]
    assert found.attributes[1].labels == ("0,5", "1,50")
    assert [c.tolist() for c in found.columns[1:]] == [c.tolist() for c in wanted.columns[1:]]


def test_a_test_file_is_matched_again_without_a_second_note(tmp_path):
    train = wekaid3.read(saved(tmp_path, "a.csv", "a;b;c\n1,50;u;x\n0,5;v;y\n"))
    with pytest.warns(Note, match="'w'"):
        test = wekaid3.read(saved(tmp_path, "b.csv", "a;b;c\n1,5;w;x\n0,50;v;y\n"), like=train)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        again = match(test, with_labels(train, coded_columns(train)).header())
    assert again.columns[0].tolist() == [1, 0]
    assert again.attributes[1].labels == ("u", "v", "w")
