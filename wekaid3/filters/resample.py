"""Drawing a sample of the rows."""

from dataclasses import dataclass

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import RowFilter
from wekaid3.java.random import Random
from wekaid3.options.declaring import option
from wekaid3.support import limits
from wekaid3.support.arrays import Ints
from wekaid3.support.errors import require


@dataclass(frozen=True, kw_only=True)
class Resample(RowFilter):
    """Weka's unsupervised Resample: `percent` of the rows, drawn by `seed`.

    With `no_replacement` none is drawn twice, and then `invert` gives those that were not drawn.
    """

    seed: int = option(1, "-S N", "the seed")
    percent: float = option(100.0, "-Z X", "the sample's size, as a percentage", least=0, most=1e9)
    no_replacement: bool = option(False, "-no-replacement", "draw no row twice")
    invert: bool = option(
        False, "-V", "give the rows that were not drawn", only_with="no_replacement"
    )

    weka_name = "weka.filters.unsupervised.instance.Resample"
    is_randomizable = True
    takes_weights = False
    has_old_dialect = False

    def sample(self, data: Dataset) -> Dataset:
        size = int(len(data) * self.percent / 100)
        require(size <= len(data) or not self.no_replacement, "-Z over 100 needs replacement.")
        limits.TABLE_CELLS.check(size * len(data.attributes), data.path)
        return data.take(self.drawn(np.arange(len(data)), size, Random(self.seed)))

    def drawn(self, rows: Ints, size: int, random: Random) -> Ints:
        """So many of `rows` or, without replacement, all if there are fewer."""
        if not self.no_replacement:
            return rows[random.below(np.full(size, len(rows)))]
        n_left = max(len(rows) - size, 0)
        order = random.permutation(len(rows), len(rows) - n_left)
        return rows[order[:n_left] if self.invert else order[n_left:]]
