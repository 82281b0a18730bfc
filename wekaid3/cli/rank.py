"""`wekaid3 EVALUATOR`: the attributes in order of merit."""

from collections.abc import Sequence
from dataclasses import replace

from wekaid3.api.ranking import rank
from wekaid3.cli.console import show, show_json
from wekaid3.cli.options import CLASS, JSON, READING, WEKA, help_page, needed, pick, read_data
from wekaid3.cli.schemes import scheme_and_values
from wekaid3.filters.ranking import EVALUATORS, SEARCHES
from wekaid3.filters.ranking.ranker import Ranker
from wekaid3.options.flags import Flag, whole
from wekaid3.support.errors import require

_INPUT = Flag("-i FILE", "input", "the file: ARFF or a table; - for standard input")
_FLAGS = [
    _INPUT,
    CLASS,
    Flag("-s SEARCH", "search", 'Ranker and its flags, as in "Ranker -N 5"'),
    Flag("-x N", "folds", "also rank on each training part of so many folds", whole),
    Flag("-n N", "seed", "with -x, the seed (1)", whole),
    WEKA,
    JSON,
]
# These may stand outside -s too. Their fields are kept apart from those of READING.
_RANKER = [flag._replace(field=flag.name) for flag in Ranker.flags]


def help_text(words: Sequence[str]) -> str:
    kind = EVALUATORS.find(words[0])
    opening = f"Usage: wekaid3 {kind.__name__} -i FILE [flags]\n\nRanks the attributes by merit."
    sections = {"Ranking": _FLAGS, kind.__name__: kind.flags, "Ranker": Ranker.flags}
    return help_page(opening, sections | {"Input": READING})


def run(words: Sequence[str]) -> int:
    evaluator, values = scheme_and_values(EVALUATORS, words, [*_FLAGS, *_RANKER, *READING])
    require("seed" not in values or "folds" in values, "-n goes with -x.")
    changes = {flag.field: values[flag.name] for flag in Ranker.flags if flag.name in values}
    ranker = replace(SEARCHES.make(values.get("search", "Ranker")), **changes)
    data = read_data(needed(values, _INPUT), values)
    ranking = rank(data, evaluator, ranker, **pick(values, ["folds", "seed"]))
    if "json" not in values:
        show(f"{ranking}\n")
        return 0
    found = {"evaluator": evaluator.name, "class": data.target.name}
    found["attributes"] = ranking.attributes
    if ranking.folds:
        found |= {"folds": ranking.folds, "seed": ranking.seed, "averages": ranking.averages}
    show_json(found)
    return 0
