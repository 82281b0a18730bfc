"""How much of its work a tree does with each attribute."""

from collections.abc import Sequence

import numpy as np

from wekaid3.scores.entropy import id3_entropy
from wekaid3.support.arrays import TINY, Floats
from wekaid3.trees.tree import Tree


def importances(trees: Sequence[Tree], names: Sequence[str]) -> Floats:
    """Each named attribute's share of the entropy or squared error that the tests remove."""
    position = {name: index for index, name in enumerate(names)}
    shares = np.zeros(len(names))
    for tree in trees:
        tests, attributes = ~tree.is_leaf, tree.header.attributes
        removed = np.bincount(tree.attribute[tests], _removed(tree)[tests], len(attributes))
        for attribute, share in zip(attributes, removed / max(removed.sum(), TINY)):
            # A filter may have made an attribute `colour=red` of `colour`.
            source = position.get(attribute.name, position.get(attribute.name.partition("=")[0]))
            if source is not None:
                shares[source] += share
    return np.asarray(shares / max(shares.sum(), TINY))


def _removed(tree: Tree) -> Floats:
    """At each node, by its test."""
    if tree.header.target.is_nominal:
        bits = id3_entropy(tree.counts.clip(0)) * tree.weight
        return np.asarray(bits - np.bincount(tree.parent[1:], bits[1:], len(tree))).clip(0)
    shifts = np.nan_to_num(tree.value - tree.value[tree.parent])
    return np.bincount(tree.parent, tree.weight * shifts * shifts, len(tree)).astype(float)
