"""What the studies share: their flags and their files."""

import os

from wekaid3.cli.options import (
    CLASS,
    JSON,
    TEST,
    TEST_SHEET,
    TRAIN,
    WEKA,
    Values,
    needed,
    pick,
    read_data,
    read_test,
)
from wekaid3.data.dataset import Dataset
from wekaid3.options.flags import Flag, one_of
from wekaid3.reports.tables import STYLES
from wekaid3.support.errors import note, require

VALIDATION = Flag("--validation FILE", "validation", "held-out rows to judge by")
LEARNER = Flag(
    "--learner SPEC",
    "learners",
    'a learner with its flags, as in "IBk -K 5"; repeatable',
    repeats=True,
)
STYLE = Flag("--format STYLE", "style", "print tables as text, markdown or latex", one_of(*STYLES))
COMMON = [TRAIN, TEST, TEST_SHEET, CLASS, WEKA, JSON]


def study_inputs(values: Values) -> tuple[Dataset, Dataset | None, Dataset | None]:
    """The training, validation and test rows."""
    folds = [os.path.realpath(path) for path in values.get("fold_files", [])]
    require(
        len(set(folds)) == len(folds), "a fold is named twice, so it would be tested on itself."
    )
    judges = folds + [os.path.realpath(path) for path in pick(values, ["validation"]).values()]
    is_own_sheet = values.get("test_sheet", values.get("sheet")) != values.get("sheet")
    if "test" in values and os.path.realpath(values["test"]) in judges and not is_own_sheet:
        note("the test file also guides the choice of tree, so its score is optimistic.")
    train = read_data(needed(values, TRAIN), values)
    validation = read_data(values["validation"], values, train) if "validation" in values else None
    return train, validation, read_test(values, train)
