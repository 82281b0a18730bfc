"""`wekaid3 [LEARNER] -t TRAIN`: train, test and report, as Weka does."""

from collections.abc import Sequence

from wekaid3.api.testing import load
from wekaid3.cli import COMMANDS
from wekaid3.cli.console import progress, show, show_json
from wekaid3.cli.options import READING, TRAIN, help_page, needed, pick, read_data
from wekaid3.cli.request import WEKA_FLAGS, Request, learner_name, parse_request
from wekaid3.cli.showing import FILES, SHOWING, WORKING, check_endings
from wekaid3.data.dataset import Dataset, find_column
from wekaid3.data.overlap import note_overlap
from wekaid3.evaluation import testing
from wekaid3.evaluation.testing import Outcome, Plan
from wekaid3.learners import LEARNERS
from wekaid3.learners.predictor import HasGraph
from wekaid3.options.flags import require
from wekaid3.reports.report import report
from wekaid3.support.errors import UsageError, counted, note
from wekaid3.support.writing import protect_inputs

_OPENING = f"""
Examples:
  wekaid3 -t train.arff -T test.arff      Id3, printing what Weka prints
  wekaid3 J48 -U -t train.arff            another learner, cross-validated
  wekaid3 -t train.csv --explain 1        the entropies and gains at the root
  wekaid3 diff mine.txt -t train.arff     is this a correct tree?

Learners: {", ".join(LEARNERS)}
Commands: {", ".join(COMMANDS)}. Each learner and command has its own -h.
"""


def help_text(words: Sequence[str]) -> str:
    kind = LEARNERS.find(learner_name(words) or "Id3")
    sections = {
        "Weka's flags": WEKA_FLAGS,
        kind.__name__: kind.flags,
        "Output": SHOWING,
        "Input": READING,
    }
    return help_page(_OPENING, sections)


def run(words: Sequence[str]) -> int:
    request = parse_request(words)
    values = request.values
    protect_inputs(pick(values, FILES).values(), pick(values, ["train", "test", "load"]).values())
    check_endings(values)
    outcome, train, test = loaded(request) if "load" in values else trained(request)
    working = {}
    if pick(values, WORKING + FILES):
        from wekaid3.cli.extras import show_working, write_files

        assert outcome.model is not None
        working = show_working(outcome.model, train, test, values)
        write_files(outcome.model, train, test, values, outcome.trials)
    if "json" in values:
        from wekaid3.reports.as_json import outcome_data, predictions

        data = outcome_data(outcome, "information" in values)
        if _lists_predictions(request) and outcome.trials:
            data["predictions"] = predictions(outcome.trials[-1].evaluation)
        show_json(data | {name: part.data for name, part in working.items()})
    else:
        show("\n".join(part.text() for part in working.values()) or text_of(outcome, request))
    _note_unclassified(outcome)
    if "information" in values and not all(t.evaluation.is_nominal for t in outcome.trials):
        note("-k adds nothing for a numeric class.")
    return 0


def _lists_predictions(request: Request) -> bool:
    return "attributes" in request.values or "classifications" in request.values


def plan_for(request: Request, train: Dataset, test: Dataset | None) -> Plan:
    """No more work than the output needs."""
    plan, values = request.plan(test), request.values
    if "graph" in values or pick(values, WORKING):
        return Plan(on_training=False, folds=None)
    if "folds" not in values:
        plan = plan.within(train)
    if _lists_predictions(request):
        has_other = test is not None or plan.split_percent is not None or plan.folds is not None
        plan = plan._replace(on_training=not has_other, needs_model=False)
    return plan._replace(needs_model=True) if pick(values, [*FILES, "json"]) else plan


def read_inputs(request: Request) -> tuple[Dataset, Dataset | None]:
    values = request.values
    train = read_data(needed(values, TRAIN), values)
    return train, read_data(values["test"], values, train) if "test" in values else None


def trained(request: Request) -> tuple[Outcome, Dataset, Dataset | None]:
    train, test = read_inputs(request)
    note_overlap(train, test)
    outcome = testing.run(request.learner, train, plan_for(request, train, test), progress)
    if done := request.learner.notes(train, test, outcome.model):
        from wekaid3.cli.equivalent import same_in_weka

        same = same_in_weka(request, train)
        note("; ".join(done) + "." + same)
    return outcome, train, test


def loaded(request: Request) -> tuple[Outcome, None, Dataset | None]:
    values = request.values
    model = load(values["load"], values.get("weka"))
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
    test = read_data(values["test"], values, model.header) if "test" in values else None
    require(
        test is not None or not _lists_predictions(request), "give -T FILE: the rows to predict."
    )
    # Weka leaves out the relative errors of a loaded model.
    trials = [] if test is None else [testing.timed_trial("test", model, test, knows_prior=False)]
    return Outcome(model.learner, model, 0.0, trials), None, test


def text_of(outcome: Outcome, request: Request) -> str:
    values = request.values
    if "graph" in values and outcome.model:
        if not isinstance(predictor := outcome.model.predictor, HasGraph):
            advice = "" if outcome.model.tree is None else " --draw FILE.dot takes any tree."
            raise UsageError(f"-g is for J48, not {outcome.learner.core.name}.{advice}")
        return predictor.graph() + "\n"
    if not _lists_predictions(request):
        return report(outcome, request.contents())
    from wekaid3.reports.listing import Listing, listing, parse_listing

    options = Listing(**pick(values, ["attributes", "distribution"]))
    if "classifications" in values:
        options = parse_listing(values["classifications"])
    return listing(outcome.trials[-1], options)


def _note_unclassified(outcome: Outcome) -> None:
    is_id3 = outcome.learner.core.name == "Id3"
    if is_id3 and outcome.trials and (count := outcome.trials[-1].evaluation.unclassified):
        note(
            f"{counted(count, 'row is', 'rows are')} unclassified: no training row took the same "
            "branch, so its leaf is null. --empty-leaf majority gives the parent's class instead."
        )
