"""The tuning and pruning studies, as text and as data."""

import math
from typing import Any

from wekaid3.reports.as_json import tree_size
from wekaid3.reports.working import rows_text, sentence, weight_text
from wekaid3.studies.pruning import Pruning, Removal, shortest_rules
from wekaid3.studies.scores import Scored
from wekaid3.studies.tuning import Tuning
from wekaid3.support.columns import plain_table
from wekaid3.support.errors import counted
from wekaid3.trees.text import plain_number

_ROWS = {"train": "Training", "validation": "Validation", "test": "Test"}
_MOST_DEPTHS_SHOWN = 25


def _score_text(value: float, metric: str) -> str:
    return f"{value:.2f}%" if metric == "accuracy" else plain_number(value, 6)


def _comparison(trees: dict[str, Scored], metric: str, as_error: bool) -> str:
    sizes = [tree_size(each.model.tree_for("this")) for each in trees.values()]
    rows = [["", *trees]] + [[key.title(), *(str(size[key]) for size in sizes)] for key in sizes[0]]
    inverts = as_error and metric == "accuracy"
    for key in next(iter(trees.values())).scores:
        scores = [
            100 - each.scores[key] if inverts else each.scores[key] for each in trees.values()
        ]
        title = "error" if inverts else metric.replace("_", " ")
        rows.append([f"{_ROWS[key]} {title}", *(_score_text(score, metric) for score in scores)])
    return plain_table(rows)


def _tree_data(each: Scored, metric: str) -> dict[str, Any]:
    return tree_size(each.model.tree_for("this")) | {metric: each.scores, "model": str(each.model)}


def _telling_depths(study: Tuning) -> set[int]:
    """Of very many: the first ten, ten spread over the rest, those near the best, and the last."""
    depths = [result.max_depth for result in study.results]
    if len(depths) <= _MOST_DEPTHS_SHOWN:
        return set(depths)
    near_best = [depth for depth in depths if abs(depth - study.best) <= 2]
    step = math.ceil(len(depths) / 10)
    return {*depths[:10], *depths[step - 1 :: step], *near_best, depths[-1]}


def _depth_table(study: Tuning, abridged: bool) -> str:
    title = study.metric.replace("_", " ").removeprefix("mean ")
    rows = [["Max depth", f"Mean {title}", "Std dev", ""]]
    telling = _telling_depths(study)
    shown = [result for result in study.results if not abridged or result.max_depth in telling]
    for depth, mean, std, _ in shown:
        scores = (_score_text(value, study.metric) for value in (mean, std))
        rows.append([str(depth), *scores, "<- best" if depth == study.best else ""])
    table = plain_table(rows, 0)
    if len(shown) < len(study.results):
        table += f"\n{len(shown)} of the {len(study.results)} depths scored; --json gives all.\n"
    return table


def tuning_text(study: Tuning, *, abridged: bool = False) -> str:
    trees = {f"Max depth {study.best}": study.chosen, "Unlimited": study.unlimited}
    return (
        f"=== Depth, by {study.method} ===\n\n{_depth_table(study, abridged)}\n"
        f"Best depth: {study.best}\n\n"
        f"=== Retrained on all training rows ===\n\n{study.chosen.model}\n\n"
        + _comparison(trees, study.metric, as_error=True)
    )


def tuning_data(study: Tuning) -> dict[str, Any]:
    trees = {
        name: _tree_data(getattr(study, name), study.metric) for name in ("chosen", "unlimited")
    }
    return study._asdict() | trees


def _removal_text(removal: Removal, metric: str) -> str:
    show = weight_text if metric == "accuracy" else lambda value: plain_number(value, 6)
    return (
        f"{' and '.join(removal.path) or 'The whole tree'}\n"
        f"  {counted(removal.tests, 'test')} became the leaf {removal.leaf}. "
        f"On {rows_text(removal.validation_rows)} of validation, "
        f"{'errors' if metric == 'accuracy' else 'squared error'}: "
        f"{show(removal.errors_as_leaf)} as a leaf, "
        f"{show(removal.errors_as_subtree)} as a subtree.\n"
    )


def pruning_text(study: Pruning) -> str:
    trees = {"Unpruned": study.unpruned, "Pruned": study.pruned}
    text = f"=== Pruned tree ===\n\n{study.pruned.model}\n\n=== Before and after ===\n\n"
    text += _comparison(trees, study.metric, as_error=False)
    for name, (model, _) in trees.items():
        text += f"\n=== Shortest paths of the {name.lower()} tree ===\n\n"
        rules = shortest_rules(model.tree_for("this"))
        text += "".join(sentence(rule, model.header.target.name) + "\n" for rule in rules)
    removals = "".join(_removal_text(removal, study.metric) for removal in study.removed)
    return f"{text}\n=== Largest pruned subtrees ===\n\n" + (removals or "Nothing was pruned.\n")


def pruning_data(study: Pruning) -> dict[str, Any]:
    data = study._asdict()
    del data["verdicts"]
    for name, each in (("unpruned", study.unpruned), ("pruned", study.pruned)):
        shortest = shortest_rules(each.model.tree_for("this"))
        data[name] = _tree_data(each, study.metric) | {"shortest_paths": shortest}
    return data
