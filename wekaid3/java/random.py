"""java.util.Random, drawing whole arrays at a time."""

from functools import cache
from typing import Any

import numpy as np

from wekaid3.support.arrays import Ints
from wekaid3.support.kernels import bare_kernel, for_job, kernel

_MULTIPLIER = 0x5DEECE66D
_INCREMENT = 11
_MASK = (1 << 48) - 1
_BATCH = 1 << 13


@kernel
def next_below(state: Any, bound: int) -> int:
    """nextInt(bound), for a kernel that keeps a generator's state in an array of one integer."""
    while True:
        state[0] = (state[0] * _MULTIPLIER + _INCREMENT) & _MASK
        draw = state[0] >> 17
        if bound & (bound - 1) == 0:
            return int(bound * draw >> 31)
        if draw - draw % bound + bound <= 1 << 31:
            return int(draw % bound)


@kernel
def next_double(state: Any) -> float:
    """nextDouble(), likewise."""
    first = (state[0] * _MULTIPLIER + _INCREMENT) & _MASK
    state[0] = second = (first * _MULTIPLIER + _INCREMENT) & _MASK
    return float(((first >> 22 << 27) + (second >> 21)) / 2.0**53)


@cache
def _jumps() -> tuple[Ints, Ints]:
    """(a, c) such that the state after i + 1 steps is a[i]·state + c[i]."""
    powers = np.full(_BATCH, _MULTIPLIER, np.uint64).cumprod()
    return powers, (powers.cumsum() - powers + np.uint64(1)) * np.uint64(_INCREMENT)


class Random:
    def __init__(self, seed: int) -> None:
        self.state = (seed ^ _MULTIPLIER) & _MASK

    def copy(self) -> "Random":
        return Random(self.state ^ _MULTIPLIER)

    def _next_states(self, count: int) -> Ints:
        multipliers, increments = _jumps()
        states = multipliers[:count] * np.uint64(self.state) + increments[:count]
        return (states & np.uint64(_MASK)).view(np.int64)

    def below(self, bounds: Ints) -> Ints:
        """One nextInt(bound) for each bound."""
        results = np.empty(len(bounds), np.int64)
        done = 0
        while done < len(bounds):
            bound = bounds[done : done + _BATCH]
            states = self._next_states(len(bound))
            draws = states >> 17
            remainders = draws % bound
            is_power = bound & (bound - 1) == 0
            # Java draws again where a remainder would be biased, which shifts all later draws.
            redrawn = (draws - remainders + bound > 1 << 31).nonzero()[0]
            good = int(redrawn[0]) if len(redrawn) else len(bound)
            results[done : done + good] = np.where(is_power, bound * draws >> 31, remainders)[:good]
            self.state = int(states[min(good, len(bound) - 1)])
            done += good
        return results

    def next_below(self, bound: int) -> int:
        state = [self.state]
        drawn = next_below(state, bound)
        self.state = state[0]
        return drawn

    def next_int(self) -> int:
        self.state = (self.state * _MULTIPLIER + _INCREMENT) & _MASK
        return int(np.uint32(self.state >> 16).view(np.int32))

    def shuffle_draws(self, n: int, n_places: int | None = None) -> Ints:
        """The position that each of n positions is exchanged with, from the last one down."""
        return self.below(np.arange(n, 1 if n_places is None else n - n_places, -1))

    def permutation(self, n: int, n_places: int | None = None) -> Ints:
        """The order in which Weka's shuffle leaves n rows, or its first `n_places` steps do."""
        order, partners = np.arange(n), self.shuffle_draws(n, n_places)
        for_job(_shuffle, len(partners))(order, partners)
        return order


@bare_kernel
def _shuffle(order: Ints, partners: Ints) -> None:
    """Fisher-Yates from the top."""
    place = len(order)
    for other in partners:
        place -= 1
        order[place], order[other] = order[other], order[place]
