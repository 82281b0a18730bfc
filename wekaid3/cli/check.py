"""`wekaid3 check`: read and summarise only."""

from collections.abc import Sequence

from wekaid3.api.grading import checked
from wekaid3.cli.console import show, show_json
from wekaid3.cli.options import CLASS, JSON, READING, flags_and_files, help_page, read_options
from wekaid3.reports.checking import check_data, check_text
from wekaid3.studies.checking import MOST_PROBLEMS
from wekaid3.support.errors import require

_FLAGS = [CLASS, JSON, *READING]
_OPENING = f"""
Example:
  wekaid3 check train.arff test.csv

Lists each file's problems (the first {MOST_PROBLEMS}, then a count) or what it holds.
"""


def help_text(words: Sequence[str]) -> str:
    return help_page(_OPENING, {"Options": _FLAGS})


def run(words: Sequence[str]) -> int:
    values, paths = flags_and_files(words, _FLAGS, "check")
    require(paths, "give the files to check.")
    results = [checked(path, read_options(values)) for path in paths]
    if "json" in values:
        show_json({"files": [check_data(result) for result in results]})
    else:
        show("\n".join(map(check_text, results)))
    return 1 if any(result.n_problems for result in results) else 0
