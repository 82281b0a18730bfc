"""C4.5's candidate tests at a node, and its choice among them by gain ratio.

Gains are compared tolerantly, so these sums may run in any order. Tables have a cell only for each
of the `width` classes that the node has.
"""

import math
import sys

from wekaid3.java.logarithm import LN2
from wekaid3.java.quicksort import sort_range
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats, Ints, Mask
from wekaid3.support.kernels import kernel
from wekaid3.trees.growers.c45.state import Columns, Offers, Rules, Work
from wekaid3.trees.growers.depth_first.tables import clear
from wekaid3.trees.kinds import AT_MOST, EACH_LABEL, LEAF

# Values closer than this are not cut apart.
_LEAST_GAP = 1e-5
# A numeric cut leaves a tenth of the mean class weight on each side, or this much if that is less.
_SIDE_SHARE, _SIDE_CAP = 0.1, 25.0
_BELOW_AVERAGE = 1e-3
_LARGEST = sys.float_info.max
# An attribute's gain, Σ b·ln b over its branches, the weight of its known rows, and its threshold.
Offer = tuple[float, float, float, float]
_NO_OFFER = (-math.inf, 0.0, 0.0, math.nan)


@kernel
def _x_ln_x(x: float, of_whole: Floats) -> float:
    if x < EPSILON:
        return 0.0
    if x < len(of_whole) and x == int(x):
        return of_whole[int(x)]  # type: ignore[no-any-return]
    return x * math.log(x)


@kernel
def score(data: Columns, rules: Rules, work: Work, rows: Ints, start: int, offers: Offers) -> None:
    """Fill `offers`. `start` is where the lists have the rows, or are to have them."""
    width, whole = _find_classes(data.labels, rules.n_classes, work, rows)
    of_whole, previous = data.x_ln_x, rows
    for attribute in range(len(data.kinds)):
        kind, offset, offer = data.kinds[attribute], data.offset[attribute], _NO_OFFER
        if kind == AT_MOST:
            values, in_order = data.numbers[offset:], work.lists[offset + start :][: len(rows)]
            if rules.has_fractions:
                _sort(previous, values, work, in_order)
                previous = in_order
            offer = _best_cut(rules, work, in_order, values, width, whole, of_whole)
        elif kind != LEAF:
            arity, table = data.arity[attribute], work.table
            _tally(rows, data.codes[offset:], work.place, work.weight, arity, width, table)
            if kind == EACH_LABEL:
                offer = _each_label(table, arity, width, rules.min_leaf, whole, of_whole)
            else:
                offer = _best_label(table, arity, width, rules.min_leaf, whole, of_whole)
        offers.gain[attribute], offers.threshold[attribute] = offer[0], offer[3]
        offers.ratio[attribute] = _ratio(offer, whole, of_whole)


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
def _gain(nats: float, known: float, whole: float) -> float:
    """Rows whose value is missing dilute the gain."""
    return 0.0 if abs(nats * known) < EPSILON * whole * LN2 else nats / (whole * LN2)


@kernel
def _ratio(offer: Offer, whole: float, of_whole: Floats) -> float:
    """Gain over the information in the split itself, where missing values count as a branch."""
    gain, branch_terms, known, _ = offer
    if gain == -math.inf:
        return gain
    bits = (_x_ln_x(whole, of_whole) - branch_terms - _x_ln_x(whole - known, of_whole)) / LN2
    return 0.0 if bits < EPSILON else gain * whole / bits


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
                nats += _x_ln_x(cell, of_whole)
        known += weight
        branch_terms += _x_ln_x(weight, of_whole)
        if min_leaf - weight < EPSILON:
            n_large += 1
    if n_large < 2:
        return _NO_OFFER
    for place in range(width):
        nats -= _x_ln_x(classes[place], of_whole)
    nats += _x_ln_x(known, of_whole) - branch_terms
    return _gain(nats, known, whole), branch_terms, known, math.nan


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
    best, best_ratio = _NO_OFFER, -math.inf
    for code in range(arity):
        one = nats = 0.0
        for place in range(width):
            cell, both = table[code * width + place], classes[place]
            if cell:
                one += cell
                nats += _x_ln_x(cell, of_whole) + _x_ln_x(both - cell, of_whole)
                nats -= _x_ln_x(both, of_whole)
        if one > 0 and min_leaf - min(one, known - one) < EPSILON:
            branch_terms = _x_ln_x(one, of_whole) + _x_ln_x(known - one, of_whole)
            nats += _x_ln_x(known, of_whole) - branch_terms
            offer = _gain(nats, known, whole), branch_terms, known, float(code)
            ratio = _ratio(offer, whole, of_whole)
            if ratio - best_ratio > EPSILON:
                best, best_ratio = offer, ratio
    return best


@kernel
def _sort(rows: Ints, values: Floats, work: Work, in_order: Ints) -> None:
    """As Weka's sort leaves `rows`, a missing value counting as the largest double."""
    keys, order = work.spare_keys, work.spare_rows
    for i in range(len(rows)):
        value = values[rows[i]]
        keys[i], order[i] = _LARGEST if math.isnan(value) else value, i
    sort_range(order, keys, 0, len(rows), work.stack)
    for i in range(len(rows)):
        in_order[i] = rows[order[i]]


@kernel
def _best_cut(
    rules: Rules, work: Work, rows: Ints, values: Floats, width: int, whole: float, of_whole: Floats
) -> Offer:
    """The threshold with the best gain, for rows in order of value."""
    classes, left, terms = work.classes, work.table, work.terms
    weights, places = work.weight, work.place
    clear(classes, width)
    known, n_known = 0.0, 0
    for row in rows:
        if not math.isnan(values[row]):
            classes[places[row]] += weights[row]
            known, n_known = known + weights[row], n_known + 1
    least = _SIDE_SHARE * known / rules.n_classes
    least = rules.min_leaf if least - rules.min_leaf < EPSILON else min(least, _SIDE_CAP)
    if 2 * least - n_known > EPSILON:
        return _NO_OFFER
    for place in range(width):
        left[place], terms[place] = 0.0, _x_ln_x(classes[place], of_whole)

    # A row that crosses the cut changes only its own class's terms.
    nats, moved, below = _x_ln_x(known, of_whole), 0.0, math.inf
    best, n_gaps, margin = (0.0, 0.0, 0.0, 0.0), 0, EPSILON * whole * LN2
    for row in rows:
        value = values[row]
        if math.isnan(value):
            continue
        if below + _LEAST_GAP < value and least - min(moved, known - moved) < EPSILON:
            n_gaps += 1
            branch_terms = _x_ln_x(moved, of_whole) + _x_ln_x(known - moved, of_whole)
            if nats - branch_terms - best[0] > margin:
                best = nats - branch_terms, branch_terms, below, value
        place, below = places[row], value
        moved += weights[row]
        left[place] += weights[row]
        own = _x_ln_x(left[place], of_whole) + _x_ln_x(classes[place] - left[place], of_whole)
        nats += own - terms[place]
        terms[place] = own

    nats, branch_terms, below, above = best
    gain = _gain(nats, known, whole)
    if rules.prices_threshold and n_gaps:
        gain -= math.log(n_gaps) / (whole * LN2)
    if gain < EPSILON:
        return _NO_OFFER
    # Rounding or infinity may leave nothing between the two.
    middle = (below + above) / 2
    return gain, branch_terms, known, middle if below <= middle < above else below
