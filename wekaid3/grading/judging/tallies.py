"""Checking the counts that were printed at a tree's nodes, whose order and meaning we must find."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np

from wekaid3.grading.printouts.nodes import Node
from wekaid3.support.arrays import Array, Floats, Ints, Mask
from wekaid3.trees.tree import Tree

_MOST_PERMUTED = 5
_ROUNDING = 0.0051


class Tallied(NamedTuple):
    # The class that each node's counts give; NaN if they give none.
    label: Floats
    is_wrong: Mask
    # Some counts fit no meaning that we know.
    has_unchecked: bool
    # The true ones. A node after an `else` stands for several, and the first has all their rows.
    counts: Array


def tally(tree: Tree, sources: list[Node | None]) -> Tallied:
    """`tree` has the true counts."""
    label, is_wrong = np.full(len(tree), np.nan), np.zeros(len(tree), bool)
    groups: dict[tuple[int, bool], list[tuple[int, list[float]]]] = {}
    first_of: dict[Node | None, int] = {}
    firsts = [first_of.setdefault(source, node) for node, source in enumerate(sources)]
    counts = np.zeros_like(tree.counts)
    np.add.at(counts, firsts, tree.counts)
    is_leaf, has_rows = tree.is_leaf.tolist(), (counts.sum(axis=1) > 0).tolist()
    for source, node in first_of.items():
        if source and source.counts and has_rows[node]:
            numbers, classes = source.counts
            named = dict(zip(classes, numbers))
            by_class = [named.get(k, 0.0) for k in range(tree.header.n_classes)]
            width, row = (0, by_class) if classes else (len(numbers), list(numbers))
            groups.setdefault((width, is_leaf[node]), []).append((node, row))
    has_unchecked = False
    for (width, _), group in groups.items():
        nodes, printed = map(np.array, zip(*group))
        meanings = _meanings(counts[nodes], width, tree.header.target.labels)
        fits = [
            ((np.abs(true - printed) < _ROUNDING).all(axis=1), order) for true, order in meanings
        ]
        agrees, order = max(
            fits, key=lambda fit: fit[0].sum(), default=(np.zeros(len(nodes), bool), None)
        )
        # Lone numbers agree by chance too often for a bare majority to tell.
        needed = max(0.7 * len(nodes), min(3, len(nodes))) if width == 1 else len(nodes) / 2
        is_sure = agrees.sum() >= needed
        if order is not None and (is_sure or not width):
            label[nodes] = order[printed.argmax(axis=1)]
        if is_sure:
            is_wrong[nodes] = ~agrees
        else:
            has_unchecked = True
    return Tallied(label[firsts], is_wrong, has_unchecked, counts)


def _meanings(
    counts: Array, width: int, labels: tuple[str, ...]
) -> Iterator[tuple[Array, Ints | None]]:
    """What so many numbers might be; and if they are one for each class, in which order."""
    k = len(labels)
    total, most = counts.sum(axis=1, keepdims=True), counts.max(axis=1, keepdims=True)
    orders = [tuple(range(k))]
    if width == k:
        by_name = tuple(sorted(range(k), key=labels.__getitem__))
        orders = list(permutations(range(k))) if k <= _MOST_PERMUTED else [*orders, by_name]
    if width in (0, k):
        for order in map(np.array, orders):
            yield counts[:, order], order
            yield counts[:, order] / total, order
    if width == 1:
        yield from ((each, None) for each in (total, most, most / total))
    if width == 2:
        pairs = [(total, total - most), (most, total - most), (most, total)]
        yield from ((np.hstack(pair), None) for pair in pairs)
