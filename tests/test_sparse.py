"""Columns that are stored without their zeros give what plain arrays give."""

import json
import tracemalloc

import numpy as np
import pytest
from helpers import arff, values

import wekaid3
from wekaid3.data import sparse
from wekaid3.data.matching import concatenate

pytestmark = pytest.mark.filterwarnings("ignore::wekaid3.Note")
# Each kind of attribute: its declaration, and the values that it has beside 0.
KINDS = {
    "count": ("numeric", ["1", "1", "2", "5"]),
    "real": ("numeric", ["-1.25", "0.1", "0.3", "0.7", "2.5", "17.125"]),
    "flag": ("{no,yes}", ["yes"]),
    "label": ("{a,b,'c d'}", ["b", "'c d'"]),
}


def generated(seed, n_rows=90, gaps=0.0, weights=(), kinds=tuple(KINDS), classes="pq"):
    """A sparse file. Its first attribute has no 0, and its second nothing else."""
    draw = np.random.default_rng(seed)
    chosen = [KINDS[kinds[index % len(kinds)]] for index in range(16)]
    lines = ["@relation r", *(f"@attribute a{i} {kind}" for i, (kind, _) in enumerate(chosen))]
    lines += [f"@attribute class {{{','.join(classes)}}}", "@data"]
    for _ in range(n_rows):
        is_set = draw.random(len(chosen)) < [1, 0, 0.5, 0.4, 0.4, 0.3, *[0.12] * 10]
        pairs = [
            f"{index} {'?' if draw.random() < gaps else draw.choice(chosen[index][1])}"
            for index in is_set.nonzero()[0]
        ]
        label = classes[(is_set[2:6].sum() // 2 + (draw.random() < 0.15)) % len(classes)]
        pairs += [] if label == classes[0] else [f"{len(chosen)} {label}"]
        lines.append(f"{{{','.join(pairs)}}}" + (f",{{{draw.choice(weights)}}}" if weights else ""))
    return "\n".join(lines) + "\n"


@pytest.fixture
def both_ways(monkeypatch):
    """The results of some work with every sparse file stored dense, and stored sparse."""

    def run(work):
        dense = work()
        with monkeypatch.context() as patch:
            patch.setattr(sparse, "LEAST_CELLS", 0)
            patch.setattr(sparse, "MOST_FILLED", 1)
            assert arff(generated(0)).is_stored_sparse
            return dense, work()

    return run


SHAPES = {
    "plain": {},
    "gaps": {"gaps": 0.1, "classes": "pqr"},
    "whole weights": {"weights": (1, 2, 3), "gaps": 0.05},
    "fractions": {"weights": (0.3, 1, 2.5)},
    "labels": {"kinds": ("flag", "label")},
    "numbers": {"kinds": ("count", "real")},
}
LEARNERS = [
    "NaiveBayes",
    "NaiveBayes -K",
    "NaiveBayes -D",
    "IBk",
    "IBk -K 4 -I",
    "VotedPerceptron -I 2",
    "VotedPerceptron -E 2",
    "Id3",
    "Id3 --criterion gini --numeric width:3",
    "Id3 --criterion gain-ratio --min-leaf 3",
    "Id3 --criterion error-rate --grow-to-purity",
    "J48",
    "J48 -B -U -M 0 -J",
    "J48 -M 6 -R --weka 3.6",
    "OneR",
    "DecisionStump",
    "DecisionStump -c 4",
    "AdaBoostM1",
    "REPTree",
    "RandomForest -I 3",
]


def untimed(report):
    return [line for line in report.splitlines() if not line.startswith("Time taken")]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("learner", LEARNERS)
def test_a_learner_gives_the_same(cli, file, both_ways, learner, shape):
    options = SHAPES[shape] | ({"classes": "pq"} if "Voted" in learner else {})
    train, test = (file(f"{seed}.arff", generated(seed, **options)) for seed in (1, 2))

    def run():
        report = cli(*learner.split(), "-t", train, "-x", 3)
        assert report.status == 0, report.err
        listing = cli(*learner.split(), "-t", train, "-T", test, "-p", 0, "--json")
        return untimed(report.out), report.err, json.loads(listing.out)["predictions"]

    dense, stored_sparse = both_ways(run)
    assert stored_sparse == dense


@pytest.mark.parametrize("learner", [wekaid3.IBk(k=3), wekaid3.VotedPerceptron()])
def test_a_model_is_saved_without_the_zeros_and_takes_either_form(tmp_path, both_ways, learner):
    def saved():
        learner.fit(arff(generated(1, gaps=0.1))).save(tmp_path / "m.json")
        return (tmp_path / "m.json").read_text(), wekaid3.load(tmp_path / "m.json")

    (dense_text, dense), (text, model) = both_ways(saved)
    assert '"cells"' in text
    assert '"cells"' not in dense_text
    tests = both_ways(lambda: arff(generated(2, gaps=0.1)))
    found = [each.predict_proba(test).tolist() for each in (dense, model) for test in tests]
    assert found == [found[0]] * 4
    (tmp_path / "m.json").write_text(text.replace('"rows":[', '"rows":[9999', 1))
    with pytest.raises(wekaid3.DataError, match="damaged"):
        wekaid3.load(tmp_path / "m.json")


@pytest.mark.parametrize("shape", ["gaps", "whole weights"])
@pytest.mark.parametrize(
    "command",
    [
        "AllFilter",
        "Normalize -T 1",
        "Standardize",
        "NumericToNominal",
        "ReplaceMissingValues",
        "Remove -R 2,last",
        "Randomize",
        "unsupervised.attribute.NominalToBinary",
        "unsupervised.attribute.Discretize -B 3",
        "supervised.attribute.Discretize -c last",
        "InfoGainAttributeEval",
        "GainRatioAttributeEval -M",
    ],
)
def test_a_filter_or_a_ranking_gives_the_same(cli, file, both_ways, command, shape):
    path = file("f.arff", generated(3, 200, **SHAPES[shape]))
    dense, stored_sparse = both_ways(lambda: cli(*command.split(), "-i", path))
    assert dense.status == 0
    assert stored_sparse == dense


def test_check_and_joining_give_the_same(cli, file, both_ways):
    path = file("f.arff", generated(4, gaps=0.1))
    dense, stored_sparse = both_ways(lambda: cli("check", path))
    assert stored_sparse == dense
    dense, stored_sparse = both_ways(lambda: concatenate([arff(generated(i)) for i in (1, 2)]))
    assert values(stored_sparse) == values(dense)


def test_convert_keeps_each_row_in_its_form(cli, file, tmp_path, both_ways):
    head = "@relation r\n@attribute c {p,q}\n@attribute s string\n@attribute n numeric\n@data\n"
    path = file("f.arff", head + "{0 q,1 x,2 0.1234567891}\np,y,0\n{1 y,2 ?},{2}\n{1 x}\n")

    def converted():
        cli("convert", path, "-c", 1, "-o", tmp_path / "out.arff")
        return (tmp_path / "out.arff").read_text().partition("@data")[2].split("\n")

    for lines in both_ways(converted):
        rows = ["{0 x,1 0.1234567891,2 q}", "y,0,p", "{0 y,1 ?},{2}", "{0 x}"]
        assert list(filter(None, lines)) == rows


def test_a_filter_that_changes_0_gives_plain_arrays(monkeypatch):
    monkeypatch.setattr(sparse, "LEAST_CELLS", 0)
    monkeypatch.setattr(sparse, "MOST_FILLED", 0.5)
    data = arff(generated(1, kinds=("count",)))
    assert wekaid3.Normalize().apply(data).is_stored_sparse
    filled = wekaid3.Normalize(start=1).apply(data)
    assert not filled.is_stored_sparse
    assert [column.min() for column in filled.columns[2:-1]] == [1] * 14


WIDE = 2_000


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "convert -o OUT",
        "Id3",
        "J48",
        "NaiveBayes",
        "IBk",
        "VotedPerceptron -M 200",
        "DecisionStump",
    ],
)
def test_a_sparse_file_costs_what_it_holds(cli, file, tmp_path, command):
    """Its dense form is 160 MB."""
    head = "".join(f"@attribute a{index} numeric\n" for index in range(WIDE))
    rows = [
        f"{{{row % 7} 1.5,{7 + row % 1993} 2.5,{WIDE} {'pq'[row % 7 % 2]}}}\n"
        for row in range(10_000)
    ]
    head = f"@relation r\n{head}@attribute c {{p,q}}\n@data\n"
    train, test = file("f.arff", head + "".join(rows)), file("t.arff", head + "".join(rows[:3]))
    words = command.replace("OUT", str(tmp_path / "out.arff")).split()
    words += [train] if words[0].islower() else ["-t", train, "-T", test, "-v", "-o"]
    # The first run does the imports.
    assert cli(*words).status == 0
    tracemalloc.start()
    cli(*words)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6
