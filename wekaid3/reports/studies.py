"""The pruning study, and what tuning shares with it, as text and as data."""

import math
from typing import Any

from wekaid3.reports.as_json import tree_size
from wekaid3.reports.working import rows_text, sentence, weight_text
from wekaid3.studies.pruning import Pruning, Removal, shortest_rules
from wekaid3.studies.scores import Scored
from wekaid3.support.columns import plain_table
from wekaid3.support.errors import counted
from wekaid3.trees.text import plain_number

_ROWS = {"train": "Training", "validation": "Validation", "test": "Test"}


def score_text(value: float, metric: str) -> str:
    if math.isnan(value):
        return "?"
    return f"{value:.2f}%" if metric == "accuracy" else plain_number(value, 6)


def _size(each: Scored) -> dict[str, int]:
    return {} if each.model.tree is None else tree_size(each.model.tree)


def comparison(models: dict[str, Scored], metric: str, as_error: bool) -> str:
    """The models' scores, after their sizes if all are trees."""
    sizes = [_size(each) for each in models.values()]
    rows = [["", *models]]
    if all(sizes):
        rows += [[key.title(), *(str(size[key]) for size in sizes)] for key in sizes[0]]
    inverts = as_error and metric == "accuracy"
    for key in next(iter(models.values())).scores:
        scores = [
            100 - each.scores[key] if inverts else each.scores[key] for each in models.values()
        ]
        title = "error" if inverts else metric.replace("_", " ")
        rows.append([f"{_ROWS[key]} {title}", *(score_text(score, metric) for score in scores)])
    return plain_table(rows)


def model_data(each: Scored, metric: str) -> dict[str, Any]:
    return _size(each) | {metric: each.scores, "model": str(each.model)}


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
    text += comparison(trees, study.metric, as_error=False)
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
        data[name] = model_data(each, study.metric) | {"shortest_paths": shortest}
    return data
