import pytest
from helpers import ORCHARD, RENTS, RESTAURANT, values

import wekaid3
from wekaid3 import AttributeSelectedClassifier, Id3, Ranker
from wekaid3.learners import LEARNERS

BEST_THREE = ["AttributeSelectedClassifier", "-E", "GainRatioAttributeEval", "-S", "Ranker -N 3"]


def test_wekas_default_evaluator_is_not_replaced_by_another(cli):
    ran = cli("AttributeSelectedClassifier", "-t", RESTAURANT)
    assert (ran.status, ran.out) == (2, "")
    assert "CfsSubsetEval" in ran.err


@pytest.mark.parametrize("learner", ["J48", "VotedPerceptron -E 2"])
def test_its_text_names_pythons_default_evaluator(learner):
    selected = AttributeSelectedClassifier(learner=learner)
    assert LEARNERS.make(selected.spec()) == selected


def test_it_needs_a_nominal_class():
    with pytest.raises(wekaid3.DataError, match="needs a nominal class"):
        AttributeSelectedClassifier(learner="ZeroR").fit(RENTS)


def test_a_loaded_model_has_its_ranking(cli, tmp_path):
    path = tmp_path / "m.json"
    trained = cli(*BEST_THREE, "-t", ORCHARD, "-no-cv", "-d", path).out
    loaded = cli("AttributeSelectedClassifier", "-l", path, "-T", ORCHARD).out
    text = str(wekaid3.load(path))
    assert "Ranked attributes:" in text
    assert text in trained
    assert text in loaded


def test_a_tree_inside_is_explained_drawn_and_exported(cli, tmp_path):
    data = wekaid3.read(RESTAURANT)
    model = AttributeSelectedClassifier(search=Ranker(top=3), learner=Id3()).fit(data)
    best = [each.number - 1 for each in wekaid3.rank(data).attributes[:3]]
    plain = Id3().fit(data.select([*best, data.class_index]))
    assert str(model.explain()).endswith(str(plain.explain()))
    files = ["--export", tmp_path / "tree.py", "--draw", tmp_path / "tree.dot"]
    assert cli(*BEST_THREE, "-t", RESTAURANT, "-no-cv", *files).status == 0
    assert "->" in (tmp_path / "tree.dot").read_text()
    exported = {}
    exec((tmp_path / "tree.py").read_text(), exported)
    expected = LEARNERS.make(BEST_THREE).fit(data).predict(data).tolist()
    assert [exported["predict"](row[:-1]) for row in values(data)] == expected
