"""Reading a tree that was printed from the root down, each subtree in full before the next.

An attribute names a test, a value opens a branch, and a class closes it. Depth settles what the
words leave open, such as whether a 0 is a class or the next value.
"""

from typing import NamedTuple

import numpy as np

from wekaid3.grading.printouts.layout import Token
from wekaid3.grading.printouts.nodes import OTHERWISE, Condition, Node, condition_of, with_indicator
from wekaid3.grading.printouts.vocabulary import NULL, Vocabulary


class Passage(NamedTuple):
    """A run of tokens that reads as a tree."""

    root: Node
    start: int
    end: int
    # The line of a word inside it that had no use, or more than one.
    loose_line: int | None = None
    # The same, where that may have changed the tree.
    doubtful_line: int | None = None
    # The line of a class or counts that no branch was waiting for.
    spare_line: int | None = None
    # A list of rules may hold only some of a tree's.
    may_be_partial: bool = False


class _Open(NamedTuple):
    """A test that may yet get more branches: where it was named, and its first value."""

    node: Node
    name: Token
    value: Token


def nested_passages(
    tokens: list[Token], vocabulary: Vocabulary, start: int = 0, asks_rows: bool = False
) -> list[Passage]:
    """With `asks_rows`, a value that several tests could take goes to one that has such rows."""
    passages = []
    while start < len(tokens):
        reader = _Reader(tokens, vocabulary, asks_rows)
        start = reader.read(start)
        if reader.root.branches:
            passages.append(reader.passage())
    return passages


class _Reader:
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary, asks_rows: bool) -> None:
        self._tokens, self._vocabulary, self._asks_rows = tokens, vocabulary, asks_rows
        self.root = self._here = Node(0)
        self._open: list[_Open] = []
        # The token that opened the present branch, and whether that was an `else`.
        self._opener, self._is_else = tokens[0], False
        # The position of an attribute that waits for its value.
        self._named: int | None = None
        self._start = self._end = 0
        self._loose_line: int | None = None
        self._doubtful_line: int | None = None
        self._spare_line: int | None = None
        self._class_follows_name = False

    def passage(self) -> Passage:
        lines = self._loose_line, self._doubtful_line, self._spare_line
        return Passage(self.root, self._start, self._end, *lines)

    def read(self, start: int) -> int:
        """Take tokens until one does not fit. Returns where another tree might begin."""
        tokens, at = self._tokens, start
        while at < len(tokens) and (following := self._take(at)):
            at = following
        if at == len(tokens):
            self._forget_name()
            return at
        again = at if self._named is None else self._named
        if again < self._end or again <= start:
            again = at
            while again < len(tokens) and tokens[again].place == tokens[at].place:
                again += 1
        self._forget_name()
        return again

    def _take(self, at: int) -> int | None:
        """Returns the position of the next token, or None if this one does not fit."""
        token = self._tokens[at]
        word, meaning = token.word, token.word.meaning
        if self._named is not None:
            name = self._tokens[self._named]
            if condition := self._condition(name, token):
                return self._take_test(name, condition, at)
        if meaning.attribute is not None and self._is_name(at):
            # A heading may name the attribute that its branches name again.
            if self._named is None or self._tokens[self._named].word.meaning != meaning:
                self._forget_name()
            self._named = at
        elif word.counts or (word.is_in_brackets and self._follows_class(token)):
            self._take_counts(at)
        elif not self._open:
            pass
        elif self._take_class(token) or self._take_sibling(token) or self._take_side(token):
            self._end = at + 1
        elif meaning.is_known and meaning.label != NULL:
            return None
        return at + 1

    def _condition(self, name: Token, token: Token) -> Condition | None:
        return condition_of(name.word.meaning.attribute, token.word, self._vocabulary)

    def _is_name(self, at: int) -> bool:
        """A word that is also a value or a class names an attribute only if a value follows."""
        token = self._tokens[at]
        if token.word.meaning.label is None and not token.word.meaning.is_value:
            return True
        return any(self._condition(token, later) for later in self._tokens[at + 1 : at + 2])

    def _forget_name(self) -> None:
        if self._named is not None and self._open and self._named < self._end + 1:
            line = self._tokens[self._named].line
            self._loose_line = self._loose_line or line
            if self._class_follows_name:
                self._doubtful_line = self._doubtful_line or line
        self._named, self._class_follows_name = None, False

    def _follows_class(self, token: Token) -> bool:
        is_beside = self._end and self._tokens[self._end - 1].line == token.line
        return not token.word.meaning.is_known or bool(is_beside and self._here.label is not None)

    def _take_counts(self, at: int) -> None:
        token = self._tokens[at]
        if self._open and (self._here.counts or token.depth < self._opener.depth):
            self._spare_line = self._spare_line or token.line
        if self._open and token.depth < self._opener.depth:
            return
        self._here.counts = token.word.counts or token.word.as_count().counts

    def _take_test(self, name: Token, condition: Condition, at: int) -> int | None:
        value, end = self._tokens[at], at + 1
        is_last = end == len(self._tokens)
        if not is_last and (indicated := with_indicator(condition, self._tokens[end].word)):
            condition, end = indicated, end + 1
        attribute = name.word.meaning.attribute
        if not self._open:
            self._start = self._named or 0
            self.root.line = name.line
        level = self._level_for(attribute, condition, name)
        if level is not None:
            if self._is_else and self._is_bare() and level == len(self._open) - 1:
                # It was an `else if`.
                del self._open[level].node.branches[OTHERWISE]
            self._branch(level, condition, value)
        elif not self._open or self._is_inside(name):
            if self._is_repeated(attribute):
                self._doubtful_line = self._doubtful_line or name.line
            self._here.attribute, self._here.margin = attribute, value.word.margin
            self._open.append(_Open(self._here, name, value))
            self._branch(len(self._open) - 1, condition, value)
        else:
            return None
        self._named, self._class_follows_name, self._end = None, False, end
        return end

    def _level_for(self, attribute: int | None, condition: Condition, name: Token) -> int | None:
        """The open test to which a branch with its attribute's name belongs."""
        if not self._open:
            return None
        if self._is_else and self._is_bare() and name.line == self._opener.line:
            node = self._open[-1].node
            is_else_if = node.attribute == attribute and _lacks(node, condition)
            return len(self._open) - 1 if is_else_if else None
        for level in reversed(range(len(self._open))):
            node, first_name, first_value = self._open[level]
            is_level = name.depth in (first_name.depth, first_value.depth)
            if node.attribute == attribute and is_level and _lacks(node, condition):
                return level
        return None

    def _is_bare(self) -> bool:
        return self._here.label is None and self._here.counts is None

    def _is_inside(self, name: Token) -> bool:
        """Whether a test belongs to the present branch. A class before it was only a majority."""
        opener = self._opener
        if name.depth != opener.depth:
            return name.depth > opener.depth or self._goes_on_from(name)
        if self._is_repeated(name.word.meaning.attribute):
            return False
        return self._here.label in (None, NULL) or name.place == opener.place

    def _is_repeated(self, attribute: int | None) -> bool:
        """Whether the way here has already settled the attribute's value."""
        for node, _, _ in self._open if attribute not in self._vocabulary.ordered else ():
            if node.attribute == attribute and next(reversed(node.branches)).sign == "=":
                return True
        return False

    def _goes_on_from(self, name: Token) -> bool:
        """On one line, brackets may close before the test follows: `[sunny] humidity`."""
        return name.line == self._opener.line and self._is_bare()

    def _branch(self, level: int, condition: Condition, opener: Token) -> None:
        del self._open[level + 1 :]
        self._here = self._open[level].node.branches[condition] = Node(opener.line)
        self._opener, self._is_else = opener, condition == OTHERWISE

    def _take_class(self, token: Token) -> bool:
        label, here, opener = token.word.meaning.label, self._here, self._opener
        is_threshold = token.word.sign and token.word.meaning.number is not None
        if label is None or (is_threshold and self._could_be_sibling(token)):
            return False
        is_within = token.place == opener.place or token.depth > opener.depth
        is_beside = token.depth == opener.depth and not here.counts
        is_first = here.label is None and (is_within or is_beside)
        follows_null = here.label == NULL and label != NULL and is_within
        if is_first or (follows_null and not self._could_be_sibling(token)):
            here.label = label
        elif not is_within or label not in (here.label, NULL) or self._could_be_sibling(token):
            return self._take_fall_through(token, label)
        else:
            self._spare_line = self._spare_line or token.line
        self._class_follows_name = self._named is not None
        return True

    def _take_fall_through(self, token: Token, label: int) -> bool:
        """A class with no `else` before it: a last `return`, or a threshold's second answer."""
        if self._here.label is None or self._could_be_sibling(token):
            return False
        for level in reversed(range(len(self._open))):
            node, name, _ = self._open[level]
            is_halved = len(node.branches) == 1 and next(iter(node.branches)).is_bound
            is_returned = token.word.cue == "return" and token.depth == name.depth
            is_second = is_halved and token.depth > name.depth
            if OTHERWISE not in node.branches and (is_returned or is_second):
                self._branch(level, OTHERWISE, token)
                self._here.label = label
                return True
        return False

    def _siblings(self, token: Token) -> list[tuple[int, Condition]]:
        """The open tests that could take this value, from the innermost."""
        found = []
        for level in reversed(range(len(self._open))):
            node, name, first = self._open[level]
            # A first branch may stand on its test's line, with the others in a column below it.
            is_below = first.line == name.line != token.line
            if not is_below and token.depth != first.depth:
                continue
            is_in_column = is_below and token.word.column == first.word.column
            # As in `guests = some`, after `patrons = full`.
            is_misnamed = is_below and token.word.setting[0] == f"{token.word.cue}=" != "="
            if is_in_column or (token.depth == first.depth and not is_misnamed):
                condition = self._condition(name, token)
                if condition and _lacks(node, condition):
                    found.append((level, condition))
        return found

    def _could_be_sibling(self, token: Token) -> bool:
        return bool(self._siblings(token))

    def _take_sibling(self, token: Token) -> bool:
        found = self._siblings(token)
        # Values with nothing between them are a list, and no branches.
        if not found or (self._is_bare() and token.place == self._opener.place):
            return False
        if len(found) > 1 and self._asks_rows:
            found = [next((each for each in found if self._has_rows(*each)), found[0])]
        if len(found) > 1:
            self._loose_line = self._loose_line or token.line
        self._forget_name()
        self._branch(*found[0], token)
        return True

    def _has_rows(self, level: int, condition: Condition) -> bool:
        """Whether any row has the values on the way to this new branch."""
        nodes = [each.node for each in self._open[: level + 1]]
        way = [*(next(reversed(node.branches)) for node in nodes[:-1]), condition]
        data = self._vocabulary.data
        rows = np.arange(len(data))
        for node, step in zip(nodes, way):
            if node.attribute is not None and step.sign == "=":
                rows = rows[data.columns[node.attribute][rows] == step.operand]
        return len(rows) > 0

    def _take_side(self, token: Token) -> bool:
        side, innermost = token.word.side, self._open[-1].node
        if not side or (token.word.meaning.label is not None and side != "else"):
            return False
        lacking = [
            level
            for level, each in enumerate(self._open)
            if OTHERWISE not in each.node.branches
            and (side == "else" or len(each.node.branches) == 1)
        ]
        if side == "true":
            return self._take_true(token, innermost)
        aligned = [level for level in lacking if self._open[level].name.depth == token.depth]
        if not lacking:
            return False
        level = (aligned or lacking)[-1]
        if not aligned and side == "else":
            self._loose_line = self._loose_line or token.line
        self._branch(level, OTHERWISE, token)
        return True

    def _take_true(self, token: Token, innermost: Node) -> bool:
        """Back to the branch that the test's own condition opened, which is still empty."""
        for level in reversed(range(len(self._open))):
            node = self._open[level].node
            condition, first = next(iter(node.branches.items()))
            is_fresh = node is innermost and len(node.branches) == 1
            was_skipped = OTHERWISE in node.branches and first.label is None and not first.branches
            if is_fresh or was_skipped:
                self._branch(level, condition, token)
                return True
        return False


def _lacks(node: Node, condition: Condition) -> bool:
    """Whether the condition could be one more branch of this test."""
    if condition in node.branches:
        return False
    first = next(iter(node.branches))
    if first.sign == condition.sign == "=":
        return not any(each.sign == "!=" for each in node.branches)
    if first.is_bound and condition.is_bound:
        is_other_side = first.sign[0] != condition.sign[0] and first.operand == condition.operand
        return is_other_side and not any(each.is_bound for each in list(node.branches)[1:])
    return condition == first.opposite() and len(node.branches) == 1
