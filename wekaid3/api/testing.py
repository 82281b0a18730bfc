"""Opening models, and testing them."""

from numbers import Integral
from typing import TYPE_CHECKING, cast

from wekaid3.data.dataset import Dataset
from wekaid3.evaluation import testing
from wekaid3.evaluation.testing import Plan
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner, Model
from wekaid3.metrics.evaluation import Evaluation
from wekaid3.support.arrays import Floats
from wekaid3.support.errors import require
from wekaid3.support.files import PathLike

if TYPE_CHECKING:
    from wekaid3.formats.costs import CostSource


def load(path: PathLike, weka: str | None = None) -> Model:
    """A model that `Model.save` or -d wrote. With `weka`, it prints as that version does."""
    from wekaid3.learners import model_files

    return model_files.load(path, weka)


def as_costs(source: "CostSource | None", data: Dataset) -> Floats | None:
    if source is None:
        return None
    from wekaid3.formats.costs import costs_for

    return costs_for(source, data)


def evaluate(model: Model, data: Source, *, costs: "CostSource | None" = None) -> Evaluation:
    """`costs` is -m: a file, or a row of costs for each actual class."""
    require(isinstance(model, Model), "evaluate takes a model: call the learner's fit first.")
    return testing.evaluate(model, as_dataset(data, model.header), as_costs(costs, model.header))


def _check_whole(**numbers: object) -> None:
    for name, number in numbers.items():
        require(isinstance(number, Integral), f"{name} is a whole number, not {number!r}.")


def cross_validate(
    learner: Learner | str,
    data: Source,
    folds: int = 10,
    seed: int = 1,
    *,
    costs: "CostSource | None" = None,
) -> Evaluation:
    """On Weka's own stratified folds."""
    _check_whole(folds=folds, seed=seed)
    learner = cast("Learner", LEARNERS.make(learner))
    data = learner.accepted(as_dataset(data))
    plan = Plan(folds=folds, seed=seed, costs=as_costs(costs, data))
    return testing.cross_validate(learner, data, plan).evaluation


def report(
    learner: Learner | str,
    train: Source,
    test: Source | None = None,
    *,
    folds: int | None = 10,
    seed: int = 1,
    split_percent: float | None = None,
    preserve_order: bool = False,
    costs: "CostSource | None" = None,
    explorer: bool = False,
) -> str:
    """What Weka prints for -t with -T, -split-percentage or -x; `folds=None` is -no-cv.

    With `explorer`, what its Classify tab prints.
    """
    from wekaid3.reports.explorer import explorer_text
    from wekaid3.reports.report import Contents, report

    _check_whole(folds=folds or 0, seed=seed)
    learner = cast("Learner", LEARNERS.make(learner))
    is_old = learner.dialect.old_layout
    require(test is None or split_percent is None, "give test or split_percent, not both.")
    require(split_percent is not None or not preserve_order, "preserve_order goes with a split.")
    require(costs is None or not is_old, "costs match Weka 3.8 only.")
    require(not (explorer and is_old), "the Explorer's layout is that of Weka 3.8 only.")
    train = as_dataset(train)
    plan = Plan(
        test=None if test is None else as_dataset(test, train),
        split_percent=split_percent,
        preserve_order=preserve_order,
        folds=folds,
        seed=seed,
        costs=as_costs(costs, train),
    )
    if folds == Plan().folds:
        plan = plan.within(train)
    if explorer:
        return explorer_text(testing.run(learner, train, plan.in_one_mode()), Contents())
    return report(testing.run(learner, train, plan), Contents(learner.given_options()))
