import csv

import pytest
from helpers import ORCHARD, RENTS, UNUSED_LABEL, WEATHER, arff, values
from test_containers import xlsx

import wekaid3
from wekaid3 import J48, Id3
from wekaid3.api.predictions import write_predictions

TRAIN = "size,kind\n-1.5,small\n-2.5,small\n8.5,=big\n9.5,=big\n"


def rows_of(path, delimiter=","):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with open(path, encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream, delimiter=delimiter))


@pytest.fixture
def predicted(cli, tmp_path):
    def run(*words, delimiter=","):
        ran = cli(*words, "--predictions", tmp_path / "out.csv")
        assert ran.status == 0, ran.err
        return rows_of(tmp_path / "out.csv", delimiter)

    return run


def test_test_rows_come_out_as_given_and_inert(predicted, file):
    test = file(
        "t.csv", 'id,size,@memo,predicted\n007,-1.50,"é, \nok",-\n008,9.0,=1+1,-2+3\n009,,+4,\n'
    )
    assert predicted("J48", "-M", 1, "-t", file("a.csv", TRAIN), "-T", test) == [
        ["id", "size", "'@memo", "predicted", "predicted 2", "P(small)", "P(=big)"],
        ["007", "-1.50", "é, \nok", "-", "small", "1", "0"],
        ["008", "9.0", "'=1+1", "'-2+3", "'=big", "0", "1"],
        ["009", "", "+4", "", "small", "0.5", "0.5"],
    ]


@pytest.mark.parametrize("flags", [["-x", 4, "-s", 7], ["-T", ORCHARD]])
def test_each_row_has_the_prediction_that_was_scored(predicted, cli_json, flags):
    listed = cli_json("J48", "-t", ORCHARD, *flags, "-p", 0)["predictions"]
    listed.sort(key=lambda entry: entry["row"])
    rows = predicted("J48", "-t", ORCHARD, *flags)[1:]
    assert [row[0] or None for row in rows] == [row[0] for row in values(wekaid3.read(ORCHARD))]
    assert [row[-4] for row in rows] == [entry["predicted"] for entry in listed]
    assert [float(row[-1]) for row in rows] == pytest.approx(
        [e["distribution"][-1] for e in listed], abs=1e-6
    )


def test_one_sheet_of_a_workbook_predicts_another(predicted, file):
    known = [["size", "kind"], [1.5, "small"], [2.5, "small"], [8.5, "big"], [9.5, "big"]]
    book = file("b.xlsx", xlsx({"new": [["memo", "size"], ["=A1", 9.25]], "known": known}))
    words = ["J48", "-t", book, "--sheet", "known", "-T", book, "--test-sheet", "new"]
    assert predicted(*words)[1:] == [["'=A1", "9.25", "big", "0", "1"]]


def test_the_working_does_not_stop_the_folds(predicted):
    assert predicted("J48", "-t", WEATHER, "--rules") == predicted("J48", "-t", WEATHER)


def test_a_split_gives_its_test_rows(predicted, cli_json, file):
    path = file(
        "a.csv", "id,x,c\n" + "".join(f"{i},{'ab'[i % 2]},{'pq'[i % 2]}\n" for i in range(20))
    )
    rows = predicted("-t", path, "--ignore", "id", "-split-percentage", 60, "-s", 3)[1:]
    ids = [int(row[0]) for row in rows]
    assert (len(ids), ids) == (8, sorted(ids))
    assert ids != list(range(12, 20))
    assert all(row[2] == row[3] for row in rows)


def test_decimal_commas_stay(predicted, file):
    path = file("a.csv", "x;c\n" + "1,5;p\n1,5;q\n" * 2)
    assert predicted("J48", "-t", path, "-T", path, delimiter=";")[1] == [
        "1,5",
        "p",
        "p",
        "0,5",
        "0,5",
    ]


def test_a_loaded_model_and_a_numeric_class(predicted, tmp_path):
    model = Id3(max_depth=1).fit(RENTS)
    model.save(tmp_path / "m")
    heading, *rows = predicted("-l", tmp_path / "m", "-T", RENTS)
    assert heading[-1] == "predicted"
    assert [float(row[-1]) for row in rows] == pytest.approx(model.predict(RENTS))


def test_nothing_is_written_without_rows_to_predict(cli, tmp_path):
    words = ["-t", WEATHER, "--draw", tmp_path / "t.dot", "--predictions"]
    assert "needs -T FILE" in cli(*words, tmp_path / "p.csv", "-no-cv").err
    assert "must end in .csv" in cli(*words, tmp_path / "p.xlsx").err
    assert not list(tmp_path.iterdir())


def test_python_writes_the_same(predicted, tmp_path):
    write_predictions(J48(), ORCHARD, tmp_path / "p.csv", folds=3, seed=2)
    assert rows_of(tmp_path / "p.csv") == predicted("J48", "-t", ORCHARD, "-x", 3, "-s", 2)
    write_predictions(J48().fit(ORCHARD), ORCHARD, tmp_path / "p.csv")
    assert rows_of(tmp_path / "p.csv") == predicted("J48", "-t", ORCHARD, "-T", ORCHARD)


def test_dictionaries_and_unclassified_rows(tmp_path):
    rows = [{"id": 1, "a": "y"}, {"id": 2, "a": "z", "note": "new"}]
    write_predictions(Id3().fit(arff(UNUSED_LABEL)), rows, tmp_path / "p.csv")
    assert rows_of(tmp_path / "p.csv") == [
        ["id", "a", "note", "predicted", "P(p)", "P(q)"],
        ["1", "y", "", "q", "0", "1"],
        ["2", "z", "new", "", "", ""],
    ]


def test_an_input_is_not_written_over(file):
    path = file("a.csv", TRAIN)
    with pytest.raises(wekaid3.UsageError, match="also an input"):
        write_predictions(J48().fit(path), path, path)


def test_predictions_take_a_learners_words_and_refuse_another_kind_of_file(tmp_path):
    write_predictions("J48 -U", ORCHARD, tmp_path / "words.csv")
    write_predictions(J48(unpruned=True), ORCHARD, tmp_path / "object.csv")
    assert rows_of(tmp_path / "words.csv") == rows_of(tmp_path / "object.csv")
    with pytest.raises(wekaid3.UsageError, match=r"must end in \.csv"):
        write_predictions(J48(), ORCHARD, tmp_path / "out.xlsx")


def test_the_test_sheet_is_that_of_the_test_file_alone(cli, cli_json, file):
    def sheet(*classes):
        return [["a", "c"], *zip("pq" * 2, classes * 2)]

    train = file("train.csv", "a,c\np,x\nq,y\n")
    book = file("book.xlsx", xlsx({"held": sheet("x", "y"), "final": sheet("y", "x")}))
    words = ["prune", "-t", train, "--validation", book, "--test-sheet", "final"]
    scores = cli_json(*words, "-T", book)["unpruned"]["accuracy"]
    assert (scores["validation"], scores["test"]) == (100, 0)
    assert "optimistic" not in cli(*words, "-T", book).err
    assert "goes with -T" in cli(*words).err
    # It would be passed over, and the first sheet filtered twice.
    ran = cli("Randomize", "-b", "-i", book, "-r", book, "--test-sheet", "final")
    assert ran.status == 2 and "--test-sheet" in ran.err


def test_a_number_after_p_is_a_position_as_in_weka(cli, file):
    header = "@relation r\n@attribute 2 {first}\n@attribute 1 {second}\n@attribute c {a}\n@data\n"
    path = file("numbered.arff", header + "first,second,a\n")
    assert "(first)" in cli("ZeroR", "-t", path, "-T", path, "-p", "1").out
