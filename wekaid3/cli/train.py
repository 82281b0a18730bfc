"""`wekaid3 [LEARNER] -t TRAIN`: train, test and report, as Weka does."""

from collections.abc import Iterable, Sequence
from typing import Any

from wekaid3.api.testing import load
from wekaid3.cli import COMMANDS
from wekaid3.cli.console import progress, show
from wekaid3.cli.options import (
    READING,
    TEST_SHEET,
    TRAIN,
    help_page,
    needed,
    pick,
    read_data,
    read_test,
)
from wekaid3.cli.request import (
    FLAGS,
    WEKA_FLAGS,
    Request,
    check_dialect,
    learner_name,
    parse_request,
)
from wekaid3.cli.showing import CURVE_FILES, FILES, SHOWING, WORKING
from wekaid3.data.dataset import Dataset
from wekaid3.data.overlap import note_overlap
from wekaid3.data.ranges import find_column
from wekaid3.evaluation import testing
from wekaid3.evaluation.testing import Outcome, Plan
from wekaid3.learners import LEARNERS
from wekaid3.learners.predictor import HasGraph
from wekaid3.reports.report import costs_section, report
from wekaid3.support.errors import UsageError, counted, note, require

_OVERVIEW = """
Weka's decision trees and their kin, without Java: the same flags, the same output.

  wekaid3 -t train.arff -T test.arff      Id3, tested on a second file
  wekaid3 J48 -U -t train.csv             another learner, cross-validated
  wekaid3 J48 -t train.csv --explorer     printed as the Explorer prints it
  wekaid3 J48 -t train.csv --draw t.html  the tree, as a page to explore
  wekaid3 -t train.csv --explain 1        the entropies and gains at the root
  wekaid3 diff mine.txt -t train.arff     is this a correct tree?
"""
_MORE_HELP = "Each of these has its own -h. A learner's lists every flag, as in `wekaid3 J48 -h`.\n"
_CURVES = [*CURVE_FILES, "threshold_label"]
_COMMONEST = ["train", "test", "target", "folds", "split_percent", "json"]


def help_text(words: Sequence[str]) -> str:
    if not (name := learner_name(words)):
        return _overview()
    kind = LEARNERS.find(name)
    sections = {
        kind.__name__: kind.flags,
        "Weka's flags": WEKA_FLAGS,
        "Output": SHOWING,
        "Input": [*READING, TEST_SHEET],
    }
    return help_page(f"Example:\n  wekaid3 {name} -t train.arff -T test.arff", sections)


def _overview() -> str:
    import textwrap

    groups: dict[str, Iterable[str]] = {
        "Learners:": LEARNERS,
        "Commands:": COMMANDS,
        "Filters:": ["Remove", "Normalize", "ReplaceMissingValues and more of Weka's"],
        "Ranking:": ["InfoGainAttributeEval", "GainRatioAttributeEval"],
    }
    lists = "".join(
        textwrap.fill(f"{title:10}{', '.join(names)}", 90, subsequent_indent=" " * 10) + "\n"
        for title, names in groups.items()
    )
    flags = [next(flag for flag in FLAGS if flag.field == field) for field in _COMMONEST]
    return f"{help_page(_OVERVIEW, {'The commonest flags': flags})}\n{lists}{_MORE_HELP}"


def run(words: Sequence[str]) -> int:
    request = parse_request(words)
    values = request.values
    if outputs := pick(values, FILES + CURVE_FILES):
        from wekaid3.cli.outputs import check_outputs

        inputs = pick(values, ["train", "test", "load", "costs"]).values()
        # A learner's own words may name its cost file.
        check_outputs(outputs, [*inputs, *request.learner_words])
    outcome, train, test = loaded(request) if "load" in values else trained(request)
    working = {}
    if pick(values, WORKING):
        from wekaid3.cli.extras import show_working

        assert outcome.model is not None
        working = show_working(outcome.model, train, test, values)
    # This may be refused, so it is made before any file is written.
    if "json" in values:
        from wekaid3.reports.as_json import json_text

        data = _data_of(outcome, request) | {name: part.data for name, part in working.items()}
        text = json_text(data)
    else:
        text = "\n".join(part.text() for part in working.values()) or text_of(outcome, request)
    if outputs:
        from wekaid3.cli.extras import write_outputs

        write_outputs(outcome, train, test, values)
    show(text)
    _note_unclassified(outcome)
    _note_lopsided_split(outcome, train)
    if "information" in values and not all(t.evaluation.is_nominal for t in outcome.trials):
        note("-k adds nothing for a numeric class.")
    return 0


def _check_curves(request: Request, header: Dataset, is_tested: bool) -> None:
    """Before any long work."""
    if pick(request.values, _CURVES):
        from wekaid3.metrics.thresholds import class_code

        class_code(header, request.values.get("threshold_label"))
        require(is_tested, "a curve needs predictions, and this run tests no rows.")


def _data_of(outcome: Outcome, request: Request) -> dict[str, Any]:
    from wekaid3.reports.as_json import outcome_data, predictions

    data = outcome_data(outcome, "information" in request.values)
    if _lists_predictions(request) and outcome.trials:
        data["predictions"] = predictions(outcome.trials[-1].evaluation)
    if "threshold_label" in request.values:
        data["curve"] = outcome.trials[-1].evaluation.curve(request.values["threshold_label"])
    return data


def _lists_predictions(request: Request) -> bool:
    return "attributes" in request.values or "classifications" in request.values


def plan_for(request: Request, train: Dataset, test: Dataset | None) -> Plan:
    """No more work than the output needs."""
    plan, values = request.plan(test)._replace(costs=request.costs(train)), request.values
    if pick(values, ["graph", *WORKING]) and not pick(values, ["predictions", *_CURVES]):
        return Plan(on_training=False, folds=None)
    if "folds" not in values:
        plan = plan.within(train)
    if "explorer" in values:
        plan = plan.in_one_mode()._replace(needs_model=True)
    elif _lists_predictions(request):
        plan = plan.in_one_mode()._replace(needs_model=False)
    return plan._replace(needs_model=True) if pick(values, [*FILES, "json"]) else plan


def read_inputs(request: Request) -> tuple[Dataset, Dataset | None]:
    values = request.values
    train = read_data(needed(values, TRAIN), values)
    return train, read_test(values, train)


def trained(request: Request) -> tuple[Outcome, Dataset, Dataset | None]:
    train, test = read_inputs(request)
    note_overlap(train, test)
    plan = plan_for(request, train, test)
    _check_curves(request, train, plan.on_training or plan.holds_out)
    outcome = testing.run(request.learner, train, plan, progress)
    if done := request.learner.notes(train, test, outcome.model):
        from wekaid3.cli.equivalent import same_in_weka

        same = same_in_weka(request, train)
        note("; ".join(done) + "." + same)
    return outcome, train, test


def loaded(request: Request) -> tuple[Outcome, None, Dataset | None]:
    values = request.values
    model = load(values["load"], values.get("weka"))
    check_dialect(model.learner, values)
    require(
        not request.learner_words, f"a loaded model cannot take {' '.join(request.learner_words)}."
    )
    if request.name and request.learner.name != model.learner.name:
        raise UsageError(
            f"{values['load']} holds a {model.learner.name} model, not {request.learner.name}."
        )
    if "target" in values:
        header = model.header
        names = [attribute.name for attribute in header.attributes]
        if find_column(values["target"], names, values["load"]) != header.class_index:
            raise UsageError(
                f"the class of {values['load']} is {header.target.name!r}. Leave out -c."
            )
    test = read_test(values, model.header)
    require(
        test is not None or not _lists_predictions(request), "give -T FILE: the rows to predict."
    )
    _check_curves(request, model.header, test is not None)
    plan, trials = Plan(False, test, folds=None, costs=request.costs(model.header)), []
    if test is not None:
        # Weka leaves out the relative errors of a loaded model.
        trials.append(testing.timed_trial("test", model, test, plan.costs, knows_prior=False))
    return Outcome(model.learner, model, 0.0, trials, plan), None, test


def text_of(outcome: Outcome, request: Request) -> str:
    values = request.values
    if "graph" in values and outcome.model:
        if not isinstance(predictor := outcome.model.predictor, HasGraph):
            advice = "" if outcome.model.tree is None else " --draw FILE.dot takes any tree."
            name = outcome.learner.core.name
            raise UsageError(f"-g is for J48, REPTree and RandomTree, not {name}.{advice}")
        return predictor.graph() + "\n"
    if "explorer" not in values and not _lists_predictions(request):
        return report(outcome, request.contents())
    from wekaid3.reports.explorer import explorer_text
    from wekaid3.reports.listing import Listing, listing, parse_listing

    options = Listing(**pick(values, ["attributes", "distribution"]))
    if "classifications" in values:
        options = parse_listing(values["classifications"])
    if "explorer" in values:
        shown = options if _lists_predictions(request) else None
        return explorer_text(outcome, request.contents(), shown)
    return costs_section(outcome) + listing(outcome.trials[-1], options)


def _note_unclassified(outcome: Outcome) -> None:
    is_id3 = outcome.learner.core.name == "Id3"
    if is_id3 and outcome.trials and (count := outcome.trials[-1].evaluation.unclassified):
        note(
            f"{counted(count, 'row is', 'rows are')} unclassified: no training row took the same "
            "branch, so its leaf is null. --empty-leaf majority gives the parent's class instead."
        )


def _note_lopsided_split(outcome: Outcome, train: Dataset | None) -> None:
    """Weka reports on these in silence."""
    if train is None or not outcome.trials or outcome.trials[-1].kind != "split":
        return
    percent, n_tested = outcome.plan.split_percent or 0, len(outcome.trials[-1].evaluation.data)
    if percent < 1 or n_tested in (0, len(train)):
        advice = f" For {100 * percent:g}%, give {100 * percent:g}." if percent < 1 else ""
        note(
            f"-split-percentage {percent:g} trains on {counted(len(train) - n_tested, 'row')} "
            f"and tests on {n_tested}.{advice}"
        )
