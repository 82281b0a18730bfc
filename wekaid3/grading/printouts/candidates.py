"""How sure each reading of a print-out is, and which to believe."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from wekaid3.grading.printouts.layout import Token
from wekaid3.grading.printouts.nesting import Passage
from wekaid3.grading.printouts.nodes import Node, condition_of
from wekaid3.grading.printouts.vocabulary import NULL, Vocabulary
from wekaid3.support.errors import DataError, excerpt

_ANSWERS_TO_A_STRAY_WORD = 20
_HEADING = re.compile(r"(?i)(?!else|otherwise)[a-z][a-z ]*:|[-=*#]{2,}[\w :]+[-=*#]{2,}")


class Source:
    def __init__(self, text: str, path: str) -> None:
        self.text, self.lines, self.path = text, text.split("\n"), path

    def has_words(self, line: int) -> bool:
        return line <= len(self.lines) and bool(re.search(r"[^\W_]", self.lines[line - 1]))

    def n_words(self, line: int) -> int:
        return len(re.findall(r"[^\W\d_][\w-]*", self.lines[line - 1]))

    def is_heading(self, line: int) -> bool:
        return bool(_HEADING.fullmatch(self.lines[line - 1].rstrip()))

    def error(self, line: int, problem: str) -> DataError:
        shown = self.lines[min(line, len(self.lines)) - 1].strip()
        return DataError(f"{excerpt(shown)} {problem}.", self.path, line)


class Printed(NamedTuple):
    root: Node
    # Why the reading is not sure enough to call the tree wrong.
    doubt: DataError | None = None
    # Why it is not sure enough to say that a branch is missing.
    gap: DataError | None = None
    # Why it is sure only if the tree fits the rows, as a misread one would not.
    guess: DataError | None = None
    # Why it is not sure enough to say that several branches are missing.
    partial: DataError | None = None


class Attempt(NamedTuple):
    tokens: list[Token]
    passages: list[Passage]
    # It made no use of the layout, or guessed at it.
    is_guess: bool = False


class Candidate(NamedTuple):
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
    has_else: bool

    @property
    def rank(self) -> tuple[int, bool, bool, int]:
        return self.n_answers, not self.is_guess, not self.has_loose_word, -self.n_left_out

    @property
    def is_clean(self) -> bool:
        return not (self.n_blanks or self.refusal or self.printed.doubt)

    @property
    def is_beyond_doubt(self) -> bool:
        is_whole = self.n_left_out * _ANSWERS_TO_A_STRAY_WORD <= self.n_answers
        return self.is_clean and is_whole and not (self.has_loose_word or self.is_guess)

    def outdoes(self, other: "Candidate") -> bool:
        """Whether the other is only a piece of this one."""
        return self.n_answers > other.n_answers + 1 and other.lines.start in self.lines


def candidate(attempt: Attempt, source: Source, vocabulary: Vocabulary) -> Candidate | None:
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
        elif not root.includes(rival.root):
            problem = f"begins another tree than that on line {lines.start}"
            doubt = source.error(rival.root.line, problem)
            refusal = doubt if size == n_answers else refusal
    loose = passage.loose_line
    for neighbours in (tokens[:start][::-1], tokens[end:]):
        line = _stray_branch(neighbours, lines, source, vocabulary)
        if line and not _has_heading_between(line, lines, tokens, source):
            doubt = source.error(line, "looks like a part of the tree, but does not fit in")
            refusal = doubt if _touches(line, lines) else refusal
        elif line and line > lines.start:
            loose = loose or line
    if passage.doubtful_line:
        doubt = source.error(passage.doubtful_line, "cannot be read as a branch")
    has_loose_word, is_guess = passage.loose_line is not None, attempt.is_guess
    unclear = source.error(root.line, "begins a tree whose nesting is not clear")
    # A branch has a class, so only a line with words of the data can hold one.
    after = (each.line for each in tokens[end : end + 2] if not each.word.counts)
    loose = loose or passage.spare_line or next((n for n in after if n <= lines.stop), None)
    gap = source.error(loose, "may hold a branch that could not be read") if loose else None
    guess = unclear if is_guess or has_loose_word else None
    partial = source.error(root.line, "begins a list that may hold only a part of the tree")
    printed = Printed(root, doubt, gap, guess, partial if passage.may_be_partial else None)
    n_left = sum(1 for each in tokens[:start] + tokens[end:] if each.word.meaning.is_known)
    has_else = any(each.word.side == "else" for each in tokens[start:end])
    return Candidate(
        n_answers, n_blanks, printed, refusal, lines, n_left, has_loose_word, is_guess, has_else
    )


def readings(candidates: list[Candidate]) -> list[Printed]:
    """A clean one comes first, unless another shows it to be only a part of the tree."""
    clean = [each for each in candidates if each.is_clean]
    if whole := [each for each in clean if not any(other.outdoes(each) for other in candidates)]:
        best = max(whole, key=lambda each: each.rank)
    else:
        best = max(candidates, key=lambda c: (c.n_answers, not c.refusal, -c.n_blanks))
    if best.refusal:
        raise best.refusal
    if best.has_else and best.is_clean and not best.printed.guess:
        # The layout shows whose each `else` is. Under another test it could fill a real gap.
        candidates = [each for each in candidates if not each.printed.guess]
    distinct: dict[str, Printed] = {}
    for each in [best, *candidates] if len(candidates) > 1 else ():
        if each.n_answers >= best.n_answers - 1 and not each.refusal:
            distinct.setdefault(str(each.printed.root.shape()), each.printed)
    return list(distinct.values()) or [best.printed]


def _stray_branch(
    neighbours: list[Token], tree_lines: range, source: Source, vocabulary: Vocabulary
) -> int | None:
    """The nearest line that has words of the data, if it looks like a branch."""
    known = (token for token in neighbours if token.word.meaning.is_known or token.word.sign)
    for line, group in groupby(known, lambda token: token.line):
        words = sorted((token.word for token in group), key=lambda word: word.column)
        pairs = ((name.meaning.attribute, value) for name, value in pairwise(words))
        n_tests = sum(1 for name, value in pairs if condition_of(name, value, vocabulary))
        n_names = sum(1 for word in words if word.meaning.attribute is not None)
        values = [word.meaning for word in words if word.meaning.is_value]
        has_label = any(each.label is None and each.number is None for each in values)
        has_class = any(word.meaning.label not in (None, NULL) for word in words)
        # As in `Building a tree`, where `a` is a value.
        is_prose = not (n_tests or has_class) and source.n_words(line) > len(words) + 1
        if is_prose and line not in tree_lines:
            continue
        # A word before a number, as in `accuracy: 1`, makes it a remark.
        has_bare_value = any((w.sign or w.meaning.is_value) and not w.cue for w in words)
        is_edge = n_names and has_class and _touches(line, tree_lines)
        if n_tests or has_label or is_edge or (has_bare_value and line < tree_lines.start):
            # pandas leaves out the middle of a wide row.
            is_row = len(values) >= max(len(vocabulary.data.inputs) if n_names else 0, 3)
            is_list = n_tests < 2 and len(values) > 1 and has_label and not has_class
            return None if (is_row or is_list) and line not in tree_lines else line
        if n_names < len(words):
            return None
    return None


def _touches(line: int, tree_lines: range) -> bool:
    return tree_lines.start - 1 <= line <= tree_lines.stop


def _has_heading_between(line: int, tree_lines: range, tokens: list[Token], source: Source) -> bool:
    """A line with none of the data's words, such as `The tree is:`, parts a log from the tree."""
    used = {token.line for token in tokens}
    above = range(line + 1, tree_lines.start)
    # Below the tree, such a line may be a branch that was not understood.
    below = (n for n in range(tree_lines.stop, line) if source.is_heading(n))
    return any(source.has_words(n) and n not in used for n in (*above, *below))


def _answers_and_blanks(root: Node) -> tuple[int, int]:
    """The leaves that have a class or counts, and the others."""
    leaves = [node for node in root.descendants() if not node.branches]
    n_blanks = sum(1 for leaf in leaves if leaf.label is None and not leaf.counts)
    return len(leaves) - n_blanks, n_blanks
