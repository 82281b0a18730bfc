"""Each of Weka's flags has a recorded case whose output changes without it."""

import re
import shlex

import pytest
import record_weka
from helpers import FIXTURES

from wekaid3.cli.request import WEKA_FLAGS
from wekaid3.filters import FILTERS
from wekaid3.learners import LEARNERS

CASES = list(record_weka.cases())
# Nothing runs without -t, and our saved models are not Weka's. test_curves.py has Weka's files.
UNRECORDED = ("-t", "-d", "-l", "-threshold-file", "-threshold-label")
# These are refused without the flag.
EXEMPT = [("AttributeSelectedClassifier", "-E"), ("AttributeSelection", "-E")]
EXEMPT += [("CostSensitiveClassifier", flag) for flag in ("-C", "-cost-matrix", "-N")]
ECHO = re.compile(r"Options:|@relation|FilteredClassifier using|using \d+ .*neighbour|.* ridge par")


def declared_flags():
    """Each of Weka's flags, after its owner's name in Weka ("" for the general ones)."""
    yield from (("", flag) for flag in WEKA_FLAGS if flag.name not in UNRECORDED)
    for catalogue in (LEARNERS, FILTERS):
        for name in catalogue.built_in:
            kind = catalogue[name]
            for flag in kind.flags:
                is_exempt = flag.usage in kind.defaults_only or (name, flag.name) in EXEMPT
                if not is_exempt and not flag.name.startswith("--"):
                    yield kind.weka_name, flag


FLAGS = list(declared_flags())


def without(words, owner, flag):
    """The command less the flag, for each place where `owner` ("": the command itself) has it."""
    current, inner = words[0], None
    for place, word in enumerate(words):
        if word == flag.name and owner in ("", current):
            yield words[:place] + words[place + len(flag.usage.split()) :]
        elif word == "--":
            current = inner
        elif owner and word.startswith("weka.") and " " in word:
            for nested in without(shlex.split(word), owner, flag):
                yield [*words[:place], shlex.join(nested), *words[place + 1 :]]
        elif words[place - 1] == "-W":
            inner = word


def beyond_echo(output):
    lines = record_weka.untimed(output).splitlines()
    return [line for line in lines if line.strip() and not ECHO.match(line)]


@pytest.mark.parametrize(("owner", "flag"), FLAGS, ids=[f"{o}{flag.name}" for o, flag in FLAGS])
def test_a_recorded_case_changes_without_the_flag(cli, monkeypatch, owner, flag):
    monkeypatch.chdir(FIXTURES)

    def changes(case, words):
        ran = cli(*words, "--weka", case.version)
        if ran.status:
            return False
        whole = cli(*case.our_words, "--weka", case.version)
        return beyond_echo(ran.out) != beyond_echo(whole.out)

    assert any(
        changes(case, words) for case in CASES for words in without(case.our_words, owner, flag)
    ), f"add a case to fixtures/cases/ in which {flag.name} changes the output"
