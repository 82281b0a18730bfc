"""Shuffling the rows."""

from dataclasses import dataclass

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import RowFilter
from wekaid3.java.random import Random
from wekaid3.options.declaring import option


@dataclass(frozen=True, kw_only=True)
class Randomize(RowFilter):
    """Weka's Randomize: one shuffle, by `seed`."""

    seed: int = option(42, "-S N", "the seed")

    weka_name = "weka.filters.unsupervised.instance.Randomize"
    is_randomizable = True

    def sample(self, data: Dataset) -> Dataset:
        return data.take(Random(self.seed).permutation(len(data)))
