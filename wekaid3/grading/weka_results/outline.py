"""A tree in Weka's own layout, read back without knowing its attributes."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from wekaid3.support.errors import DataError, excerpt

# Each with its number.
Lines = list[tuple[int, str]]

_INDENT = re.compile(r"[|│\s]*+")
_OPERATOR = re.compile(r" (?:=|!=|<=|>)(?: |:|$)")
_COUNTS = re.compile(r" \(([0-9.,E]{1,40}(?:/[0-9.,E]{1,40})?)\)$")
_NUMBER = r"-?\d{1,400}(?:[.,]\d+)?(?:[eE][-+]?\d{1,3})?"
_THRESHOLD = re.compile(rf"( (?:<=|>) )({_NUMBER})$")
_BIN = re.compile(r"'\([-\d.,Einf]+[\])]'$")


class Outline(NamedTuple):
    """An entry for each node, in the order printed. The root is 0 and has no test."""

    parent: list[int]
    test: list[str]
    # None for an inner node.
    leaf: list[str | None]
    # J48's weight and errors, if the leaf has them.
    counts: list[tuple[float, ...]]
    # Each node's children by (test, number of earlier siblings with the same text).
    children: list[dict[tuple[str, int], int]]

    def path(self, node: int) -> list[str]:
        tests = []
        while node:
            tests.append(self.test[node])
            node = self.parent[node]
        return tests[::-1]


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def canonical_number(text: str) -> str:
    return repr(_number(text) + 0.0).removesuffix(".0")


def tidy(text: str) -> str:
    """Without the byte-order mark and the padding that Weka keeps from a CSV file."""
    return " ".join(text.replace("\ufeff", "").replace("ï»¿", "").split())


def _canonical(test: str) -> str:
    """A test, however its numbers are spelt."""
    test = tidy(test)
    if ("<=" in test or ">" in test) and (match := _THRESHOLD.search(test)):
        return test[: match.end(1)] + canonical_number(match[2])
    if "," in test and (match := _BIN.search(test)):
        return test[: match.start()] + match[0].replace(",", ".")
    return test


def _is_branch(line: str) -> bool:
    return bool(_OPERATOR.search(line)) or line.lstrip().startswith(": ")


def _has_leaf(line: str) -> bool:
    return ": " in line or line.endswith(":")


def read_outline(lines: Lines, path: str) -> Outline | None:
    """The tree among numbered lines, none of them blank; None if there is none."""
    runs = [
        list(run)
        for is_branch, run in groupby(lines, lambda line: _is_branch(line[1]))
        if is_branch
    ]
    runs = [run for run in runs if any(_has_leaf(text) for _, text in run)]
    if len(runs) > 1:
        line, text = next(pair for pair in lines if pair[0] > runs[0][-1][0])
        raise DataError(f"{excerpt(text)} stands inside the tree, but is no branch.", path, line)
    return _nested(runs[0], path) if runs else None


def _nested(lines: Lines, path: str) -> Outline:
    outline = Outline([0], [""], [None], [()], [{}])
    indents = [_INDENT.match(text)[0] for _, text in lines]  # type: ignore[index]
    # Bars give the depth if there are any; otherwise blanks do.
    depths = [indent.count("|") + indent.count("│") for indent in indents]
    depths = depths if any(depths) else [len(indent.expandtabs()) for indent in indents]
    trail: list[tuple[int, int]] = [(-1, 0)]
    seen = Counter[tuple[int, str]]()
    for (line, text), indent, depth, next_depth in zip(lines, indents, depths, [*depths[1:], -1]):
        test, leaf, counts = text[len(indent) :], None, tuple[float, ...]()
        if next_depth <= depth:
            if not _has_leaf(test):
                if depth == depths[0] and re.search(rf"= {_NUMBER}\s*%?$", test):
                    # Such as `accuracy = 0.9`, printed next to the tree.
                    continue
                raise DataError(
                    f"the branch {excerpt(test)} has no class and no subtree.", path, line
                )
            test, leaf, counts = _split_leaf(test)
            if not test and len(lines) == 1:
                return Outline([0], [""], [leaf], [counts], [{}])
        while trail[-1][0] >= depth:
            trail.pop()
        parent, test = trail[-1][1], _canonical(test)
        outline.children[parent][test, seen[parent, test]] = len(outline.test)
        seen[parent, test] += 1
        trail.append((depth, len(outline.test)))
        outline.parent.append(parent)
        outline.test.append(test)
        outline.leaf.append(leaf)
        outline.counts.append(counts)
        outline.children.append({})
    return outline


def _split_leaf(text: str) -> tuple[str, str, tuple[float, ...]]:
    """The test, class and counts in a leaf's line."""
    counts: tuple[float, ...] = ()
    match = _COUNTS.search(text) if text.endswith(")") else None
    if match and re.search("[.,]", match[1]):
        try:
            counts, text = tuple(map(_number, match[1].split("/"))), text[: match.start()]
        except ValueError:
            counts = ()
    test, _, leaf = (text + " ").rpartition(": ")
    return test, tidy(leaf), counts
