import shlex

import generate
import pytest
import record_weka
from helpers import FIXTURES, ORCHARD

CASES = [
    (version, name, ours)
    for version in ("3.8", "3.6")
    for name, _, ours in record_weka.cases(version)
]


@pytest.mark.parametrize(("version", "name", "words"), CASES, ids=[f"{v}-{n}" for v, n, _ in CASES])
def test_output_is_wekas(cli, monkeypatch, version, name, words):
    monkeypatch.chdir(FIXTURES)
    ours = record_weka.untimed(cli(*words, "--weka", version).out)
    weka = (FIXTURES / "weka" / version / f"{name}.txt").read_bytes().decode()
    if name.startswith("prepared"):
        ours, weka = (text[text.index("\nId3\n") :] for text in (ours, weka))
    assert ours == weka


def test_the_note_gives_a_command_that_prints_the_same(cli):
    ran = cli("-t", ORCHARD, "-x", 3)
    assert all(
        word in ran.err for word in ("'plot'", "filled", "discretised 'picked', 'rain', 'girth'")
    )
    command = shlex.split(ran.err.partition("java -cp weka.jar ")[2].splitlines()[0])
    ours, filtered = (
        record_weka.untimed(out).partition("\nId3\n")[2] for out in (ran.out, cli(*command).out)
    )
    assert ours == filtered != ""


def test_generated_fixtures_are_current():
    for name, text in generate.generated().items():
        assert (FIXTURES / name).read_text() == text, name
