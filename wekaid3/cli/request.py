"""A Weka command line, taken apart and checked."""

from collections.abc import Sequence
from typing import NamedTuple

from wekaid3.api.testing import as_costs
from wekaid3.cli import COMMANDS
from wekaid3.cli.options import CLASS, FOLDS, READING, SEED, TEST, TEST_SHEET, TRAIN, Values, pick
from wekaid3.cli.showing import CURVE_FILES, SHOWING, WORKING
from wekaid3.data.dataset import Dataset
from wekaid3.evaluation.testing import Plan
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner
from wekaid3.options.flags import Flag, real, take_flags, unknown_word
from wekaid3.reports.report import Contents
from wekaid3.support.arrays import Floats
from wekaid3.support.errors import UsageError, did_you_mean, require

WEKA_FLAGS = [
    TRAIN,
    TEST,
    CLASS,
    FOLDS,
    SEED,
    Flag("-no-cv", "no_cv", "do not cross-validate"),
    Flag(
        "-split-percentage P",
        "split_percent",
        "train on this much of the rows, test on the rest",
        real,
    ),
    Flag("-preserve-order", "preserve_order", "split without shuffling"),
    Flag("-v", "no_training", "no statistics for the training rows"),
    Flag("-o", "no_model", "no model"),
    Flag("-i", "per_class", "statistics for each class (3.8 always has them)"),
    Flag("-k", "information", "information-theoretic statistics"),
    Flag("-p RANGE", "attributes", "only predictions, with these attributes (0 for none)"),
    Flag("-distribution", "distribution", "with -p, every class's probability"),
    Flag("-classifications SPEC", "classifications", 'only predictions: "PlainText" or "CSV -p 1"'),
    Flag("-do-not-output-per-class-statistics", "no_per_class", "as it says"),
    Flag("-output-models-for-training-splits", "describes_parts", "the model of each fold"),
    Flag("-m FILE", "costs", 'report what the mistakes cost, by this matrix or "[0 5; 1 0]"'),
    Flag("-threshold-file FILE", "threshold_file", "write a class's ROC points, as .arff or .csv"),
    Flag(
        "-threshold-label LABEL",
        "threshold_label",
        "the class of that file (the first) and of --roc",
    ),
    Flag("-g", "graph", "only the tree, for Graphviz: J48, REPTree or RandomTree"),
    Flag("-d FILE", "save", "save the model, as JSON"),
    Flag("-l FILE", "load", "load a model, to test with -T"),
]
FLAGS = [*WEKA_FLAGS, *SHOWING, *READING, TEST_SHEET]
_WRITING = ["save", "threshold_file", "threshold_label"]
_ONLY_IN_38 = ["costs", "threshold_file", "explorer"]
_FLAG_OF = {flag.field: flag.name for flag in reversed(FLAGS)}
_NEEDS = {
    "preserve_order": "split_percent",
    "distribution": "attributes",
    "draw_depth": "draw",
}
_CLASHES = [
    ("test", "split_percent"),
    ("load", "train"),
    ("attributes", "classifications"),
    ("per_class", "no_per_class"),
    *(("explorer", other) for other in ("load", "graph", *WORKING)),
]


class Request(NamedTuple):
    learner: Learner
    # The learner's name if one was given, and its own flags as typed.
    name: str | None
    learner_words: list[str]
    values: Values

    def plan(self, test: Dataset | None) -> Plan:
        values = self.values
        plan = Plan("no_training" not in values, test, needs_model="no_model" not in values)
        plan = plan._replace(
            **pick(values, ["split_percent", "preserve_order", "folds", "seed", "describes_parts"])
        )
        if "no_cv" not in values:
            return plan
        # With neither kind of statistics wanted, Weka 3.8 passes over a split too.
        if not (plan.on_training or self.learner.dialect.old_layout or "explorer" in values):
            plan = plan._replace(split_percent=None)
        return plan._replace(folds=None)

    def costs(self, data: Dataset) -> Floats | None:
        return as_costs(self.values.get("costs"), data)

    def contents(self) -> Contents:
        values = self.values
        per_class = False if "no_per_class" in values else values.get("per_class")
        return Contents(
            self.learner_words, "no_model" not in values, per_class, "information" in values
        )

    def weka_words(self, train: Dataset) -> list[str]:
        """The general flags that Weka shares with us, as it would need them."""
        words = []
        for flag in WEKA_FLAGS:
            value = self.values.get(flag.field)
            if value is not None and flag.field not in _WRITING:
                value = train.class_index + 1 if flag is CLASS else value
                words += [flag.name] if value is True else [flag.name, str(value)]
        return words


def _refuse_bare_file(word: str) -> None:
    endings = (".arff", ".csv", ".tsv", ".txt", ".data", ".xlsx", ".xls", ".ods", ".gz", ".zip")
    require(not word.lower().endswith(endings), f"to train on a file, say -t {word}.")


def learner_name(words: Sequence[str]) -> str | None:
    if not words or words[0].startswith("-"):
        return None
    _refuse_bare_file(words[0])
    is_class = "." in words[0] or LEARNERS.matches(words[0]) or LEARNERS.lacks(words[0])
    if not is_class and words[0].islower() and (advice := did_you_mean(words[0], COMMANDS)):
        raise UsageError(f"there is no command {words[0]!r}. {advice}")
    return words[0]


def parse_request(words: Sequence[str]) -> Request:
    name = learner_name(words)
    kind = LEARNERS.find(name or "Id3")
    values, learner_words = take_flags(words[1:] if name else words, FLAGS)
    if "--" not in learner_words:
        own, others = take_flags(learner_words, kind.flags)
        if others:
            if "train" not in values:
                _refuse_bare_file(others[0])
            error = unknown_word(others[0], [*FLAGS, *kind.flags], f"wekaid3 {kind.__name__}")
            advice = " The flags of the learner inside follow --." if "learner" in own else ""
            raise UsageError(f"{error}{advice}")
    return make_request(name, learner_words, values)


def make_request(name: str | None, learner_words: list[str], values: Values) -> Request:
    # Weka's word for the last attribute.
    if values.get("target") == "-1":
        values = values | {"target": "last"}
    for field, other in _NEEDS.items():
        require(
            field not in values or other in values,
            f"{_FLAG_OF[field]} goes with {_FLAG_OF[other]}.",
        )
    for field, other in _CLASHES:
        require(
            not {field, other} <= set(values),
            f"give {_FLAG_OF[field]} or {_FLAG_OF[other]}, not both.",
        )
    require(
        "threshold_label" not in values or pick(values, [*CURVE_FILES, "json"]),
        "-threshold-label goes with -threshold-file, --roc or --json.",
    )
    require(
        list(pick(values, ["train", "test", "load"]).values()).count("-") < 2,
        "standard input can be read only once. Name a file in place of one -.",
    )
    learner = LEARNERS.make([name or "Id3", *learner_words], values.get("weka", "3.8"))
    check_dialect(learner, values)
    return Request(learner, name, learner_words, values)


def check_dialect(learner: Learner, values: Values) -> None:
    for field in pick(values, _ONLY_IN_38):
        require(
            not learner.dialect.old_layout,
            f"{_FLAG_OF[field]} matches Weka 3.8 only. Give --weka 3.8.",
        )
