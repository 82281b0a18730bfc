"""Reading a tree that was printed as rules or paths."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from wekaid3.grading.printouts.counts import Counts
from wekaid3.grading.printouts.layout import Token
from wekaid3.grading.printouts.nesting import Passage
from wekaid3.grading.printouts.nodes import Condition, Node, condition_of, with_indicator
from wekaid3.grading.printouts.vocabulary import Vocabulary
from wekaid3.grading.printouts.words import Word


class Test(NamedTuple):
    attribute: int
    condition: Condition
    margin: float


class Rule(NamedTuple):
    """What one line says. It may lack tests, or a class."""

    tests: list[Test]
    label: int | None
    counts: Counts | None
    line: int
    start: int
    end: int


def rules_by_line(tokens: list[Token], vocabulary: Vocabulary) -> Iterator[Rule]:
    start = 0
    for _, group in groupby(tokens, lambda token: token.place):
        words = [token.word for token in group]
        tests, label = _tests_and_class(words, vocabulary)
        counts = next((word.counts for word in reversed(words) if word.counts), None)
        yield Rule(tests, label, counts, tokens[start].line, start, start + len(words))
        start += len(words)


def _tests_and_class(words: list[Word], vocabulary: Vocabulary) -> tuple[list[Test], int | None]:
    tests, at = list[Test](), 0
    # Each word that could be the class, and the number of tests before it.
    classes: list[tuple[Word, int]] = []
    while at < len(words):
        word, later = words[at], words[at + 1 : at + 3]
        attribute, at = word.meaning.attribute, at + 1
        condition = condition_of(attribute, later[0], vocabulary) if later else None
        if attribute is not None and condition:
            indicated = with_indicator(condition, later[-1]) if len(later) > 1 else None
            tests.append(Test(attribute, indicated or condition, later[0].margin))
            at += 2 if indicated else 1
        elif word.meaning.label is not None:
            classes.append((word, len(tests)))
    # The class is called so, or follows the last test, or else opens the line.
    named = [word for word, _ in classes if word.says_class]
    last = [word for word, n_before in classes if n_before == len(tests)]
    first = [word for word, n_before in reversed(classes) if n_before == 0]
    return tests, next((word.meaning.label for word in named + last + first), None)


def rule_passages(lines: list[Rule], n_inputs: int) -> list[Passage]:
    """Each run of rules that makes a tree. A rule may go on over several lines."""
    runs: list[list[Rule]] = [[]]
    pending: list[Rule] = []
    for line in lines:
        if not line.tests and not (pending and line.label is not None):
            continue
        pending.append(line)
        if line.label is not None or line.counts:
            tests = list(dict.fromkeys(test for each in pending for test in each.tests))
            if runs[-1] and pending[0].line > runs[-1][-1].line + 4:
                runs.append([])
            runs[-1].append(line._replace(tests=tests, start=pending[0].start))
            pending = []
    passages = []
    for run in filter(None, runs):
        if not any(map(_contradicts_itself, run)) and (root := _tree_of(run)):
            doubtful_line = root.line if _are_whole_rows(run, n_inputs) else None
            place = root, run[0].start, run[-1].end
            doubts = None, doubtful_line, _spare_line(run, lines)
            passages.append(Passage(*place, *doubts, may_be_partial=True))
    return passages


def _spare_line(run: list[Rule], lines: list[Rule]) -> int | None:
    """Where the rest may be: in a class with no rule, or nowhere if all rules give one class."""
    if len({rule.label for rule in run}) == 1:
        return run[0].line
    ends = {rule.line for rule in run}
    nearby = (each for each in lines if run[0].line - 2 <= each.line <= run[-1].line + 2)
    return next((r.line for r in nearby if r.label is not None and r.line not in ends), None)


def _contradicts_itself(rule: Rule) -> bool:
    """Several rules that were taken for one give an attribute several values."""
    values = {test[:2] for test in rule.tests if test.condition.sign == "="}
    return len(values) > len({attribute for attribute, _ in values})


def _are_whole_rows(rules: list[Rule], n_inputs: int) -> bool:
    """Test rows that are printed with their predictions look like rules."""
    every = list(range(n_inputs))
    return n_inputs > 2 and all(
        [test.attribute for test in rule.tests] == every and not rule.counts for rule in rules
    )


def _tree_of(rules: list[Rule]) -> Node | None:
    root = Node(rules[0].line)
    pending = [(root, rules)]
    for node, own in pending:
        if len(own) == 1 and not own[0].tests:
            node.label, node.counts = own[0].label, own[0].counts
            continue
        for test in _first_tests(own):
            if parts := _parted(own, test):
                break
        else:
            return None
        node.attribute, node.margin = test.attribute, test.margin
        for condition, part in parts.items():
            node.branches[condition] = Node(part[0].line)
            pending.append((node.branches[condition], part))
    return root


def _first_tests(rules: list[Rule]) -> Iterator[Test]:
    """Those that may stand at the top: any of the first rule's, or a bound that it leaves out."""
    yield from rules[0].tests
    bounds = (test for rule in rules for test in rule.tests if test.condition.is_bound)
    yield from {test[:2]: test for test in bounds}.values()


def _parted(rules: list[Rule], test: Test) -> dict[Condition, list[Rule]] | None:
    """The rules by their branch of this test, less what it says; None if one has no branch."""
    parts: dict[Condition, list[Rule]] = {}
    for rule in rules:
        rest = rule.tests[1:]
        # Nearly always, a rule has its tests in the tree's order.
        branch = _branch(rule.tests[:1], test)
        if branch is None or branch.sign != "=":
            if (branch := _branch(rule.tests, test)) is None:
                return None
            rest = [each for each in rule.tests if each[:2] != (test.attribute, branch)]
        parts.setdefault(branch, []).append(Rule(rest, *rule[1:]))
    return None if test.condition.is_bound and len(parts) < 2 else parts


def _branch(tests: list[Test], asked: Test) -> Condition | None:
    for each in tests:
        if each.attribute == asked.attribute and (found := _side(each.condition, asked.condition)):
            return found
    return None


def _side(said: Condition, asked: Condition) -> Condition | None:
    if said.sign == asked.sign == "=":
        return said
    if said.is_bound != asked.is_bound:
        return None
    if not said.is_bound:
        is_two_way = "!=" in (said.sign, asked.sign)
        return said if not is_two_way or said.operand == asked.operand else None
    # A rule may give only its tightest bound, which implies the looser ones.
    is_implied = (
        said.operand <= asked.operand if said.sign[0] == "<" else said.operand >= asked.operand
    )
    return said._replace(operand=asked.operand) if is_implied else None
