"""ID3 as a student would write it, with a switch for each common mistake.

As a program: python students.py TABLE.csv [MISTAKE]
"""

import csv
import math
import random
import sys
from collections import Counter
from itertools import pairwise
from typing import NamedTuple


class Node(NamedTuple):
    label: str | None
    counts: Counter
    attribute: str | None = None
    # By value or, with a threshold, by "<=" and ">".
    children: dict = {}
    threshold: float | None = None


def entropy(counts):
    return -sum(n / counts.total() * math.log2(n / counts.total()) for n in counts.values() if n)


def gini(counts):
    return 1 - sum((n / counts.total()) ** 2 for n in counts.values())


def error_rate(counts):
    return 1 - max(counts.values()) / counts.total()


class Student:
    """Rows are dicts, with the class last. Attributes in `numeric` get thresholds."""

    def __init__(
        self, rows, mistake=None, *, seed=0, textbook=False, empty="majority", numeric=(), limit=2
    ):
        *self.attributes, self.target = rows[0]
        self.mistake, self.textbook, self.empty = mistake, textbook, empty
        self.numeric, self.limit, self.draw = numeric, limit, random.Random(seed)
        self.values = {a: list(dict.fromkeys(row[a] for row in rows)) for a in rows[0]}
        self.rows = {"lost-row": rows[1:], "lost-last-row": rows[:-1]}.get(mistake, rows)

    def tree(self):
        attributes = self.attributes[1:] if self.mistake == "ignored-attribute" else self.attributes
        return self.grow(self.rows, list(attributes), 0)

    def counts(self, rows):
        return Counter(row[self.target] for row in rows)

    def impurity(self, counts):
        if self.mistake == "two-class-entropy":
            first = counts[self.values[self.target][0]]
            return entropy(Counter({0: first, 1: counts.total() - first}))
        return {"gini": gini, "error-rate": error_rate}.get(self.mistake, entropy)(counts)

    def parts(self, rows, attribute, cut):
        if cut is None:
            return {v: [row for row in rows if row[attribute] == v] for v in self.values[attribute]}
        low = [row for row in rows if float(row[attribute]) <= cut]
        return {"<=": low, ">": [row for row in rows if float(row[attribute]) > cut]}

    def gain(self, rows, attribute, cut):
        parts = [self.counts(part) for part in self.parts(rows, attribute, cut).values() if part]
        shares = [
            1 / len(parts) if self.mistake == "unweighted-entropy" else part.total() / len(rows)
            for part in parts
        ]
        gain = self.impurity(self.counts(rows)) - sum(
            s * self.impurity(p) for s, p in zip(shares, parts)
        )
        if self.mistake == "gain-ratio":
            gain /= entropy(Counter(dict(enumerate(part.total() for part in parts)))) or 1
        return gain

    def tests(self, rows, attributes):
        for attribute in attributes:
            if attribute not in self.numeric:
                yield attribute, None
                continue
            values = sorted({float(row[attribute]) for row in rows})
            yield from ((attribute, (low + high) / 2) for low, high in pairwise(values))

    def score(self, rows, test):
        if self.mistake == "file-order":
            return -self.attributes.index(test[0])
        gain = self.gain(self.rows if self.mistake == "whole-data-gain" else rows, *test)
        return round(-gain if self.mistake == "least-gain" else gain, 10)

    def grow(self, rows, attributes, depth):
        counts = self.counts(rows)
        wanted = (min if self.mistake == "wrong-majority" else max)(counts.values())
        leaf = Node(
            self.draw.choice([label for label in counts if counts[label] == wanted]), counts
        )
        is_limited = (self.mistake == "depth-limit" and depth >= self.limit) or (
            self.mistake == "min-split" and len(rows) < 3 * self.limit
        )
        tests = list(self.tests(rows, attributes))
        if len(counts) == 1 or not tests or is_limited:
            return leaf
        self.draw.shuffle(tests)
        attribute, cut = max(tests, key=lambda test: self.score(rows, test))
        if not self.textbook and self.gain(rows, attribute, cut) < 1e-9:
            return leaf
        if self.mistake != "shared-attribute-list":
            attributes = list(attributes)
        if cut is None:
            attributes.remove(attribute)
        children = {}
        for value, part in self.parts(rows, attribute, cut).items():
            if part:
                children[value] = self.grow(part, attributes, depth + 1)
            elif self.empty != "omit":
                children[value] = Node(leaf.label if self.empty == "majority" else None, Counter())
        return Node(leaf.label, counts, attribute, children, cut)

    def is_right(self, node, rows=None, used=()):
        """For a student with no mistake: whether the tree is a correct one for the rows."""
        rows = self.rows if rows is None else rows
        counts = self.counts(rows)
        free = [a for a in self.attributes if a in self.numeric or a not in used]
        best = max((self.gain(rows, *test) for test in self.tests(rows, free)), default=0)
        if node.attribute is None:
            return best < 1e-6 and counts[node.label] == max(counts.values())
        if len(counts) == 1 or self.gain(rows, node.attribute, node.threshold) < best - 1e-9:
            return False
        return all(
            value in node.children
            and self.is_right(node.children[value], part, (*used, node.attribute))
            for value, part in self.parts(rows, node.attribute, node.threshold).items()
            if part
        )


def as_dict(node):
    if node.attribute is None:
        return node.label
    return {node.attribute: {value: as_dict(child) for value, child in node.children.items()}}


if __name__ == "__main__":
    with open(sys.argv[1], newline="", encoding="utf-8-sig") as file:
        table = list(csv.DictReader(file))
    print(as_dict(Student(table, *sys.argv[2:], textbook=True).tree()))
