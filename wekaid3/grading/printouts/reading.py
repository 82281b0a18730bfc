"""Finding the tree in a print-out, in each way that it may be laid out. Nothing is evaluated."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from wekaid3.grading.printouts import layout, rewriting
from wekaid3.grading.printouts.candidates import Attempt, Printed, Source, candidate, readings
from wekaid3.grading.printouts.graphs import graph_tokens, read_graph
from wekaid3.grading.printouts.layout import Token
from wekaid3.grading.printouts.nesting import nested_passages
from wekaid3.grading.printouts.nodes import Node
from wekaid3.grading.printouts.rules import rule_passages, rules_by_line
from wekaid3.grading.printouts.sequences import node_passages, two_way_passages
from wekaid3.grading.printouts.vocabulary import NULL, Vocabulary
from wekaid3.grading.printouts.words import Scanner
from wekaid3.support.errors import DataError

_NESTED_BRACKETS = re.compile(r"\{[^{}]*\{|\[[^\[\]]*\[|\([^()]*\(|[\[(][^\])]*[{(\[]")
_CUT_SHORT = re.compile(r"truncated branch|\+ [\d,]+ tests?\b|more branches(?<=\d more branches)")
_AROUND_A_LEAF = re.compile(
    r"(?i)\b(?:leaf|class|label|predict\w*|return|result|answer|output|decision|tree|node|root|always"
    r"|then|true|value|is|np|str_|int\d*|support|accuracy|samples?|rows?|n|type|\d+)\b|[\W_]"
)


class PrintoutReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._scanners = [Scanner(vocabulary, trusts_cues=trust) for trust in (True, False)]

    def read(self, text: str, path: str, every_way: bool = False) -> list[Printed]:
        """The likeliest reading, then any that the text allows as well.

        Without `every_way`, the search ends at a reading that takes in nearly all the words.
        Raises DataError, with the line, if no tree can be read.
        """
        source = Source(text, path)
        if cut := _CUT_SHORT.search(text):
            line = text.count("\n", 0, cut.start()) + 1
            raise source.error(line, "shows that the tree is cut short")
        text = rewriting.with_flags_compared(rewriting.without_wrapping(text), self._vocabulary)
        candidates = []
        texts = [*rewriting.with_keys_apart(text, self._vocabulary), text]
        for each in texts + rewriting.with_names_for_positions(text, self._vocabulary):
            for attempt in self._attempts(each, path):
                if found := candidate(attempt, source, self._vocabulary):
                    candidates.append(found)
                    if found.is_beyond_doubt and not every_way:
                        break
        return readings(candidates) if candidates else [self._single_leaf(source)]

    def _attempts(self, text: str, path: str) -> Iterator[Attempt]:
        """The ways to read it, the likeliest first."""
        if (graph := read_graph(text)) and graph.edges:
            yield from (self._nested(graph_tokens(graph, each, path)) for each in self._scanners)
            return
        text = rewriting.without_markup(text)
        lines = list(enumerate(text.split("\n"), 1))
        lines = rewriting.below_their_parents(lines) or lines
        braced = rewriting.indented_by_braces(lines)
        for scanner in self._scanners:
            if braced:
                yield self._nested(layout.by_indentation(braced, scanner))
            if is_rules := _looks_like_rules(lines, scanner):
                yield self._as_rules(layout.by_indentation(lines, scanner))
            for value_first in (None, True, False) if _NESTED_BRACKETS.search(text) else ():
                yield self._nested(layout.by_brackets(text, scanner, value_first))
            yield self._nested(tokens := layout.by_indentation(lines, scanner))
            if not is_rules:
                yield self._as_rules(tokens)
            if (apart := rewriting.a_rule_a_line(lines)) != lines:
                yield self._as_rules(layout.by_indentation(apart, scanner))
            if (marked := layout.by_indentation(lines, scanner, of_marks=True)) != tokens:
                yield self._nested(marked)
            yield self._nested(layout.value_last(tokens))
            if starts := layout.after_headings(tokens, lines):
                yield self._nested(tokens, starts)
            yield from self._by_order(tokens)

    def _nested(self, tokens: list[Token], starts: Sequence[int] = ()) -> Attempt:
        is_flat = len({token.depth for token in tokens}) == 1
        passages = [
            passage
            for start, end in pairwise([0, *starts, len(tokens)])
            for passage in nested_passages(tokens[:end], self._vocabulary, start)
        ]
        return Attempt(tokens, passages, is_flat)

    def _as_rules(self, tokens: list[Token]) -> Attempt:
        rules = list(rules_by_line(tokens, self._vocabulary))
        return Attempt(tokens, rule_passages(rules, len(self._vocabulary.data.inputs)))

    def _by_order(self, tokens: list[Token]) -> Iterator[Attempt]:
        yield self._nested(flat := layout.flat(tokens))
        yield Attempt(flat, nested_passages(flat, self._vocabulary, asks_rows=True), is_guess=True)
        for names_children, depth_first in product((False, True), repeat=2):
            passages = node_passages(tokens, self._vocabulary, names_children, depth_first)
            yield Attempt(tokens, passages, is_guess=True)
        for true_first in (True, False):
            passages = two_way_passages(tokens, self._vocabulary, true_first)
            yield Attempt(tokens, passages, is_guess=True)

    def _single_leaf(self, source: Source) -> Printed:
        """A tree with no test is a line that has a class, and little else."""
        scanner, leaves, doubt = self._scanners[0], list[Node](), None
        graph = read_graph(source.text)
        texts = [(line, text) for text, line in graph.labels.values()] if graph else None
        for number, text in texts or enumerate(
            rewriting.without_markup(source.text).split("\n"), 1
        ):
            words = [word for word in scanner.line(text).words if not word.opens]
            labels = [
                word.meaning.label for word in words if word.meaning.label not in (None, NULL)
            ]
            counts = next((word.counts for word in words if word.counts), None)
            if any(word.meaning.attribute is not None for word in words):
                doubt = doubt or source.error(number, "names an attribute, but no tree can be read")
            elif (labels or counts) and self._has_nothing_else(text):
                leaves.append(leaf := Node(number))
                leaf.label, leaf.counts = next(iter(labels), None), counts
        answers = {leaf.label for leaf in leaves} - {None}
        if len(answers) > 1 or not leaves or (not answers and len(leaves) > 1):
            line = next((n for n in range(1, len(source.lines) + 1) if source.has_words(n)), None)
            names = "the names of the training file's attributes, values and classes"
            raise doubt or DataError(f"found no tree that has {names}.", source.path, line)
        return Printed(max(leaves, key=lambda leaf: leaf.label is not None), doubt)

    def _has_nothing_else(self, text: str) -> bool:
        target = self._vocabulary.data.target
        for word in sorted([target.name, *target.labels], key=len, reverse=True):
            text = re.sub(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", " ", text)
        return not _AROUND_A_LEAF.sub("", text)


def _looks_like_rules(lines: rewriting.Lines, scanner: Scanner) -> bool:
    """Of some lines from all over, most begin with the same attribute and name another."""
    sample = [scanner.line(text).words for _, text in lines[:: len(lines) // 20 + 1]]
    named = [
        [w.meaning.attribute for w in line if w.meaning.attribute is not None] for line in sample
    ]
    firsts = Counter(attributes[0] for attributes in named if len(attributes) > 1)
    return 2 * max(firsts.values(), default=0) > max(len(sample), 2)
