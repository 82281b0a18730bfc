"""A loaded model reads a test file as its training file was read."""

import json

import pytest

from wekaid3.support import limits


def predicted(cli, *words):
    ran = cli(*words, "-p", "1")
    assert ran.status == 0, ran.err
    return [line.split()[-1] for line in ran.out.splitlines() if line.endswith(")")][1:]


@pytest.mark.parametrize(
    ("train", "flags", "test", "shown"),
    [
        ("n;c\n1.200,5;p\n3,5;q\n", [], "n;c\n2.400;p\n1,200;q\n", ["(2400)", "(1.2)"]),
        ("n;c\n1200.5;p\n3.5;q\n", [], "n;c\n2.400;p\n1,200;q\n", ["(2.4)", "(1200)"]),
        ("n,c\n1.200,p\n3.500,q\n", ["--decimal", "comma"], "n,c\n2.400,p\n", ["(2400)"]),
        ("n,c\n1.5,p\n-9,q\n", ["--missing", "-9"], "n,c\n-9,p\n2,q\n", ["(?)", "(2)"]),
        ("id,n,c\n7,1.5,p\n8,3,q\n", ["--ignore", "id"], "9,2.5,p\n6,4,q\n", ["(2.5)", "(4)"]),
    ],
)
def test_as_if_it_had_just_been_trained(cli, file, tmp_path, train, flags, test, shown):
    training, model = ["IBk", "-t", file("train.csv", train), *flags], tmp_path / "m.json"
    assert predicted(cli, *training, "-d", model, "-T", file("test.csv", test)) == shown
    assert predicted(cli, "-l", model, "-T", tmp_path / "test.csv") == shown


def test_a_flag_overrules_the_saved_number_format(cli, file, tmp_path):
    cli("IBk", "-t", file("train.csv", "n;c\n1,5;p\n3,5;q\n"), "-d", tmp_path / "m.json")
    words = ["-l", tmp_path / "m.json", "-T", file("test.csv", "n;c\n2.400;p\n")]
    assert predicted(cli, *words, "--decimal", "point") == ["(2.4)"]


@pytest.mark.parametrize("reading", [[], {"decimal": "dot"}, {"missing": "NA"}, {"columns": [1]}])
def test_damage_is_refused(cli, file, tmp_path, reading):
    table = file("train.csv", "n,c\n1.5,p\n3.5,q\n")
    cli("IBk", "-t", table, "-d", tmp_path / "m.json")
    content = json.loads((tmp_path / "m.json").read_text()) | {"reading": reading}
    assert "is damaged" in cli("-l", file("bad.json", json.dumps(content)), "-T", table).err


def test_a_model_with_a_very_long_line_opens(cli, file, tmp_path):
    table = file("train.csv", "n,c\n1.5,p\n3.5,q\n")
    cli("IBk", "-t", table, "-d", tmp_path / "m.json")
    text = (tmp_path / "m.json").read_text().replace("[", "[" + " " * limits.LINE_LENGTH.most, 1)
    assert predicted(cli, "-l", file("long.json", text), "-T", table) == ["(1.5)", "(3.5)"]
