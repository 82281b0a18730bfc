"""Tuning, of a depth or of any options, as text and as data."""

import math
from collections.abc import Sequence
from typing import Any

from wekaid3.reports.studies import comparison, model_data, score_text
from wekaid3.studies.entrants import short_spec
from wekaid3.studies.grid import settings_text, value_text
from wekaid3.studies.search import OptionsScore, Search
from wekaid3.studies.tuning import DepthScore, Tuning
from wekaid3.support.columns import plain_table

_MOST_DEPTHS_SHOWN = 25


def _score_table(
    names: Sequence[str],
    lines: Sequence[tuple[Sequence[str], DepthScore | OptionsScore, bool]],
    metric: str,
) -> str:
    """Each line has the values tried, their score, and whether it is the best."""
    rows = [[*names, f"Mean {metric.replace('_', ' ').removeprefix('mean ')}", "Std dev", ""]]
    for values, result, is_best in lines:
        scores = (score_text(value, metric) for value in (result.mean, result.std))
        rows.append([*values, *scores, "<- best" if is_best else ""])
    return plain_table(rows, 0)


def _telling_depths(study: Tuning) -> set[int]:
    """Of very many: the first ten, ten spread over the rest, those near the best, and the last."""
    depths = [result.max_depth for result in study.results]
    if len(depths) <= _MOST_DEPTHS_SHOWN:
        return set(depths)
    near_best = [depth for depth in depths if abs(depth - study.best) <= 2]
    step = math.ceil(len(depths) / 10)
    return {*depths[:10], *depths[step - 1 :: step], *near_best, depths[-1]}


def _depth_table(study: Tuning, abridged: bool) -> str:
    telling = _telling_depths(study)
    shown = [result for result in study.results if not abridged or result.max_depth in telling]
    lines = [([str(each.max_depth)], each, each.max_depth == study.best) for each in shown]
    table = _score_table(["Max depth"], lines, study.metric)
    if len(shown) < len(study.results):
        table += f"\n{len(shown)} of the {len(study.results)} depths scored; --json gives all.\n"
    return table


def tuning_text(study: Tuning, *, abridged: bool = False) -> str:
    trees = {f"Max depth {study.best}": study.chosen, "Unlimited": study.unlimited}
    return (
        f"=== Depth, by {study.method} ===\n\n{_depth_table(study, abridged)}\n"
        f"Best depth: {study.best}\n\n"
        f"=== Retrained on all training rows ===\n\n{study.chosen.model}\n\n"
        + comparison(trees, study.metric, as_error=True)
    )


def tuning_data(study: Tuning) -> dict[str, Any]:
    trees = {
        name: model_data(getattr(study, name), study.metric) for name in ("chosen", "unlimited")
    }
    return study._asdict() | trees


def search_text(study: Search) -> str:
    lines = [
        (
            [
                value_text(each.options[name]) if name in each.options else "-"
                for name in study.varied
            ],
            each,
            each.options == study.best,
        )
        for each in study.results
    ]
    learner, table = study.chosen.model.learner, _score_table(study.varied, lines, study.metric)
    return (
        f"=== {study.untuned.model.learner.name}, by {study.method} ===\n\n{table}\n"
        f"Best: {settings_text(study.best)}\nLearner: {short_spec(learner)}\n\n"
        f"=== Retrained on all training rows ===\n\n{str(study.chosen.model).rstrip()}\n\n"
        + comparison({"Best": study.chosen, "Untuned": study.untuned}, study.metric, as_error=True)
    )


def search_data(study: Search) -> dict[str, Any]:
    models = {
        name: model_data(each, study.metric) | {"learner": short_spec(each.model.learner)}
        for name, each in (("chosen", study.chosen), ("untuned", study.untuned))
    }
    return study._asdict() | models
