"""Cutting numbers into bins by what they tell about the class."""

from collections.abc import Sequence
from dataclasses import dataclass

from wekaid3.data.dataset import Dataset
from wekaid3.filters.bins import BinningFilter
from wekaid3.filters.mdl import mdl_cuts
from wekaid3.options.declaring import option
from wekaid3.support.arrays import blocks
from wekaid3.support.errors import UnsuitableError


@dataclass(frozen=True, kw_only=True)
class SupervisedDiscretize(BinningFilter):
    """Fayyad and Irani (1993): cuts that tell most about the class, while they pay their way.

    Options: `better_encoding`, `kononenko`, `columns`, `precision` and `numbered`.
    """

    better_encoding: bool = option(False, "-E", "price a cut by the gaps, not the rows")
    kononenko: bool = option(False, "-K", "use Kononenko's criterion")
    # Weka counts rows, whatever they weigh, when it prices a cut. Id3 sets this.
    weights_are_rows: bool = False

    weka_name = "weka.filters.supervised.attribute.Discretize"

    def cuts(self, data: Dataset, chosen: list[int]) -> list[list[float]]:
        if not data.target.is_nominal:
            raise UnsuitableError("supervised Discretize needs a nominal class.", data.path)
        data = data.labelled()
        rules = self.better_encoding, self.kononenko, self.weights_are_rows
        parts = blocks(len(chosen), len(data) * data.n_classes)
        return [cuts for part in parts for cuts in mdl_cuts(data, chosen[part], *rules)]

    def echoed(self) -> Sequence[str]:
        return ["-E", "-K", "-Y", *super().echoed()]
