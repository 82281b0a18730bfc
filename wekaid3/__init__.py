"""Weka's Id3, J48 and friends without Java. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "1.0.0"

if TYPE_CHECKING:
    from wekaid3.api.files import read, write
    from wekaid3.api.studies import batch, prune, tune
    from wekaid3.api.testing import cross_validate, evaluate, load, report
    from wekaid3.data.dataset import Attribute, Dataset
    from wekaid3.evaluation.metrics import Evaluation
    from wekaid3.learners.base import Learner, Model
    from wekaid3.learners.functions.logistic import Logistic
    from wekaid3.learners.functions.perceptron import VotedPerceptron
    from wekaid3.learners.lazy.ibk import IBk
    from wekaid3.learners.meta.filtered import FilteredClassifier
    from wekaid3.learners.rules.zeror import ZeroR
    from wekaid3.learners.trees.id3 import Id3
    from wekaid3.learners.trees.j48 import J48
    from wekaid3.support.errors import DataError, Error, Note, UsageError

__all__ = [
    "J48",
    "Attribute",
    "DataError",
    "Dataset",
    "Error",
    "Evaluation",
    "FilteredClassifier",
    "IBk",
    "Id3",
    "Learner",
    "Logistic",
    "Model",
    "Note",
    "UsageError",
    "VotedPerceptron",
    "ZeroR",
    "batch",
    "cross_validate",
    "evaluate",
    "load",
    "prune",
    "read",
    "report",
    "tune",
    "write",
]


def __getattr__(name: str) -> Any:
    """Names are imported on first use, so that the command line loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'wekaid3' has no attribute {name!r}")
    for home in (
        "api.files",
        "api.testing",
        "api.studies",
        "support.errors",
        "data.dataset",
        "evaluation.metrics",
        "learners.base",
    ):
        if hasattr(module := import_module(f"wekaid3.{home}"), name):
            return getattr(module, name)
    return import_module("wekaid3.learners.registry").learner_type(name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
