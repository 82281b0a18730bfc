import gzip

import pytest
from helpers import values

import wekaid3
from wekaid3 import DataError
from wekaid3.formats.names import parse_name


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Ada Lovelace", ("ada", [], "lovelace")),
        ("ÉVA  TARDOS", ("eva", [], "tardos")),
        ("Dines Bjørner", ("dines", [], "bjorner")),
        ("J.C.R. Licklider", ("j", ["c", "r"], "licklider")),
        ("Guy L. Steele, Jr.", ("guy", ["l"], "steele")),
        ("Wil van der Aalst", ("wil", [], "vanderaalst")),
        ("Van Jacobson", ("van", [], "jacobson")),
        ("John O'Sullivan", ("john", [], "osullivan")),
        ("Tim Berners-Lee", ("tim", [], "bernerslee")),
        ('Winifred "Tim" Asprey', ("winifred", [], "asprey")),
        ("Euclid", ("euclid", [], "euclid")),
    ],
)
def test_readings_of_names(text, parts):
    assert parse_name(text) == parts


def test_the_first_six_features(file):
    data = wekaid3.read(
        file("n", "+ Ada Lovelace\n\n−\tDonald E. Knuth\n"), format="names", features="1-6"
    )
    assert values(data) == [
        ["no", "no", "yes", "yes", "no", "yes", "+"],
        ["yes", "yes", "yes", "yes", "yes", "no", "-"],
    ]


def test_the_names_header_ignores_the_rows(file):
    one, other = (
        wekaid3.read(file("n", text), format="names") for text in ("+ Ada Lovelace", "- 祖 冲之")
    )
    assert one.attributes == other.attributes
    assert len(one.attributes) == 11


def test_an_unlabelled_name_is_refused(file):
    with pytest.raises(DataError, match=":2: expected"):
        wekaid3.read(file("n", "+ Ada Lovelace\nAlan Turing\n"), format="names")


HEAD = "mar,X,hisp,RACWHT,RACBLK,RACASN,RACAIAN,SEX,JWMNP,Agep,"
PEOPLE = [
    [45, 0, "female", "no", "no", "no", "yes", "yes", "no", "married"],
    [None, 5, None, "yes", "no", "no", "no", "no", "yes", "never_married"],
]


@pytest.mark.parametrize(
    ("names", "first", "second"), [("RACNHPI", "1", "0"), ("RACNH,RACPI", "0,1", "0,0")]
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_census(file, names, first, second, encoding):
    text = (
        f"{HEAD}{names}\r\n1,é,01,1,0,0,0,2,   ,045,{first}\r\n5,,24,0,0,0,1,,005,NaN,{second}\r\n"
    )
    data = wekaid3.read(file("p.csv.gz", gzip.compress(text.encode(encoding))), format="census")
    assert (
        " ".join(data.names(range(10)))
        == "AGEP JWMNP SEX RACAIAN RACASN RACBLK RACNHPI RACWHT HISP MAR"
    )
    assert values(data) == PEOPLE


def test_census_faults(file):
    with pytest.raises(DataError, match=":3: '9' in MAR"):
        wekaid3.read(
            file("p.csv", f"{HEAD}RACNHPI\n1,,1,1,0,0,0,2,,4,0\n9,,1,1,0,0,0,2,,4,0\n"),
            format="census",
        )
    with pytest.raises(DataError, match="no column 'RACNHPI'"):
        wekaid3.read(file("p.csv", f"{HEAD}Y\n1,,1,1,0,0,0,2,,4,0\n"), format="census")


def test_the_user_s_own_features(file):
    def is_short(name):
        return len(name.last) < 6

    features = ["has_middle_name", is_short, len, lambda name: name[0] if name.middle else None]
    path = file("n", "+ Ada Lovelace\n- Donald E. Knuth\n")
    data = wekaid3.read(path, format="names", features=features)
    assert data.names(data.inputs) == ["has_middle_name", "is_short", "len", "feature4"]
    assert values(data) == [["no", "no", 12, None, "+"], ["yes", "yes", 15, "D", "-"]]
