"""What boosting did in each round, and how its members vote on one row."""

from textwrap import indent
from typing import NamedTuple

from wekaid3.learners.base import Model
from wekaid3.support.columns import plain_table
from wekaid3.support.errors import counted
from wekaid3.trees.text import conditions, predictions


def in_brief(member: Model) -> str:
    """A tree of one test in full, and any other model by name."""
    if (tree := member.tree) is None:
        return member.learner.core.name
    if tree.n_tests != 1:
        return f"{member.learner.core.name} with {counted(tree.n_leaves, 'leaf', 'leaves')}"
    return "; ".join((conditions(tree) + predictions(tree, ": "))[1:])


class HeavyRow(NamedTuple):
    # In the training file, from 1.
    row: int
    label: str
    # Its part of all the weight, in this round and in the next.
    before: float
    after: float


class Round(NamedTuple):
    member: str
    n_wrong: int
    error: float
    # Where the first round ends boosting, there is no vote and no row is reweighted.
    vote: float | None
    heaviest: list[HeavyRow]

    def text(self) -> str:
        lines = f"{counted(self.n_wrong, 'row')} wrong, with error e = {self.error:.4g}\n"
        if self.vote is None:
            return lines
        growth = (1 - self.error) / self.error
        lines += f"Vote: ln((1 - e)/e) = ln {growth:.4g} = {self.vote:.4g}\n"
        lines += f"Wrong rows' weights are multiplied by {growth:.4g}. The heaviest are then:\n"
        rows = [
            [f"row {each.row}", each.label, f"{each.before:.4g}", "->", f"{each.after:.4g}"]
            for each in self.heaviest
        ]
        return lines + indent(plain_table(rows, 5), "  ")


class Rounds(NamedTuple):
    rounds: list[Round]
    # The error of the round that ended boosting early, if one did.
    final_error: float | None

    def text(self) -> str:
        parts = ["A row's weight is given as its part of all the weight.\n"]
        for number, each in enumerate(self.rounds, 1):
            parts.append(f"Round {number}: {each.member}\n" + indent(each.text(), "  "))
        if self.final_error is not None:
            reason = (
                "is 0" if self.final_error < 0.25 else f"of {self.final_error:.4g} is not below 0.5"
            )
            if self.rounds[0].vote is None:
                parts.append(
                    f"Its error {reason}, so boosting ends and this model answers alone.\n"
                )
            else:
                parts.append(f"The next model's error {reason}, so boosting ends without it.\n")
        return "\n".join(parts)


class MemberVote(NamedTuple):
    member: str
    answer: str
    vote: float


class Poll(NamedTuple):
    """A sole member has a ballot of no weight, and gives the probabilities itself."""

    ballots: list[MemberVote]
    classes: list[str]
    votes: list[float]
    probabilities: list[float]

    def text(self) -> str:
        rows = [["round", *self.classes]]
        if len(self.ballots) == 1:
            legend = f"There is one model, which answers alone: {self.ballots[0].member}\n"
            rows[0][0] = ""
        else:
            legend = "The probabilities are in proportion to exp(sum of votes).\n"
            for number, (_, answer, vote) in enumerate(self.ballots, 1):
                rows.append(
                    [str(number), *(f"{vote:.4f}" if c == answer else "" for c in self.classes)]
                )
            rows.append(["sum", *(f"{vote:.4f}" for vote in self.votes)])
        rows.append(["probability", *(f"{share:.4f}" for share in self.probabilities)])
        return indent(plain_table(rows) + legend, "  ")
