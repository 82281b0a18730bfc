"""Fayyad and Irani's cuts, for several attributes and all their intervals at a time.

Rows with equal values form a run. An interval is a range of runs, and class weights come from
one running total over all runs.
"""

import math
from collections.abc import Callable

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.logarithm import LN2, x_ln_x
from wekaid3.java.tolerance import last_records
from wekaid3.scores.entropy import table_entropy
from wekaid3.support.arrays import (
    TINY,
    Array,
    Floats,
    Ints,
    Mask,
    midpoints,
    opens_run,
    ranges,
    running_sum,
    starts_of,
)

_WORTH_SCREENING = 4096
# Far more than a quick logarithm can change an entropy.
_ROUGHNESS = 1e-9


class _Runs:
    def __init__(self, data: Dataset, attributes: list[int]) -> None:
        columns = data.matrix(attributes)
        rows = columns.argsort(axis=1).ravel()
        columns.sort(axis=1)
        values, sizes = columns.ravel(), np.full(len(attributes), len(data))
        if np.isnan(columns[:, -1:]).any():
            known = ~np.isnan(columns)
            values, rows, sizes = columns[known], rows[known.ravel()], known.sum(axis=1)
        labels = data.y.take(rows)
        opens = opens_run(values)
        opens[starts_of(sizes)[sizes > 0]] = True
        # Where each run begins among the sorted values, and then their end.
        self.rows_before = np.append(opens.nonzero()[0], len(values))
        self.sorted_values = values
        self.ends = self.rows_before.searchsorted(sizes.cumsum())
        # Entropy is never least between two runs that hold one and the same class only.
        changes = np.append(0, opens_run(labels).cumsum())
        matters = np.ones(len(self.rows_before), bool)
        matters[1:-1] = changes[self.rows_before[2:]] != changes[self.rows_before[:-2] + 1]
        matters[0] = matters[self.ends] = True
        self.marks = matters.nonzero()[0]
        # The class weights before each mark, shape (n_classes, n_marks).
        n_marks = len(self.marks)
        stretch = np.arange(1, n_marks).repeat(np.diff(self.rows_before[self.marks]))
        cells = stretch + np.multiply(labels, n_marks, dtype=np.intp)
        weights = None if data.weights is None else data.weights[rows]
        table = np.bincount(cells, weights, data.n_classes * n_marks).reshape(-1, n_marks)
        self.before = table.cumsum(axis=1)

    def between(self, first: Ints, last: Ints) -> Array:
        return np.asarray(self.before.take(last, axis=1) - self.before.take(first, axis=1))


def mdl_cuts(
    data: Dataset,
    attributes: list[int],
    better_encoding: bool,
    kononenko: bool,
    weights_are_rows: bool,
) -> list[list[float]]:
    """The cuts of each attribute, ascending."""
    runs = _Runs(data, attributes)
    ends = runs.marks.searchsorted(runs.ends)
    first, last = np.append(0, ends[:-1]), ends
    accepted: list[Ints] = [np.empty(0, np.intp)]
    while (can_be_cut := last - first > 1).any():
        first, last = first[can_be_cut], last[can_be_cut]
        cut, entropy_after = _best_cuts(runs, first, last)
        whole, left, right = (
            runs.between(first, last),
            runs.between(first, cut),
            runs.between(cut, last),
        )
        low, high = runs.marks[first], runs.marks[last]
        n_rows = (
            whole.sum(axis=0)
            if weights_are_rows
            else runs.rows_before[high] - runs.rows_before[low]
        )
        choices = np.log(np.maximum((high - low if better_encoding else n_rows) - 1, 1)) / LN2
        gain = table_entropy(whole) - entropy_after
        if kononenko:
            pays = _kononenko_accepts(whole, left, right, choices)
        else:
            pays = _fayyad_irani_accepts(whole, left, right, choices, gain)
        pays &= gain > 0
        accepted.append(cut[pays])
        first, last = np.append(first[pays], cut[pays]), np.append(cut[pays], last[pays])
    cut_runs = runs.marks[np.sort(np.concatenate(accepted))]
    above = runs.rows_before[cut_runs]
    points = midpoints(runs.sorted_values[above - 1], runs.sorted_values[above])
    return [part.tolist() for part in np.split(points, cut_runs.searchsorted(runs.ends[:-1]))]


def _best_cuts(runs: _Runs, first: Ints, last: Ints) -> tuple[Ints, Floats]:
    """The mark inside each interval that leaves the least entropy, and that entropy."""
    sizes = last - first - 1
    marks = ranges(first + 1, sizes)
    at_mark = runs.before.take(marks, axis=1)
    left = at_mark - runs.before[:, first].repeat(sizes, axis=1)
    right = runs.before[:, last].repeat(sizes, axis=1) - at_mark
    if left.size > _WORTH_SCREENING:
        # Java's logarithm is slow, and only the marks that come near the best need it.
        rough = _entropy_after(left, right, lambda x: x * np.log(np.maximum(x, TINY)))
        least = np.minimum.reduceat(rough, starts_of(sizes))
        is_near = rough <= least.repeat(sizes) + _ROUGHNESS
        sizes = np.add.reduceat(is_near, starts_of(sizes), dtype=np.intp)
        marks, left, right = marks[is_near], left[:, is_near], right[:, is_near]
    entropy = _entropy_after(left, right, x_ln_x)
    best = last_records(-entropy, starts_of(sizes), tolerance=0.0)
    return marks[best], entropy[best]


def _entropy_after(left: Array, right: Array, term: Callable[[Array], Floats]) -> Floats:
    """Equal entropies are decided by their last bits, so the terms are added in Weka's order."""
    left_weight, right_weight = running_sum(left), running_sum(right)
    terms = term(right)
    terms[0] += running_sum(term(left)) - term(left_weight)
    weight = np.maximum(left_weight + right_weight, TINY)
    return np.asarray((term(right_weight) - running_sum(terms)) / (weight * LN2))


def _fayyad_irani_accepts(
    whole: Array, left: Array, right: Array, choices: Floats, gain: Floats
) -> Mask:
    k, k_left, k_right = ((counts > 0).sum(axis=0) for counts in (whole, left, right))
    saved = k * table_entropy(whole) - k_right * table_entropy(right) - k_left * table_entropy(left)
    # lg(3^k − 2), in a form that does not overflow for hundreds of classes.
    class_sets = (k * math.log(3) + np.log1p(-2 * 3.0 ** -np.maximum(k, 1))) / LN2
    return np.asarray(gain * whole.sum(axis=0) > choices + (class_sets - saved))


def _kononenko_accepts(whole: Array, left: Array, right: Array, choices: Floats) -> Mask:
    k = np.maximum((whole > 0).sum(axis=0), 1)
    ln_gamma = np.vectorize(math.lgamma, otypes=[float])

    def bits(counts: Array) -> Floats:
        ways = ln_gamma(counts.sum(axis=0) + k) - ln_gamma(k) - ln_gamma(counts + 1).sum(axis=0)
        return np.asarray(ways / LN2)

    return np.asarray(bits(whole) > choices + bits(left) + bits(right))
