"""Comparing two reports: their trees and the statistics that both hold."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from wekaid3.grading.document import Document, Figures
from wekaid3.grading.outline import Outline
from wekaid3.support.errors import DataError

if TYPE_CHECKING:
    from wekaid3.grading.verdicts import Referee

# Paths are spelt out for this many differences; in a deep tree, all of them would be quadratic.
MOST_LISTED = 200


class Difference(NamedTuple):
    # "tree", "model", or a table such as "training summary".
    part: str
    # A path in the tree, or a figure's name.
    place: str
    kind: str
    text: str


class Comparison(NamedTuple):
    compared: list[str]
    # Parts that only one side has.
    not_compared: list[str]
    differences: list[Difference]
    # Whether the first tree is a correct ID3 tree; None if it was not judged.
    is_correct: bool | None = None


def _parts(document: Document) -> list[str]:
    model = ["tree"] * bool(document.tree) + ["model"] * bool(document.model)
    return model + [" ".join(key) for key in document.tables]


def compare(one: Document, other: Document, referee: "Referee | None" = None) -> Comparison:
    """With a referee, `other` is our own run and `one` is judged by the data."""
    for document in (one, other):
        if not _parts(document):
            raise DataError("found no tree and no statistics in it.", document.path)
    # Statistics under no heading go with the other side's last test.
    one, other = _named(one, other), _named(other, one)
    compared = [part for part in _parts(one) if part in _parts(other)]
    differences: list[Difference] = []
    is_correct = None
    if one.tree and other.tree:
        differences, is_correct = _tree_differences(one.tree, other.tree, referee)
    elif (one.tree or one.model) and (other.tree or other.model):
        lines = (document.model or ["a tree"] for document in (one, other))
        pairs = enumerate(zip_longest(*lines, fillvalue="nothing"), 1)
        differences = [
            Difference("model", f"line {i}", "different", f"{a} against {b}")
            for i, (a, b) in pairs
            if a != b
        ]
        compared = list(dict.fromkeys(["model", *compared]))
    for key in [key for key in one.tables if key in other.tables]:
        across_versions = key[1] == "class table" and one.has_new_columns != other.has_new_columns
        if one.tables[key].keys() & other.tables[key].keys():
            differences += _table_differences(
                " ".join(key), one.tables[key], other.tables[key], across_versions
            )
        else:
            compared.remove(" ".join(key))
    if not compared:
        holds = (f"{document.path} has {', '.join(_parts(document))}" for document in (one, other))
        raise DataError(f"there is nothing to compare: {'; '.join(holds)}.")
    rest = [part for part in dict.fromkeys(_parts(one) + _parts(other)) if part not in compared]
    return Comparison(compared, rest, differences, is_correct)


def _named(document: Document, other: Document) -> Document:
    last = next(reversed(other.tables), ("unnamed test", ""))[0]
    tables = {
        (last if kind == "unnamed test" else kind, table): f
        for (kind, table), f in document.tables.items()
    }
    return document._replace(tables=tables)


def _table_differences(
    part: str, one: Figures, other: Figures, across_versions: bool
) -> Iterator[Difference]:
    for name, values in one.items():
        if name not in other or values == other[name]:
            continue
        # The two Wekas round this table differently, and 3.6 prints 0 where 3.8 prints ?.
        if across_versions and (
            "?" in values + other[name] or abs(float(values[0]) - float(other[name][0])) < 0.0015
        ):
            continue
        shown = (", ".join(side) or "none" for side in (values, other[name]))
        yield Difference(part, name, "different", " against ".join(shown))


def _partings(one: Outline, other: Outline) -> dict[int, int]:
    """The nodes at which the trees part, each with its counterpart."""
    parted, pending = {}, [(0, 0)]
    while pending:
        node, twin = pending.pop()
        own, theirs = one.children[node], other.children[twin]
        counts = one.counts[node], other.counts[twin]
        if (
            one.leaf[node] != other.leaf[twin]
            or own.keys() != theirs.keys()
            or (all(counts) and counts[0] != counts[1])
        ):
            parted[node] = twin
        pending += [(child, theirs[key]) for key, child in own.items() if key in theirs]
    return dict(sorted(parted.items()))


def _description(outline: Outline, node: int, other: Outline, twin: int) -> str:
    if (leaf := outline.leaf[node]) is not None:
        counts = "/".join(f"{count:g}" for count in outline.counts[node])
        return f"the leaf {leaf}" + f" ({counts})" * bool(counts)
    own = [key[0] for key in outline.children[node] if key not in other.children[twin]]
    return (
        f"the branch{'es' * (len(own) > 1)} {', '.join(own[:3])}{', …' * (len(own) > 3)}"
        if own
        else "no more branches"
    )


def _tree_differences(
    one: Outline, other: Outline, referee: "Referee | None"
) -> tuple[list[Difference], bool | None]:
    parted = _partings(one, other)
    found: list[tuple[int, str, str]] = []
    is_correct = None
    if referee:
        from wekaid3.grading.verdicts import HARMLESS

        # Where only some branches differ, the test itself is the same.
        unlike = {
            n: t for n, t in parted.items() if not one.children[n].keys() & other.children[t].keys()
        }
        rivals = {
            node: next(iter(other.children[twin]), ("", 0))[0] for node, twin in unlike.items()
        }
        found += referee.judge(one, rivals) if parted else []
        is_correct = all(kind in HARMLESS for _, kind, _ in found)
    judged = {node for node, _, _ in found}
    for node, twin in parted.items():
        if node not in judged:
            sides = _description(one, node, other, twin), _description(other, twin, one, node)
            text = " against ".join(sides)
            found.append((node, "different", text))
    return [
        Difference(
            "tree",
            (" and ".join(one.path(node)) or "the root") if number < MOST_LISTED else "",
            kind,
            text,
        )
        for number, (node, kind, text) in enumerate(found)
    ], is_correct
