"""Grading files against our own runs on one training file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from wekaid3.data.dataset import Dataset
from wekaid3.evaluation.testing import Outcome, Plan
from wekaid3.formats.costs import costs_for
from wekaid3.grading.own_run import OwnRun
from wekaid3.grading.results import Comparison, Grade, TreeFindings, grade_of
from wekaid3.grading.weka_results import replay
from wekaid3.grading.weka_results.comparison import compare
from wekaid3.grading.weka_results.demands import check_work, named_learner
from wekaid3.grading.weka_results.document import Document, model_text, read_document
from wekaid3.grading.weka_results.replay import Prepared
from wekaid3.grading.weka_results.runs import Run, runs_in
from wekaid3.learners.base import Learner
from wekaid3.learners.model_files import FORMAT, parse_model
from wekaid3.reports.report import Contents, report
from wekaid3.support.errors import DataError, Error
from wekaid3.support.files import read_text
from wekaid3.support.parallel import in_processes

# The Explorer does not record its seed.
_SEEDS = (*range(2, 11), 0, 42)


@dataclass(frozen=True)
class Assignment:
    """What the files are to be compared with."""

    train: Dataset
    learner: Learner
    plan: Plan
    # What the user chose, and so a file cannot: learner, options, mode, seed, class, weka.
    chosen: frozenset[str] = frozenset()
    accept_ties: bool = False
    contents: Contents = field(default_factory=Contents)
    # Our text, where it is not the report.
    text_of: Callable[[Outcome], str] | None = None
    # The flags by which the training file was read.
    reading_words: tuple[str, ...] = ()


class Grader:
    def __init__(self, assignment: Assignment) -> None:
        self._asked = assignment
        self._own_runs: dict[Any, OwnRun] = {}
        self._documents: dict[Any, Document] = {}

    def grade_files(self, paths: Sequence[str]) -> Iterator[Grade]:
        """On all cores. The trees are left out, which would be slow to send back."""

        def grade(path: str) -> Grade:
            found = self.grade_file(path)
            return found._replace(runs=[_without_tree(run) for run in found.runs])

        return in_processes(grade, paths)

    def grade_file(self, path: str) -> Grade:
        try:
            return self.grade(read_text(path), path)
        except DataError as error:
            return grade_of(path, [str(error)], False)

    def grade(self, text: str, path: str) -> Grade:
        if f'"{FORMAT}"' in text[:100]:
            model = parse_model(text, path)
            scheme = None if model.learner.core.name == "Id3" else model.learner.spec()
            runs = [Run(str(model), scheme)]
        else:
            runs = runs_in(text)
        found: list[Comparison | str] = []
        for run in runs:
            try:
                found.append(self._compare(run, path))
            except Error as error:
                is_placed = isinstance(error, DataError) and error.path == path
                found.append(str(error) if is_placed else f"{path}: {error}")
        return grade_of(path, found, self._asked.accept_ties)

    def _own_run(self, learner: Learner, prepared: Prepared, model_plan: Plan) -> OwnRun:
        split = model_plan.split_percent, model_plan.preserve_order, model_plan.seed
        key = learner, prepared.steps, prepared.data.class_index, split
        if key not in self._own_runs:
            self._own_runs[key] = OwnRun(learner, prepared.data, model_plan)
        return self._own_runs[key]

    def _learner_for(self, run: Run) -> Learner:
        asked = self._asked
        if run.scheme is None or "options" in asked.chosen:
            return asked.learner
        if "learner" in asked.chosen and run.learner_name != asked.learner.name:
            return asked.learner
        learner = named_learner(run.scheme, asked.learner.weka)
        # What an Id3 tree should be is not for its own file to say.
        return asked.learner if learner.name == asked.learner.name == "Id3" else learner

    def _compare(self, run: Run, path: str) -> Comparison:
        """A result does not say which Weka made it, so one that may be of 3.6 is tried as that."""
        learner, theirs = self._learner_for(run), read_document(run.text, path, with_model=False)
        found = self._compare_with(learner, run, theirs)
        may_be_old = run.scheme and not theirs.has_new_columns and "weka" not in self._asked.chosen
        if found.differences and may_be_old and (theirs.tables or learner.name != "Id3"):
            with suppress(Error):
                old = self._compare_with(replace(learner, weka="3.6"), run, theirs)
                if not old.differences:
                    return old
        return found

    def _compare_with(self, learner: Learner, run: Run, theirs: Document) -> Comparison:
        asked, path = self._asked, theirs.path
        plan, n_folds = asked.plan, Plan().folds
        if run.is_from_explorer and "mode" not in asked.chosen:
            plan = run.plan(plan, path)
            n_folds = plan.folds
        filters = replay.filters_since(run.relation, asked.train, learner.weka)
        check_work([*filters] if "options" in asked.chosen else [*filters, learner], n_folds or 1)
        classes = theirs.classes if run.scheme else None
        raw, tried = Prepared(asked.train, plan.test), []
        errors: list[Error] = []
        for prepared in replay.preparations(raw, filters, classes, "class" in asked.chosen):
            try:
                tried.append(self._compare_seeds(run, theirs, learner, prepared, plan))
            except Error as error:
                errors.append(error)
                continue
            if not tried[-1].differences:
                break
        if not tried:
            raise errors[0]
        return min(tried, key=lambda each: len(each.differences))

    def _compare_seeds(
        self, run: Run, theirs: Document, learner: Learner, prepared: Prepared, plan: Plan
    ) -> Comparison:
        # The Explorer builds its printed model on the whole file.
        ours = self._own_run(learner, prepared, Plan() if run.is_from_explorer else plan)
        theirs, findings = self._model_findings(run, theirs, ours)
        if plan.costs is None and run.costs:
            plan = plan._replace(costs=costs_for(run.costs, prepared.data))

        def compared(plan: Plan) -> Comparison:
            filtered = plan._replace(test=prepared.test)
            found = compare(
                theirs, self._own_document(ours, filtered, theirs, findings), findings, is_ours=True
            )
            if not run.is_from_explorer:
                return found
            source = [self._asked.train.path or "DATA", *self._asked.reading_words]
            commands = replay.commands(prepared, learner, plan, source)
            notes = replay.leak_note(prepared, plan) + replay.size_note(prepared, run.size())
            return found._replace(commands=commands, notes=notes)

        first = compared(plan)
        parts = {each.part for each in first.differences}
        hangs_on_seed = parts and all(
            part.startswith(("cross-validation", "test split")) for part in parts
        )
        if hangs_on_seed and run.is_from_explorer and "seed" not in self._asked.chosen:
            others = [plan._replace(seed=seed) for seed in _SEEDS]
            others += [plan._replace(preserve_order=True)] if plan.split_percent else []
            return next((each for each in map(compared, others) if not each.differences), first)
        return first

    def _model_findings(
        self, run: Run, theirs: Document, ours: OwnRun
    ) -> tuple[Document, TreeFindings | None]:
        """Weka's own text for a model is compared as text. Any other tree has to be understood."""
        text = model_text(run.text)
        if not text.strip():
            return theirs, None
        is_wrapped_id3 = ours.is_judged and ours.learner.core is not ours.learner
        if not ours.reads_any_tree or not (run.learner_name in (None, "Id3") or is_wrapped_id3):
            return read_document(run.text, theirs.path), None
        strict = _strictly(run.text, theirs.path) if not ours.is_judged else None
        if strict and strict.tree and any(strict.tree.counts):
            return strict, None
        try:
            return theirs, ours.findings(text, theirs.path)
        except DataError:
            # Labels that cannot be told apart as words may still be Weka's to the letter.
            strict = _strictly(run.text, theirs.path)
            if strict and strict.tree:
                bare = strict._replace(tables={})
                if not compare(bare, ours.model_document).differences:
                    return strict, None
            raise

    def _own_document(
        self, ours: OwnRun, plan: Plan, theirs: Document, findings: TreeFindings | None
    ) -> Document:
        """Testing waits until a file has statistics to compare."""
        compares_text = not findings and (theirs.tree or theirs.model)
        model = ours.model_document if compares_text else Document("wekaid3")
        if not theirs.tables:
            return model
        if "mode" not in self._asked.chosen and len(ours.data) < (plan.folds or 0):
            plan = plan._replace(folds=None)
        costs = None if plan.costs is None else plan.costs.tobytes()
        key = id(ours), plan._replace(costs=None), costs, theirs.has_information
        if key not in self._documents:
            contents = self._asked.contents._replace(
                model=False, per_class=True, information=theirs.has_information
            )
            outcome = ours.outcome(plan)
            text = (
                self._asked.text_of(outcome) if self._asked.text_of else report(outcome, contents)
            )
            self._documents[key] = read_document(text, "wekaid3", with_model=False)
        return self._documents[key]._replace(tree=model.tree, model=model.model)


def _without_tree(run: Comparison | str) -> Comparison | str:
    if isinstance(run, str):
        return run
    return run._replace(findings=run.findings._replace(tree=None, judged_by=None))


def _strictly(text: str, path: str) -> Document | None:
    try:
        return read_document(text, path)
    except DataError:
        return None
