"""Drawing a sample of each class."""

from dataclasses import dataclass

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.classes import missing_as_first, require_nominal_class, rows_by_class
from wekaid3.filters.resample import Resample
from wekaid3.java.random import Random
from wekaid3.options.declaring import option
from wekaid3.support import limits


@dataclass(frozen=True, kw_only=True)
class SupervisedResample(Resample):
    """Weka's supervised Resample: a sample of each class. A `bias` of 1 evens them out.

    `percent`, `seed`, `no_replacement` and `invert` are as for the unsupervised one.
    """

    bias: float = option(
        0.0, "-B X", "0 keeps the classes' shares, 1 makes them equal", least=0, most=1
    )

    weka_name = "weka.filters.supervised.instance.Resample"

    def sample(self, data: Dataset) -> Dataset:
        require_nominal_class(data, "supervised Resample")
        pools = [p for p in rows_by_class(missing_as_first(data.y), data.n_classes) if len(p)]
        sizes = [self._size(len(pool), len(data), len(pools)) for pool in pools]
        limits.TABLE_CELLS.check(sum(sizes) * len(data.attributes), data.path)
        random = Random(self.seed)
        drawn = [self.drawn(pool, size, random) for pool, size in zip(pools, sizes)]
        return data.take(np.concatenate(drawn)) if drawn else data

    def _size(self, n_in_class: int, n_rows: int, n_classes: int) -> int:
        evened = (1 - self.bias) * n_in_class + self.bias * n_rows / n_classes
        return int(self.percent / 100 * evened)

    def echoed(self) -> list[str]:
        return ["-B", "-S", "-Z", "-no-replacement", "-V"]
