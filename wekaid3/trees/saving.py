"""A Tree as JSON data, and back."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.support.arrays import Ints
from wekaid3.support.saved import Saved, are_codes, expect, numbers, weights
from wekaid3.trees.kinds import LEAF, ONE_LABEL, is_on_number
from wekaid3.trees.tree import Tree


def saved_tree(tree: Tree) -> Saved:
    """The kinds of test are left out, since the learner's options give them."""
    return {key: getattr(tree, key) for key in ("attribute", "threshold", "value", "counts")}


def opened_tree(saved: Saved, header: Dataset, kinds: Ints, *, asks_missing: bool = False) -> Tree:
    """`kinds` is from `kinds_by_attribute`."""
    attribute = numbers(saved, "attribute", (-1,))
    size = len(attribute)
    expect(size and np.isin(attribute, [LEAF, *header.inputs]).all(), "attribute")
    tested = attribute.astype(np.intp)
    threshold, value = (
        numbers(saved, key, (size,), finite=False) for key in ("threshold", "value")
    )
    counts = weights(saved, "counts", (size, header.n_classes))
    tree = Tree(header, tested, kinds[tested], threshold, counts, value, asks_missing=asks_missing)
    singles_out = tree.kind == ONE_LABEL
    expect(are_codes(threshold[singles_out], 0, header.arities[tested[singles_out]]), "threshold")
    expect(not np.isnan(threshold[is_on_number(tree.kind)]).any(), "threshold")
    known = value[~np.isnan(value)]
    expect(header.target.is_numeric or are_codes(known, 0, header.n_classes), "value")
    is_whole = tree.n_children.sum() == size - 1 and (tree.first_child > np.arange(size)).all()
    expect(is_whole and (tree.n_children[~tree.is_leaf] > 0).all(), "the tree's shape")
    return tree
