"""Keeping the attributes that rank best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Self

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.ranking import EVALUATORS, SEARCHES
from wekaid3.filters.ranking.evaluators import Evaluator
from wekaid3.filters.ranking.ranker import Ranked, Ranker
from wekaid3.filters.selection import Selection
from wekaid3.options.declaring import option
from wekaid3.options.scheme import Scheme
from wekaid3.support.errors import UsageError
from wekaid3.support.saved import Saved, expect, numbers


class Best(Selection):
    """Keeps attributes in the order of their merits, and then the class."""

    saved_type = "best"

    def __init__(self, kept: Sequence[int], merits: Sequence[float]) -> None:
        super().__init__(kept)
        self.merits = tuple(merits)

    def ranked(self, header: Dataset) -> list[Ranked]:
        pairs = zip(self.kept, self.merits)
        return [Ranked(i + 1, header.attributes[i].name, merit) for i, merit in pairs]

    def saved(self) -> Saved:
        return super().saved() | {"merits": self.merits}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        kept = Selection.opened(saved, header).kept
        expect(kept[-1] == header.class_index, "kept")
        return cls(kept, numbers(saved, "merits", (len(kept) - 1,)).tolist())


def _evaluator(spec: Any) -> Any:
    return None if spec is None else EVALUATORS.make(spec)


@dataclass(frozen=True, kw_only=True)
class Selecting(Scheme):
    """The options that this filter shares with AttributeSelectedClassifier."""

    # None is Weka's default, which we lack. A command without -E must not get another in its place.
    evaluator: Evaluator | None = option(
        "InfoGainAttributeEval",
        "-E EVALUATOR",
        "needed: the evaluator, with its flags",
        convert=_evaluator,
    )
    search: Ranker = option("Ranker", "-S SEARCH", "Ranker, with its flags", convert=SEARCHES.make)

    has_old_dialect = False

    @classmethod
    def from_words(cls, words: Sequence[str], weka: str = "3.8") -> Self:
        found = super().from_words(words, weka)
        return found if _gives_evaluator(words) else replace(found, evaluator=None)

    def given_options(self) -> list[str]:
        words = super().given_options()
        if self.evaluator is None or _gives_evaluator(words):
            return words
        return ["-E", self.evaluator.spec(), *words]

    def chosen_evaluator(self) -> Evaluator:
        if self.evaluator is None:
            lack = "wekaid3 lacks Weka's default evaluator, CfsSubsetEval."
            raise UsageError(f"{lack} Give -E {' or -E '.join(EVALUATORS.built_in)}.")
        return self.evaluator


def _gives_evaluator(words: Sequence[str]) -> bool:
    return "-E" in takewhile(lambda word: word != "--", words)


class AttributeSelection(Selecting, Filter):
    """Weka's filter that keeps the attributes which `search`, a Ranker, takes by an `evaluator`."""

    weka_name = "weka.filters.supervised.attribute.AttributeSelection"

    def learn(self, data: Dataset) -> Best:
        ranked = self.search.ranked(self.chosen_evaluator(), data)
        kept = [each.number - 1 for each in ranked]
        return Best([*kept, data.class_index], [each.merit for each in ranked])
