import json
import re
from dataclasses import replace

import numpy as np
import pytest
from helpers import (
    FIXTURES,
    GMM,
    NUMERIC_WEATHER,
    ORCHARD,
    RENTS,
    ROOT,
    WEATHER,
    WEIGHTED,
    arff,
    stdin_of,
    values,
)
from matplotlib.path import Path

import wekaid3
from wekaid3 import FilteredClassifier, Normalize, Remove, RemoveWithValues
from wekaid3.filters import FILTERS
from wekaid3.filters.ranking import EVALUATORS
from wekaid3.pictures.regions import Raster, regions

MIXED, LATER = FIXTURES / "filters/mixed.arff", FIXTURES / "filters/later.arff"
ROW_FILTERS = [
    "Randomize",
    "RemovePercentage -P 30",
    "RemoveWithValues -C rain -S 60",
    "unsupervised.instance.Resample -Z 50",
    "supervised.instance.Resample -B 1",
    "StratifiedRemoveFolds -N 3",
    "SpreadSubsample -M 1",
    "ClassBalancer",
]
COLUMN_FILTERS = [
    "Remove -V -R girth,rain,last",
    "NumericToNominal -R girth",
    "StringToNominal -R 1",
    "unsupervised.attribute.NominalToBinary -N",
    "supervised.attribute.NominalToBinary",
    "Normalize -S 2",
    "Standardize",
    "RemoveWithValues -C soil -L 1 -H",
]


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("Remove -R 2-9", 1, "no attribute '9'. There are 5"),
        ("Remove -R 0", 1, "no attribute '0'"),
        ("Remove -R 1,,2", 1, "no attribute ''"),
        ("Remove -R humidty", 1, "Did you mean 'humidity'"),
        ("Remove -R first-last", 1, "no attribute."),
        ("Remove -c 9", 1, "no attribute '9'"),
        ("Remove -Q", 2, "-Q is not supported by Remove"),
        ("Remove -decimal -1", 2, "-decimal must be"),
        ("Remove -b", 2, "-r FILE"),
        ("Remove -s other.arff", 2, "go with -b"),
        ("Resample", 2, "unsupervised.instance.Resample or supervised.instance.Resample"),
        ("weka.filters.supervised.instance.SMOTE", 2, "SMOTE is a Weka class that wekaid3 lacks"),
        ("supervised.attribute.Discretize", 2, "-c last"),
        ("supervised.attribute.NominalToBinary", 2, "-c last"),
        ("StratifiedRemoveFolds", 2, "-c last"),
        ("ClassBalancer", 2, "-c last"),
        ("SpreadSubsample -c 2", 1, "NumericToNominal -R 2"),
        ("supervised.instance.Resample -c 2", 1, "needs a nominal class"),
        ("unsupervised.instance.Resample -Z 200 -no-replacement", 2, "needs replacement"),
        ("unsupervised.instance.Resample -V", 2, "goes with -no-replacement"),
        ("unsupervised.instance.Resample -Z 1e9", 1, "over the limit"),
        ("Normalize -S 1e300", 2, "or less"),
        ("RemovePercentage -P 101", 2, "100 or less"),
        ("RemoveWithValues -C 1 -L 4", 1, "no label '4'. There are 3"),
        ("RemoveWithValues -C 1-2", 2, "one attribute"),
        ("StratifiedRemoveFolds -c last -F 11", 2, "10 or less"),
        ("StratifiedRemoveFolds -c last -N 15", 1, "14 rows cannot fill"),
        ("ClassBalancer -c last --weka 3.6", 2, "3.8 only"),
    ],
)
def test_bad_input_writes_nothing(cli, tmp_path, command, status, words):
    ran = cli(*command.split(), "-i", NUMERIC_WEATHER, "-o", tmp_path / "out.arff")
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (status, "", [])
    assert words in ran.err


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("attribute frost", "attribute ice", "attribute 4 is 'ice' here but 'frost'"),
        ("{yes,no}", "{no,yes}", "'netted' is {'no', 'yes'} here but {'yes', 'no'}"),
        ("beds numeric", "beds {4,5}", "but numeric in the first file"),
    ],
)
def test_batch_headers_must_agree(cli, file, tmp_path, old, new, words):
    second = file("in/second.arff", LATER.read_text().replace(old, new))
    outputs = ["-o", tmp_path / "a.arff", "-s", tmp_path / "b.arff"]
    ran = cli("Normalize", "-b", "-i", MIXED, "-r", second, *outputs)
    assert (ran.status, list(tmp_path.glob("*.*"))) == (1, [])
    assert words in ran.err


def test_batch_refuses_a_further_attribute():
    fitted = Normalize().fit(Remove(columns="last").apply(NUMERIC_WEATHER))
    with pytest.raises(wekaid3.DataError, match="5 attributes, and the first file has 4"):
        fitted.apply(NUMERIC_WEATHER)


def test_batch_writes_both_files_or_neither(cli, cli_json, tmp_path):
    first, second = tmp_path / "a.arff", tmp_path / "b.arff"
    command = ["Normalize", "-b", "-i", MIXED, "-r", LATER, "-o", first, "-s"]
    assert cli(*command, tmp_path / "absent/b.arff").status == 1
    assert "same file" in cli(*command, first).err
    assert "also an input" in cli(*command, LATER).err
    assert not list(tmp_path.iterdir())
    assert [part["rows"] for part in cli_json(*command, second)["outputs"]] == [8, 3]
    assert first.read_text() == cli("Normalize", "-i", MIXED).out
    assert second.read_text() == (FIXTURES / "weka/3.8/normalize-batch.txt").read_text()


def test_a_second_table_leaves_with_the_first_header(cli, file, tmp_path):
    first = file("a.csv", "size,colour,kind\n1.5,red,x\n3.5,blue,y\n")
    second = file("b.csv", "colour,size,kind\nblue,2.5,y\ngreen,5.5,x\n")
    ran = cli("Normalize", "-b", "-i", first, "-o", tmp_path / "out.arff", "-r", second)
    assert arff(ran.out).attributes == wekaid3.read(tmp_path / "out.arff").attributes
    assert values(arff(ran.out)) == [[0.5, "blue", "y"], [2, None, "x"]]
    assert "'green' became ?" in ran.err


def test_numbers_in_a_range_are_positions_even_where_they_are_names_too():
    data = arff("@relation r\n@attribute 2 {1,0}\n@attribute a-b real\n@data\n1,5\n0,6\n")
    assert values(Remove(columns="2").apply(data)) == [["1"], ["0"]]
    assert values(Remove(columns="a-b", invert=True).apply(data)) == [[5], [6]]
    assert values(RemoveWithValues(column=1, labels=[2]).apply(data)) == [["1", 5]]


def test_python_has_a_class_unless_told_otherwise():
    assert Normalize().apply(RENTS).y.max() > 100
    scaled = Normalize().fit(RENTS, has_class=False)
    assert scaled.training.y.max() == scaled.apply(RENTS).y.max() == 1
    assert scaled.training.target.name == "rent"
    assert Remove(columns="last").apply(RENTS).target.name == "district"


@pytest.mark.parametrize("name", ["Normalize", "Standardize"])
def test_infinity_cannot_be_scaled(name):
    data = arff("@relation r\n@attribute x real\n@attribute c {a}\n@data\n1,a\nInfinity,a\n")
    with np.errstate(all="ignore"), pytest.raises(wekaid3.DataError, match="'x' holds Infinity"):
        FILTERS.make(name).apply(data)


def test_coding_refuses_to_make_namesakes():
    data = arff("@relation r\n@attribute a {x,y}\n@attribute a=y real\n@data\nx,1\n")
    with pytest.raises(wekaid3.DataError, match="named 'a=y'"):
        wekaid3.NominalToBinary().apply(data)


@pytest.mark.parametrize("spec", [s for s in ROW_FILTERS + COLUMN_FILTERS if "Folds" not in s])
def test_a_file_without_rows_stays_so(spec):
    assert len(FILTERS.make(spec).apply(wekaid3.read(ORCHARD).take(slice(0)))) == 0


@pytest.mark.parametrize("spec", ROW_FILTERS)
def test_test_rows_pass_a_row_filter_untouched(spec):
    data = wekaid3.read(WEIGHTED)
    prepared = FilteredClassifier(filter=spec).fit(data).prepare(data)
    assert values(prepared) == values(data)
    assert prepared.weights.tolist() == data.weights.tolist()


@pytest.mark.parametrize("spec", ROW_FILTERS + COLUMN_FILTERS)
def test_a_filter_is_saved_with_its_model(tmp_path, spec):
    model = FilteredClassifier(filter=spec).fit(ORCHARD)
    model.save(tmp_path / "m.json")
    loaded, data = wekaid3.load(tmp_path / "m.json"), wekaid3.read(ORCHARD)
    assert str(loaded) == str(model)
    assert values(loaded.prepare(data)) == values(model.prepare(data))


@pytest.mark.parametrize(
    ("spec", "damage"),
    [
        ("Remove -R 1", lambda step: step["kept"].pop()),
        ("Remove -R 1", lambda step: step["kept"].append(1)),
        ("Normalize", lambda step: step["scales"][0].update(attribute=2)),
        ("Normalize", lambda step: step["scales"][0].update(unit="NaN")),
        ("NumericToNominal -R 5", lambda step: step["attributes"][0].update(attribute=6)),
        ("NumericToNominal -R 5", lambda step: step["attributes"][0]["labels"].append(3)),
        ("SupervisedNominalToBinary", lambda step: step["codes"][0].update(width=9)),
        ("SupervisedNominalToBinary", lambda step: step["codes"][0].update(order=[0, 0, 1])),
    ],
)
def test_a_damaged_filter_is_noticed(tmp_path, spec, damage):
    path = tmp_path / "m.json"
    FilteredClassifier(filter=spec, learner="ZeroR").fit(ORCHARD).save(path)
    content = json.loads(path.read_text())
    damage(content["filters"][0])
    path.write_text(json.dumps(content))
    with pytest.raises(wekaid3.DataError, match="damaged"):
        wekaid3.load(path)


@pytest.mark.parametrize(
    "spec", ["Remove -R last", "NumericToNominal", "Normalize -unset-class-temporarily"]
)
def test_a_filter_inside_a_learner_must_leave_the_class(spec):
    with pytest.raises(wekaid3.UsageError, match="may not change or remove the class 'rent'"):
        FilteredClassifier(filter=spec, learner="ZeroR").fit(RENTS)


def test_a_filter_that_leaves_no_rows_is_named():
    with pytest.raises(wekaid3.DataError, match="RemoveWithValues leaves no rows"):
        FilteredClassifier(filter="RemoveWithValues").fit(WEATHER)


@pytest.mark.parametrize(("flags", "coded"), [("", [0, 0, 0, 0.5]), ("-N -A", ["f"] * 5)])
def test_a_label_that_training_lacks_is_coded_as_none_of_the_others(flags, coded):
    train = Remove(columns="2-3").apply(WEATHER)
    model = FilteredClassifier(filter=f"SupervisedNominalToBinary {flags}").fit(train)
    wider = [a._replace(labels=(*a.labels, "new")) for a in train.attributes[:2]]
    columns = (np.int8([3]), np.int8([2]), np.int8([0]))
    row = replace(train, attributes=(*wider, train.target), columns=columns)
    assert values(model.prepare(row))[0][:-1] == coded


@pytest.mark.parametrize("spec", ROW_FILTERS + COLUMN_FILTERS)
def test_export_honours_a_filter_or_refuses_it(cli, tmp_path, spec):
    path = tmp_path / "tree.py"
    ran = cli("FilteredClassifier", "-t", ORCHARD, "-no-cv", "-F", spec, "--export", path)
    if spec not in ROW_FILTERS and not spec.startswith("Remove "):
        assert (ran.status, path.exists()) == (2, False)
        assert "cannot write this filter" in ran.err
        return
    exported, data = {}, wekaid3.read(ORCHARD)
    exec(path.read_text(), exported)
    answers = [exported["predict"](row[:-1]) for row in values(data)]
    assert answers == FilteredClassifier(filter=spec).fit(data).predict(data).tolist()


def test_filters_pipe_into_each_other(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", stdin_of("id,size,kind\n1,2.5,x\n2,,y\n3,4.5,x\n"))
    monkeypatch.setattr("sys.stdin", stdin_of(cli("ReplaceMissingValues", "--ignore", "id").out))
    result = arff(cli("Normalize", "--class", "kind").out)
    assert values(result) == [[0, "x"], [0.5, "y"], [1, "x"]]
    assert result.relation.count("-weka.filters.") == 2


@pytest.mark.parametrize("spec", ROW_FILTERS)
def test_the_working_is_that_of_the_rows_that_grew_the_tree(spec):
    data = wekaid3.read(WEIGHTED)
    inside = FilteredClassifier(filter=spec, learner="J48 -U")
    model = FilteredClassifier(filter="Randomize", learner=inside).fit(data)
    rows = model.learner.prepared_rows(model, data)
    assert str(wekaid3.J48(unpruned=True).fit(rows)) in str(model)


def drawn_class(found, x, y):
    if isinstance(found, Raster):
        return found.values[found.y_edges.searchsorted(y) - 1, found.x_edges.searchsorted(x) - 1]
    return found.values[[Path(each).contains_point((x, y)) for each in found.corners].index(True)]


@pytest.mark.parametrize("learner", ["J48", "Logistic"])
@pytest.mark.parametrize("spec", ["Remove -R 1", "Normalize -S 50", "Standardize", "ClassBalancer"])
def test_a_boundary_is_in_the_files_own_units(spec, learner):
    data = wekaid3.read(GMM)
    model = FilteredClassifier(filter=spec, learner=learner).fit(data)
    found, points = regions(model, data), data.matrix([0, 1]).T
    drawn = np.array([drawn_class(found, *point) for point in points])
    assert np.mean(drawn == model.predict_proba(data).argmax(axis=1)) > 0.9


@pytest.mark.parametrize("name", ["Remove", "Resample", "GainRatioAttributeEval", "CfsSubsetEval"])
def test_the_help_that_an_error_points_to_exists(cli, name):
    advised = cli(name, "-Q").err.split("`")[-2].split()[1:]
    assert advised == ([name, "-h"] if name in ("Remove", "GainRatioAttributeEval") else ["-h"])
    assert cli(*advised).status == 0


@pytest.mark.parametrize("name", [*FILTERS.built_in, *EVALUATORS.built_in])
def test_every_flag_is_in_the_manual(cli, name):
    kind = (FILTERS if name in FILTERS.built_in else EVALUATORS)[name]
    own = cli(kind.weka_name, "-h").out.partition("\nInput\n")[0]
    manual = (ROOT / "docs/filters.md").read_text()
    assert not [
        f for f in re.findall(r"(?m)^  (-[\w-]+)", own) if not re.search(f"[` ]{f}[` ]", manual)
    ]


@pytest.mark.parametrize("words", [["Randomize", "-i"], ["convert"]])
def test_arff_under_a_tables_name_gets_a_note(cli, tmp_path, words):
    assert "written as ARFF" in cli(*words, WEATHER, "-o", tmp_path / "out.csv").err
    assert "written as ARFF" not in cli(*words, WEATHER, "-o", tmp_path / "out.arff").err
