import zipfile
from itertools import combinations

import pytest
from helpers import WEATHER, values

import wekaid3
from wekaid3 import DataError, Note

ROWS = [[1.5, "pale blue", "y"], [None, "red", "n"], [1200, None, "y"]]


@pytest.mark.parametrize(
    "text",
    [
        "size,tint,ok\n1.5,pale blue,y\n,red,n\n1200,?,y",
        "size;tint;ok\n1,5;pale blue;y\nNA;red;n\n1.200,0;;y\n",
        "size\ttint\tok\r\n1.5\tpale blue\ty\r\n-\tred\tn\r\n1200\t?\ty\r\n",
        'size  tint ok\n 1.5 "pale blue"   y\n? red n \n1200 ? y\n',
        ' size , tint, ok\n1.5, "pale blue", y\n\n,,\nNaN , red ,n\n"1,200.0",,y\n   \n',
        "Survey of 2024,,\n\nsize,tint,ok\n1.5,pale blue,y\n,red,n\n1200,,y\n",
        "size,tint,ok\n(cm),,-\n1.5,pale blue,y\n,red,n\n1200,,y\n",
        "sep=;\nsize;tint;ok;\n1,5;pale blue;y;\n;red;n;\n1 200;;y;\n",
        "size,tint,ok\n1.5,'pale blue',y\n?,red,n\n1200,?,y\n",
    ],
)
def test_tables_as_people_save_them(file, text):
    data = wekaid3.read(file("t.csv", text))
    assert (data.names([0, 1, 2]), values(data)) == (["size", "tint", "ok"], ROWS)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a,c\n1,y\n\n2,n\nthree,y\n4,n\n", 5, "'three' in 'a'"),
        ("a,c\n45%,y\n50%,n\n", 2, "'45%'"),
        ('a,c\n"1,234",y\n7,n\n', 2, "thousands"),
        ("a,c\n1,y\n2,n,3\n4,y\n", 3, "3 values"),
        ('a,c\n1,"y\n2,n\n3,y\n', 2, "quote"),
        ("a,c\nx,y\na,c\nz,n\n", 3, "header"),
        ("a,n,c\nx,1,y\nz,2,n\nTotal,7,y\n", 4, "'Total'"),
        ("a,n,c\nx,1,y\nz,2,n\nSubtotal,3,\nw,few,y\nv,5,n\n", 5, "'few'"),
        ('a,b,c\nx,u,y\nz,",n\nw,v,y\nv,",n\nt,u,y\n', 3, "swallows"),
        ('a,b,c\nx,u,y\nz,",n\nv,",n\nt,u,y\n', 3, "swallows"),
        ('a,b,c\nx,u,y\n"z,v,n"\nt,u,y\n', 3, "whole row is in quotes"),
        ("pay;c\n950;n\n1.200;y\n", 3, "1200 or 1.2.*--decimal"),
        ("a,a\n3,4\n", 1, "named 'a'"),
    ],
)
def test_faults_are_reported_with_their_line(file, text, line, words):
    with pytest.raises(DataError, match=words) as caught:
        wekaid3.read(file("t.csv", text))
    assert caught.value.line == line


def test_words_that_look_missing_can_be_labels(file):
    assert values(wekaid3.read(file("t.csv", "a,c\nNone,+\nSome,-\n"))) == [
        ["None", "+"],
        ["Some", "-"],
    ]


def test_recurring_words_among_few_numbers_are_labels(file):
    with pytest.warns(Note, match="5more"):
        data = wekaid3.read(file("t.csv", "doors,c\n" + "2,y\n4,n\n5more,y\n" * 3))
    assert data.attributes[0].labels == ("2", "4", "5more")


def test_a_rare_word_among_few_numbers_is_a_label_once_it_is_no_slip(file):
    text = "a,c\n" + "x,1\ny,2\n" * 100
    assert wekaid3.read(file("t.csv", text + "x,U\n" * 5)).target.labels == ("1", "2", "U")
    with pytest.raises(DataError, match="'U' in 'c'"):
        wekaid3.read(file("t.csv", text + "x,U\n" * 4))


def test_a_class_of_few_whole_numbers(file):
    path = file("t.csv", "c,a\n1,0.5\n0,0.7\n1,0.1\n")
    with pytest.warns(Note, match="--numeric-class"):
        assert wekaid3.read(path, target="c").target.labels == ("0", "1")
    assert wekaid3.read(path, target="c", numeric_class=True).target.is_numeric


def test_slices_share_a_header(cli, file, tmp_path):
    source = file("t.dat", "10 0.5 0\n2 0.6 1\n3 0.7 2\n")
    for name, rows in (("a.arff", "1-2"), ("b.arff", "3-")):
        assert (
            cli(
                "convert",
                source,
                "-o",
                tmp_path / name,
                "--no-header",
                "--nominal",
                "1,last",
                "--rows",
                rows,
            ).status
            == 0
        )
    first, rest = wekaid3.read(tmp_path / "a.arff"), wekaid3.read(tmp_path / "b.arff")
    assert first.attributes == rest.attributes
    assert first.attributes[0].labels == ("2", "3", "10")
    assert (len(first), values(rest)) == (2, [["3", 0.7, "2"]])


def test_convert_from_a_zip_moves_the_class_last(cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("README.txt", "about")
        archive.writestr("t.csv", "c,a\ny,1\nn,2\n")
    cli("convert", tmp_path / "t.zip", "-o", tmp_path / "t.arff", "--class", "c")
    assert values(wekaid3.read(tmp_path / "t.arff")) == [[1, "y"], [2, "n"]]


def test_a_test_table_is_read_against_the_training_header(cli_json, file):
    test = file("test.csv", "play,windy,humidity,temperature,outlook\nno,TRUE,high,hot,rainy\n")
    assert cli_json("-t", WEATHER, "-T", test)["test"]["confusion"] == [[0, 0], [0, 1]]


def test_a_large_table_keeps_every_row(file):
    rows = [[i / 7, f"v{i % 3}"] for i in range(250_000)]
    data = wekaid3.read(file("t.csv", "x,c\n" + "".join(f"{x},{c}\n" for x, c in rows)))
    assert values(data) == rows


def test_check_finds_ragged_rows_and_stray_words_together(cli_json, file):
    path = file("t.csv", "a,c\n1,y\n2\n3,n\nx,y\n4,n,5\n6,y\n7,n\n")
    assert [problem["line"] for problem in cli_json("check", path)["files"][0]["problems"]] == [
        3,
        5,
        6,
    ]


def test_a_test_table_without_a_header(cli_json, file):
    test = file("test.dat", "rainy hot high TRUE no\n")
    assert cli_json("-t", WEATHER, "-T", test, "--no-header")["test"]["correct"] == 1


def test_convert_can_compress(cli, tmp_path):
    cli("convert", WEATHER, "-o", tmp_path / "w.arff.gz")
    assert values(wekaid3.read(tmp_path / "w.arff.gz")) == values(wekaid3.read(WEATHER))


def test_labels_that_look_alike(file):
    with pytest.warns(Note, match="'Oslo', 'OSLO'"):
        data = wekaid3.read(file("t.csv", "a,c\nOslo,e\u0301\nOSLO,\u00e9\n"))
    assert data.target.labels == ("\u00e9",)


def rows_of(file, text, **options):
    return values(wekaid3.read(file("t.csv", text), **options))


@pytest.mark.parametrize(("first", "second"), list(combinations("\t;,|", 2)))
def test_the_order_of_separators(file, first, second):
    text = f"a{second}b{first}c\nx{second}y{first}p\n"
    assert rows_of(file, text) == [[f"x{second}y", "p"]]


@pytest.mark.parametrize(
    ("cells", "missing", "read", "told"),
    [
        ("NA EU ? null", None, ["NA", "EU", None, "null"], "'NA', 'null' in 'a' for a label"),
        ("NA 1 2.5 -", None, [None, 1, 2.5, None], "'-', 'NA' in 'a' for a missing"),
        ("none 1 2 1", None, ["none", "1", "2", "1"], "few counts"),
        ("none 1.5 2 1", None, [None, 1.5, 2, 1], "'none' in 'a' for a missing"),
        ("01 1 2 1", None, ["01", "1", "2", "1"], "leading zeros"),
        ("NA EU null EU", "NA", [None, "EU", "null", "EU"], None),
        ("none 1 -9.0 2", "none,-9", [None, 1, None, 2], None),
    ],
)
def test_no_cell_changes_in_silence(file, recwarn, cells, missing, read, told):
    text = "a,c\n" + "".join(f"{cell},p\n" for cell in cells.split())
    assert [row[0] for row in rows_of(file, text, missing=missing)] == read
    notes = [str(warning.message) for warning in recwarn]
    assert told in " ".join(notes) if told else not notes


def test_a_class_keeps_its_spelling(file):
    assert wekaid3.read(file("t.csv", "a,c\nx,02\ny,01\n")).target.labels == ("01", "02")
    assert wekaid3.read(file("t.csv", "a,c\nx,007\ny,7\nz,90\n")).n_classes == 3


@pytest.mark.parametrize(
    ("text", "n_rows"),
    [
        ("1,2\n3,4\n", 2),
        ("5.5,0.5,ash\n7,0.25,elm\n6,1,ash\n", 3),
        ("tall,dry,p\ntall,wet,q\nlow,dry,p\n", 3),
        ("y,y,n,rare\ny,n,n,p\nn,n,y,q\n", 3),
        ("0,1,2\n5,7,1\n2,1,0\n", 2),
        ("2019,2020,c\n2100,1800,p\n2010,2200,q\n", 2),
        ("a,b,c\na,b,p\nb,a,q\n", 2),
        ("n,b,c\n1,b,c\n2,b,c\n", 2),
    ],
)
def test_a_first_row_is_data_if_it_looks_so(file, text, n_rows):
    assert len(rows_of(file, text)) == n_rows
    assert len(rows_of(file, text, no_header=True, nominal="1")) == text.count("\n")


def test_header_decides_outright(cli_json, file):
    found = cli_json("check", file("t.csv", "5,7\n3,4\n"), "--header")["files"][0]
    assert (found["rows"], found["class_name"]) == (1, "7")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (",a,n,c\n0,x,2,p\n1,y,5,q\n", "column 1, which has no name"),
        ("a,n,c,,\nx,2,p,,\ny,5,q,,see me\n", "column 5, which has no name"),
        ("Trial,Draft,\na,n,c\nx,2,p\ny,5,q\n", "title"),
        (",Trial,\na,n,c\nx,2,p\ny,5,q\n", "title"),
        ("a,n,c\nx,2,p\ny,5,q\n\nTotal,7,\nAverage,3.5,\nMax,5,\n", "'Total', 'Average', 'Max'"),
        ("a,n,c\nx,2,p\ny,5,q\nMean,3.5,p\n", "'Mean'"),
        ("a,n,c\nx,2,p\nx Total,2,\ny,5,q\ny Total,5,\nGrand Total,7,\n", "'x Total'"),
        ("a,n,c\nx,2,p\ny,5,q\n,7,\n", "no label"),
        ("a,n,c\nx,2,p\ny,5,q\n\nSource: a garden,,\n# the end\n", "footnote"),
    ],
)
def test_what_is_not_data_is_left_out_with_a_note(file, text, told):
    with pytest.warns(Note, match=told):
        assert rows_of(file, text) == [["x", 2, "p"], ["y", 5, "q"]]


@pytest.mark.parametrize(
    "text",
    [
        "a,n,c\nAnn,2,p\nBo,5,q\nMax,5,p\n",
        "a,n,c\ngood,2,p\npoor,5,q\naverage,4,\n",
        "a,n,c\ntotal,1,p\npartial,2,q\npartial,3,q\ntotal,5,p\n",
        "a,n,c\nHeat,2,p\nUp,5,q\nTotal Recall,4,\n",
        "a,n,c,,,,,,\nx,1,p,,,,,,\ny,2,q,,,,,,\n",
    ],
)
def test_rows_that_only_look_like_summaries_or_titles_stay(file, text):
    assert len(rows_of(file, text)) == text.count("\n") - 1


@pytest.mark.parametrize(
    "cells",
    [
        {r"'it\'s'": "it's", "'x,y'": "x,y", r"'q\"r'": 'q"r', r"'5\%'": "5%", r"'a\\b'": "a\\b"},
        {"'x,y'": "x,y", r"'it\'s 5\%'": "it's 5%", "r": "r"},
        {"'Tis": "'Tis", "up": "up", "Singin'": "Singin'", "'p q'": "p q"},
        {"'Tis": "'Tis", "Singin'": "Singin'"},
        {r'"x\"y"': 'x"y', '"p""q"': 'p"q', '"c:\\new\\"': "c:\\new\\", "\"'v'\"": "'v'"},
        {'"one\ntwo"': "one\ntwo", "5'10\"": "5'10\""},
    ],
)
def test_quotes(file, cells):
    text = "a,c\n" + "".join(f"{cell},p\n" for cell in cells)
    assert [row[0] for row in rows_of(file, text)] == list(cells.values())


def test_whole_rows_in_quotes(file):
    assert rows_of(file, '"a,c"\n"""x,y"",p"\n') == [["x,y", "p"]]


def test_the_decimal_mark_is_the_user_s_or_the_training_file_s(cli_json, file):
    text = "pay;c\n950;n\n1.200;y\n"
    train = wekaid3.read(file("a.csv", "pay;c\n0,5;n\n2.500;y\n"))
    assert (
        rows_of(file, text, like=train)[1] == rows_of(file, text, decimal="comma")[1] == [1200, "y"]
    )
    assert rows_of(file, "pay,c\n1.5,y\n", like=train) == [[1.5, "y"]]
    found = cli_json("check", file("t.csv", text), "--decimal", "point")["files"][0]
    assert found["attributes"][0]["range"] == [1.2, 950]


def test_a_table_named_as_arff_is_converted(cli, file, tmp_path):
    path = file("t.arff", "a,c\nx,p\n")
    assert "--from table" in cli("check", path).out
    assert cli("check", path, "--from", "table").status == 0
    cli("convert", path, "-o", tmp_path / "o.arff")
    assert values(wekaid3.read(tmp_path / "o.arff")) == [["x", "p"]]


def test_a_last_column_of_remarks_is_pointed_out(cli, file):
    path = file("t.csv", "soil,crop,remark\nclay,good,checked\nsand,poor,\nclay,poor,\n")
    assert "'remark', which is empty in 2 of 3 rows" in cli("check", path).err
    assert not cli("check", path, "--class", "remark").err
    assert not cli("check", path, "--ignore", "remark").err


@pytest.mark.parametrize("last", ["z,9,q", "z,9", '"z\n\nz",9,q', "\ufeffz,9,q", "z,nine,q"])
def test_a_table_that_is_read_in_pieces_is_the_same(cli, file, monkeypatch, last):
    rows = [f"{'xyw'[row % 3]},{row}.5,{'pq'[row % 2]}" for row in range(80)]
    lines = ["A title", "a,n,c", *rows[:40], *[""] * 90, ",,", *rows[40:], " " * 50, last]
    words = "AllFilter", "-i", file("t.csv", "\n".join(lines))
    whole = cli(*words)
    monkeypatch.setattr("wekaid3.formats.table.cells._PIECE_BYTES", 30)
    assert cli(*words) == whole
    assert "t.csv:175" in whole.err if whole.status else whole.out.count(".5,") == 80
