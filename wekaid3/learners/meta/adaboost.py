"""AdaBoostM1: a vote of models, each trained with more weight on the last one's errors."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from wekaid3.data.dataset import MISSING, Dataset, is_missing
from wekaid3.java.logarithm import ln
from wekaid3.java.numbers import hundredths
from wekaid3.java.quicksort import sorted_order
from wekaid3.java.random import Random
from wekaid3.java.tolerance import EPSILON
from wekaid3.learners.base import Learner, Model
from wekaid3.learners.predictor import widens_ranges
from wekaid3.learners.rules.stand_in import StandIn
from wekaid3.learners.saving import opened_model, saved_model
from wekaid3.learners.seeding import resampled, with_next_seed
from wekaid3.learners.wrapper import Wrapper, inner
from wekaid3.metrics.choosing import predicted_classes
from wekaid3.options.declaring import option
from wekaid3.support.arrays import Floats, Ints, Mask, ranked, running_sum, total
from wekaid3.support.kernels import repeated
from wekaid3.support.progress import tracked
from wekaid3.support.saved import Saved, expect, numbers

if TYPE_CHECKING:
    from wekaid3.learners.meta.boosting_working import Poll, Rounds

_MOST_SAMPLES = 10
_HEAVIEST_SHOWN = 5


@runtime_checkable
class Reweighs(Protocol):
    """A learner that saves work when only the weights change."""

    def reweighing(self, data: Dataset) -> Callable[[Floats], Model]: ...


@runtime_checkable
class Classifies(Protocol):
    """A predictor with its own way to name one class, which is not always the likeliest."""

    def classify(self, data: Dataset) -> Ints: ...


def _answers(member: Model, data: Dataset, likeliest: Ints | None = None) -> Ints:
    """What a member votes for, and what decides which rows gain weight."""
    # A filter around it hands on only the distributions.
    if isinstance(member.predictor, Classifies) and member.learner is member.learner.core:
        return member.predictor.classify(member.prepare(data))
    return predicted_classes(member.distributions(data)) if likeliest is None else likeliest


def _ends_boosting(error: float) -> bool:
    return error < EPSILON or 0.5 - error < EPSILON


def _reweighted(weights: Floats, is_wrong: Mask, error: float) -> Floats:
    grown = np.where(is_wrong, weights * ((1 - error) / error), weights)
    return (grown * total(weights)) / total(grown)


class Boosted(NamedTuple):
    members: tuple[Model, ...]
    # The part of the weight that each member got wrong in its round.
    errors: Floats
    # The error of the round that ended boosting early, if one did.
    final_error: float | None

    @property
    def votes(self) -> Floats:
        if _ends_boosting(self.errors[0]):
            return np.zeros(1)
        return ln((1 - self.errors) / self.errors)

    @property
    def widens_ranges(self) -> bool:
        return widens_ranges(self.members[0].predictor)

    def after(self, data: Dataset) -> "Boosted":
        return self._replace(members=tuple(member.after(data) for member in self.members))

    def _summed_votes(self, data: Dataset) -> Floats:
        """Shape (n_classes, n_rows). A member without an answer votes for the first class."""
        sums, rows = np.zeros(data.n_classes * len(data)), np.arange(len(data))
        for member, vote in zip(self.members, self.votes):
            np.add.at(sums, np.maximum(_answers(member, data), 0) * len(data) + rows, vote)
        return sums.reshape(data.n_classes, len(data))

    def distributions(self, data: Dataset) -> Floats:
        if len(self.members) == 1:
            return self.members[0].distributions(data)
        sums = self._summed_votes(data)
        # The last bit of numpy's exp is often not Java's, and varies by processor.
        exponents, places = ranked((sums - sums.max(axis=0)).ravel())
        odds = np.fromiter(map(math.exp, exponents.tolist()), float)[places].reshape(sums.shape)
        return np.ascontiguousarray((odds / running_sum(odds)).T)

    def text(self) -> str:
        if len(self.members) == 1:
            return f"AdaBoostM1: No boosting possible, one classifier used!\n{self.members[0]}\n"
        shown = map(hundredths, self.votes.tolist())
        return (
            "AdaBoostM1: Base classifiers and their weights: \n\n"
            + "".join(
                f"{member}\n\nWeight: {vote}\n\n" for member, vote in zip(self.members, shown)
            )
            + f"Number of performed Iterations: {len(self.members)}\n"
        )

    def working(self, training: Dataset) -> "Rounds":
        from wekaid3.learners.meta.boosting_working import HeavyRow, Round, Rounds, in_brief

        row_numbers = (~is_missing(training.y)).nonzero()[0] + 1
        data = training.labelled()
        labels, weights = data.target.labels, data.row_weights / total(data.row_weights)
        rounds = []
        for member, error, vote in zip(self.members, self.errors.tolist(), self.votes.tolist()):
            is_wrong = _answers(member, data) != data.y
            outcome = in_brief(member), int(is_wrong.sum()), error
            if _ends_boosting(error):
                rounds.append(Round(*outcome, None, []))
                break
            before, weights = weights, _reweighted(weights, is_wrong, error)
            # Weights that differ only by rounding keep the order of the file.
            rows = (-weights.astype(np.float32)).argsort(kind="stable")[:_HEAVIEST_SHOWN]
            heaviest = [
                HeavyRow(
                    int(row_numbers[i]), labels[data.y[i]], float(before[i]), float(weights[i])
                )
                for i in rows
            ]
            rounds.append(Round(*outcome, vote, heaviest))
        return Rounds(rounds, self.final_error)

    def why(self, row: Dataset) -> "Poll":
        from wekaid3.learners.meta.boosting_working import MemberVote, Poll, in_brief

        labels = row.target.labels
        ballots = [
            MemberVote(in_brief(member), labels[max(_answers(member, row)[0], 0)], vote)
            for member, vote in zip(self.members, self.votes.tolist())
        ]
        votes, shares = self._summed_votes(row)[:, 0], self.distributions(row)[0]
        return Poll(ballots, list(labels), votes.tolist(), shares.tolist())

    def saved(self) -> Saved:
        members = [saved_model(member) for member in self.members]
        return {"errors": self.errors, "final_error": self.final_error, "members": members}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset, learner: Learner) -> Any:
        if StandIn.is_saved_in(saved):
            return StandIn.opened(saved, header, learner)
        members = tuple(opened_model(each, header) for each in saved["members"])
        expect(members, "members")
        errors = numbers(saved, "errors", (len(members),))
        expect(((errors >= 0) & (errors <= 1)).all(), "errors")
        expect(len(members) == 1 or not any(map(_ends_boosting, errors)), "errors")
        final_error = None if saved["final_error"] is None else float(saved["final_error"])
        expect(final_error is None or _ends_boosting(final_error), "final_error")
        return cls(members, errors, final_error)


@dataclass(frozen=True, kw_only=True)
class AdaBoostM1(Wrapper):
    """Freund and Schapire (1996): up to `iterations` models by a `learner`, which vote.

    Each is trained on the heaviest rows that hold `percent` of the weight. With `resample`, or if
    the learner takes no weights, it gets a sample of them instead, drawn with `seed`.
    """

    learner: Learner = inner("DecisionStump")
    resample: bool = option(False, "-Q", "train on samples, not on weighted rows")
    percent: int = option(100, "-P N", "train on the heaviest rows: this % of the weight", least=0)
    seed: int = option(1, "-S N", "the seed for the samples, or for the learner")
    iterations: int = option(10, "-I N", "the most rounds", least=0)

    weka_name = "weka.classifiers.meta.AdaBoostM1"
    predictor = Boosted
    takes_numeric_class = False
    is_randomizable = True
    has_old_dialect = False

    @property
    def _draws_samples(self) -> bool:
        return self.resample or not self.learner.takes_weights

    def training_rows(self, data: Dataset) -> Dataset:
        # The working numbers rows as the file does, so those without a class go only in `train`.
        return data

    def train(self, data: Dataset) -> Boosted | StandIn:
        data = data.labelled()
        if not (data.inputs and self.iterations and data.row_weights.any()):
            return StandIn.trained(self, data)
        weights = data.row_weights
        if self._draws_samples:
            weights = weights / total(weights)
        new_member = self._member_maker(data)
        members, errors = list[Model](), list[float]()
        for _ in tracked(range(self.iterations), self.iterations):
            # A sample that happens to give no error is drawn again.
            for _ in range(_MOST_SAMPLES if self._draws_samples else 1):
                member = new_member(weights)
                likeliest = predicted_classes(member.distributions(data))
                is_error = (likeliest != data.y) & (likeliest != MISSING)
                error = total(weights[is_error]) / total(weights)
                if error >= EPSILON:
                    break
            # Weka asks again for the new weights, by when IBk has seen the ranges of all the rows.
            tested, member = member, member.after(data)
            if not (members and _ends_boosting(error)):
                members.append(member)
                errors.append(error)
            if _ends_boosting(error):
                return Boosted(tuple(members), np.array(errors), error)
            answers = _answers(member, data, likeliest if member is tested else None)
            weights = _reweighted(weights, answers != data.y, error)
        return Boosted(tuple(members), np.array(errors), None)

    def _member_maker(self, data: Dataset) -> Callable[[Floats], Model]:
        if isinstance(self.learner, Reweighs) and self.percent >= 100 and not self._draws_samples:
            return self.learner.reweighing(data)
        random = Random(self.seed)

        def new_member(weights: Floats) -> Model:
            rows = replace(data, weights=None if (weights == 1).all() else weights)
            if self.percent < 100:
                rows = rows.take(self._heaviest(weights))
            if self._draws_samples:
                return self.learner.build(resampled(rows, random))
            return with_next_seed(self.learner, random).build(rows)

        return repeated(new_member, self.iterations)

    def _heaviest(self, weights: Floats) -> Ints:
        """The rows that hold `percent` of the weight, and any as heavy as the last of them."""
        rows = sorted_order(weights)[::-1]
        descending = weights[rows]
        is_enough = descending.cumsum()[:-1] > total(weights) * (self.percent / 100)
        ends = (is_enough & (descending[:-1] != descending[1:])).nonzero()[0]
        return rows[: ends[0] + 1] if len(ends) else rows

    def notes(
        self, data: Dataset, test: Dataset | None = None, model: Model | None = None
    ) -> list[str]:
        return super().notes(data.unweighted(), test, model)
