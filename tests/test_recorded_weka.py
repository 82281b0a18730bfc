import shlex

import generate
import pytest
import record_weka
from helpers import FIXTURES, ORCHARD

CASES = list(record_weka.cases())


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.version}-{case.name}")
def test_output_is_wekas(cli, monkeypatch, case):
    monkeypatch.chdir(FIXTURES)
    ours = record_weka.untimed(cli(*case.our_words, "--weka", case.version).out)
    weka = case.recording.read_bytes().decode()
    if case.name.startswith("prepared"):
        ours, weka = (text[text.index("\nId3\n") :] for text in (ours, weka))
    if case.our_words[0] == "experiment":
        ours, weka = (text[text.index("\nDataset ") :] for text in (ours, weka))
    assert ours == weka


def test_each_recording_belongs_to_one_case():
    recordings = (FIXTURES / "weka").glob("*/*")
    assert sorted(recordings) == sorted(case.recording for case in CASES)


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
