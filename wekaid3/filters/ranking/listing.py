"""A ranking, and Weka's text for it."""

import math
from dataclasses import dataclass, field

from wekaid3.data.dataset import Dataset
from wekaid3.filters.ranges import columns_in
from wekaid3.filters.ranking.evaluators import Evaluator
from wekaid3.filters.ranking.ranker import NO_THRESHOLD, Averaged, Ranked, Ranker


@dataclass(frozen=True)
class Ranking:
    """`attributes` has those kept, the best first. `str(ranking)` is Weka's listing."""

    header: Dataset = field(repr=False)
    evaluator: Evaluator
    ranker: Ranker
    attributes: list[Ranked]
    # With cross-validation only.
    averages: list[Averaged] = field(default_factory=list)
    folds: int | None = None
    seed: int = 1

    def __str__(self) -> str:
        lines = ["", "", "=== Attribute Selection on all input data ===", ""]
        lines += [*self._search(), "", *self._evaluator(), "", *self._merits(), ""]
        numbers = ",".join(str(each.number) for each in self.attributes)
        count = f" : {len(self.attributes)}\n" if self.attributes else ""
        text = "\n".join([*lines, f"Selected attributes: {numbers}{count}"])
        return text if self.folds is None else "\n".join([text, "", *self._averages(), ""])

    def _search(self) -> list[str]:
        lines = ["Search Method:", "\tAttribute ranking."]
        if ignored := columns_in(self.ranker.ignore, self.header):
            lines.append(f"\tIgnored attributes: {','.join(str(i + 1) for i in ignored)}")
        if self.ranker.threshold != NO_THRESHOLD:
            threshold = self._column(self.ranker.threshold, 8, 4)
            lines.append(f"\tThreshold for discarding attributes: {threshold}")
        return lines

    def _evaluator(self) -> list[str]:
        target = f"{self.header.class_index + 1} {self.header.target.name}"
        lines = [
            f"Attribute Evaluator (supervised, Class (nominal): {target}):",
            f"\t{self.evaluator.title}",
        ]
        if self.evaluator.missing_as_value:
            lines.append("\tMissing values treated as separate")
        return lines

    def _merits(self) -> list[str]:
        sizes = [abs(each.merit) for each in self.attributes]
        # Weka shows three digits of the smallest fraction, even one that is a rounding error.
        decimals = [int(abs(math.log(s % 1) / math.log(10)) + 3) for s in sizes if s % 1]
        places = max(decimals, default=0)
        width = places + (2 if all(size >= 1 for size in sizes) else 3)
        return ["Ranked attributes:"] + [
            f"{self._column(merit, width, places)}{number:{self._number_width + 1}} {name}"
            for number, name, merit in self.attributes
        ]

    def _averages(self) -> list[str]:
        width, column = self._number_width, self._column
        title = f"{self.folds} fold cross-validation (stratified), seed: {self.seed}"
        heading = [f"=== Attribute selection {title} ===", ""]
        return [*heading, "average merit      average rank  attribute"] + [
            f"{column(each.merit, 6, 3)} +-{column(each.merit_deviation, 6, 3)}   "
            f"{column(each.rank, width + 2, 1)} +-{column(each.rank_deviation, 5, 2)}  "
            f"{each.number:{width}} {each.name}"
            for each in self.averages
        ]

    @property
    def _number_width(self) -> int:
        return int(math.log(len(self.header.attributes)) + 1)

    def _column(self, value: float, width: int, places: int) -> str:
        return self.evaluator.dialect.column(value, width, places)
