"""The predictor of Bagging and RandomForest: the mean of its members' answers."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.tolerance import EPSILON
from wekaid3.learners.base import Model
from wekaid3.learners.meta.out_of_bag import OutOfBag
from wekaid3.learners.predictor import Working, widens_ranges
from wekaid3.learners.saving import opened_model, saved_model
from wekaid3.support.arrays import Floats, Ints, running_sum
from wekaid3.support.kernels import repeated
from wekaid3.support.parallel import in_threads, n_workers
from wekaid3.support.saved import Saved, expect
from wekaid3.trees.voting import MOST_CELLS, Ballot

# A tree is fetched into the processor's cache once for so many rows.
_BLOCK = 32768
_WORTH_THREADS = 1000


def poll(members: Sequence[Model], data: Dataset, asked: Iterable[Ints]) -> Floats:
    """The vote on each row, when each member is asked about some of them."""
    ballot = Ballot(data)
    ask = repeated(ballot.ask, len(members))
    for member, rows in zip(members, asked):
        if member.learner.core is member.learner and hasattr(member.predictor, "voter"):
            ask(member.predictor.voter, rows)
        else:
            ballot.add(
                member.distributions(data if len(rows) == len(data) else data.take(rows)), rows
            )
    if data.target.is_numeric:
        return ballot.means()
    totals = running_sum(ballot.sums, axis=1)
    return np.asarray(ballot.sums / np.where(np.abs(totals) < EPSILON, 1, totals)[:, None])


class Vote(NamedTuple):
    learner: Any
    members: list[Model]
    out_of_bag: OutOfBag | None

    @property
    def widens_ranges(self) -> bool:
        return any(widens_ranges(member.predictor) for member in self.members)

    def after(self, data: Dataset) -> Self:
        return self._replace(members=[member.after(data) for member in self.members])

    def distributions(self, data: Dataset) -> Floats:
        def poll_all(part: Dataset) -> Floats:
            return poll(self.members, part, [np.arange(len(part))] * len(self.members))

        most = min(_BLOCK, max(MOST_CELLS // len(data.attributes), 1))
        if len(data) < min(most, _WORTH_THREADS) or not hasattr(self.learner.member, "bagging"):
            return poll_all(data)
        size = min(most, -(-len(data) // n_workers()))
        parts = [data.take(slice(start, start + size)) for start in range(0, len(data), size)]
        return np.concatenate(in_threads(poll_all, parts))

    def why(self, row: Dataset) -> Working:
        from wekaid3.learners.meta.vote_working import ClassVotes, NumberVotes

        answers = [member.answers(member.distributions(row)).item() for member in self.members]
        if row.target.is_numeric:
            return NumberVotes([None if np.isnan(answer) else answer for answer in answers])
        return ClassVotes(answers, list(row.target.labels), self.distributions(row)[0].tolist())

    def text(self) -> str:
        learner = self.learner
        text = f"Bagging with {learner.iterations} iterations and base learner\n\n{learner.member}"
        if learner.print_members:
            text += "All the base classifiers: \n\n"
            text += "".join(f"{member}\n\n" for member in self.members)
        if self.out_of_bag:
            text += "\n\n*** Out-of-bag estimates ***\n\n"
            text += self.out_of_bag.text(learner.out_of_bag_complexity)
        return text

    def saved(self) -> Saved:
        saved = {"members": [saved_model(member) for member in self.members]}
        return saved | ({"out_of_bag": self.out_of_bag.saved()} if self.out_of_bag else {})

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: Any) -> Self:
        members = [opened_model(each, header, learner.weka) for each in saved["members"]]
        expect(len(members) == learner.iterations, "members")
        expect(all(type(each.learner) is type(learner.member) for each in members), "members")
        out_of_bag = OutOfBag.opened(saved["out_of_bag"], header) if learner.out_of_bag else None
        return cls(learner, members, out_of_bag)
