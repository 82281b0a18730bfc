"""`wekaid3 FILTER`: one of Weka's filters, run on a file or in a pipe."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack

from wekaid3.cli.console import show_bytes, show_json
from wekaid3.cli.options import JSON, READING, WEKA, Values, help_page, read_data, read_options
from wekaid3.cli.schemes import scheme_and_values
from wekaid3.data.dataset import Dataset
from wekaid3.filters import FILTERS
from wekaid3.filters.second_file import second_file
from wekaid3.formats.arff.lines import weka_file
from wekaid3.formats.arff.writer import note_other_ending
from wekaid3.options.flags import Flag, whole
from wekaid3.support.errors import require
from wekaid3.support.writing import protect_inputs, replacing

_MOST_DECIMALS = 340
_FLAGS = [
    Flag("-i FILE", "input", "the file to filter: ARFF or a table (standard input)"),
    Flag("-o FILE", "output", "the ARFF file to write (standard output)"),
    Flag("-c N", "target", "the class: a number from 1, first or last (there is none)"),
    Flag("-decimal N", "decimals", "the most decimals to write (6)", whole),
    Flag("-b", "batch", "batch mode: do to a second file what was learnt from the first"),
    Flag("-r FILE", "second_input", "with -b, the second file"),
    Flag("-s FILE", "second_output", "with -b, where that goes (standard output)"),
    WEKA,
    JSON,
]


def help_text(words: Sequence[str]) -> str:
    kind = FILTERS.find(words[0])
    usage = f"Usage: wekaid3 {words[0]} [-i IN] [-o OUT] [-c last] [flags]"
    opening = f"{usage}\n\n{sys.modules[kind.__module__].__doc__}"
    return help_page(opening, {kind.weka_name: kind.flags, "Files": _FLAGS, "Input": READING})


def run(words: Sequence[str]) -> int:
    chosen, values = scheme_and_values(FILTERS, words, [*_FLAGS, *READING])
    paths = _output_paths(values)
    decimals = values.get("decimals", 6)
    require(0 <= decimals <= _MOST_DECIMALS, f"-decimal must be from 0 to {_MOST_DECIMALS}.")
    fitted = chosen.fit(_first_file(values), has_class="target" in values)
    results = [fitted.training]
    if "batch" in values:
        second = second_file(values["second_input"], fitted.header, read_options(values))
        results.append(fitted.apply(second))
    # Neither file takes its name until both are whole.
    with ExitStack() as files:
        writers = [files.enter_context(replacing(p)).write if p else show_bytes for p in paths]
        for data, write in zip(results, writers):
            for piece in weka_file(data, chosen.dialect, decimals):
                write(piece)
    if "json" in values:
        show_json({"outputs": [_summary(*pair) for pair in zip(results, paths)]})
    return 0


def _output_paths(values: Values) -> list[str | None]:
    """None stands for standard output."""
    paths = [values.get("output")]
    if "batch" in values:
        require("second_input" in values, "-b needs the second file: -r FILE.")
        paths.append(values.get("second_output"))
    else:
        require(not {"second_input", "second_output"} & set(values), "-r and -s go with -b.")
    paths = [None if path == "-" else path for path in paths]
    files = [os.path.realpath(path) for path in paths if path]
    require(len(set(files)) == len(files), "-o and -s name the same file.")
    is_printing = len(files) < len(paths)
    require(not (is_printing and "json" in values), "--json needs -o FILE, and with -b, -s FILE.")
    protect_inputs(paths, [values.get("input"), values.get("second_input")])
    for path in filter(None, paths):
        note_other_ending(path)
    return paths


def _first_file(values: Values) -> Dataset:
    is_piped = sys.stdin is not None and not sys.stdin.isatty()
    require("input" in values or is_piped, "give -i FILE, or pipe the data in.")
    return read_data(values.get("input", "-"), values)


def _summary(data: Dataset, path: str | None) -> dict[str, object]:
    names = [attribute.name for attribute in data.attributes]
    return {"output": path, "relation": data.relation, "rows": len(data), "attributes": names}
