"""Weka's threshold file."""

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.formats.arff.text import header_text, number_texts
from wekaid3.java.dialect import WEKA_38
from wekaid3.java.strings import quote
from wekaid3.metrics.thresholds import Curve

# Weka's names for the fields of a Curve.
_NAMES = (
    *("True Positives", "False Negatives", "False Positives", "True Negatives"),
    *("False Positive Rate", "True Positive Rate", "Precision", "Recall", "Fallout", "FMeasure"),
    *("Sample Size", "Lift", "Threshold"),
)


def threshold_text(curve: Curve, as_csv: bool) -> str:
    head = header_text(Dataset.empty("ThresholdCurve", [Attribute(name) for name in _NAMES], 0))
    if as_csv:
        head = ",".join(map(quote, _NAMES)) + "\n"
    columns = (number_texts(each, lambda v: WEKA_38.decimal(v, 6)).tolist() for each in curve)
    return head + "".join(",".join(row) + "\n" for row in zip(*columns))
