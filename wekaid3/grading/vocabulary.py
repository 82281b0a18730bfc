"""What the words of a printed tree mean in a data set."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.grading.outline import Outline, canonical
from wekaid3.support.errors import DataError, excerpt
from wekaid3.trees.kinds import LEAF, kinds_by_attribute
from wekaid3.trees.tree import Tree, check_size

# In place of an outline's node, for a branch that it leaves out.
OMITTED = -1
_UNKNOWN_CLASS = -2


class Branch(NamedTuple):
    attribute: int
    # None for a nominal attribute.
    threshold: float | None
    position: int


class Vocabulary:
    def __init__(self, data: Dataset) -> None:
        self._header = data.header()
        self._classes = {label.strip(): code for code, label in enumerate(data.target.labels)}
        self._numeric = {data.attributes[i].name.strip(): i for i in data.numeric_inputs}
        # Labels that differ only in blanks print alike, so a text can have several meanings.
        self._branches: dict[str, list[Branch]] = {}
        for index in data.nominal_inputs:
            attribute = data.attributes[index]
            for code, label in enumerate(attribute.labels):
                test = canonical(f"{attribute.name} = {label}")
                self._branches.setdefault(test, []).append(Branch(index, None, code))

    def knows(self, test: str, leaf: str) -> bool:
        is_class = leaf in self._classes or leaf == "null"
        return is_class and (not test or self.branch(test) is not None)

    def branch(self, test: str, repeat: int = 0) -> Branch | None:
        if repeat < len(meanings := self._branches.get(test, [])):
            return meanings[repeat]
        name, sign, value = ["", "", *test.rsplit(" ", 2)][-3:]
        if name in self._numeric and sign in ("<=", ">") and not repeat:
            with suppress(ValueError):
                return Branch(self._numeric[name], float(value), int(sign == ">"))
        return None

    def tree(self, outline: Outline) -> tuple[Tree, list[int]]:
        """The outline as a Tree with no counts yet, and the outline's node for each of its own."""
        sources = [0]
        nodes: list[tuple[int, float | None, float]] = []
        for source in sources:
            leaf = "null" if source == OMITTED else outline.leaf[source]
            if leaf is None:
                (index, cut, _), children = self._test(outline, source)
                nodes.append((index, cut, np.nan))
                n_branches = len(self._header.attributes[index].labels) or 2
                sources += [children.get(position, OMITTED) for position in range(n_branches)]
                check_size(len(sources), self._header)
            else:
                otherwise = np.nan if leaf == "null" else _UNKNOWN_CLASS
                nodes.append((LEAF, None, self._classes.get(leaf, otherwise)))
        attribute, threshold, value = np.array(nodes, float).T
        counts = np.zeros((len(nodes), self._header.n_classes))
        tested = attribute.astype(np.intp)
        kind = kinds_by_attribute(self._header)[tested]
        return Tree(self._header, tested, kind, threshold, counts, value), sources

    def _test(self, outline: Outline, node: int) -> tuple[Branch, dict[int, int]]:
        """One of an inner node's branches, and its child at each position."""
        found: dict[Branch, int] = {}
        for (test, repeat), child in outline.children[node].items():
            if (branch := self.branch(test, repeat)) is None:
                problem = "is repeated" if repeat else "is no test on this data"
                raise DataError(f"{excerpt(test)} {problem}")
            if found and branch[:2] != next(iter(found))[:2]:
                raise DataError(f"{excerpt(test)} stands beside a branch of another test")
            found[branch] = child
        return next(iter(found)), {branch.position: child for branch, child in found.items()}
