import random

import arff as liac
import fuzzing
import numpy as np
import pytest
from helpers import ORCHARD, WEIGHTED, arff, values

import wekaid3
from wekaid3 import Attribute, Dataset
from wekaid3.formats.arff import reader as arff_reader

LETTERS = "ab?%{}'\",\\ \t\n\r\xa0é明‘@\x01\x1a\x1f7=\ufeff"


@pytest.mark.parametrize("seed", range(60))
def test_writing_then_reading_returns_the_data(tmp_path, seed):
    draw = random.Random(seed)

    def words(count):
        return tuple(
            dict.fromkeys(
                "".join(draw.choices(LETTERS, k=draw.randint(0, 4))) for _ in range(count)
            )
        )

    relation, *names = words(30)[:4]
    attributes = (
        Attribute(names[0], "string", words(5)),
        Attribute(names[1]),
        Attribute(names[2], "nominal", words(8)),
    )
    numbers = [
        draw.choice([draw.uniform(-1, 1) * 10 ** draw.randint(-30, 30), np.nan, 3.0, np.inf])
        for _ in range(9)
    ]
    codes = [
        np.array([draw.randrange(-1, len(a.labels)) for _ in range(9)], np.int8)
        for a in attributes[::2]
    ]
    data = Dataset(relation, attributes, (codes[0], np.array(numbers), codes[1]), 2)
    wekaid3.write(data, tmp_path / "f.arff")
    back = wekaid3.read(tmp_path / "f.arff")
    assert (back.relation, back.header().attributes, values(back)) == (
        relation,
        data.header().attributes,
        values(data),
    )


def test_dates_and_weights_survive_writing(tmp_path):
    data = wekaid3.read(WEIGHTED)
    wekaid3.write(data, tmp_path / "f.arff")
    back = wekaid3.read(tmp_path / "f.arff")
    assert (values(back), back.weights.tolist()) == (values(data), data.weights.tolist())


def test_liac_arff_reads_what_we_write(tmp_path):
    data = wekaid3.read(ORCHARD).select([0, 2, 3, 6])
    wekaid3.write(data, tmp_path / "f.arff")
    assert liac.loads((tmp_path / "f.arff").read_text())["data"] == values(data)


@pytest.mark.parametrize("body", fuzzing.ARFF_BODIES)
def test_regular_rows_never_need_the_tokenizer(monkeypatch, body):
    expected = values(arff(fuzzing.ARFF_HEAD + body))
    monkeypatch.setattr(arff_reader, "BULK_FROM", 0)
    monkeypatch.setattr(arff_reader, "read_rows", None)
    assert values(arff(fuzzing.ARFF_HEAD + body)) == expected


@pytest.mark.parametrize("name", fuzzing.FUZZERS)
def test_mutated_files_raise_only_our_errors(name):
    for seed in range(600):
        fuzzing.fuzz(name, seed)
