"""The flags for what a run can show or write beside Weka's report."""

from wekaid3.cli.options import JSON, WEKA
from wekaid3.options.flags import Flag, whole

SHOWING = [
    Flag("--explorer", "explorer", "print as the Explorer's Classify tab does"),
    Flag("--explain [DEPTH]", "explain", "only the entropies and gains at each node", whole),
    Flag("--why ROW", "why", "only the path of one row of -T (or -t), from 1", whole),
    Flag("--rules", "rules", "only a rule for each leaf"),
    Flag("--draw FILE", "draw", "the tree as a page to explore (.html) or .svg .png .pdf .dot"),
    Flag("--draw-depth N", "draw_depth", "cut the drawing at this depth", whole),
    Flag("--boundary FILE", "boundary", "draw the decision regions of two numeric attributes"),
    Flag("--roc FILE", "roc", "draw the ROC and precision-recall curves: .png .svg .pdf"),
    Flag("--export FILE.py", "export", "write the tree as a Python function"),
    Flag("--predictions FILE.csv", "predictions", "the rows of -T (or the folds) with predictions"),
    WEKA,
    JSON,
]
# The fields of those that print in place of the report, and of those that write a file.
WORKING = ["explain", "why", "rules"]
FILES = ["save", "draw", "boundary", "export", "predictions"]
CURVE_FILES = ["threshold_file", "roc"]
