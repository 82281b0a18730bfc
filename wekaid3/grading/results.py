"""What diff finds, as plain values."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wekaid3.data.dataset import Dataset
    from wekaid3.grading.judging.causes import Cause
    from wekaid3.learners.trees.id3 import Id3
    from wekaid3.trees.tree import Tree

# As diff(1) exits.
SAME, DIFFERENT, TROUBLE = 0, 1, 2
# A tree that differs in no other ways is a correct ID3 tree.
HARMLESS = ("tie", "tied label", "empty leaf", "zero gain", "other reading")
# Paths are spelt out for this many differences; in a deep tree, all of them would be quadratic.
MOST_LISTED = 200


class Difference(NamedTuple):
    # "tree", "model", or a table such as "training summary".
    part: str
    # A path in the tree, or a figure's name.
    place: str
    kind: str
    text: str


class TreeFindings(NamedTuple):
    # Faults come first.
    differences: list[Difference]
    # Whether it is a correct ID3 tree; None if it was not judged.
    is_correct: bool | None = None
    # Which of the accepted ways of growing it follows.
    reading: tuple[str, ...] = ()
    causes: "tuple[Cause, ...]" = ()
    unchecked: tuple[str, ...] = ()
    # The tree as it was understood, and the node of each difference in it.
    tree: "Tree | None" = None
    nodes: tuple[int, ...] = ()
    # The rules and the rows, as its reading takes them, by which it was judged.
    judged_by: "tuple[Id3, Dataset] | None" = None


class Comparison(NamedTuple):
    """Of one run, or one tree."""

    compared: list[str]
    # Parts that only one side has.
    not_compared: list[str]
    differences: list[Difference]
    findings: TreeFindings = TreeFindings([])
    # What the file has and our run could not check.
    unchecked: tuple[str, ...] = ()
    # For a pasted result: the commands that reproduce it, and what its reader should know.
    commands: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def result(self) -> str:
        is_correct = self.findings.is_correct
        if not self.differences:
            found = "same"
        elif is_correct is None:
            found = "different"
        elif not self.findings.differences:
            found = "same tree, different statistics"
        elif is_correct:
            found = "different, but a correct ID3 tree"
        else:
            found = "different, and not a correct ID3 tree"
        return f"{found}; not checked: {', '.join(self.unchecked)}" if self.unchecked else found

    def status(self, accept_ties: bool) -> int:
        # Weka's own figures go with Weka's own tree.
        is_forged = bool(self.commands) and not self.findings.differences
        is_accepted = accept_ties and self.findings.is_correct and not is_forged
        return SAME if not self.differences or is_accepted else DIFFERENT


class Grade(NamedTuple):
    """Of one file. `status` is 0 for same or accepted, 1 for different and 2 for trouble."""

    file: str
    status: int
    # For each run in the file its comparison, or why there is none.
    runs: list[Comparison | str]
    # The position of the run that decides the status.
    worst: int = 0

    @property
    def _deciding(self) -> Comparison:
        run = self.runs[self.worst]
        return Comparison([], [], []) if isinstance(run, str) else run

    @property
    def result(self) -> str:
        return "trouble" if self.status == TROUBLE else self._deciding.result

    @property
    def trouble(self) -> str | None:
        run = self.runs[self.worst]
        return run if isinstance(run, str) else None

    @property
    def differences(self) -> list[Difference]:
        return self._deciding.differences

    @property
    def is_correct(self) -> bool | None:
        return self._deciding.findings.is_correct

    @property
    def tree(self) -> "Tree | None":
        return self._deciding.findings.tree

    @property
    def explanations(self) -> "tuple[Cause, ...]":
        return self._deciding.findings.causes

    @property
    def causes(self) -> list[str]:
        return [each.cause for each in self.explanations]


def grade_of(file: str, runs: list[Comparison | str], accept_ties: bool) -> Grade:
    statuses = [TROUBLE if isinstance(run, str) else run.status(accept_ties) for run in runs]
    return Grade(file, max(statuses), runs, statuses.index(max(statuses)))
