"""C4.5's candidate tests, and its choice among them by gain ratio."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.tolerance import EPSILON, clear_argmax, last_record, last_records
from wekaid3.scores.entropy import quick_x_lg_x as x_lg_x
from wekaid3.support.arrays import Array, Floats, Ints, blocks, distinct, grouped, opens_run
from wekaid3.support.parallel import in_threads
from wekaid3.trees.growers.criteria import WORTH_THREADS
from wekaid3.trees.growers.scan import CutGains, Scan, rank_values
from wekaid3.trees.growers.scoring import Candidates
from wekaid3.trees.growers.tables import OccupiedCells, occupied_cells
from wekaid3.trees.kinds import EACH_LABEL, LEAF, ONE_LABEL, Tests, arities, kinds_by_attribute
from wekaid3.trees.level import Inputs, Level

# Values closer than this are not cut apart.
_LEAST_GAP = 1e-5
# A numeric cut leaves a tenth of the mean class weight on each side, or this much if that is less.
_SIDE_SHARE, _SIDE_CAP = 0.1, 25.0
# An attribute with this many labels per row does not count towards the average gain.
_ID_SHARE = 0.3
_BELOW_AVERAGE = 1e-3


class Settings(NamedTuple):
    min_leaf: int
    binary: bool
    # Charge a numeric test for the choice of its threshold.
    prices_threshold: bool
    slack: float


class Splitter:
    def __init__(self, data: Dataset, everything: Dataset, settings: Settings) -> None:
        """`data` grows the tree. `everything` also has the unlabelled and held-out rows."""
        self.inputs, self.arity, self.settings = Inputs(data, data.inputs), arities(data), settings
        self.kinds = kinds_by_attribute(data, ONE_LABEL if settings.binary else EACH_LABEL)
        self.labels, self.n_classes = data.y, data.n_classes
        self._everything = everything
        self._ranks = rank_values(self.inputs.numbers)
        self._values_of: dict[int, Floats] = {}
        id_like = (_ID_SHARE * len(everything) - self.arity < EPSILON) & ~self.inputs.is_numeric
        self._in_average = ~id_like[:-1] | id_like[data.inputs].all()

    def candidates(self, level: Level) -> Candidates:
        """Each attribute's test, at nodes that all have rows."""
        shape = (len(self.arity) - 1, level.n_nodes)
        ratio = np.zeros(shape)
        found = Candidates(np.full(shape, -np.inf), ratio, np.full(shape, np.nan), self.kinds)
        nominal, numeric, n_entries = self.inputs.nominal, self.inputs.numeric, len(level.rows)
        if not n_entries:
            return found
        whole = level.totals().astype(float)

        def store(
            attributes: list[int], gain: Floats, terms: Floats, known: Array, threshold: Array
        ) -> None:
            found.gain[attributes], found.threshold[attributes] = gain, threshold
            ratio[attributes] = _ratio(gain, terms, known, whole)

        def by_label(block: slice) -> None:
            store(nominal[block], *self._label_tests(block, level, whole))

        def by_number(block: slice) -> None:
            store(numeric[block], *self._number_tests(block, scan, cut_gains, whole))

        in_threads(
            by_label, blocks(len(nominal), n_entries), len(nominal) * n_entries > WORTH_THREADS
        )
        if numeric:
            scan = Scan(level, self.inputs.numbers, self._ranks)
            cut_gains = CutGains(scan, self.labels)
            in_threads(
                by_number,
                blocks(len(numeric), 2 * n_entries),
                4 * len(numeric) * n_entries > WORTH_THREADS,
            )
        return found

    def average_gain(self, candidates: Candidates) -> Floats:
        """+∞ where no candidate counts."""
        counts = (candidates.gain > -np.inf) & self._in_average[:, None]
        n_counted = counts.sum(axis=0)
        mean = np.where(counts, candidates.gain, 0).sum(axis=0) / np.maximum(n_counted, 1)
        return np.where(n_counted > 0, mean, np.inf)

    def choose(self, candidates: Candidates) -> Tests:
        """The best ratio among the tests whose gain is at least the average; LEAF if none."""
        eligible = candidates.gain >= self.average_gain(candidates) - _BELOW_AVERAGE
        ratios = np.zeros((eligible.shape[1], len(eligible) + 1))
        ratios[:, 1:] = np.where(eligible, candidates.merit, 0).T
        winner = clear_argmax(ratios) - 1
        threshold = np.where(
            winner == LEAF, np.nan, candidates.threshold[winner, np.arange(len(winner))]
        )
        for attribute in distinct(winner[self.inputs.is_numeric[winner]]).tolist():
            threshold[winner == attribute] = self._lowered(
                attribute, threshold[winner == attribute]
            )
        return Tests(winner, self.kinds[winner], threshold)

    def _lowered(self, attribute: int, midpoints: Floats) -> Floats:
        """C4.5 shows only thresholds that occur in the training data."""
        column, slack = self._everything.columns[attribute], self.settings.slack
        if attribute not in self._values_of:
            self._values_of[attribute] = distinct(column[~np.isnan(column)])
        values = self._values_of[attribute]
        places = values.searchsorted(midpoints + slack, "right") - 1
        lowered = values[places]
        if slack:
            for index in ((places > 0) & (values[places - 1] >= lowered - slack)).nonzero()[0]:
                below = column[column <= lowered[index]].tolist()
                lowered[index] = below[last_record(below)]
        return lowered

    def _label_tests(
        self, block: slice, level: Level, whole: Floats
    ) -> tuple[Array, Array, Array, Array]:
        """Gain, Σ b·lg b over the branches, known weight and threshold of each nominal test."""
        codes, arity = self.inputs.codes[block], self.arity[self.inputs.nominal[block]]
        shape, least = (len(codes), level.n_nodes), self.settings.min_leaf - EPSILON
        cells = occupied_cells(codes, int(arity.max()), level, self.labels, self.n_classes)

        def per_test(tests: Ints, values: Array) -> Floats:
            return np.bincount(tests, values, shape[0] * shape[1]).reshape(shape).astype(float)

        cell_test = cells.branch_test[cells.branch]
        classes, cell_class = grouped(
            cell_test * self.n_classes + cells.label, len(codes) * level.n_nodes * self.n_classes
        )
        class_weight = np.bincount(cell_class, cells.weight, len(classes))
        known = per_test(cells.branch_test, cells.branch_weight)
        if self.settings.binary:
            return self._one_against_rest(cells, class_weight[cell_class], known, whole)
        branch_terms = per_test(cells.branch_test, x_lg_x(cells.branch_weight))
        before = x_lg_x(known) - per_test(classes // self.n_classes, x_lg_x(class_weight))
        gain = _gain(
            before - branch_terms + per_test(cell_test, x_lg_x(cells.weight)), known, whole
        )
        n_large = (
            per_test(cells.branch_test, cells.branch_weight > least)
            if least > 0
            else arity[:, None]
        )
        return np.where(n_large >= 2, gain, -np.inf), branch_terms, known, np.full(shape, np.nan)

    def _one_against_rest(
        self, cells: OccupiedCells, class_weight: Array, known: Floats, whole: Floats
    ) -> tuple[Array, Array, Array, Array]:
        test, one = cells.branch_test, cells.branch_weight
        own_known, own_whole = known.take(test), whole[test % len(whole)]
        rest = own_known - one
        terms = x_lg_x(one) + x_lg_x(rest)
        changes = x_lg_x(cells.weight) + x_lg_x(class_weight - cells.weight) - x_lg_x(class_weight)
        gain = _gain(
            x_lg_x(own_known) - terms + np.bincount(cells.branch, changes), own_known, own_whole
        )
        gain[np.minimum(one, rest) <= self.settings.min_leaf - EPSILON] = -np.inf
        results = [np.full(known.shape, fill) for fill in (-np.inf, 0.0, np.nan)]
        if len(test):
            best = last_records(
                _ratio(gain, terms, own_known, own_whole), opens_run(test).nonzero()[0]
            )
            for result, values in zip(results, (gain, terms, cells.branch_value)):
                result.put(test[best], values[best])
        return results[0], results[1], known, results[2]

    def _number_tests(
        self, block: slice, scan: Scan, cut_gains: CutGains, whole: Floats
    ) -> tuple[Array, Array, Array, Array]:
        """The same for numeric tests, whose threshold is the one with the best gain."""
        nodes, min_leaf = scan.nodes, self.settings.min_leaf
        order = scan.order(block)[1]
        values = scan.values(block, order)
        weights = None if scan.level.weights is None else scan.level.weights.take(order)
        n_known: Array = nodes.sizes
        if np.isnan(values[:, nodes.ends]).any():
            is_known = ~np.isnan(values)
            weights = np.where(is_known, 1.0 if weights is None else weights, 0.0)
            n_known = np.add.reduceat(is_known, nodes.starts, axis=1, dtype=np.intp)
        left, right = sides = nodes.sides(weights)
        known = left[:, nodes.ends]
        least = _SIDE_SHARE * known / self.n_classes
        least = np.where(least - min_leaf < EPSILON, min_leaf, np.minimum(least, _SIDE_CAP))

        is_gap = np.empty(order.shape, bool)
        np.less(values[:, :-1] + _LEAST_GAP, values[:, 1:], out=is_gap[:, :-1])
        is_gap[:, nodes.ends] = False
        is_gap &= np.minimum(left, right) > nodes.spread(least - EPSILON)
        n_gaps = np.add.reduceat(is_gap, nodes.starts, axis=1, dtype=np.int32)
        gains = np.where(is_gap, cut_gains.gains(order, weights, sides), -np.inf)
        gains *= nodes.spread(1 / whole)
        places = scan.best(gains, EPSILON)
        gain = gains.take(places)
        if self.settings.prices_threshold:
            gain -= np.log2(np.maximum(n_gaps, 1)) / whole
        gain[(gain < EPSILON) | (2 * least - n_known > EPSILON)] = -np.inf
        terms = x_lg_x(left.take(places % left.size)) + x_lg_x(right.take(places % left.size))
        return gain, terms, known, scan.cuts(block, order, places)


def _gain(bits: Floats, known: Array, whole: Floats) -> Floats:
    """Rows whose value is missing dilute the gain."""
    return np.where(np.abs(bits * known / whole) < EPSILON, 0.0, bits / whole)


def _ratio(gain: Floats, branch_terms: Floats, known: Array, whole: Floats) -> Floats:
    """Gain over the information in the split itself, where missing values count as a branch."""
    split_bits = x_lg_x(whole) - branch_terms - x_lg_x(whole - known)
    ratio = gain * whole / np.maximum(split_bits, EPSILON)
    return np.where((split_bits < EPSILON) & (gain > -np.inf), 0.0, ratio)
