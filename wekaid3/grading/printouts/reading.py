"""Finding the tree in a print-out, and saying how sure that reading is. Nothing is evaluated."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from wekaid3.grading.printouts import layout, rewriting
from wekaid3.grading.printouts.graphs import graph_tokens, read_graph
from wekaid3.grading.printouts.layout import Token
from wekaid3.grading.printouts.nesting import Passage, nested_passages
from wekaid3.grading.printouts.nodes import Node, condition_of
from wekaid3.grading.printouts.rules import rule_passages, rules_by_line
from wekaid3.grading.printouts.sequences import node_passages, two_way_passages
from wekaid3.grading.printouts.vocabulary import NULL, Vocabulary
from wekaid3.grading.printouts.words import Scanner
from wekaid3.support.errors import DataError, excerpt

_ANSWERS_TO_A_STRAY_WORD = 20
_NESTED_BRACKETS = re.compile(r"\{[^{}]*\{|\[[^\[\]]*\[|\([^()]*\(|[\[(][^\])]*[{(\[]")
_CUT_SHORT = re.compile(r"truncated branch|\+ [\d,]+ tests?\b|more branches(?<=\d more branches)")
_AROUND_A_LEAF = re.compile(
    r"(?i)\b(?:leaf|class|label|predict\w*|return|result|answer|output|decision|tree|node|root|always"
    r"|then|true|value|is|np|str_|int\d*|support|accuracy|samples?|rows?|n|type|\d+)\b|[\W_]"
)


class Printed(NamedTuple):
    root: Node
    # Why the reading is not sure enough to call the tree wrong.
    doubt: DataError | None = None
    # Why it is not sure enough to say that a branch is missing.
    gap: DataError | None = None
    # Why it is sure only if the tree fits the rows, as a misread one would not.
    guess: DataError | None = None


class _Attempt(NamedTuple):
    tokens: list[Token]
    passages: list[Passage]
    # It made no use of the layout, or guessed at it.
    is_guess: bool = False


class _Candidate(NamedTuple):
    n_answers: int
    n_blanks: int
    printed: Printed
    # Why it cannot be taken at all.
    refusal: DataError | None
    lines: range
    # The words of the data that stand before and after it.
    n_left_out: int
    has_loose_word: bool
    is_guess: bool

    @property
    def is_clean(self) -> bool:
        return not (self.n_blanks or self.refusal or self.printed.doubt)

    @property
    def is_beyond_doubt(self) -> bool:
        is_whole = self.n_left_out * _ANSWERS_TO_A_STRAY_WORD <= self.n_answers
        return self.is_clean and is_whole and not (self.has_loose_word or self.is_guess)

    def outdoes(self, other: "_Candidate") -> bool:
        """Whether the other is only a piece of this one."""
        return self.n_answers > other.n_answers + 1 and other.lines.start in self.lines


class PrintoutReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._scanners = [Scanner(vocabulary, trusts_cues=trust) for trust in (True, False)]

    def read(self, text: str, path: str, every_way: bool = False) -> list[Printed]:
        """The likeliest reading, then any that the text allows as well.

        Without `every_way`, the search ends at a reading that takes in nearly all the words.
        Raises DataError, with the line, if no tree can be read.
        """
        source = _Source(text, path)
        if cut := _CUT_SHORT.search(text):
            line = text.count("\n", 0, cut.start()) + 1
            raise source.error(line, "shows that the tree is cut short")
        text = rewriting.with_flags_compared(rewriting.without_wrapping(text), self._vocabulary)
        candidates = []
        texts = [*rewriting.with_keys_apart(text, self._vocabulary), text]
        for each in texts + rewriting.with_names_for_positions(text, self._vocabulary):
            for attempt in self._attempts(each, path):
                if found := self._candidate(attempt, source):
                    candidates.append(found)
                    if found.is_beyond_doubt and not every_way:
                        break
        return _readings(candidates) if candidates else [self._single_leaf(source)]

    def _attempts(self, text: str, path: str) -> Iterator[_Attempt]:
        """The ways to read it, the likeliest first."""
        if (graph := read_graph(text)) and graph.edges:
            yield from (self._nested(graph_tokens(graph, each, path)) for each in self._scanners)
            return
        text = rewriting.without_markup(text)
        lines = list(enumerate(text.split("\n"), 1))
        lines = rewriting.below_their_parents(lines) or lines
        for scanner in self._scanners:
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

    def _nested(self, tokens: list[Token], starts: Sequence[int] = ()) -> _Attempt:
        is_flat = len({token.depth for token in tokens}) == 1
        passages = [
            passage
            for start, end in pairwise([0, *starts, len(tokens)])
            for passage in nested_passages(tokens[:end], self._vocabulary, start)
        ]
        return _Attempt(tokens, passages, is_flat)

    def _as_rules(self, tokens: list[Token]) -> _Attempt:
        rules = list(rules_by_line(tokens, self._vocabulary))
        return _Attempt(tokens, rule_passages(rules, len(self._vocabulary.data.inputs)))

    def _by_order(self, tokens: list[Token]) -> Iterator[_Attempt]:
        yield self._nested(flat := layout.flat(tokens))
        yield _Attempt(flat, nested_passages(flat, self._vocabulary, asks_rows=True), is_guess=True)
        for names_children, depth_first in product((False, True), repeat=2):
            passages = node_passages(tokens, self._vocabulary, names_children, depth_first)
            yield _Attempt(tokens, passages, is_guess=True)
        for true_first in (True, False):
            passages = two_way_passages(tokens, self._vocabulary, true_first)
            yield _Attempt(tokens, passages, is_guess=True)

    def _candidate(self, attempt: _Attempt, source: "_Source") -> _Candidate | None:
        """The largest tree that the attempt found, and what speaks against it."""
        sized = [(*_answers_and_blanks(each.root), each) for each in attempt.passages]
        sized = [entry for entry in sized if entry[0]]
        if not sized:
            return None
        n_answers, n_blanks, passage = max(sized, key=lambda entry: entry[0] - entry[1])
        tokens, root = attempt.tokens, passage.root
        used = {token.line for token in tokens[passage.start : passage.end]}
        lines = range(min(used), max(used) + 1)
        start, end, doubt, refusal = passage.start, passage.end, None, None
        for size, blanks, rival in sized:
            if rival is passage or size < 2 or blanks:
                continue
            if size == n_answers and rival.root.shape() == root.shape():
                start, end = min(start, rival.start), max(end, rival.end)
            else:
                problem = f"begins another tree than that on line {lines.start}"
                doubt = source.error(rival.root.line, problem)
                refusal = doubt if size == n_answers else refusal
        for neighbours in (tokens[:start][::-1], tokens[end:]):
            line = self._stray_branch(neighbours, lines, source)
            if line and not _has_heading(range(line + 1, lines.start), tokens, source):
                doubt = source.error(line, "looks like a part of the tree, but does not fit in")
                refusal = doubt if lines.start - 1 <= line <= lines.stop else refusal
        if passage.doubtful_line:
            doubt = source.error(passage.doubtful_line, "cannot be read as a branch")
        guess = source.unclear(root) if attempt.is_guess or passage.loose_line else None
        unread = (n for n in (*lines, lines.stop) if n not in used and source.has_words(n))
        loose = passage.loose_line or next(unread, root.line if passage.may_be_partial else None)
        gap = source.error(loose, "may hold a branch that could not be read") if loose else None
        n_left_out = sum(1 for each in tokens[:start] + tokens[end:] if each.word.meaning.is_known)
        printed, has_loose_word = Printed(root, doubt, gap, guess), passage.loose_line is not None
        return _Candidate(
            n_answers,
            n_blanks,
            printed,
            refusal,
            lines,
            n_left_out,
            has_loose_word,
            attempt.is_guess,
        )

    def _stray_branch(
        self, neighbours: list[Token], tree_lines: range, source: "_Source"
    ) -> int | None:
        """The nearest line that has words of the data, if it looks like a branch."""
        known = (token for token in neighbours if token.word.meaning.is_known or token.word.sign)
        for line, group in groupby(known, lambda token: token.line):
            words = sorted((token.word for token in group), key=lambda word: word.column)
            n_tests = sum(
                1
                for name, value in pairwise(words)
                if condition_of(name.meaning.attribute, value, self._vocabulary)
            )
            values = [word.meaning for word in words if word.meaning.is_value]
            n_labels = sum(1 for each in values if each.label is None and each.number is None)
            has_class = any(word.meaning.label is not None for word in words)
            is_row = len(values) >= max(len(self._vocabulary.data.inputs), 3)
            is_list = n_tests < 2 and len(values) > 1 and n_labels and not has_class
            # A word before a number, as in `accuracy: 1`, makes it a remark.
            has_bare_value = any((w.sign or w.meaning.is_value) and not w.cue for w in words)
            # As in `Building a tree`, where `a` is a value.
            is_prose = not (n_tests or has_class) and source.n_words(line) > len(words) + 1
            if is_prose and line not in tree_lines:
                continue
            has_name = any(word.meaning.attribute is not None for word in words)
            is_edge = has_name and has_class and tree_lines.start - 1 <= line <= tree_lines.stop
            if n_tests or n_labels or is_edge or (has_bare_value and line < tree_lines.start):
                return None if (is_row or is_list) and line not in tree_lines else line
            if any(word.meaning.attribute is None for word in words):
                return None
        return None

    def _single_leaf(self, source: "_Source") -> Printed:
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


def _readings(candidates: list[_Candidate]) -> list[Printed]:
    """A clean one comes first, unless another shows it to be only a part of the tree."""
    clean = [each for each in candidates if each.is_clean]
    if whole := [each for each in clean if not any(other.outdoes(each) for other in candidates)]:
        best = max(
            whole, key=lambda c: (c.n_answers, not c.is_guess, not c.has_loose_word, -c.n_left_out)
        )
    else:
        best = max(candidates, key=lambda c: (c.n_answers, not c.refusal, -c.n_blanks))
    if best.refusal:
        raise best.refusal
    distinct: dict[str, Printed] = {}
    for each in [best, *candidates] if len(candidates) > 1 else ():
        if each.n_answers >= best.n_answers - 1 and not each.refusal:
            distinct.setdefault(str(each.printed.root.shape()), each.printed)
    return list(distinct.values()) or [best.printed]


def _looks_like_rules(lines: rewriting.Lines, scanner: Scanner) -> bool:
    """Of some lines from all over, most begin with the same attribute and name another."""
    sample = [scanner.line(text).words for _, text in lines[:: len(lines) // 20 + 1]]
    named = [
        [w.meaning.attribute for w in line if w.meaning.attribute is not None] for line in sample
    ]
    firsts = Counter(attributes[0] for attributes in named if len(attributes) > 1)
    return 2 * max(firsts.values(), default=0) > max(len(sample), 2)


def _has_heading(lines: range, tokens: list[Token], source: "_Source") -> bool:
    """A line with none of the data's words, such as `The tree is:`, parts a log from the tree."""
    used = {token.line for token in tokens}
    return any(source.has_words(line) and line not in used for line in lines)


def _answers_and_blanks(root: Node) -> tuple[int, int]:
    """The leaves that have a class or counts, and the others."""
    leaves = [node for node in root.descendants() if not node.branches]
    n_blanks = sum(1 for leaf in leaves if leaf.label is None and not leaf.counts)
    return len(leaves) - n_blanks, n_blanks


class _Source:
    def __init__(self, text: str, path: str) -> None:
        self.text, self.lines, self.path = text, text.split("\n"), path

    def has_words(self, line: int) -> bool:
        return line <= len(self.lines) and bool(re.search(r"[^\W_]", self.lines[line - 1]))

    def n_words(self, line: int) -> int:
        return len(re.findall(r"[^\W\d_][\w-]*", self.lines[line - 1]))

    def unclear(self, root: Node) -> DataError:
        return self.error(root.line, "begins a tree whose nesting is not clear")

    def error(self, line: int, problem: str) -> DataError:
        shown = self.lines[min(line, len(self.lines)) - 1].strip()
        return DataError(f"{excerpt(shown)} {problem}.", self.path, line)
