"""What a result that somebody hands in may ask of our run: no other files, and limited work."""

import math
from collections.abc import Iterable, Iterator

from wekaid3.filters.resample import Resample
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner
from wekaid3.options.scheme import Scheme
from wekaid3.support.errors import DataError

# In models trained on the training file. A forest of 1,000 trees in 10 folds takes half of it.
_MOST_WORK = 20_000
_MOST_WRAPPERS = 20
_ADVICE = "Give the learner and its flags yourself."


def named_learner(scheme: str, weka: str) -> Learner:
    if scheme.count("-W") > _MOST_WRAPPERS:
        raise DataError(f"its learner is inside more than {_MOST_WRAPPERS} others. {_ADVICE}")
    learner: Learner = LEARNERS.make(scheme, weka)
    if any(getattr(each, "cost_matrix", ()) is None for each in _with_inner([learner])):
        raise DataError(f"its costs are in a file. {_ADVICE}")
    return learner


def check_work(schemes: list[Scheme], n_folds: int) -> None:
    """One file must not hold up those of a whole class."""
    if n_folds * math.prod(map(_work_factor, _with_inner(schemes))) > _MOST_WORK:
        raise DataError(
            f"it asks for more work than training {_MOST_WORK:,} models. To run it all the same, "
            "give the learner, its flags and -x yourself, and the data as it was after any filters."
        )


def _with_inner(values: Iterable[object]) -> Iterator[Scheme]:
    """The learners and filters among these values, and all that are inside them."""
    for value in values:
        if isinstance(value, tuple):
            yield from _with_inner(value)
        elif isinstance(value, Scheme):
            yield value
            yield from _with_inner(getattr(value, each.name) for each in value.options())


def _work_factor(scheme: Scheme) -> int:
    if isinstance(scheme, Resample):
        # IBk's work grows with the square of the rows.
        return max(1, round((scheme.percent / 100) ** 2))
    return max(1, getattr(scheme, "iterations", 1), getattr(scheme, "passes", 1))
