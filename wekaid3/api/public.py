"""The names that `wekaid3` has, beside the learners and filters of the two catalogues."""

from wekaid3.api.files import read, write
from wekaid3.api.grading import check, diff, exercise
from wekaid3.api.predictions import write_predictions
from wekaid3.api.ranking import rank
from wekaid3.api.studies import batch, experiment, prune, tune
from wekaid3.api.testing import cross_validate, evaluate, load, report
from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.filters.base import Filter
from wekaid3.filters.ranking.evaluators import GainRatioAttributeEval, InfoGainAttributeEval
from wekaid3.filters.ranking.ranker import Ranker
from wekaid3.learners.base import Learner, Model
from wekaid3.metrics.evaluation import Evaluation
from wekaid3.options.declaring import option
from wekaid3.support.errors import DataError, Error, Note, UsageError

__all__ = [
    "Attribute",
    "DataError",
    "Dataset",
    "Error",
    "Evaluation",
    "Filter",
    "GainRatioAttributeEval",
    "InfoGainAttributeEval",
    "Learner",
    "Model",
    "Note",
    "Ranker",
    "UsageError",
    "batch",
    "check",
    "cross_validate",
    "diff",
    "evaluate",
    "exercise",
    "experiment",
    "load",
    "option",
    "prune",
    "rank",
    "read",
    "report",
    "tune",
    "write",
    "write_predictions",
]
