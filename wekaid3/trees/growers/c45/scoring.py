"""C4.5's candidate tests at a node, and its choice among them by gain ratio.

Gains are compared tolerantly, so these sums may run in any order. Tables have a cell only for each
of the `width` classes that the node has.
"""

import math

from wekaid3.java.quicksort import sort_by_rank
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats, Ints, Mask
from wekaid3.support.kernels import kernel
from wekaid3.support.loops import clear, copy
from wekaid3.trees.growers.c45.cuts import best_cut
from wekaid3.trees.growers.c45.gains import NO_OFFER, Offer, gain_of, quick_x_ln_x, ratio_of
from wekaid3.trees.growers.c45.gathering import gather, is_sparse, mark
from wekaid3.trees.growers.c45.state import Columns, Offers, Policy, Work
from wekaid3.trees.kinds import AT_MOST, EACH_LABEL, LEAF

_BELOW_AVERAGE = 1e-3


@kernel
def score(
    data: Columns, policy: Policy, work: Work, rows: Ints, start: int, offers: Offers
) -> None:
    """Fill `offers`. `start` is where the lists have the rows, or are to have them."""
    width, whole = _find_classes(data.labels, policy.n_classes, work, rows)
    of_whole, previous, gathers = data.x_ln_x, rows, is_sparse(data)
    if gathers:
        mark(data.stored, work, rows, width)
    for attribute in range(len(data.kinds)):
        kind, offset, offer = data.kinds[attribute], data.offset[attribute], NO_OFFER
        listed, n_unlisted = rows, 0
        if gathers:
            # An attribute that is 0 in all these rows offers no test, unless branches may be empty.
            if not data.stored.is_touched[attribute] and policy.min_leaf:
                offers.gain[attribute] = offers.ratio[attribute] = -math.inf
                offers.threshold[attribute] = math.nan
                continue
            listed, n_unlisted = gather(data, work, attribute, len(rows), width)
        if kind == AT_MOST:
            values = data.numbers[offset:]
            if not gathers:
                listed = work.lists[offset + start :][: len(rows)]
                if policy.has_fractions:
                    copy(previous, listed, len(rows))
                    sort_by_rank(listed, work.ranks[offset:], work.sorting)
                    previous = listed
            offer = best_cut(policy, work, listed, values, width, whole, of_whole, n_unlisted)
        elif kind != LEAF:
            arity, table = data.arity[attribute], work.table
            _tally(listed, data.codes[offset:], work.place, work.weight, arity, width, table)
            if kind == EACH_LABEL:
                offer = _each_label(table, arity, width, policy.min_leaf, whole, of_whole)
            else:
                offer = _best_label(table, arity, width, policy.min_leaf, whole, of_whole)
        offers.gain[attribute], offers.threshold[attribute] = offer[0], offer[3]
        offers.ratio[attribute] = ratio_of(offer, whole, of_whole)


@kernel
def average_gain(gains: Floats, in_average: Mask) -> float:
    """+∞ if no candidate counts."""
    total, count = 0.0, 0
    for attribute in range(len(gains)):
        if in_average[attribute] and gains[attribute] > -math.inf:
            total, count = total + gains[attribute], count + 1
    return total / count if count else math.inf


@kernel
def choose(offers: Offers, in_average: Mask) -> int:
    """The attribute with the best ratio among those with at least the average gain, or LEAF."""
    least = average_gain(offers.gain, in_average) - _BELOW_AVERAGE
    winner, best = LEAF, 0.0
    for attribute in range(len(offers.gain)):
        if offers.gain[attribute] >= least and offers.ratio[attribute] - best > EPSILON:
            winner, best = attribute, offers.ratio[attribute]
    return winner


@kernel
def _find_classes(labels: Ints, n_classes: int, work: Work, rows: Ints) -> tuple[int, float]:
    """Give each row its class's place. Returns the number of places, and the rows' weight."""
    places, width, whole = work.places, 0, 0.0
    clear(places, n_classes)
    for row in rows:
        if not places[labels[row]]:
            width += 1
            places[labels[row]] = width
        work.place[row] = places[labels[row]] - 1
        whole += work.weight[row]
    return width, whole


@kernel
def _tally(
    rows: Ints, codes: Ints, place: Ints, weight: Floats, arity: int, width: int, table: Floats
) -> None:
    """The weight of each label and class. A last row is left clear, for the classes' totals."""
    clear(table, (arity + 1) * width)
    for row in rows:
        if codes[row] >= 0:
            table[codes[row] * width + place[row]] += weight[row]


@kernel
def _each_label(
    table: Floats, arity: int, width: int, min_leaf: float, whole: float, of_whole: Floats
) -> Offer:
    known = branch_terms = nats = 0.0
    n_large, classes = 0, table[arity * width :]
    for code in range(arity):
        weight = 0.0
        for place in range(width):
            cell = table[code * width + place]
            if cell:
                weight += cell
                classes[place] += cell
                nats += quick_x_ln_x(cell, of_whole)
        known += weight
        branch_terms += quick_x_ln_x(weight, of_whole)
        if min_leaf - weight < EPSILON:
            n_large += 1
    if n_large < 2:
        return NO_OFFER
    for place in range(width):
        nats -= quick_x_ln_x(classes[place], of_whole)
    nats += quick_x_ln_x(known, of_whole) - branch_terms
    return gain_of(nats, known, whole), branch_terms, known, math.nan


@kernel
def _best_label(
    table: Floats, arity: int, width: int, min_leaf: float, whole: float, of_whole: Floats
) -> Offer:
    """One label against the rest, chosen by its ratio."""
    known, classes = 0.0, table[arity * width :]
    for code in range(arity):
        for place in range(width):
            classes[place] += table[code * width + place]
            known += table[code * width + place]
    best, best_ratio = NO_OFFER, -math.inf
    for code in range(arity):
        one = nats = 0.0
        for place in range(width):
            cell, both = table[code * width + place], classes[place]
            if cell:
                one += cell
                nats += quick_x_ln_x(cell, of_whole) + quick_x_ln_x(both - cell, of_whole)
                nats -= quick_x_ln_x(both, of_whole)
        if one > 0 and min_leaf - min(one, known - one) < EPSILON:
            branch_terms = quick_x_ln_x(one, of_whole) + quick_x_ln_x(known - one, of_whole)
            nats += quick_x_ln_x(known, of_whole) - branch_terms
            offer = gain_of(nats, known, whole), branch_terms, known, float(code)
            ratio = ratio_of(offer, whole, of_whole)
            if ratio - best_ratio > EPSILON:
                best, best_ratio = offer, ratio
    return best
