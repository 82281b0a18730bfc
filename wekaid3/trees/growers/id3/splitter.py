"""Every attribute's gain at every node of a level, and ID3's choice among them."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sorting import rank_values
from wekaid3.java.logarithm import x_lg_x
from wekaid3.java.tolerance import EPSILON
from wekaid3.scores.entropy import id3_entropy_from
from wekaid3.support.arrays import Array, Floats, Ints, Mask, blocks, occupied, running_sum
from wekaid3.support.parallel import in_threads
from wekaid3.trees.growers.id3.criteria import WORTH_THREADS, InformationGain, criterion_for
from wekaid3.trees.growers.id3.scan import Scan
from wekaid3.trees.growers.id3.sparse_tables import sparse_groups
from wekaid3.trees.growers.id3.tables import AttributeGroup, attribute_groups, occupied_cells
from wekaid3.trees.growers.scoring import Candidates
from wekaid3.trees.kinds import LEAF, Tests, kinds_by_attribute
from wekaid3.trees.level import Inputs, Level, Router

# Gains this close are equal but for rounding.
TIE = 1e-10
_CANDIDATES_AT_ONCE = 1 << 21


class Stopping(NamedTuple):
    max_depth: int | None = None
    # The least weight in any branch that gets rows.
    min_leaf: int = 1
    # Go on through zero gain, as long as some test separates the rows.
    to_purity: bool = False
    # The least weight at a node that is tested.
    min_split: int = 0

    def allows_test(self, depth: int, counts: Array) -> Mask:
        """For the nodes of one level, given their class weights."""
        if self.max_depth is not None and depth >= self.max_depth:
            return np.zeros(len(counts), bool)
        if not self.min_split:
            return np.ones(len(counts), bool)
        return np.asarray(counts.sum(axis=1) > self.min_split - EPSILON)

    def worth_testing(self, best_gain: Floats) -> Mask:
        # Rounding leaves a useless test a gain just off zero.
        return np.asarray(best_gain > -np.inf if self.to_purity else best_gain >= EPSILON)


def _split_information(terms: Array, sizes: Array) -> Floats:
    """From Σ b·lg b over the branches; 1 in place of 0."""
    information = id3_entropy_from(terms, sizes)
    return np.where(information > EPSILON, information, 1)


class Splitter:
    """For data with no missing values, and levels whose rows are in ascending order."""

    def __init__(self, data: Dataset, stopping: Stopping, criterion: str = "gain") -> None:
        self.inputs = Inputs(data, data.inputs)
        self.criterion = criterion_for(data, criterion)
        self.arity, self.kinds = data.arities, kinds_by_attribute(data)
        self._takes_ratio = criterion == "gain-ratio"
        self._stopping = stopping
        self._vets_tests = stopping.min_leaf > 1 or stopping.to_purity
        self._sparse_groups = sparse_groups(data)
        if self._sparse_groups:
            taken = {index for each in self._sparse_groups for index in each.attributes.tolist()}
            others = [index for index in self.inputs.nominal if index not in taken]
            self._groups = attribute_groups(others, data.matrix(others, np.int32), self.arity)
        else:
            self._groups = attribute_groups(self.inputs.nominal, self.inputs.codes, self.arity)
        self._ranks = rank_values(self.inputs.numbers)
        is_wekas_case = data.target.is_nominal and not self.inputs.numeric
        self._follows_weka = is_wekas_case and criterion == "gain"

    def candidates(self, level: Level, counts: Array) -> Candidates:
        """Each attribute's best test, at nodes that all have rows."""
        shape = (len(self.arity) - 1, level.n_nodes)
        gain = np.full(shape, -np.inf)
        threshold = np.broadcast_to(np.nan, shape)
        for group in self._groups if level.n_nodes else ():
            gains = self.criterion.label_gains(group, level, counts)
            if self._vets_tests:
                gains[~self._allowed(group, level)] = -np.inf
            gain[group.attributes] = gains
        if self.inputs.numeric and level.n_nodes:
            threshold = threshold.copy()
            scores, threshold[self.inputs.numeric] = self._best_thresholds(level)
            gain[self.inputs.numeric] = scores / counts.sum(axis=1)
        ratio = self._ratios(level, gain, threshold) if self._takes_ratio else None
        found = Candidates(gain, ratio, threshold, self.kinds)
        if self._sparse_groups and level.n_nodes:
            self._add_sparse(found, level.by_node(), counts)
        return found

    def _add_sparse(self, found: Candidates, level: Level, counts: Array) -> None:
        assert isinstance(self.criterion, InformationGain)
        sizes, before = counts.sum(axis=1), self.criterion.before(counts)
        for group in self._sparse_groups:
            if not self._vets_tests:
                found.gain[group.attributes] = found.merit[group.attributes] = 0
            for attribute, node, tables in group.tables(level, counts):
                gain = self.criterion.table_gains(tables[None], sizes[node], before[node])[0]
                if self._vets_tests:
                    branches = tables.sum(axis=1)
                    is_too_small = ((branches > 0) & (branches < self._least_weight)).any(axis=0)
                    gain[is_too_small | (np.count_nonzero(branches, axis=0) < 2)] = -np.inf
                found.gain[attribute, node] = gain
                if found.ratio is not None:
                    terms = running_sum(x_lg_x(tables.sum(axis=1)))
                    found.ratio[attribute, node] = gain / _split_information(terms, sizes[node])

    def best_tests(self, level: Level, counts: Array) -> tuple[Ints, Floats]:
        """`choose` among the `candidates`; for a sparse file's many, a few nodes at a time."""
        if not self._sparse_groups or level.n_nodes <= 1:
            return self.choose(self.candidates(level, counts))
        chosen = []
        for block in blocks(level.n_nodes, len(self.arity), _CANDIDATES_AT_ONCE):
            is_taken = np.zeros(level.n_nodes, bool)
            is_taken[block] = True
            chosen.append(self.choose(self.candidates(level.keep(is_taken), counts[block])))
        attribute, threshold = map(np.concatenate, zip(*chosen))
        return attribute, threshold

    def _ratios(self, level: Level, gain: Floats, threshold: Floats) -> Floats:
        """Each gain over the entropy of its branches' sizes. A threshold was chosen by gain."""
        ratio, sizes = gain.copy(), level.totals()
        for index in np.flatnonzero(gain.max(axis=1, initial=-np.inf) > -np.inf).tolist():
            attribute = np.full(level.n_nodes, index)
            tests = Tests(attribute, self.kinds[attribute], threshold[index])
            width = max(int(self.arity[index]), 2)
            branch = Router(self.inputs, tests).branches(level.rows, level.node)
            taken, weight = occupied(level.node * width + branch, len(sizes) * width, level.weights)
            terms = np.bincount(taken // width, x_lg_x(weight), len(sizes))
            ratio[index] /= _split_information(terms, sizes)
        return ratio

    def choose(self, candidates: Candidates) -> tuple[Ints, Floats]:
        """The attribute and threshold of each node's test; LEAF where none gains anything."""
        best = candidates.merit.max(axis=0)
        # Weka lets rounding decide between equal gains. Where it has no say, the first one wins.
        winner = (candidates.merit >= best - (0 if self._follows_weka else TIE)).argmax(axis=0)
        splits = self._stopping.worth_testing(candidates.gain.max(axis=0))
        threshold = candidates.threshold[winner, np.arange(len(winner))]
        return np.where(splits, winner, LEAF), np.where(splits, threshold, np.nan)

    def _allowed(self, group: AttributeGroup, level: Level) -> Mask:
        """Whether each test separates the rows, and leaves no branch too small."""
        allowed = []
        for block in blocks(len(group.attributes), len(level.rows)):
            cells = occupied_cells(group.codes[block], group.n_values, level, None, 1)
            too_small = np.bincount(cells.branch_test, cells.branch_weight < self._least_weight)
            allowed.append((np.bincount(cells.branch_test) > 1) & (too_small == 0))
        return np.concatenate(allowed).reshape(-1, level.n_nodes)

    @property
    def _least_weight(self) -> float:
        return self._stopping.min_leaf - EPSILON if self._stopping.min_leaf > 1 else 0.0

    def _best_thresholds(self, level: Level) -> tuple[Floats, Floats]:
        scan = Scan(level, self.inputs.numbers, self._ranks)
        score_cuts = self.criterion.cut_scores(scan)

        def best_in(block: slice) -> tuple[Floats, Floats]:
            keys, order = scan.order(block)
            weights = None if level.weights is None else level.weights.take(order)
            left, right = sides = scan.nodes.sides(weights)
            scores = score_cuts(order, weights, sides)
            np.copyto(scores[:, :-1], -np.inf, where=keys[:, 1:] == keys[:, :-1])
            scores[:, scan.nodes.ends] = -np.inf
            if self._least_weight:
                np.copyto(scores, -np.inf, where=np.minimum(left, right) < self._least_weight)
            places = scan.best(scores, TIE)
            return scores.take(places), scan.cuts(block, order, places)

        n_attributes, n_entries = len(self.inputs.numeric), len(level.rows)
        worthwhile = 4 * n_attributes * n_entries > WORTH_THREADS
        scores, cuts = zip(*in_threads(best_in, blocks(n_attributes, n_entries), worthwhile))
        return np.concatenate(scores), np.concatenate(cuts)
