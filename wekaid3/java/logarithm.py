"""Java's logarithm, the same on every machine.

Weka decides between equal gains by their last bits, and Java's ln of a count is correctly rounded.
numpy's is not, and varies by processor, so this one uses only +, −, × and ÷.
"""

import math
from typing import Any

import numpy as np

from wekaid3.support.arrays import Array, Floats
from wekaid3.support.kernels import kernel

LN2 = 0.6931471805599453
# ln 2 in two parts; the first has few enough bits to be multiplied by an exponent exactly.
_LN2_HIGH, _LN2_LOW = 0.6931471805598903, 5.497923018708371e-14
_STEPS = 64
_FIRST_STEP = 45
_SCALE = 1 << 110
_TABLE_BITS = 17


def _anchors() -> tuple[Floats, Floats]:
    """ln(step / 64) for steps between √½ and √2, as a high and a low part."""
    highs, lows = [], []
    for step in range(_FIRST_STEP, 2 * _FIRST_STEP + 2):
        top, bottom = abs(step - _STEPS), step + _STEPS
        term, scaled, odd = 2 * _SCALE * top // bottom, 0, 1
        while term:
            scaled += term // odd
            term, odd = term * top * top // (bottom * bottom), odd + 2
        scaled = scaled if step > _STEPS else -scaled
        highs.append(scaled / _SCALE)
        lows.append((scaled - int(highs[-1] * _SCALE)) / _SCALE)
    return np.array(highs), np.array(lows)


_ANCHOR_HIGH, _ANCHOR_LOW = _anchors()


@kernel
def _exact_sum(a: Any, b: Any) -> tuple[Any, Any]:
    rounded = a + b
    b_part = rounded - a
    return rounded, (a - (rounded - b_part)) + (b - b_part)


@kernel
def _halves(a: Any) -> tuple[Any, Any]:
    spread = a * 134217729.0
    high = spread - (spread - a)
    return high, a - high


def ln(x: Array) -> Floats:
    """The correctly rounded natural logarithm of positive finite numbers."""
    mantissa, exponent = np.frexp(np.asarray(x, float))
    is_small = mantissa < math.sqrt(0.5)
    mantissa = np.where(is_small, 2 * mantissa, mantissa)
    exponent = np.where(is_small, exponent - 1, exponent)
    step = np.rint(mantissa * _STEPS)
    place = step.astype(np.intp) - _FIRST_STEP
    return np.asarray(_joined(mantissa, exponent, step, _ANCHOR_HIGH[place], _ANCHOR_LOW[place]))


@kernel
def ln_of_one(x: float) -> float:
    """`ln` for a kernel. math.log is not Java's once in 3,000 times, and this once in 300,000."""
    mantissa, exponent = math.frexp(x)
    shift = 1 if mantissa < math.sqrt(0.5) else 0
    mantissa *= 1 + shift
    step = int(mantissa * _STEPS + 0.5)
    high, low = float(_ANCHOR_HIGH[step - _FIRST_STEP]), float(_ANCHOR_LOW[step - _FIRST_STEP])
    return float(_joined(mantissa, exponent - shift, step, high, low))


@kernel
def _joined(mantissa: Any, exponent: Any, step: Any, anchor_high: Any, anchor_low: Any) -> Any:
    # With x = m·2^e and an anchor c near m: ln x = e·ln 2 + ln c + 2·atanh((m − c)/(m + c)).
    top = mantissa - step / _STEPS
    bottom, bottom_low = _exact_sum(mantissa, step / _STEPS)
    ratio = top / bottom
    (r1, r2), (b1, b2) = _halves(ratio), _halves(bottom)
    ratio_low = (top - r1 * b1 - r1 * b2 - r2 * b1 - r2 * b2 - ratio * bottom_low) / bottom
    square = ratio * ratio
    series = ratio * square * (2 / 3 + square * (2 / 5 + square * (2 / 7 + square * (2 / 9))))
    high, low = _exact_sum(exponent * _LN2_HIGH, anchor_high)
    high, lower = _exact_sum(high, 2 * ratio)
    small = exponent * _LN2_LOW + anchor_low + 2 * ratio_low * (1 + square)
    return high + (low + lower + small + series)


class _OfCounts:
    """A function of x and ln x that is 0 at 0. Whole counts are looked up in a table."""

    def __init__(self, *, times_x: bool, divisor: float) -> None:
        self._times_x, self._divisor = times_x, divisor
        self._table: Floats = np.zeros(1)

    def _compute(self, x: Array) -> Floats:
        logarithm = ln(np.where(x > 0, x, 1)) / self._divisor
        return np.asarray(x * logarithm if self._times_x else logarithm)

    def __call__(self, x: Array) -> Floats:
        if x.dtype.kind == "f":
            return self._compute(x)
        table = self._table
        largest = int(x.max(initial=0))
        size = 1 << min(max(largest.bit_length(), 8), 30 if x.size > largest else _TABLE_BITS)
        if len(table) < size:
            starts = range(len(table), size, 8192)
            parts = [self._compute(np.arange(start, min(start + 8192, size))) for start in starts]
            table = self._table = np.concatenate([table, *parts])
        results = table.take(x, mode="clip")
        if largest >= len(table):
            beyond = x >= len(table)
            results[beyond] = self._compute(x[beyond])
        return results


lg = _OfCounts(times_x=False, divisor=LN2)
x_lg_x = _OfCounts(times_x=True, divisor=LN2)
x_ln_x = _OfCounts(times_x=True, divisor=1.0)
