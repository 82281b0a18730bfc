import gzip

import pytest
from helpers import arff, values

import wekaid3
from wekaid3 import DataError

HEAD = "@relation r\n@attribute tint {red,'pale blue'}\n@attribute size numeric\n@attribute ok {y,n}\n@data\n"
ROWS = "red,1.5,y\n'pale blue',0,n\n"
CLEAN = [["red", 1.5, "y"], ["pale blue", 0, "n"]]


@pytest.mark.parametrize(
    "text",
    [
        HEAD + ROWS.rstrip(),
        HEAD + '"red" +15e-1 y\n"pale blue"\t\'0.\'\tn\n',
        HEAD + "% note\n\n red , 1.5 ,,y, % it's\n'pale\\40blue',0d,n%\n\x1a",
        HEAD + "{1 1.5}\n{0 'pale blue', 2 n}\n",
        HEAD + "red,\xa01.5\xa0,y\n'pale blue',0,n\n",
        HEAD.rstrip() + " " + ROWS,
        HEAD.replace("@attribute", "  @ATTRIBUTE").replace("numeric", "Real [0, 9] % cm") + ROWS,
        HEAD.replace("{red,", "\n {red, % first\n") + ROWS,
        HEAD.replace("tint {red,", "tint{red ").replace("{y,n}", "{y,n,} {0.5}") + ROWS,
        HEAD.replace("size numeric", "size\xa0numeric").replace("@relation ", "@relation\xa0")
        + ROWS,
    ],
)
def test_forms_of_the_same_data(text):
    data = arff(text)
    assert (data.names([0, 1, 2]), values(data)) == (["tint", "size", "ok"], CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("label", ["grün", "€", "±½°", "é’ß"])
def test_encodings_and_line_ends(file, encoding, ending, label):
    text = (HEAD + ROWS).replace("red", label).replace("\n", ending)
    assert values(wekaid3.read(file("f.arff", text.encode(encoding))))[0][0] == label


def test_gzip(file):
    packed = gzip.compress((HEAD + ROWS).encode())
    assert values(wekaid3.read(file("f.arff.gz", packed))) == CLEAN
    with pytest.raises(DataError, match="decompress"):
        wekaid3.read(file("cut.arff.gz", packed[:-12]))


def test_strings_dates_weights_and_missing_values():
    data = arff(
        "@relation two words\n@attribute birth date date 'yyyy-MM-dd'\n@attribute s string\n"
        "@attribute c {'?',''}\n@data\n1970-01-02,'a\\nb','?',{2.5}\n?,?,?\n{2 ''} {3}\n"
    )
    assert (data.relation, data.attributes[0].name) == ("two words", "birth date")
    assert values(data) == [[86_400_000, "a\nb", "?"], [None, None, None], [0, "", ""]]
    assert data.weights.tolist() == [2.5, 1, 3]
    assert data.y.itemsize == 1


def test_a_forgotten_comma_in_labels_is_read_as_weka_does():
    assert arff("@relation r\n@attribute c {a b,c}\n@data\na\n").target.labels == ("a", "b", "c")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEAD + "rde,1,y", 6, ["'rde'", "'tint'", "Did you mean 'red'"]),
        (HEAD + ROWS + "red,1,y,n", 8, ["4 values"]),
        (HEAD + "red,y", 6, ["2 values", "'size'"]),
        (HEAD + "red,3,75,y", 6, ["3.75"]),
        (HEAD + "red,45%,y", 6, ["'45%'"]),
        ("@relation r\n@attribute x numeric\n@data\n45%", 4, ["'45%'", "'x'"]),
        (HEAD + "red,,y", 6, ["'size'", "empty"]),
        (HEAD + "red,1_0,y", 6, ["'1_0'", "not a number"]),
        (HEAD + "pale blue,1,y", 6, ["'pale blue',1,y"]),
        (HEAD + "'red,1,y", 6, ["quote"]),
        (HEAD + "red;1;y", 6, ["semicolons"]),
        (HEAD + "red,1,y,{-1}", 6, ["weight"]),
        (HEAD + "{3 y}", 6, ["index 3"]),
        (HEAD + "{1 2,1 3}", 6, ["index 1"]),
        (HEAD.replace("{y,n}", "{y,n,not sure}") + ROWS, 4, ["'not sure'", "quotes"]),
        (HEAD.replace("{y,n}", "{y,y}"), 4, ["twice"]),
        (HEAD.replace("{y,n}", "{y,n"), 4, ["}"]),
        (HEAD.replace("{y,n}", "{10%,20%}"), 4, ["%", "quotes"]),
        (HEAD.replace("numeric", "numerical"), 3, ["Did you mean 'numeric'"]),
        (HEAD.replace("numeric", "relational"), 3, ["relational"]),
        (HEAD.replace("size", "tint"), 3, ["twice"]),
        (HEAD.replace("@data\n", ROWS), 5, ["@data"]),
        (HEAD[:40], 2, ["quote"]),
        (HEAD.replace("@data\n", ""), None, ["@data"]),
        ("a,b\n1,2\n", 1, ["CSV"]),
        ("", None, ["empty"]),
    ],
)
def test_refusals_name_the_line_and_the_fix(text, line, words):
    with pytest.raises(DataError) as caught:
        arff(text)
    assert (caught.value.path, caught.value.line) == ("f.arff", line)
    assert all(word in str(caught.value) for word in words), str(caught.value)


def test_check_lists_twenty_problems_and_counts_the_rest(cli, file):
    ran = cli("check", file("bad.arff", HEAD + "blue,x,y\n" * 13))
    assert ran.status == 1
    assert ran.out.count("bad.arff:") == 21
    assert "bad.arff:15: 'x'" in ran.out
    assert "26 problems" in ran.out


def test_check_summarises_a_good_file(cli, cli_json, file):
    path = file("good.arff", HEAD + ROWS + "?,2,y\n")
    found = cli_json("check", path)["files"][0]
    assert (found["rows"], found["class_counts"], found["weka_id3_accepts"]) == (
        3,
        {"y": 2, "n": 1},
        False,
    )
    assert [(a["type"], a["missing"]) for a in found["attributes"]] == [
        ("nominal", 1),
        ("numeric", 0),
        ("nominal", 0),
    ]
    assert "would refuse" in cli("check", path).out


def test_check_goes_on_past_a_faulty_declaration(cli_json, file):
    path = file("bad.arff", HEAD.replace("numeric", "number") + ROWS + "red,1,maybe\n")
    assert [problem["line"] for problem in cli_json("check", path)["files"][0]["problems"]] == [
        3,
        8,
    ]


def test_a_line_end_closes_the_quote_of_a_last_string():
    head = "@relation r\n@attribute c {p}\n@attribute t string\n@data\n"
    assert values(arff(head + "p,'up 5%, or so\np,'b'\n")) == [["p", "up 5%, or so"], ["p", "b"]]


def test_wide_spaces():
    head = "@relation r\n@attribute\u3000a\u3000{x\u3000y,\u3000z}\n@attribute n\u3000real\n@data\n"
    data = arff(head + "\u3000x\u3000y,1 \u3000\nz,\u3000?\n")
    assert (data.names([0, 1]), data.columns[0].tolist()) == (["a", "n"], [0, 1])


def test_keel_s_header():
    head = "@relation r\n@attribute c {p, q}\n@attribute n real[0.0, 9.0]\n@inputs n\n@outputs c\n"
    data = arff(head + "@data\np, <null>\n")
    assert (data.target.name, values(data)) == ("c", [["p", None]])


def test_a_brace_in_a_name_is_refused():
    with pytest.raises(DataError, match=":2: a brace"):
        arff("@relation r\n@attribute {a {x,y}\n@data\nx\n")
