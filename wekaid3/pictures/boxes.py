"""What a drawing of a tree shows: a box for each node, as far down as stays readable."""

from typing import NamedTuple

import numpy as np

from wekaid3.pictures.branches import branch_texts
from wekaid3.pictures.palette import colour, shortened
from wekaid3.support.errors import counted
from wekaid3.trees.text import predictions
from wekaid3.trees.tree import Tree

_READABLE_LEAVES = 24
_READABLE_DEPTH = 10
_MOST_BRANCHES = 30
_MOST_BOXES = 1_500
_MOST_COUNTS = 3
EMPTY = "#F2F2F2"


class Box(NamedTuple):
    # The position of the parent among the boxes, which it precedes; −1 for the root.
    parent: int
    depth: int
    edge: str
    lines: list[str]
    fill: str
    # Each class's part of the rows; none for a numeric class.
    shares: list[float]
    # There is more of the tree below.
    is_cut: bool


def _drawn_depth(tree: Tree, wanted: int | None) -> int:
    n_leaves = 1
    for depth, level in enumerate(tree.levels):
        n_leaves += int((np.minimum(tree.n_children[level], _MOST_BRANCHES) - 1).clip(0).sum())
        is_crowded = depth and (n_leaves > _READABLE_LEAVES or depth >= _READABLE_DEPTH)
        if (
            depth == wanted
            or n_leaves + depth > _MOST_BOXES // 2
            or (wanted is None and is_crowded)
        ):
            return depth
    return tree.depth


def _count_lines(classes: tuple[str, ...], counts: list[float]) -> list[str]:
    """Each number is named, since "47 / 18" would read as J48's rows and errors."""
    present = [(shortened(name, 20), count) for name, count in zip(classes, counts) if count > 0]
    if len(present) > _MOST_COUNTS:
        present.sort(key=lambda pair: -pair[1])
        rest = present[_MOST_COUNTS - 1 :]
        present[_MOST_COUNTS - 1 :] = [(f"{len(rest)} others", sum(count for _, count in rest))]
    named = [f"{name}: {round(count, 2):,.10g}" for name, count in present]
    return named or [counted(round(sum(counts), 2), "row")]


def boxes(tree: Tree, depth: int | None = None) -> list[Box]:
    depth = _drawn_depth(tree, depth)
    tests_below = tree.subtree_sums((~tree.is_leaf).astype(int))
    top = tree.cut(depth)
    edges, answers = branch_texts(top, named=False), predictions(top)
    is_nominal = tree.header.target.is_nominal
    found: list[Box] = []
    pending = [(0, -1)]
    # The top of a tree has the same node numbers as the whole.
    for node, parent in pending:
        weight, counts = float(tree.weight[node]), tree.counts[node].tolist()
        level = int(top.node_depth[node])
        if (
            tree.branch[node] == _MOST_BRANCHES - 1
            and (rest := tree.n_children[tree.parent[node]] - _MOST_BRANCHES + 1) > 1
        ):
            found.append(Box(parent, level, "…", [f"{rest:,} more branches"], EMPTY, [], True))
            continue
        title = (
            answers[node]
            if top.is_leaf[node]
            else tree.header.attributes[tree.attribute[node]].name
        )
        lines = [shortened(title), *_count_lines(tree.header.target.labels, counts)]
        if is_cut := bool(top.is_leaf[node] and not tree.is_leaf[node]):
            lines.append("+ " + counted(int(tests_below[node]), "test"))
        if not top.is_leaf[node]:
            fill = "#FFFFFF"
        elif np.isnan(tree.value[node]):
            fill = EMPTY
        else:
            fill = colour(int(tree.value[node]) if is_nominal else 0, 0.3)
        shares = [count / weight for count in counts] if is_nominal and weight else []
        pending += [(child, len(found)) for child in top.children(node)[:_MOST_BRANCHES]]
        edge = shortened(edges[node].removeprefix("= ") if node else "")
        found.append(Box(parent, level, edge, lines, fill, shares, is_cut))
    return found


def dot_text(tree: Tree, depth: int | None = None) -> str:
    def quoted(*lines: str) -> str:
        escaped = (
            line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines
        )
        return '"' + "\\n".join(escaped) + '"'

    lines = [
        "digraph tree {",
        '  node [shape=box fontname="sans-serif"]',
        '  edge [fontname="sans-serif"]',
    ]
    for number, box in enumerate(boxes(tree, depth)):
        style = "rounded,filled,dashed" if box.is_cut else "rounded,filled"
        look = f'style="{style}" fillcolor="{box.fill}"'
        lines.append(f"  n{number} [label={quoted(*box.lines)} {look}]")
        if number:
            lines.append(f"  n{box.parent} -> n{number} [label={quoted(box.edge)}]")
    return "\n".join(lines) + "\n}\n"
