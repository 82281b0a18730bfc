import gzip

import numpy as np
import pytest
from helpers import WEATHER, table

import wekaid3
from wekaid3.support import limits


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("FILE_BYTES", 99),
        ("LINE_LENGTH", 50),
        ("ATTRIBUTES", 4),
        ("LABELS", 2),
        ("CLASSES", 1),
        ("TREE_NODES", 5),
        ("TREE_CELLS", 9),
    ],
)
def test_each_limit_is_enforced(cli, file, monkeypatch, name, most):
    limit = getattr(limits, name)
    monkeypatch.setattr(limits, name, limit._replace(most=most))
    ran = cli("-t", file("f.arff.gz", gzip.compress(WEATHER.read_bytes())))
    assert ran.status == 1
    assert f"limit of {most} {limit.what}" in ran.err


def test_a_small_sparse_file_cannot_fill_the_memory(cli, file):
    head = "@relation r\n" + "".join(f"@attribute a{i} numeric\n" for i in range(6000))
    assert "rows × columns" in cli("-t", file("f.arff", head + "@data\n" + "{}\n" * 100_000)).err


def test_an_id_column():
    data = table(np.arange(100_000), np.arange(100_000) % 7 // 4)
    assert wekaid3.Id3().fit(data).tree.n_leaves == 100_000
    assert wekaid3.cross_validate(wekaid3.Id3(), data, 2).unclassified == 100_000


def test_a_thousand_classes():
    labels = np.arange(3000) % 1000
    report = wekaid3.report(wekaid3.Id3(), table(labels // 40, labels % 40, labels), folds=None)
    assert "Correctly Classified Instances        3000 " in report
    assert "| all = v999" in report


def test_a_tree_deeper_than_the_recursion_limit(cli, file, tmp_path):
    data = table(np.arange(1201.0), np.arange(1201) % 2)
    wekaid3.write(data, path := tmp_path / "f.arff")
    words = ["-t", path, "--numeric", "threshold"]
    printed = cli(*words, "-no-cv", "-d", tmp_path / "m", "--draw", tmp_path / "t.dot").out
    model = wekaid3.load(tmp_path / "m")
    assert model.tree.depth == 1200
    assert wekaid3.evaluate(model, data).accuracy == 100
    assert wekaid3.prune(data, data, learner=model.learner).pruned.model.tree.depth == 1200
    ran = cli(
        "diff", file("a.txt", printed.replace("> 1199.5: v0", "> 1199.5: v1")), *words, "-no-cv"
    )
    assert (ran.status, "wrong label" in ran.out) == (1, True)
