"""Training and testing: on given rows, by cross-validation, or on a split."""

import time
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.data.sampling import Folds, percentage_split
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.predictor import RepeatsAnswers
from wekaid3.metrics.evaluation import Evaluation
from wekaid3.support import limits
from wekaid3.support.arrays import Floats
from wekaid3.support.errors import note
from wekaid3.support.kernels import repeated
from wekaid3.support.parallel import in_processes
from wekaid3.support.progress import Progress, showing, silently

Kind = Literal["training", "test", "cross_validation", "split"]
_MANY_ROWS = 5000


class Plan(NamedTuple):
    """A test file takes the place of a split, and either takes that of cross-validation."""

    on_training: bool = True
    test: Dataset | None = None
    split_percent: float | None = None
    preserve_order: bool = False
    folds: int | None = 10
    seed: int = 1
    needs_model: bool = True
    describes_parts: bool = False
    # From `formats.costs.costs_for`. They change no prediction.
    costs: Floats | None = None

    @property
    def holds_out(self) -> bool:
        return self.test is not None or self.split_percent is not None or self.folds is not None

    def in_one_mode(self) -> "Plan":
        """With one trial, which is on the training rows only if there is no other."""
        return self._replace(on_training=not self.holds_out)

    def within(self, data: Dataset) -> "Plan":
        """For a plan with the default folds: none, if the rows are too few to fill them."""
        is_folded = self.test is None and self.split_percent is None and self.folds is not None
        if not is_folded or len(data) >= (self.folds or 0):
            return self
        advice = f" -x {len(data)} would test on each row in turn." if len(data) > 1 else ""
        note(
            f"{data.path or 'data'}: {self.folds} folds need {self.folds} rows, and it has "
            f"{len(data)}, so there is no cross-validation.{advice}"
        )
        return self._replace(folds=None)


class Trial(NamedTuple):
    kind: Kind
    evaluation: Evaluation
    seconds: float
    # The text of the model of each fold, or of the split, if the plan asks for it.
    models: tuple[str, ...] = ()


class Outcome(NamedTuple):
    learner: Learner
    model: Model | None
    seconds: float
    trials: list[Trial]
    plan: Plan = Plan()


def evaluate(
    model: Model, data: Dataset, costs: Floats | None = None, *, knows_prior: bool = True
) -> Evaluation:
    """`data` must match the model's header."""
    parts = [(len(data), model.prior if knows_prior else None)]
    places = None
    if len(data) >= _MANY_ROWS and isinstance(model.predictor, RepeatsAnswers):
        answers, places = model.predictor.distinct_answers(model.prepare(data))
    else:
        answers = model.distributions(data)
    return Evaluation(data, slice(None), answers, parts, model.learner.dialect, costs, places)


def timed_trial(
    kind: Kind,
    model: Model,
    data: Dataset,
    costs: Floats | None = None,
    *,
    knows_prior: bool = True,
) -> Trial:
    start = time.perf_counter()
    evaluation = evaluate(model, data, costs, knows_prior=knows_prior)
    return Trial(kind, evaluation, time.perf_counter() - start)


def cross_validate(
    learner: Learner,
    data: Dataset,
    plan: Plan,
    seconds_each: float = 0.0,
    progress: Progress = silently,
) -> Trial:
    """`data` has been accepted by the learner. `seconds_each` is what a model of it all took."""
    start = time.perf_counter()
    limits.TABLE_CELLS.check(len(data) * data.n_classes, data.path)
    # A model's text can show an order that its answers do not, as in −0 for 0.
    shuffles = plan.describes_parts or learner.depends_on_row_order(data)
    folds = Folds(data, plan.folds or 0, plan.seed, shuffle_training=shuffles)
    n_folds = len(folds.tests)
    # A model of all the rows has counted the folds' steps too.
    build = repeated(learner.build, 0 if seconds_each else n_folds)

    def test_fold(fold: int) -> tuple[Floats, Floats, str]:
        model = build(data.take(folds.training(fold)))
        text = str(model) if plan.describes_parts else ""
        return model.distributions(data.take(folds.tests[fold])), model.prior, text

    answers, priors, texts = zip(
        *progress(in_processes(test_fold, range(n_folds), seconds_each), n_folds)
    )
    parts = list(zip(map(len, folds.tests), priors))
    rows, distributions = np.concatenate(folds.tests), np.concatenate(answers)
    evaluation = Evaluation(data, rows, distributions, parts, learner.dialect, plan.costs)
    return Trial(
        "cross_validation",
        evaluation,
        time.perf_counter() - start,
        texts if plan.describes_parts else (),
    )


def training_and_split(
    learner: Learner, data: Dataset, plan: Plan
) -> tuple[Dataset, list[Dataset]]:
    """The rows behind the printed model, and the two parts of the split if the plan has one."""
    if plan.test is not None or plan.split_percent is None:
        return data, []
    seed = None if plan.preserve_order else plan.seed
    split = [data.take(rows) for rows in percentage_split(data, plan.split_percent, seed)]
    return data if learner.dialect.full_model_with_split else split[0], split


def run(learner: Learner, data: Dataset, plan: Plan, progress: Progress = silently) -> Outcome:
    """What one Weka command does."""
    data = learner.accepted(data)
    if plan.test is not None:
        plan = plan._replace(test=match(plan.test, data))
    training, split = training_and_split(learner, data, plan)
    n_parts = 0 if plan.test is not None else 1 if split else plan.folds or 0
    needs_model = plan.needs_model or plan.on_training or plan.test is not None

    def build(rows: Dataset, times: int) -> Model:
        with showing(progress):
            return replace(repeated(learner.build, times)(rows), training=rows)

    start = time.perf_counter()
    model = build(training, 1 + n_parts) if needs_model else None
    seconds = time.perf_counter() - start if model else 0.0
    trials, tested = [], model
    if model and plan.on_training:
        trials.append(timed_trial("training", model, training, plan.costs))
        if plan.test is not None or split:
            tested = model.after(training)
    if tested and plan.test is not None:
        trials.append(timed_trial("test", tested, plan.test, plan.costs))
    elif split:
        part_model = tested
        if not part_model or training is not split[0]:
            part_model = build(split[0], 0 if model else 1)
        texts = (str(part_model),) if plan.describes_parts else ()
        trials.append(timed_trial("split", part_model, split[1], plan.costs)._replace(models=texts))
    elif plan.folds is not None:
        trials.append(cross_validate(learner, data, plan, seconds, progress))
    return Outcome(learner, model, seconds, trials, plan)
