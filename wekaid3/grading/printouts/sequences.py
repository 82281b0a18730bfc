"""Reading a tree from the order of its words alone, where no layout shows what is inside what."""

from collections import deque
from itertools import pairwise

from wekaid3.grading.printouts.layout import Token
from wekaid3.grading.printouts.nesting import Passage
from wekaid3.grading.printouts.nodes import OTHERWISE, Condition, Node, condition_of
from wekaid3.grading.printouts.vocabulary import Vocabulary


def _tests_in(tokens: list[Token], vocabulary: Vocabulary) -> dict[int, Condition]:
    """By position, each attribute that a value follows."""
    found = (
        condition_of(name.word.meaning.attribute, value.word, vocabulary)
        for name, value in pairwise(tokens)
    )
    return {at: condition for at, condition in enumerate(found) if condition}


def two_way_passages(
    tokens: list[Token], vocabulary: Vocabulary, true_first: bool
) -> list[Passage]:
    """Each test is printed once, and then its two subtrees, with any words to mark them or none."""
    tests = _tests_in(tokens, vocabulary)
    if not tests:
        return []
    at = start = min(tests)
    # Each node that is yet to come, and the questions asked on the way to it.
    waiting = [(root := Node(tokens[at].line), frozenset[tuple[int | None, float | None]]())]
    while waiting and at < len(tokens):
        word, line = tokens[at].word, tokens[at].line
        later = [token.word for token in tokens[at + 1 : at + 2] if token.line == line]
        if at in tests:
            node, asked = waiting.pop()
            question = word.meaning.attribute, tests[at].operand if tests[at].is_bound else None
            if question in asked:
                return []
            node.attribute, node.margin = word.meaning.attribute, tokens[at + 1].word.margin
            node.branches = {tests[at]: Node(line), OTHERWISE: Node(line)}
            children = [(child, asked | {question}) for child in node.branches.values()]
            waiting += children[::-1] if true_first else children
            at += 1
        elif word.meaning.label is not None or (word.counts and tokens[at - 2].line != line):
            node, _ = waiting.pop()
            node.line, node.label, node.counts = line, word.meaning.label, word.counts
            if later and later[0].counts:
                node.counts, at = later[0].counts, at + 1
        at += 1
    return [] if waiting or at <= max(tests) else [Passage(root, start, at)]


def node_passages(
    tokens: list[Token], vocabulary: Vocabulary, names_children: bool, depth_first: bool
) -> list[Passage]:
    """All the branches of one test, then those of the next: level by level, or as a list of edges.

    With `names_children`, each value is followed by its class or by the attribute tested next.
    """
    start = min(_tests_in(tokens, vocabulary), default=None)
    if start is None:
        return []
    reader = _NodeReader(Node(tokens[start].line), vocabulary, names_children, depth_first)
    end = start
    while end < len(tokens) and reader.take(tokens[end]):
        end += 1
    return [Passage(reader.root, start, end, may_be_partial=True)] if reader.is_done else []


class _NodeReader:
    def __init__(
        self, root: Node, vocabulary: Vocabulary, names_children: bool, depth_first: bool
    ) -> None:
        self.root, self._vocabulary = root, vocabulary
        self._names_children, self._depth_first = names_children, depth_first
        # The nodes that have had no turn, the test whose turn it is, and its newest branch.
        self._waiting, self._test, self._child = deque([root]), Node(0), Node(0)
        self._named: int | None = None
        self._awaits_child = self._names_once = False

    @property
    def is_done(self) -> bool:
        return not (self._waiting or self._unfinished())

    def take(self, token: Token) -> bool:
        """Whether the token fits."""
        word, meaning, child = token.word, token.word.meaning, self._child
        if word.counts or not (meaning.is_known or word.sign):
            child.counts = word.counts or child.counts
            return True
        is_child, self._awaits_child = self._awaits_child, False
        is_beside = self._names_children or token.line == child.line
        if is_child and is_beside and meaning.label is not None:
            child.label = meaning.label
        elif is_child and self._names_children:
            child.attribute = meaning.attribute
            return meaning.attribute is not None
        elif meaning.attribute is not None and self._named is None:
            self._named = meaning.attribute
            return not self.is_done or self._named == self._test.attribute
        else:
            return self._take_value(token) or self._take_leaf(token)
        return True

    def _take_value(self, token: Token) -> bool:
        named, test = self._named, self._test
        attribute = test.attribute if named is None else named
        condition = condition_of(attribute, token.word, self._vocabulary)
        if not condition:
            return False
        is_full = condition in test.branches or (condition.is_bound and len(test.branches) == 2)
        if named is None:
            if is_full or not test.branches:
                return False
            self._names_once = True
        elif is_full or named != test.attribute or self._names_once:
            if not (node := self._next_node()):
                return False
            if node.attribute not in (None, named):
                self._waiting.appendleft(node)
                return False
            self._test, node.attribute, node.margin = node, named, token.word.margin
        self._child = self._test.branches[condition] = Node(token.line)
        self._named, self._awaits_child = None, True
        return True

    def _take_leaf(self, token: Token) -> bool:
        """A class that has a turn of its own."""
        label = token.word.meaning.label
        if label is None or self._names_children or not (node := self._next_node()):
            return False
        self._child, node.label = node, label
        return True

    def _unfinished(self) -> list[Node]:
        return [child for child in self._test.branches.values() if child.label is None]

    def _next_node(self) -> Node | None:
        if self._depth_first:
            self._waiting.extendleft(reversed(self._unfinished()))
        else:
            self._waiting.extend(self._unfinished())
        self._test = Node(0)
        return self._waiting.popleft() if self._waiting else None
