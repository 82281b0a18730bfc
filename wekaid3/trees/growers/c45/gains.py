"""The arithmetic that all kinds of test share."""

import math

from wekaid3.java.logarithm import LN2
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import Floats
from wekaid3.support.kernels import kernel

# An attribute's gain, Σ b·ln b over its branches, the weight of its known rows, and its threshold.
Offer = tuple[float, float, float, float]
NO_OFFER = (-math.inf, 0.0, 0.0, math.nan)


@kernel
def quick_x_ln_x(x: float, of_whole: Floats) -> float:
    """Gains are compared tolerantly, so the last bit need not be Java's."""
    if x < EPSILON:
        return 0.0
    if x < len(of_whole) and x == int(x):
        return of_whole[int(x)]  # type: ignore[no-any-return]
    return x * math.log(x)


@kernel
def gain_of(nats: float, known: float, whole: float) -> float:
    """Rows whose value is missing dilute the gain."""
    return 0.0 if abs(nats * known) < EPSILON * whole * LN2 else nats / (whole * LN2)


@kernel
def ratio_of(offer: Offer, whole: float, of_whole: Floats) -> float:
    """Gain over the information in the split itself, where missing values count as a branch."""
    gain, branch_terms, known, _ = offer
    if gain == -math.inf:
        return gain
    bits = (
        quick_x_ln_x(whole, of_whole) - branch_terms - quick_x_ln_x(whole - known, of_whole)
    ) / LN2
    return 0.0 if bits < EPSILON else gain * whole / bits
