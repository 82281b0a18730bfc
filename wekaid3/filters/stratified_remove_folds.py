"""One fold of a cross-validation."""

from dataclasses import dataclass

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sampling import all_but, deal
from wekaid3.filters.base import RowFilter
from wekaid3.filters.classes import require_class
from wekaid3.java.random import Random
from wekaid3.options.declaring import option
from wekaid3.support.errors import DataError, counted, require


@dataclass(frozen=True, kw_only=True)
class StratifiedRemoveFolds(RowFilter):
    """Weka's StratifiedRemoveFolds: the test rows of one `fold` of `folds`.

    `invert` gives its training rows. A `seed` above 0 shuffles first.
    """

    seed: int = option(0, "-S N", "the seed; 0 for no shuffle")
    invert: bool = option(False, "-V", "give the fold's training rows, not its test rows")
    folds: int = option(10, "-N N", "the number of folds", least=2)
    fold: int = option(1, "-F N", "which fold", least=1)

    weka_name = "weka.filters.supervised.instance.StratifiedRemoveFolds"
    takes_weights = False

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.fold <= self.folds, f"-F (fold) must be {self.folds} or less, as -N is.")

    def sample(self, data: Dataset) -> Dataset:
        require_class(data, self.name)
        if self.folds > len(data):
            message = f"{counted(len(data), 'row')} cannot fill the {self.folds} folds of -N."
            raise DataError(message, data.path)
        rows = Random(self.seed).permutation(len(data)) if self.seed > 0 else np.arange(len(data))
        folds = deal(data, rows, self.folds)
        return data.take(all_but(folds, self.fold - 1) if self.invert else folds[self.fold - 1])
