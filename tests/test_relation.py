import pytest
import record_weka
from helpers import arff

from wekaid3 import Discretize, Normalize, Randomize, Remove, SupervisedDiscretize, UsageError
from wekaid3.filters import FILTERS
from wekaid3.filters.relation import recorded_filters

ATTRIBUTE = "-weka.filters.unsupervised.attribute."
ALONE = [case for case in record_weka.cases() if case.weka_words[0].startswith("weka.filters.")]


@pytest.mark.parametrize("case", ALONE, ids=lambda case: f"{case.version}-{case.name}")
def test_wekas_own_names_are_read_back(case):
    relation = arff(case.recording.read_text()).relation
    base, [found] = recorded_filters(relation, case.version)
    assert type(found) is FILTERS.find(case.weka_words[0])
    assert base + found.relation_suffix() == relation
    assert "weka" not in base


def test_filters_come_in_order():
    mdl = "-weka.filters.supervised.attribute.Discretize-Rfirst-last-precision6"
    assert recorded_filters(f"my-iris{ATTRIBUTE}Remove-R1-2{mdl}") == (
        "my-iris",
        [Remove(columns="1-2"), SupervisedDiscretize()],
    )
    assert recorded_filters("breast-cancer") == ("breast-cancer", [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Discretize-unset-class-temporarily-B3-M-1.0-R2",
            Discretize(bins=3, columns=2, class_too=True),
        ),
        ("Normalize", Normalize()),
        ("Normalize-S1.0E-4-T-1.0-do-not-check-capabilities", Normalize(span=1e-4, start=-1)),
    ],
)
def test_other_spellings(text, expected):
    assert recorded_filters(f"r{ATTRIBUTE}{text}")[1] == [expected]


def test_an_older_multi_filter_leaves_seeds_alone():
    shuffle = "weka.filters.unsupervised.instance.Randomize"
    relation = f"r-{shuffle}-S42-weka.filters.MultiFilter-F{shuffle} -S 42"
    assert recorded_filters(relation)[1] == [Randomize(seed=42)]


def test_what_a_file_has_been_through_is_not_read():
    raw = f"r{ATTRIBUTE}StringToWordVector-R1{ATTRIBUTE}Remove-R1"
    later = f"{ATTRIBUTE}Remove-R12"
    assert recorded_filters(raw + later, after=raw) == (raw, [Remove(columns=12)])
    assert recorded_filters(f"r{later}", after=f"r{ATTRIBUTE}Remove-R1") == (
        "r",
        [Remove(columns=12)],
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("PKIDiscretize-Rfirst-last", "PKIDiscretize is a Weka class that wekaid3 lacks"),
        ("Discretize-O-B10-M-1.0-Rfirst-last", "-O is not supported by Discretize"),
    ],
)
def test_what_we_lack_is_named(text, words):
    with pytest.raises(UsageError, match=words):
        recorded_filters(f"r{ATTRIBUTE}{text}")
