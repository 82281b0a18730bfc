"""The layout itself is checked against the recordings of fixtures/cases/explorer.txt."""

import numpy as np
import pytest
from helpers import NUMERIC_WEATHER, UNUSED_LABEL, WEATHER, table
from record_weka import untimed

import wekaid3
from wekaid3.learners import LEARNERS

NEEDED = {
    "AttributeSelectedClassifier": ["-E", "InfoGainAttributeEval", "-S", "Ranker"],
    "CostSensitiveClassifier": ["-cost-matrix", "[0 1; 5 0]"],
}


def field(text, title):
    return next(line[14:] for line in text.splitlines() if line.startswith(title))


@pytest.mark.parametrize(
    "words",
    [
        *([name, *NEEDED.get(name, [])] for name in LEARNERS.built_in),
        ["Id3", "--max-depth", "1"],
        ["Bagging", "-W", "Id3", "--", "--numeric", "threshold"],
    ],
    ids=" ".join,
)
def test_the_scheme_line_gives_the_learner_and_the_figures_are_the_usual(cli, words):
    name, *flags = words
    shown = cli(name, "-t", NUMERIC_WEATHER, "-x", 2, "--explorer", *flags).out
    assert LEARNERS.make(field(shown, "Scheme:")) == LEARNERS.make(words)
    summary = shown.partition("=== Summary ===\n\n")[2].partition("\n\n")[0]
    assert "Kappa" in summary
    assert summary in cli(name, "-t", NUMERIC_WEATHER, "-x", 2, "-v", *flags).out


@pytest.mark.parametrize("explorer", [False, True])
@pytest.mark.parametrize(
    ("words", "options"),
    [
        (["-x", 3, "-s", 2], {"folds": 3, "seed": 2}),
        (["-no-cv"], {"folds": None}),
        (["-T", WEATHER, "-m", "[0 1; 5 0]"], {"test": WEATHER, "costs": [[0, 1], [5, 0]]}),
        (
            ["-split-percentage", 50, "-preserve-order"],
            {"split_percent": 50, "preserve_order": True},
        ),
    ],
)
def test_python_gives_the_same_text(cli, words, options, explorer):
    ran = cli("J48", "-t", WEATHER, *words, *(["--explorer"] if explorer else []))
    text = wekaid3.report(wekaid3.J48(), WEATHER, explorer=explorer, **options)
    assert untimed(text) == untimed(ran.out)


@pytest.mark.parametrize(("count", "is_listed"), [(99, True), (100, False)])
def test_from_100_attributes_on_their_names_are_left_out(count, is_listed):
    text = wekaid3.report(
        wekaid3.ZeroR(), table(*[np.arange(2)] * count), folds=None, explorer=True
    )
    assert (" a98\n" in text, "[list of attributes omitted]" not in text) == (is_listed, is_listed)


def test_the_mode_named_is_the_one_run(cli, cli_json, file):
    few = cli("-t", file("few.arff", UNUSED_LABEL), "--explorer")
    assert field(few.out, "Test mode:") == "evaluate on training data"
    assert "no cross-validation" in few.err
    split = cli("-t", WEATHER, "-v", "-no-cv", "-split-percentage", 50, "--explorer")
    assert field(split.out, "Test mode:").startswith("split 50.0%")
    assert {"training", "cross_validation"} & set(cli_json("-t", WEATHER, "--explorer")) == {
        "cross_validation"
    }


@pytest.mark.parametrize(
    "words",
    [["-t", WEATHER, "--weka", "3.6"], ["-t", WEATHER, "--rules"], ["-l", "m", "-T", WEATHER]],
)
def test_refusals(cli, words):
    ran = cli(*words, "--explorer")
    assert (ran.status, ran.out, "--explorer" in ran.err) == (2, "", True)
