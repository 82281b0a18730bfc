"""The ways to hold rows out for tuning."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import concatenate, match
from wekaid3.data.sampling import Folds
from wekaid3.studies.scores import fold_count
from wekaid3.support.errors import require


class Splits(NamedTuple):
    """Pairs of training and held-out rows, made when they are needed."""

    description: str
    size: int
    pair: Callable[[int], tuple[Dataset, Dataset]]


def by_cross_validation(data: Dataset, asked: int | None, seed: int, *, shuffles: bool) -> Splits:
    n_folds = fold_count(data, asked)
    folds = Folds(data, n_folds, seed, shuffle_training=shuffles)
    return Splits(
        f"{n_folds}-fold cross-validation",
        n_folds,
        lambda i: (data.take(folds.training(i)), data.take(folds.tests[i])),
    )


def by_fold_files(folds: Sequence[Dataset]) -> Splits:
    require(len(folds) > 1, "two or more folds are needed.")

    def pair(held_out: int) -> tuple[Dataset, Dataset]:
        training = concatenate([*folds[:held_out], *folds[held_out + 1 :]])
        return training, match(folds[held_out], training)

    return Splits(f"cross-validation on {len(folds)} given folds", len(folds), pair)


def by_validation(train: Dataset, validation: Dataset) -> Splits:
    return Splits("the validation rows", 1, lambda _: (train, validation))


class HeldOut(NamedTuple):
    """What was asked for: validation rows if there are any, or else the folds or their number."""

    folds: int | Sequence[Dataset] | None
    validation: Dataset | None
    seed: int

    def splits(self, accepted: Dataset, *, shuffles: bool) -> Splits:
        """With the types in which a learner has accepted the training rows."""
        if self.validation is not None:
            return by_validation(accepted, match(self.validation, accepted))
        if isinstance(self.folds, Sequence):
            return by_fold_files([match(fold, accepted) for fold in self.folds])
        return by_cross_validation(accepted, self.folds, self.seed, shuffles=shuffles)
