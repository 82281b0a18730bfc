"""`wekaid3 tune`: choose a depth, or any learner's options."""

import csv
import re
from collections.abc import Sequence

from wekaid3.api.studies import tune
from wekaid3.cli.console import progress, show, show_json
from wekaid3.cli.options import FOLDS, READING, SEED, Values, help_page, pick, read_data
from wekaid3.cli.studies import COMMON, VALIDATION, study_inputs
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner
from wekaid3.options.flags import Flag, read_flags, take_flags, whole
from wekaid3.reports.tuning import search_data, search_text, tuning_data, tuning_text
from wekaid3.studies.grid import MOST_COMBINATIONS
from wekaid3.studies.search import Search
from wekaid3.studies.tuning import Tuning
from wekaid3.support.errors import require


def _depths(word: str) -> list[int] | str:
    return word if word == "auto" else [whole(part) for part in word.split(",")]


def _values_to_try(word: str) -> tuple[str, list[str]]:
    """From `name=a,"b,c",1..9`."""
    name, _, listed = word.partition("=")
    if not name or not listed.strip():
        raise ValueError("expected an option and its values, as in min_leaf=2,5,9.")
    values: list[str] = []
    for part in next(csv.reader([listed.replace("\n", " ")], skipinitialspace=True)):
        if ends := re.fullmatch(r"(-?\d+)\.\.(-?\d+)", part):
            low, high = sorted(map(int, ends.groups()))
            # One more than the most is enough to be refused.
            values += map(str, range(low, high + 1)[: MOST_COMBINATIONS + 1])
        else:
            values.append(part.strip())
    return name.strip(), values


_FLAGS = [
    Flag(
        "--vary NAME=LIST",
        "vary",
        "an option's values to try; repeatable",
        _values_to_try,
        repeats=True,
    ),
    Flag("--max-depth LIST", "depths", "the depths to try, or auto: all (Id3's default)", _depths),
    Flag("--folds FILE...", "fold_files", "cross-validate on these folds"),
    FOLDS,
    SEED,
    VALIDATION,
    Flag("--plot FILE", "plot", "draw the curve: .png .svg .pdf"),
    *COMMON,
]
_OPENING = """
Examples:
  wekaid3 tune J48 -t train.arff --vary confidence=0.1,0.25 --vary min_leaf=2,5,9
  wekaid3 tune IBk -t train.arff --vary k=1..15 --plot k.png
  wekaid3 tune -t train.arff --max-depth 1,2,3,4,5,10,15,20 -T test.arff
  wekaid3 tune -t train.arff --folds fold0.arff fold1.arff fold2.arff fold3.arff

The learner is Id3 unless named, and `tune LEARNER -h` gives the names that --vary takes.
Id3's empty leaves take their parent's majority unless --empty-leaf null is given.
"""


def _name_and_rest(words: Sequence[str]) -> tuple[str, Sequence[str]]:
    is_named = words and not words[0].startswith("-")
    return (words[0], words[1:]) if is_named else ("Id3", words)


def help_text(words: Sequence[str]) -> str:
    kind = LEARNERS.find(_name_and_rest(words)[0])
    options = [each.flag for each in kind.options() if each.usage and each.word != "--max-depth"]
    own = [flag._replace(help=f"{flag.field}: {flag.help}") for flag in options]
    return help_page(_OPENING, {"Tuning": _FLAGS, kind.__name__: own, "Input": READING})


def _learner_and_values(words: Sequence[str]) -> tuple[Learner, Values]:
    name, rest = _name_and_rest(words)
    kind = LEARNERS.find(name)
    values, own_words = take_flags(rest, [*_FLAGS, *READING])
    if "--" not in own_words:
        # So that the advice on a mistyped flag draws on the command's flags too.
        read_flags(own_words, [*_FLAGS, *READING, *kind.flags], "wekaid3 tune")
    return LEARNERS.make([name, *own_words], values.get("weka", "3.8")), values


def run(words: Sequence[str]) -> int:
    learner, values = _learner_and_values(words)
    require(
        len(pick(values, ["fold_files", "folds", "validation"])) < 2,
        "give only one of --folds, -x and --validation.",
    )
    vary, depths = dict(values.get("vary", [])), values.get("depths", "auto")
    require(len(vary) == len(values.get("vary", [])), "--vary names an option twice.")
    require(not vary or values.get("depths") != "auto", "with --vary, list the depths to try.")
    fold_files = values.get("fold_files", [])
    if "plot" in values:
        from wekaid3.cli.outputs import check_outputs

        inputs = pick(values, ["train", "test", "validation"]).values()
        check_outputs(pick(values, ["plot"]), [*inputs, *fold_files])
    train, validation, test = study_inputs(values)
    study = tune(
        train,
        depths,
        vary=vary,
        folds=[read_data(path, values, train) for path in fold_files] or values.get("folds"),
        validation=validation,
        test=test,
        learner=learner,
        seed=values.get("seed", 1),
        progress=progress,
    )
    if "plot" in values:
        _draw(study, values["plot"])
    if "json" in values:
        show_json(search_data(study) if isinstance(study, Search) else tuning_data(study))
    elif isinstance(study, Search):
        show(search_text(study))
    else:
        show(tuning_text(study, abridged=depths == "auto"))
    return 0


def _draw(study: Tuning | Search, path: str) -> None:
    from wekaid3.pictures.canvas import save
    from wekaid3.pictures.tuning import depth_figure, search_figure

    save(search_figure(study) if isinstance(study, Search) else depth_figure(study), path)
