import zipfile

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
