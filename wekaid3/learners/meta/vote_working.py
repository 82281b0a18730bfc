"""How the members of Bagging or RandomForest answer one row."""

from textwrap import indent
from typing import NamedTuple

import numpy as np

from wekaid3.support.columns import plain_table
from wekaid3.support.errors import counted
from wekaid3.trees.text import plain_number


class ClassVotes(NamedTuple):
    # Each member's likeliest class, or None if it gives no answer.
    answers: list[str | None]
    classes: list[str]
    probabilities: list[float]

    def text(self) -> str:
        rows = [
            ["", *self.classes],
            ["likeliest for", *(str(self.answers.count(label)) for label in self.classes)],
            ["probability", *(f"{share:.4f}" for share in self.probabilities)],
        ]
        legend = "A probability is the mean of theirs, not a count of hands.\n"
        return indent(_turnout(self.answers) + plain_table(rows) + legend, "  ")


class NumberVotes(NamedTuple):
    answers: list[float | None]

    def text(self) -> str:
        text = _turnout(self.answers)
        if given := [answer for answer in self.answers if answer is not None]:
            figures = [*np.quantile(given, [0, 0.25, 0.5, 0.75, 1]), np.mean(given)]
            rows = [
                ["least", "lower quartile", "median", "upper quartile", "greatest", "mean"],
                [plain_number(float(figure), 6) for figure in figures],
            ]
            text += plain_table(rows, 0)
        return indent(text, "  ")


def _turnout(answers: list[str | None] | list[float | None]) -> str:
    n_silent = answers.count(None)
    silent = f", of which {n_silent} gave no answer" if n_silent else ""
    return f"A vote of {counted(len(answers), 'model')}{silent}.\n"
