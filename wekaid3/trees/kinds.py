"""The kinds of test that a node can hold."""

from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support.arrays import Floats, Ints, Mask

# In place of an attribute, and of a kind of test.
LEAF = -1
# One branch for each label.
EACH_LABEL = 0
# Two branches: `=` and `!=` the label whose code is the threshold.
ONE_LABEL = 1
# Two branches: `<=` and `>` the threshold.
AT_MOST = 2
# Two branches: `<` and `>=` the threshold.
BELOW = 3

# The signs of the two branches.
SIGNS = {ONE_LABEL: ("=", "!="), AT_MOST: ("<=", ">"), BELOW: ("<", ">=")}


def is_on_number(kind: Ints) -> Mask:
    return np.asarray(kind >= AT_MOST)


class Tests(NamedTuple):
    """What some nodes ask of a row."""

    attribute: Ints
    kind: Ints
    # Of no account for a leaf, or for EACH_LABEL.
    threshold: Floats

    def at(self, nodes: Ints | Mask) -> "Tests":
        return Tests(self.attribute[nodes], self.kind[nodes], self.threshold[nodes])

    def n_branches(self, arity: Ints) -> Ints:
        return np.where(self.kind <= EACH_LABEL, arity[self.attribute], 2)


def kinds_by_attribute(header: Dataset, nominal: int = EACH_LABEL, numeric: int = AT_MOST) -> Ints:
    """The kind of test that a learner makes on each attribute, and a last LEAF for LEAF."""
    kinds = [numeric if attribute.is_numeric else nominal for attribute in header.attributes]
    return np.array([*kinds, LEAF], np.int8)
