"""The best threshold of a numeric attribute at a node."""

import math

from wekaid3.java.logarithm import LN2
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats, Ints
from wekaid3.support.kernels import kernel
from wekaid3.support.loops import clear
from wekaid3.trees.growers.c45.gains import NO_OFFER, Offer, gain_of, quick_x_ln_x
from wekaid3.trees.growers.c45.state import Policy, Work

# Values closer than this are not cut apart.
_LEAST_GAP = 1e-5
# A numeric cut leaves a tenth of the mean class weight on each side, or this much if that is less.
_SIDE_SHARE, _SIDE_CAP = 0.1, 25.0


@kernel
def best_cut(
    policy: Policy,
    work: Work,
    rows: Ints,
    values: Floats,
    width: int,
    whole: float,
    of_whole: Floats,
    n_unlisted: int,
) -> Offer:
    """The threshold with the best gain, for rows in order of value, which may stand for more."""
    weights, places, classes = work.weight, work.place, work.classes
    # By class: the weight left of the cut, that weight when it was last scored, and its terms then.
    left, scored, terms = work.table, work.table[width:], work.table[2 * width :]
    inverse = work.inverse
    clear(classes, width)
    known, n_known = 0.0, n_unlisted
    for row in rows:
        if not math.isnan(values[row]):
            classes[places[row]] += weights[row]
            known, n_known = known + weights[row], n_known + 1
    least = _SIDE_SHARE * known / policy.n_classes
    least = policy.min_leaf if least - policy.min_leaf < EPSILON else min(least, _SIDE_CAP)
    if 2 * least - n_known > EPSILON:
        return NO_OFFER
    for place in range(width):
        left[place] = scored[place] = 0.0
        terms[place] = quick_x_ln_x(classes[place], of_whole)
        inverse[place] = 1 / classes[place] if classes[place] > 0 else 0.0

    nats, moved, squares, below = quick_x_ln_x(known, of_whole), 0.0, 0.0, math.inf
    best, n_gaps, margin = (0.0, 0.0, 0.0, 0.0), 0, EPSILON * whole * LN2
    for row in rows:
        value = values[row]
        if math.isnan(value):
            continue
        if below + _LEAST_GAP < value and least - min(moved, known - moved) < EPSILON:
            n_gaps += 1
            # A cut's χ² is no less than the nats that it gains, and takes no logarithm.
            if (squares * known - moved * moved) * known > best[0] * moved * (known - moved):
                for place in range(width):
                    if left[place] != scored[place]:
                        scored[place] = part = left[place]
                        own = quick_x_ln_x(part, of_whole) + quick_x_ln_x(
                            classes[place] - part, of_whole
                        )
                        nats += own - terms[place]
                        terms[place] = own
                branch_terms = quick_x_ln_x(moved, of_whole) + quick_x_ln_x(known - moved, of_whole)
                if nats - branch_terms - best[0] > margin:
                    best = nats - branch_terms, branch_terms, below, value
        place, weight, below = places[row], weights[row], value
        squares += (2 * left[place] + weight) * weight * inverse[place]
        left[place] += weight
        moved += weight

    nats, branch_terms, below, above = best
    gain = gain_of(nats, known, whole)
    if policy.prices_threshold and n_gaps:
        gain -= math.log(n_gaps) / (whole * LN2)
    if gain < EPSILON:
        return NO_OFFER
    # Rounding or infinity may leave nothing between the two.
    middle = (below + above) / 2
    return gain, branch_terms, known, middle if below <= middle < above else below
