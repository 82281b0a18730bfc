"""`wekaid3 prune`: reduced-error pruning."""

from collections.abc import Sequence

from wekaid3.api.studies import prune
from wekaid3.cli.console import show, show_json
from wekaid3.cli.options import READING, help_page, needed, pick
from wekaid3.cli.outputs import check_outputs
from wekaid3.cli.studies import COMMON, VALIDATION, study_inputs
from wekaid3.learners.trees.id3 import Id3
from wekaid3.options.flags import Flag, read_flags
from wekaid3.reports.studies import pruning_data, pruning_text

_FLAGS = [
    VALIDATION,
    *COMMON,
    Flag("-d FILE", "save", "save the pruned model"),
    Flag("--draw FILE", "draw", "the pruned tree: .svg .png .pdf .dot, or .html with what was cut"),
]
_OPENING = """
Example:
  wekaid3 prune -t train.arff --validation held_out.arff -T test.arff

Numbers get threshold tests unless --numeric says otherwise.
Empty leaves take their parent's majority unless --empty-leaf null is given.
"""


def help_text(words: Sequence[str]) -> str:
    return help_page(_OPENING, {"Pruning": _FLAGS, "The tree": Id3.flags, "Input": READING})


def run(words: Sequence[str]) -> int:
    values = read_flags(words, [*_FLAGS, *Id3.flags, *READING], "wekaid3 prune")
    needed(values, VALIDATION)
    inputs = pick(values, ["train", "test", "validation"]).values()
    check_outputs(pick(values, ["save", "draw"]), inputs)
    learner = Id3(**pick(values, ["weka", *(flag.field for flag in Id3.flags)]))
    train, validation, test = study_inputs(values)
    assert validation is not None
    study = prune(train, validation, test, learner=learner)
    if "draw" in values:
        study.draw(values["draw"], test=test)
    if "save" in values:
        study.pruned.model.save(values["save"])
    if "json" in values:
        show_json(pruning_data(study))
    else:
        show(pruning_text(study))
    return 0
