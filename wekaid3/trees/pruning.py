"""Reduced-error pruning, and removing tests that change nothing."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.tolerance import EPSILON
from wekaid3.support.arrays import TINY, Floats, Ints, Mask, chain_ends, ranges
from wekaid3.trees.routing import resting_places
from wekaid3.trees.tree import Tree


class Verdicts(NamedTuple):
    """For each node, how held-out rows judge it. Errors are squared ones for a numeric class."""

    weight: Floats
    errors_as_leaf: Floats
    # With the nodes below it already pruned.
    errors_as_subtree: Floats
    goes: Mask


def judge(tree: Tree, held_out: Dataset, *, stray_rows_fail: bool = False) -> Verdicts:
    """Bottom up, a subtree goes if it does no better than a leaf.

    A row strays if a test has no branch for its value. It then fails, or gets that node's value.
    """
    ends = resting_places(tree, held_out)
    own_weight = ends.totals()
    weight = tree.subtree_sums(own_weight)
    if held_out.target.is_nominal:
        counts = ends.class_counts(held_out.y, held_out.n_classes)
        predicted = np.arange(len(tree)), np.nan_to_num(tree.value).astype(np.intp)
        answers = ~np.isnan(tree.value)
        as_leaf = weight - np.where(answers, tree.subtree_sums(counts)[predicted], 0)
        strays_right = 0 if stray_rows_fail else np.where(answers, counts[predicted], 0)
        as_subtree = own_weight - strays_right
        tolerance = np.full(len(tree), EPSILON)
    else:
        means = np.where(np.isnan(tree.value), tree.value[tree.parent], tree.value) - tree.value[0]
        targets = held_out.y[ends.rows] - tree.value[0]
        sums, squares = (
            np.bincount(ends.node, ends.entry_weights * targets**p, len(tree)) for p in (1, 2)
        )
        as_subtree = squares - 2 * means * sums + means * means * own_weight
        sums, squares = tree.subtree_sums(sums), tree.subtree_sums(squares)
        as_leaf = squares - 2 * means * sums + means * means * weight
        tolerance = 1e-12 * (squares + means * means * weight)
    goes = np.zeros(len(tree), bool)
    for depth, level in reversed(list(enumerate(tree.levels))):
        is_leaf = tree.is_leaf[level]
        goes[level] = ~is_leaf & (as_leaf[level] <= as_subtree[level] + tolerance[level])
        if depth:
            errors = np.where(goes[level] | is_leaf, as_leaf[level], as_subtree[level])
            np.add.at(as_subtree, tree.parent[level], errors)
    return Verdicts(weight, as_leaf, as_subtree, goes)


def simplify(tree: Tree) -> Tree:
    """The tree without tests whose branches are all identical subtrees. It predicts the same."""
    is_idle = _idle_tests(tree)
    stand_in = chain_ends(np.where(is_idle, tree.first_child, np.arange(len(tree))))
    levels = [stand_in[:1]]
    while len(levels[-1]):
        levels.append(stand_in[ranges(tree.first_child[levels[-1]], tree.n_children[levels[-1]])])
    simple = tree.made_of(np.concatenate(levels), tree.is_leaf)

    # The identical subtrees are laid on one another, and so are their rows.
    image: Ints = np.zeros(len(tree), np.intp)
    for level in tree.levels[1:]:
        above = image[parents := tree.parent[level]]
        image[level] = np.where(
            is_idle[parents], above, simple.first_child[above] + tree.branch[level]
        )
    counts = np.zeros_like(simple.counts)
    np.add.at(counts, image[~is_idle], tree.counts[~is_idle])
    if tree.header.target.is_nominal:
        merged = counts.argmax(axis=1)
    else:
        weighted = np.nan_to_num(tree.value * tree.weight)[~is_idle]
        merged = np.bincount(image[~is_idle], weighted) / np.maximum(counts[:, 0], TINY)
    return replace(simple, counts=counts, value=np.where(simple.is_leaf, simple.value, merged))


def _idle_tests(tree: Tree) -> Mask:
    """Found by giving equal subtrees equal numbers, from the bottom up."""
    number_of: dict[object, int] = {}
    # As bits, NaN equals itself.
    thresholds = tree.threshold.view(np.int64).tolist()
    numbers = [
        number_of.setdefault(bits, len(number_of)) for bits in tree.value.view(np.int64).tolist()
    ]
    firsts, sizes, attributes = (
        tree.first_child.tolist(),
        tree.n_children.tolist(),
        tree.attribute.tolist(),
    )
    is_idle = np.zeros(len(tree), bool)
    for node in (~tree.is_leaf).nonzero()[0][::-1].tolist():
        below = numbers[firsts[node] : firsts[node] + sizes[node]]
        if below.count(below[0]) == len(below):
            is_idle[node], numbers[node] = True, below[0]
        else:
            numbers[node] = number_of.setdefault(
                (attributes[node], thresholds[node], *below), len(number_of)
            )
    return is_idle
