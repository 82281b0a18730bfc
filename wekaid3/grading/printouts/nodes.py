"""A tree as it was printed, before the rows have been sent down it."""

from collections.abc import Iterator
from typing import NamedTuple

from wekaid3.grading.printouts.counts import Counts
from wekaid3.grading.printouts.vocabulary import Vocabulary
from wekaid3.grading.printouts.words import Word

OPPOSITE = {"<=": ">", ">": "<=", "<": ">=", ">=": "<", "=": "!=", "!=": "="}


class Condition(NamedTuple):
    sign: str
    # The code of a label or bin, MISSING, or with `is_number` a number.
    operand: float
    is_number: bool = False

    @property
    def is_bound(self) -> bool:
        return self.sign[0] in "<>"

    def opposite(self) -> "Condition":
        return self._replace(sign=OPPOSITE[self.sign])


# The branch for all rows that the others leave.
OTHERWISE = Condition("else", 0)


class Node:
    __slots__ = ("attribute", "branches", "counts", "label", "line", "margin")

    def __init__(self, line: int) -> None:
        self.line = line
        self.attribute: int | None = None
        self.branches: dict[Condition, Node] = {}
        # How far its threshold may be off, having been rounded.
        self.margin = 0.0
        self.label: int | None = None
        self.counts: Counts | None = None

    def descendants(self) -> Iterator["Node"]:
        """Itself too."""
        nodes = [self]
        for node in nodes:
            nodes += node.branches.values()
        return iter(nodes)

    def includes(self, other: "Node") -> bool:
        """Whether the other is this tree with some branches left out."""
        pairs = [(self, other)]
        for whole, part in pairs:
            is_alike = whole.attribute == part.attribute and part.label in (whole.label, None)
            if not (is_alike and part.branches.keys() <= whole.branches.keys()):
                return False
            pairs += [(whole.branches[key], child) for key, child in part.branches.items()]
        return True

    def shape(self) -> list[object]:
        """Equal for two print-outs of one tree."""
        nodes, found = [self], list[object]()
        for node in nodes:
            conditions = sorted(node.branches)
            found.append((node.attribute, conditions) if conditions else node.label)
            nodes += map(node.branches.__getitem__, conditions)
        return found


def condition_of(attribute: int | None, word: Word, vocabulary: Vocabulary) -> Condition | None:
    """What the word says of this attribute, if anything."""
    if attribute is None:
        return None
    meaning = word.meaning
    if word.sign not in ("", "!=") and meaning.number is not None:
        is_ordered = attribute in vocabulary.ordered
        return Condition(word.sign, meaning.number, True) if is_ordered else None
    sign = "!=" if word.sign == "!=" else "="
    if attribute in meaning.codes:
        return Condition(sign, meaning.codes[attribute])
    if attribute in meaning.among and meaning.number is not None:
        return Condition(sign, meaning.number, True)
    return None


def with_indicator(condition: Condition, following: Word) -> Condition | None:
    """`outlook_sunny <= 0.5` says that the outlook is not sunny."""
    if condition.sign != "=" or following.meaning.number != 0.5 or following.sign in ("", "!="):
        return None
    return condition.opposite() if following.sign[0] == "<" else condition
