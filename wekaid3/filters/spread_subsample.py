"""Thinning the large classes."""

from dataclasses import dataclass, replace

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.filters.base import RowFilter
from wekaid3.filters.classes import require_nominal_class, rows_by_class
from wekaid3.java.numbers import java_text
from wekaid3.java.random import Random
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Ints, opens_run, sort_keys, total


@dataclass(frozen=True, kw_only=True)
class SpreadSubsample(RowFilter):
    """Weka's SpreadSubsample: no class has over `spread` times the rows of the smallest.

    Further options: `max_count`, `seed` and `keep_weight`.
    """

    spread: float = option(
        0.0, "-M X", "the largest class over the smallest; 0 for any ratio", least=0
    )
    max_count: float = option(
        0.0,
        "-X N",
        "the most rows of a class; 0 for any number",
        least=0,
        show=lambda count: java_text(count // 1),
    )
    seed: int = option(1, "-S N", "the seed")
    keep_weight: bool = option(False, "-W", "reweight the rows so that each class weighs as before")

    weka_name = "weka.filters.supervised.instance.SpreadSubsample"
    is_randomizable = True
    takes_weights = False
    has_old_dialect = False

    def sample(self, data: Dataset) -> Dataset:
        require_nominal_class(data, self.name)
        labels = np.where(is_missing(data.y), data.n_classes, data.y)
        *classes, unlabelled = rows_by_class(labels, data.n_classes + 1)
        classes = [rows for rows in classes if len(rows)]
        if not classes:
            return data
        sizes = self._sizes([len(rows) for rows in classes])
        # In Weka, rows without a class can be drawn for the last class.
        pools = [*classes[:-1], np.append(classes[-1], unlabelled)]
        random = Random(self.seed)
        drawn = [pool[_different(size, len(pool), random)] for pool, size in zip(pools, sizes)]
        sample = data.take(np.concatenate(drawn))
        if not self.keep_weight:
            return sample
        weights = [
            total(data.row_weights[rows]) / len(rows) * len(rows) / max(size, 1)
            for rows, size in zip(classes, sizes)
        ]
        return replace(sample, weights=np.repeat(weights, sizes))

    def _sizes(self, counts: list[int]) -> list[int]:
        least = min(counts)
        sizes = [int(min(n, least * self.spread)) if self.spread else n for n in counts]
        sizes[counts.index(least)] = least
        return [min(size, int(self.max_count)) if self.max_count >= 1 else size for size in sizes]


def _different(count: int, bound: int, random: Random) -> Ints:
    """Draws below `bound` until `count` different numbers have come up, in that order."""
    is_seen = np.zeros(bound, bool)
    found: list[Ints] = [np.empty(0, np.int64)]
    while count:
        before = random.copy()
        draws = random.below(np.full(bound, bound))
        unseen = (~is_seen[draws]).nonzero()[0]
        in_order, places = sort_keys(draws[unseen], bound)
        firsts = np.sort(unseen[places[opens_run(in_order)]])[:count]
        found.append(draws[firsts])
        is_seen[found[-1]] = True
        count -= len(firsts)
        if not count:
            # The next class goes on from the last draw that was needed.
            before.below(np.full(firsts[-1] + 1, bound))
            random.state = before.state
    return np.concatenate(found)
