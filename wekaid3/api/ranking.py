"""Ranking attributes."""

from collections.abc import Sequence

from wekaid3.filters.ranking import EVALUATORS, SEARCHES
from wekaid3.filters.ranking.evaluators import Evaluator
from wekaid3.filters.ranking.listing import Ranking
from wekaid3.filters.ranking.ranker import Ranker, ranking_notes
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.support.errors import DataError, note


def rank(
    data: Source,
    evaluator: Evaluator | str | Sequence[str] = "InfoGainAttributeEval",
    search: Ranker | str = "Ranker",
    *,
    folds: int | None = None,
    seed: int = 1,
) -> Ranking:
    """The attributes by merit. With `folds`, also their means over a cross-validation.

    `evaluator` and `search` are objects, or their text on a command line, such as `Ranker -N 5`.
    """
    measure, ranker = EVALUATORS.make(evaluator), SEARCHES.make(search)
    data = as_dataset(data)
    ranked = ranker.ranked(measure, data)
    if not len(data.labelled()):
        raise DataError("no row has a class, so there is nothing to rank by.", data.path)
    averages = [] if folds is None else ranker.averaged(measure, data, folds, seed)
    for text in ranking_notes(data):
        note(f"{text}.")
    return Ranking(data.header(), measure, ranker, ranked, averages, folds, seed)
