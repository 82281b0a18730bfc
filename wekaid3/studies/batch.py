"""Many learners on many files."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wekaid3.data.dataset import Dataset
from wekaid3.data.overlap import note_overlap
from wekaid3.evaluation import testing
from wekaid3.evaluation.testing import Outcome, Plan
from wekaid3.formats.loading import as_dataset
from wekaid3.formats.options import ReadOptions
from wekaid3.learners.base import Learner
from wekaid3.studies.entrants import Learners, Preparation, give_notes, named_learners
from wekaid3.studies.families import Family
from wekaid3.studies.scores import fold_count
from wekaid3.support.errors import Error, UnsuitableError, excerpt
from wekaid3.support.parallel import in_processes
from wekaid3.support.progress import Progress

DEFAULT_LEARNERS = ("Id3", "VotedPerceptron", "Logistic", "J48", "IBk -K 1", "IBk -K 5")


class Run(NamedTuple):
    family: str
    # The files' paths. With no test file, the run is cross-validated.
    train: str
    test: str | None
    # The training rows; None if the file could not be read.
    n: int | None
    learner: str
    # "unsuitable" is for default learners only, and is no failure.
    status: Literal["ok", "unsuitable", "error"] = "ok"
    accuracy: float | None = None
    message: str = ""
    outcome: Outcome | None = None
    # What the learner did to the data that Weka would refuse to do.
    notes: tuple[str, ...] = ()


class Batch(NamedTuple):
    learners: list[str]
    # By family, then training size, then learner.
    runs: list[Run]
    training_data: dict[str, Dataset]

    @property
    def failed(self) -> bool:
        return any(run.status == "error" for run in self.runs)

    @property
    def families(self) -> dict[str, list[list[Run]]]:
        """For each family, a row of runs for each training file."""
        rows: dict[str, list[list[Run]]] = {}
        for start in range(0, len(self.runs), len(self.learners)):
            rows.setdefault(self.runs[start].family, []).append(
                self.runs[start : start + len(self.learners)]
            )
        return rows


class _Job(NamedTuple):
    run: Run
    learner: Learner
    train: Dataset | None
    plan: Plan


class _TestFiles:
    """Each is read once for each way in which its training files were read."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._found: dict[object, Dataset | Error] = {}

    def read(self, path: str, train: Dataset) -> Dataset:
        key = (path, train.attributes, train.class_index, repr(train.origin))
        if key not in self._found:
            try:
                self._found[key] = as_dataset(path, train, self._options)
            except Error as error:
                self._found[key] = error
        if isinstance(found := self._found[key], Error):
            raise found
        return found


def run_batch(
    families: Sequence[Family],
    learners: Learners | None,
    weka: str,
    options: ReadOptions,
    plan: Plan,
    progress: Progress,
) -> Batch:
    """If the plan gives no number of folds, each file gets the default that suits it."""
    parsed = named_learners(learners or DEFAULT_LEARNERS, weka)

    tests = _TestFiles(options)
    jobs, training_data = [], {}
    for family in families:
        rows = []
        for path in family.training:
            train, own_plan, message = None, plan, ""
            try:
                train = training_data[path] = as_dataset(path, None, options)
                if family.test:
                    own_plan = plan._replace(test=tests.read(family.test, train))
                    note_overlap(train, own_plan.test)
                else:
                    own_plan = plan._replace(folds=fold_count(train, plan.folds))
            except Error as error:
                message = str(error)
            n = None if train is None else len(train)
            run = Run(
                family.name, path, family.test, n, "", "error" if message else "ok", message=message
            )
            rows.append(
                [
                    _Job(run._replace(learner=text), learner, train, own_plan)
                    for text, learner in parsed.items()
                ]
            )
        rows.sort(key=lambda row: (row[0].run.n is None, row[0].run.n or 0))
        jobs += [job for row in rows for job in row]
    runs = progress(in_processes(lambda job: _do(job, is_default=not learners), jobs), len(jobs))
    batch = Batch(list(parsed), list(runs), training_data)
    for family_rows in batch.families.values():
        done = (run for row in family_rows for run in row)
        give_notes(Preparation(run.learner, run.train, text) for run in done for text in run.notes)
    return batch


def _do(job: _Job, *, is_default: bool) -> Run:
    run, learner, train, plan = job
    if run.status != "ok" or train is None:
        return run
    try:
        if not train.target.is_nominal:
            raise UnsuitableError(
                f"accuracy needs a nominal class, and {excerpt(train.target.name)} is not.",
                train.path,
            )
        outcome = testing.run(learner, train, plan)
    except Error as error:
        is_excused = is_default and isinstance(error, UnsuitableError) and train.target.is_nominal
        return run._replace(status="unsuitable" if is_excused else "error", message=str(error))
    result = outcome.trials[-1].evaluation
    if not result.total:
        return run._replace(
            status="error", message=f"{run.test or run.train}: no row has a class to test by."
        )
    notes = tuple(learner.notes(train, plan.test, outcome.model))
    return run._replace(
        accuracy=result.accuracy, outcome=outcome, message="; ".join(notes), notes=notes
    )
