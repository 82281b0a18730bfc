"""Paths through a tree as readable conditions."""

from collections.abc import Iterator

from wekaid3.support.arrays import Mask
from wekaid3.trees.text import conditions
from wekaid3.trees.tree import Tree


def paths(tree: Tree, wanted: Mask) -> Iterator[tuple[int, list[str]]]:
    """Each wanted node, in printing order, with the conditions that lead to it.

    Of several bounds on one side of one attribute only the last, which is the tightest, is kept.
    """
    texts, order = conditions(tree), tree.preorder
    order = order[tree.subtree_sums(wanted.astype(int))[order] > 0]
    is_numeric = [attribute.is_numeric for attribute in tree.header.attributes]
    columns = (
        order,
        tree.node_depth[order],
        tree.attribute[tree.parent[order]],
        tree.branch[order],
    )
    trail: list[dict[object, str]] = [{}]
    for node, depth, attribute, branch in zip(*(column.tolist() for column in columns)):
        if node:
            key = (attribute, branch) if is_numeric[attribute] else node
            trail[depth:] = [trail[depth - 1] | {key: texts[node]}]
        if wanted[node]:
            yield node, list(trail[depth].values())
