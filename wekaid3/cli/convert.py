"""`wekaid3 convert`: tables, names lists and census files as ARFF."""

import re
from collections.abc import Sequence

from wekaid3.api.files import write
from wekaid3.cli.console import show_json, tell
from wekaid3.cli.options import CLASS, JSON, READING, flags_and_files, help_page, needed, read_data
from wekaid3.cli.outputs import check_outputs
from wekaid3.formats.arff.header import TableNamedArffError
from wekaid3.options.flags import Flag
from wekaid3.support.errors import DataError, counted, note, require


def _row_range(word: str) -> slice:
    match = re.fullmatch(r"([1-9]\d*)?(-)?([1-9]\d*)?", word)
    if not match or not word:
        raise ValueError("expected rows counted from 1, as in 1-5000 or 10001-.")
    first, last = int(match[1] or 1), match[3] if match[2] else match[1]
    if last and int(last) < first:
        raise ValueError("the last row comes before the first.")
    return slice(first - 1, int(last) if last else None)


_OUTPUT = Flag("-o FILE", "output", "the ARFF file to write")
_FLAGS = [
    _OUTPUT,
    Flag("--rows RANGE", "rows", "only these rows: 1-5000, 10001-", _row_range),
    JSON,
]
_OPENING = """
Examples:
  wekaid3 convert grades.csv -o grades.arff --class passed
  wekaid3 convert australian.dat -o statlog.arff --no-header --nominal 1,4-6,last --rows 1-490
  wekaid3 convert training.data -o names.arff --from names
  wekaid3 convert csv_pdc.zip -o census.arff --from census --rows 1-5000

The class becomes the last attribute. Slices of one file get the same header.
"""


def help_text(words: Sequence[str]) -> str:
    return help_page(_OPENING, {"Output": _FLAGS, "Input": [CLASS, *READING]})


def run(words: Sequence[str]) -> int:
    values, files = flags_and_files(words, [*_FLAGS, CLASS, *READING], "convert")
    require(len(files) == 1, "give one file to convert.")
    output = needed(values, _OUTPUT)
    check_outputs({"output": output}, files)
    try:
        data = read_data(files[0], values)
    except TableNamedArffError:
        if "format" in values:
            raise
        data = read_data(files[0], values | {"format": "table"})
    if rows := values.get("rows"):
        if rows.start >= len(data):
            raise DataError(f"--rows starts beyond its {counted(len(data), 'row')}.", data.path)
        if rows.stop and rows.stop > len(data):
            note(f"{data.path} has only {counted(len(data), 'row')}.")
        data = data.take(rows)
    write(data.select([*data.inputs, data.class_index]), output)
    if "json" in values:
        show_json(
            {
                "output": output,
                "rows": len(data),
                "attributes": len(data.attributes),
                "class": data.target.name,
            }
        )
    else:
        tell(f"wrote {counted(len(data), 'row')} of {len(data.attributes)} attributes to {output}.")
    return 0
