"""Asking a learner how it scores tests, in order to show its working or to judge a tree."""

from collections.abc import Callable
from typing import NamedTuple

from wekaid3.support.arrays import Floats, Ints
from wekaid3.trees.level import Level


class Candidates(NamedTuple):
    """Each attribute's best test at each node, shape (n_attributes, n_nodes)."""

    # −∞ where the attribute offers no test.
    gain: Floats
    # None for a learner that compares the gains themselves.
    ratio: Floats | None
    threshold: Floats
    # The kind of each attribute's tests, from `kinds_by_attribute`.
    kinds: Ints

    @property
    def merit(self) -> Floats:
        """What the learner compares."""
        return self.gain if self.ratio is None else self.ratio


# For a level whose nodes all have rows.
Scorer = Callable[[Level], Candidates]
