import numpy as np
import pytest
from helpers import GMM, GMM_TEST, noisy_table, table

from wekaid3.data.overlap import is_within


@pytest.mark.parametrize("column", range(7))
def test_one_new_cell_among_many_rows_is_seen(column):
    train = noisy_table(1, n_numeric=2)
    test = train.take(np.arange(250)[::-1])
    assert is_within(test, train)
    test.columns[column][7] = -1
    assert not is_within(test, train)


def test_equal_values_need_not_have_equal_bits():
    labels = np.array([0, 1])
    assert is_within(table(np.array([-0.0, -np.nan]), labels), table(np.array([0, np.nan]), labels))


def test_rows_with_no_class_are_compared_by_the_rest():
    train = noisy_table(1)
    test = train.take(np.arange(9))
    test.y[:] = -1
    assert is_within(test, train)
    assert not is_within(train.take(slice(0)), train)


@pytest.mark.parametrize(
    ("words", "role"),
    [
        (["tune", "-t", GMM, "-T"], "test"),
        (["tune", "-t", GMM, "--validation"], "validation"),
        (["prune", "-t", GMM, "--validation"], "validation"),
        (["prune", "-t", GMM, "--validation", GMM_TEST, "-T"], "test"),
        (["batch", GMM, "-o", "out", "--no-plots", "--learner", "J48", "-T"], "test"),
    ],
)
def test_studies_tell_of_rows_that_were_trained_on(cli, file, monkeypatch, tmp_path, words, role):
    monkeypatch.chdir(tmp_path)
    part = file("part.arff", "".join(GMM.read_text().splitlines(keepends=True)[:-30]))
    assert cli(*words, part).err.count(f"every {role} row is also in") == 1
    assert "is also in" not in cli(*words, GMM_TEST).err
