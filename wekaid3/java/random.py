"""java.util.Random, drawing whole arrays at a time."""

from functools import cache
from typing import Any

import numpy as np

from wekaid3.support.arrays import Floats, Ints, chain_ends, opens_run, sort_keys
from wekaid3.support.kernels import kernel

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

    def _bits(self, count: int) -> Ints:
        batches: list[Ints] = [np.zeros(0, np.int64)]
        for done in range(0, count, _BATCH):
            batches.append(self._next_states(min(_BATCH, count - done)))
            self.state = int(batches[-1][-1])
        return np.concatenate(batches)

    def next_below(self, bound: int) -> int:
        state = [self.state]
        drawn = next_below(state, bound)
        self.state = state[0]
        return drawn

    def next_int(self) -> int:
        return int((self._bits(1) >> 16).astype(np.int32)[0])

    def uniform(self, count: int) -> Floats:
        states = self._bits(2 * count)
        return np.asarray(((states[0::2] >> 22 << 27) + (states[1::2] >> 21)) / 2.0**53)

    def shuffle_draws(self, n: int) -> Ints:
        """The position that each of n positions is exchanged with, the last being drawn first."""
        partners = np.zeros(n, np.int64)
        partners[:0:-1] = self.below(np.arange(n, 1, -1))
        return partners

    def permutation(self, n: int) -> Ints:
        """The order in which Weka's shuffle leaves n rows, without doing the exchanges in turn."""
        # Step j, from the top, takes what lies at its partner: either the row that began there,
        # or what the latest earlier step with the same partner left.
        partners, steps = sort_keys(self.shuffle_draws(n), n)
        shares_partner = ~opens_run(partners)[1:]
        earlier = steps[1:][shares_partner]
        # A step leaves what lay at its own position, found by following those who wrote there.
        moves = steps != partners
        written, writers = partners[moves], steps[moves]
        latest = opens_run(written)
        last_writer = np.arange(n)
        last_writer[written[latest]] = writers[latest]
        partners[:-1][shares_partner] = chain_ends(last_writer)[earlier]
        order = np.empty(n, np.intp)
        order[steps] = partners
        return order
