"""`wekaid3 exercise`: a table to work by hand, and its answer."""

from collections.abc import Sequence

from wekaid3.api.grading import exercise
from wekaid3.cli.console import show, show_json, tell
from wekaid3.cli.options import CLASS, JSON, READING, help_page, needed, pick, read_data
from wekaid3.options.flags import Flag, read_flags, whole
from wekaid3.support.errors import counted
from wekaid3.support.writing import protect_inputs

_OUTPUT = Flag("-o FILE", "output", "the table to write: .csv or .arff")
_FLAGS = [
    _OUTPUT,
    Flag("--seed N", "seed", "another seed gives another table (1)", whole),
    Flag("--rows N", "rows", "the number of rows (16)", whole),
    Flag("--like FILE", "like", "take the attributes and classes from this file"),
    CLASS,
    JSON,
]
_OPENING = """
Example:
  wekaid3 exercise -o quiz.csv --seed 7 > answer.txt

The table has no ties, and each common mistake in choosing a split gives a wrong tree on it.
"""


def help_text(words: Sequence[str]) -> str:
    return help_page(_OPENING, {"Options": _FLAGS, "Input": READING})


def run(words: Sequence[str]) -> int:
    values = read_flags(words, [*_FLAGS, *READING], "wekaid3 exercise")
    output = needed(values, _OUTPUT)
    protect_inputs([output], [values.get("like")])
    like = read_data(values["like"], values) if "like" in values else None
    found = exercise(output, like=like, **pick(values, ["rows", "seed"]))
    if "json" in values:
        show_json(
            {
                "output": output,
                "rows": len(found.data),
                "exposes": found.exposes,
                "answer": found.answer,
            }
        )
    else:
        show(found.answer)
        tell(f"wrote {counted(len(found.data), 'generated row')} to {output}.")
    return 0
