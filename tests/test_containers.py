"""Pipes, zips, encodings, workbooks and C4.5's files."""

import io
import os
import threading
import zipfile
from xml.sax.saxutils import escape

import pytest
from helpers import FIXTURES, UNUSED_LABEL, WEATHER, stdin_of, values

import wekaid3
from wekaid3 import DataError, Note, UsageError


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def many_people():
    head, rows = (FIXTURES / "census.csv").read_text().split("\n", 1)
    rows *= 400_000 // len(rows) + 1
    return f"{head}\n{rows}", rows.count("\n")


def test_standard_input_is_read_whole(monkeypatch):
    text, n_rows = many_people()
    for kind in ("census", "table"):
        monkeypatch.setattr("sys.stdin", stdin_of(text))
        assert len(wekaid3.read("-", format=kind)) == n_rows
    monkeypatch.setattr("sys.stdin", stdin_of(WEATHER.read_text()))
    assert values(wekaid3.read("-")) == values(wekaid3.read(WEATHER))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_pipe_is_read_once_even_to_name_a_line(tmp_path):
    text, n_rows = many_people()
    os.mkfifo(pipe := tmp_path / "pipe")
    text += "1,21,025,9,1,02,0,0,0,0,0,1\n"
    writer = threading.Thread(target=pipe.write_text, args=[text])
    writer.start()
    with pytest.raises(DataError, match=f":{n_rows + 2}: '9' in MAR"):
        wekaid3.read(pipe, format="census")
    writer.join()


@pytest.mark.parametrize("name", ["w.arff", "w.txt"])
def test_a_codebook_in_a_zip_is_passed_over(file, name):
    path = file("a.zip", zipped({"Codebook.csv": "a,b\nx,y\n", name: WEATHER.read_text()}))
    assert len(wekaid3.read(path)) == 14


def test_arff_comes_first_in_a_zip(file):
    path = file("a.zip", zipped({"a.csv": "a,b\nx,y\n", "w.arff": WEATHER.read_text()}))
    with pytest.warns(Note, match="not 'a.csv'"):
        assert len(wekaid3.read(path)) == 14


def test_encodings(file):
    path = file("t.csv", "a,c\nснег,да\n".encode("cp1251"))
    with pytest.warns(Note, match="read as cp1252.*--encoding"):
        wekaid3.read(path)
    assert values(wekaid3.read(path, encoding="cp1251")) == [["снег", "да"]]
    with pytest.raises(UsageError, match="no encoding"):
        wekaid3.read(path, encoding="runes")
    with pytest.raises(DataError, match="not text in utf-8"):
        wekaid3.read(path, encoding="utf-8")


def xlsx(sheets, merged=""):
    def cell(value, place):
        if isinstance(value, bool):
            return f'<c r="{place}" t="b"><v>{value:d}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value!r}</v></c>'

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    members, listed, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        body = "".join(
            f'<row r="{r}">{"".join(cell(v, f"{c}{r}") for c, v in zip("ABCD", row))}</row>'
            for r, row in enumerate(rows, 1)
        )
        merges = merged and f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>'
        members[f"xl/s{n}.xml"] = f"<worksheet><sheetData>{body}</sheetData>{merges}</worksheet>"
        listed += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{office}/worksheet" Target="s{n}.xml"/>'
    book = f'<Relationship Id="b" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        members
        | {
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        }
    )


def test_a_workbook_is_read_as_a_table(file):
    rows = [
        [],
        ["Trial 2"],
        ["tint", "n", "ok"],
        ["'a; b', c", 0.1 + 0.2, True],
        [None, 1.125, False],
    ]
    path = file(
        "b.xlsx",
        xlsx({"Cover": [["A trial"]], "One": rows, "Two": [["a", "c"], [1, "p"]]}, "A4:A5"),
    )
    with pytest.warns(Note, match="sheet 'One', not 'Cover', 'Two'"):
        data = wekaid3.read(path)
    assert values(data) == [["'a; b', c", 0.3, "TRUE"], ["'a; b', c", 1.125, "FALSE"]]
    assert values(wekaid3.read(path, sheet="Two")) == values(wekaid3.read(path, sheet=3))
    assert values(wekaid3.read(path, sheet="Two")) == [[1, "p"]]
    with pytest.raises(DataError, match="Did you mean 'Two'"):
        wekaid3.read(path, sheet="two")
    assert len(wekaid3.read(file("t.xlsx", xlsx({"T": rows})), like=data, sheet="One")) == 2


def test_a_workbook_s_numbers_are_never_ambiguous_and_its_faults_name_the_row(cli, file):
    rows = [["a", "b", "c"], [1.125, "2,5", "p"], [2.375, "0,5", "q"]]
    assert values(wekaid3.read(file("b.xlsx", xlsx({"S": rows}))))[0] == [1.125, 2.5, "p"]
    rows = [[], ["a", "c"], [1, "p"], ["x", "q"], [3, "p"]]
    assert "b.xlsx:4: 'x'" in cli("check", file("b.xlsx", xlsx({"S": rows})), "--sheet", "S").out


@pytest.fixture
def three_forms(file, tmp_path, monkeypatch):
    rows = [line.split(",") for line in ["a,c", "x,p", "y,q", "x,p"]]
    file("f.xlsx", xlsx({"S": rows}))
    file("f.csv", "a,c\nx,p\ny,q\nx,p\n")
    file("f.arff", UNUSED_LABEL)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (
            "-t f.csv --sheet S",
            "no use of the choice of sheet, which is for a workbook.",
        ),
        ("-t f.csv -T f.arff --sheet S", "'f.csv', 'f.arff': made no use of the choice of sheet"),
        ("-t f.xlsx -T f.csv --sheet S --test-sheet T", "note: 'f.csv': made no use of the choice"),
        ("-t f.arff --no-header", "no use of --no-header, which is for a table."),
        ("-t f.arff --header", "no use of --header"),
        ("-t f.arff --decimal comma", "no use of --decimal"),
        ("-t f.xlsx --encoding cp1251", "no use of --encoding, which is for a text file."),
        ("-t f.xlsx --from arff", "no use of --from"),
        ("-t f.arff --numeric-class", "'c' is nominal, and --numeric-class does not change that."),
        ("check f.csv --sheet S", "no use of the choice of sheet"),
        (
            "batch f.csv -o out --no-plots --learner ZeroR --sheet S",
            "no use of the choice of sheet",
        ),
    ],
)
def test_a_flag_that_suits_no_file_gets_a_note(cli, three_forms, words, said):
    ran = cli(*words.split())
    assert (ran.status, ran.err.count(said)) == (0, 1)


@pytest.mark.parametrize(
    "words",
    [
        "-t f.xlsx -T f.csv --sheet S --encoding cp1251",
        "-t f.csv -T f.xlsx --sheet S",
        "-t f.arff -T f.csv --header --decimal point",
        "check f.csv f.xlsx --sheet S",
        "experiment f.csv f.xlsx --learner ZeroR --sheet S",
    ],
)
def test_a_flag_may_be_meant_for_one_file_of_several(cli, three_forms, words):
    ran = cli(*words.split())
    assert ran.status == 0 and "no use" not in ran.err


def test_a_keyword_that_does_not_suit_the_source_gets_a_note(three_forms):
    for source in ("f.csv", wekaid3.read("f.xlsx")):
        with pytest.warns(Note, match="no use of the choice of sheet"):
            wekaid3.read(source, sheet="S")


def ods_cell(text, marks=""):
    opening = f'<table:table-cell office:value-type="string" {marks}>'
    return f"{opening}<text:p>{text}</text:p></table:table-cell>"


def ods(**sheets):
    tables = "".join(
        f'<table:table table:name="{name}">{rows}</table:table>' for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:body>{tables}</office:body>",
        }
    )


def ods_row(*cells, marks=""):
    cells = (cell if cell.startswith("<") else ods_cell(cell) for cell in cells)
    return f"<table:table-row {marks}>{''.join(cells)}</table:table-row>"


def test_an_opendocument_sheet(file):
    book = ods(S=ods_row(*"ac") + ods_row(*"2p"))
    assert values(wekaid3.read(file("b.ods", book))) == [[2, "p"]]


def test_a_merged_cell_of_an_opendocument_sheet_belongs_to_each_of_its_rows(file):
    twice = ods_cell("u", 'table:number-columns-repeated="2"')
    tall, empty = ods_cell("x", 'table:number-rows-spanned="2"'), "<table:table-cell/>"
    head = ods_row(*"abcd") + ods_row(*"vvyp", marks='table:number-rows-repeated="2"')
    last = ods_row("v", "v", empty, "q")
    merged = head + ods_row(twice, tall, "p") + ods_row(twice, "<table:covered-table-cell/>", "q")
    path = file("b.ods", ods(Merged=merged + last, Plain=head + ods_row(*"uuxp") + last))
    for sheet, column in (("Merged", [*"yyxx", None]), ("Plain", [*"yyx", None])):
        assert [row[2] for row in values(wekaid3.read(path, sheet=sheet))] == column


def test_a_workbook_of_excel_97():
    # The library xlwt wrote it: a cover, then a title, a header and rows with one merged label.
    with pytest.warns(Note, match="sheet 'Plots', not 'Cover'"):
        data = wekaid3.read(FIXTURES / "plots.xls")
    assert data.names(range(5)) == ["soil", "größe", "sown", "netted", "crop"]
    assert values(data) == [
        ["clay", 1.125, "2024-03-01", "TRUE", "good"],
        ["clay", 0.3, "2024-03-02", "FALSE", "poor"],
        ["sand, fine", None, "2024-03-01", "TRUE", "poor"],
        ["loam", 2400, "2024-03-02", "FALSE", "good"],
    ]


NAMES = "| A trial\ngood, so so.\n\nkey: ignore.\nsize: continuous.\ntint: red,\n  a\\,b.\n"
DATA = "k1, 1.5, a\\,b, so so\nk2, ?, red, good. | checked\n"
C45_ROWS = [[1.5, "a,b", "so so"], [None, "red", "good"]]


def test_c45_files(file):
    names, data = file("t.names", NAMES), file("t.data", DATA)
    train = wekaid3.read(names)
    assert [(a.name, a.labels) for a in train.attributes] == [
        ("size", ()),
        ("tint", ("red", "a,b")),
        ("Class", ("good", "so so")),
    ]
    packed = file("t.zip", zipped({"d/t.names": NAMES, "d/t.data": DATA}))
    assert values(train) == values(wekaid3.read(data)) == values(wekaid3.read(packed)) == C45_ROWS
    assert values(wekaid3.read(file("t.test", "|first\n" + DATA), like=train)) == C45_ROWS
    with pytest.raises(DataError, match=":3: 'rde'"):
        wekaid3.read(file("t.test", DATA + "k3,1,rde,good\n"))


def test_a_names_file_of_prose_is_passed_over(file):
    names = file("t.names", b"1. Title: Trials\n\n2. Sources: a garden, in spring.\n" + b"\x81")
    with pytest.warns(Note, match=r"made no use of .*t\.names"):
        assert len(wekaid3.read(file("t.data", "1.5,x\n2.5,x\n2,y\n"))) == 3
    with pytest.raises(DataError):
        wekaid3.read(names)


def test_c45_may_name_any_attribute_as_the_class_but_an_ignored_one(file):
    file("t.data", "k1, red, 1\nk2, blue, 2\n")
    declarations = "key: ignore.\ntint: red, blue.\nsize: continuous.\n"
    assert wekaid3.read(file("t.names", f"tint.\n{declarations}")).target.name == "tint"
    with pytest.raises(DataError, match=r"not in C4\.5's form"):
        wekaid3.read(file("t.names", f"key.\n{declarations}"))


def test_the_two_files_of_c45_may_keep_their_accents_differently(file):
    file("t.data", "s\u00e9c, p\n")
    names = file("t.names", "p, q.\nsoil: wet, se\u0301c.\n")
    assert values(wekaid3.read(names)) == [["se\u0301c", "p"]]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.xrff", "<dataset/>", "XRFF"),
        ("a.txt", '<?xml version="1.0"?>\n<dataset name="a">', "XRFF"),
        ("a.txt", '{\n "header" : {"relation": "a", "b": 1}}', "JSON"),
        ("a.csv", "<!DOCTYPE html>\n<p>a dataset, b</p>", "HTML"),
        ("a.xlsx", zipped({"a": "b"}), "as a workbook"),
    ],
    ids=range(5),
)
def test_other_kinds_are_refused_by_name(file, name, content, words):
    with pytest.raises(DataError, match=words):
        wekaid3.read(file(name, content))
