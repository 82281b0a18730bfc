"""Opening models, and testing them."""

from wekaid3.evaluation import testing
from wekaid3.evaluation.testing import Plan
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.learners.base import Learner, Model
from wekaid3.metrics.evaluation import Evaluation
from wekaid3.support.files import PathLike


def load(path: PathLike, weka: str | None = None) -> Model:
    """A model that `Model.save` or -d wrote. With `weka`, it prints as that version does."""
    from wekaid3.learners import model_files

    return model_files.load(path, weka)


def evaluate(model: Model, data: Source) -> Evaluation:
    return testing.evaluate(model, as_dataset(data, model.header))


def cross_validate(learner: Learner, data: Source, folds: int = 10, seed: int = 1) -> Evaluation:
    """On Weka's own stratified folds."""
    data = learner.accepted(as_dataset(data))
    return testing.cross_validate(learner, data, Plan(folds=folds, seed=seed)).evaluation


def report(
    learner: Learner,
    train: Source,
    test: Source | None = None,
    *,
    folds: int | None = 10,
    seed: int = 1,
) -> str:
    """What Weka prints for -t and -T, or for -t and -x; `folds=None` is -no-cv."""
    from wekaid3.reports.report import Contents, report

    train = as_dataset(train)
    plan = Plan(test=None if test is None else as_dataset(test, train), folds=folds, seed=seed)
    if folds == Plan().folds:
        plan = plan.within(train)
    return report(testing.run(learner, train, plan), Contents(learner.given_options()))
