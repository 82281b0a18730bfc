"""Results as JSON."""

import json
import math
from typing import Any

import numpy as np

from wekaid3.evaluation.testing import Outcome
from wekaid3.metrics.evaluation import Evaluation
from wekaid3.trees.tree import Tree


def plain(value: Any) -> Any:
    """Records and arrays as dictionaries and lists, with null for NaN, which JSON lacks."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def json_text(value: Any) -> str:
    return json.dumps(plain(value), indent=2, ensure_ascii=False) + "\n"


def tree_size(tree: Tree) -> dict[str, int]:
    return {"depth": tree.depth, "tests": tree.n_tests, "leaves": tree.n_leaves}


def statistics(result: Evaluation, with_information: bool = False) -> dict[str, Any]:
    found: dict[str, Any] = {
        "total": result.total,
        "unclassified": result.unclassified,
        "ignored": result.ignored,
    }
    found |= {f"{name}_error": value for name, value in result.errors._asdict().items()}
    if not result.is_nominal:
        return found | {"correlation": result.correlation}
    if with_information and result.has_prior:
        found["information"] = result.information
    if result.costs is not None:
        found |= {"total_cost": result.total_cost, "average_cost": result.average_cost}
    *classes, average = (dict(zip(result.per_class._fields, row)) for row in zip(*result.per_class))
    return {
        "accuracy": result.accuracy,
        "correct": result.correct,
        "incorrect": result.incorrect,
        "kappa": result.kappa,
        **found,
        "per_class": dict(zip(result.data.target.labels, classes)),
        "weighted_average": average,
        "confusion": result.confusion,
    }


def predictions(result: Evaluation) -> list[dict[str, Any]]:
    rows = np.arange(1, len(result.data) + 1)[result.rows].tolist()
    actual, predicted = result.actual.tolist(), result.predicted.tolist()
    if not result.is_nominal:
        return [{"row": r, "actual": a, "predicted": p} for r, a, p in zip(rows, actual, predicted)]
    labels = [*result.data.target.labels, None]
    return [
        {"row": row, "actual": labels[a], "predicted": labels[p], "distribution": chances}
        for row, a, p, chances in zip(rows, actual, predicted, result.distributions.tolist())
    ]


def outcome_data(outcome: Outcome, with_information: bool) -> dict[str, Any]:
    found: dict[str, Any] = {"learner": outcome.learner.name, "weka": outcome.learner.weka}
    if model := outcome.model:
        found |= {"class": model.header.target.name, "classes": model.classes, "model": str(model)}
        if model.tree is not None:
            found["tree"] = tree_size(model.tree)
        if out_of_bag := getattr(model.predictor, "out_of_bag", None):
            found["out_of_bag"] = statistics(out_of_bag.evaluation())
        if hasattr(core := model.learner.core, "importances"):
            found["attribute_importance"] = core.importances(model)
    if outcome.plan.costs is not None:
        found["costs"] = outcome.plan.costs
    return found | {
        trial.kind: statistics(trial.evaluation, with_information) for trial in outcome.trials
    }
