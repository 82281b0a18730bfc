"""Putting attributes in order of merit, on all rows or on each training fold."""

import sys
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset, is_missing
from wekaid3.data.sampling import Folds
from wekaid3.filters.classes import require_nominal_class
from wekaid3.filters.ranges import columns_in, range_option
from wekaid3.filters.ranking import SEARCHES
from wekaid3.filters.ranking.evaluators import Evaluator
from wekaid3.java.quicksort import sorted_order
from wekaid3.options.declaring import option
from wekaid3.options.scheme import Scheme
from wekaid3.support.arrays import Floats, running_sum
from wekaid3.support.errors import DataError, counted, listed, require
from wekaid3.support.parallel import in_processes

NO_THRESHOLD = -sys.float_info.max


class Ranked(NamedTuple):
    # Counted from 1, as Weka's listing and Remove's -R do.
    number: int
    name: str
    merit: float


class Averaged(NamedTuple):
    """An attribute's merit, and its rank from 1, over the training folds."""

    number: int
    name: str
    merit: float
    merit_deviation: float
    rank: float
    rank_deviation: float


@dataclass(frozen=True, kw_only=True)
class Ranker(Scheme):
    """Weka's Ranker: keeps the `top` attributes, or else those with a merit over `threshold`.

    Those in `ignore` are not ranked.
    """

    ignore: str = range_option("", "-P RANGE", "leave these attributes out")
    threshold: float = option(NO_THRESHOLD, "-T X", "keep only greater merits")
    top: int = option(-1, "-N N", "keep so many, whatever -T says; all if negative")

    weka_name = "weka.attributeSelection.Ranker"
    has_old_dialect = False

    def ranked(self, evaluator: Evaluator, data: Dataset) -> list[Ranked]:
        """The attributes that it keeps, the best first."""
        require_nominal_class(data, evaluator.name)
        found = self._all_ranked(evaluator, data.labelled())
        if self.top >= 0:
            return found[: self.top]
        return [each for each in found if each.merit > self.threshold]

    def averaged(
        self, evaluator: Evaluator, data: Dataset, folds: int, seed: int
    ) -> list[Averaged]:
        """All attributes, by their mean rank in a cross-validation."""
        data = data.labelled()
        require(folds >= 2, f"at least 2 folds are needed, not {folds}.")
        if folds > len(data):
            raise DataError(f"{counted(len(data), 'row')} cannot fill {folds} folds.", data.path)
        dealt = Folds(data, folds, seed, shuffle_training=False)
        rankings = in_processes(
            lambda fold: self._all_ranked(evaluator, data.take(dealt.training(fold))), range(folds)
        )
        merits, ranks = np.zeros((2, folds, len(data.attributes)))
        for fold, ranking in enumerate(rankings):
            indices = [each.number - 1 for each in ranking]
            merits[fold, indices] = [each.merit for each in ranking]
            ranks[fold, indices] = range(1, len(ranking) + 1)
        merit, rank = _mean_and_deviation(merits), _mean_and_deviation(ranks)
        # Those without a rank, such as the class, take part in the sort and so decide its ties.
        return [
            Averaged(i + 1, data.attributes[i].name, *(float(of[i]) for of in (*merit, *rank)))
            for i in sorted_order(rank[0]).tolist()
            if rank[0][i]
        ]

    def _all_ranked(self, evaluator: Evaluator, data: Dataset) -> list[Ranked]:
        ignored = set(columns_in(self.ignore, data))
        indices = [
            i for i in data.inputs if i not in ignored and data.attributes[i].kind != "string"
        ]
        merits, names = evaluator.merits(data, indices), data.names(indices)
        order = sorted_order(merits)[::-1].tolist()
        return [Ranked(indices[place] + 1, names[place], float(merits[place])) for place in order]

    def echoed(self) -> list[str]:
        return ["-P", "-T", "-N"] if self.ignore else ["-T", "-N"]


SEARCHES.add(Ranker)


def _mean_and_deviation(values: Floats) -> tuple[Floats, Floats]:
    """Over the first axis."""
    count = len(values)
    mean = running_sum(values) / count
    variance = (running_sum(values * values) - mean * mean * count) / count
    return mean, np.sqrt(np.maximum(variance, 0))


def ranking_notes(data: Dataset) -> list[str]:
    """What is done to this data that Weka would refuse to do."""
    notes = []
    if strings := [each.name for each in data.attributes if each.kind == "string"]:
        notes.append(f"left out the string attributes {listed(strings)}")
    if n_unlabelled := int(is_missing(data.y).sum()):
        notes.append(f"ranked without the {counted(n_unlabelled, 'row')} whose class is missing")
    if (data.row_weights != 1).any():
        notes.append("ranked as if a row's weight were so many rows")
    return notes
