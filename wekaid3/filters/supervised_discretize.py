"""Cutting numbers into bins by what they tell about the class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from wekaid3.data.condensed import Condensed
from wekaid3.data.dataset import Dataset
from wekaid3.filters.bins import BinningFilter
from wekaid3.filters.classes import missing_as_first, require_nominal_class
from wekaid3.filters.mdl import mdl_cuts
from wekaid3.options.declaring import option
from wekaid3.support.arrays import blocks
from wekaid3.support.parallel import in_threads

# So many sparse attributes share the cost of one call.
_CUT_TOGETHER = 24


@dataclass(frozen=True, kw_only=True)
class SupervisedDiscretize(BinningFilter):
    """Fayyad and Irani (1993): cuts that tell most about the class, while they pay their way.

    Options: `better_encoding`, `kononenko`, `columns`, `invert`, `precision` and `numbered`.
    """

    better_encoding: bool = option(False, "-E", "price a cut by the gaps, not the rows")
    kononenko: bool = option(False, "-K", "use Kononenko's criterion")
    # Weka counts rows, whatever they weigh, when it prices a cut. Id3 sets this.
    weights_are_rows: bool = False
    # Run alone, Weka counts rows without a class as the first class. A learner leaves them out.
    counts_unlabelled: bool = False

    weka_name = "weka.filters.supervised.attribute.Discretize"

    def alone(self) -> Self:
        return replace(self, counts_unlabelled=True)

    def cuts(self, data: Dataset, chosen: list[int]) -> list[list[float]]:
        require_nominal_class(data, "supervised Discretize")
        if self.counts_unlabelled:
            data = data.revalued([data.class_index], lambda _, labels: missing_as_first(labels))
        data, rules = data.labelled(), (self.better_encoding, self.kononenko)
        counts_weights = self.weights_are_rows or data.weights is None
        if data.is_stored_sparse and counts_weights and (rows := Condensed(data)).is_shorter:
            shorts = (rows.apart(chosen[part]) for part in blocks(len(chosen), 1, _CUT_TOGETHER))
            found = [mdl_cuts(short, short.inputs, *rules, True) for short in shorts]
        else:
            parts = blocks(len(chosen), len(data) * data.n_classes)
            found = in_threads(
                lambda part: mdl_cuts(data, chosen[part], *rules, self.weights_are_rows),
                parts,
                len(data) > 50_000,
            )
        return [cuts for each in found for cuts in each]

    def echoed(self) -> Sequence[str]:
        return ["-Y", "-E", "-K", "-V", *super().echoed()]
