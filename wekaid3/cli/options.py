"""Flags that several commands share, and help made from flags."""

from collections.abc import Sequence
from typing import Any

from wekaid3.data.dataset import Dataset
from wekaid3.formats.loading import DECIMAL_MARKS, FORMATS, as_dataset
from wekaid3.formats.options import ReadOptions
from wekaid3.options.flags import Flag, one_of, take_flags, unknown_word, whole
from wekaid3.support.errors import UsageError, require

Values = dict[str, Any]

TRAIN = Flag("-t FILE", "train", "the training file: ARFF, a table or a workbook; - for stdin")
TEST = Flag("-T FILE", "test", "the test file")
TEST_SHEET = Flag("--test-sheet NAME", "test_sheet", "the sheet of -T, if it is another")
CLASS = Flag(
    "-c N",
    "target",
    "the class attribute: a number from 1, first or last (default)",
    # As in Weka, a number is a position, even where columns are named 0, 1, 2.
    lambda word: int(word) if word.isdecimal() else word,
)
FOLDS = Flag("-x N", "folds", "the folds for cross-validation (10)", whole)
SEED = Flag("-s N", "seed", "the seed for folds and splits (1)", whole)
WEKA = Flag(
    "--weka VERSION", "weka", "the Weka to match: 3.8 (default) or 3.6", one_of("3.8", "3.6")
)
JSON = Flag("--json", "json", "give the result as JSON")
READING = [
    Flag("--class NAME", "target", "the class attribute, by name"),
    Flag("--ignore RANGE", "ignore", "leave out these columns, as in id,4-6"),
    Flag("--use RANGE", "use", "keep only these columns, and the class"),
    Flag("--nominal RANGE", "nominal", "columns that hold labels, as in 1,4-6,last"),
    Flag("--numeric-class", "numeric_class", "keep a table's class of a few whole numbers numeric"),
    Flag("--missing WORDS", "missing", "all that means missing besides ?, as in NA,-999"),
    Flag("--no-header", "no_header", "the table's first row is data"),
    Flag("--header", "header", "the table's first row is names"),
    Flag("--decimal MARK", "decimal", "point or comma", one_of(*DECIMAL_MARKS)),
    Flag("--encoding NAME", "encoding", "the text's encoding, as in cp1251"),
    Flag("--sheet NAME", "sheet", "a workbook's sheet, by name or number"),
    Flag("--from KIND", "format", "names, census, table or arff", one_of(*FORMATS)),
    Flag("--features LIST", "features", "with --from names: which, by name or as in 1-6"),
]


def pick(values: Values, fields: Sequence[str]) -> Values:
    return {field: values[field] for field in fields if field in values}


def reading_keywords(values: Values) -> Values:
    return pick(values, ReadOptions._fields)


def read_options(values: Values) -> ReadOptions:
    return ReadOptions(**reading_keywords(values))


def read_data(path: str, values: Values, like: Dataset | None = None) -> Dataset:
    return as_dataset(path, like, read_options(values))


def read_test(values: Values, like: Dataset) -> Dataset | None:
    """The rows of -T, if it is given."""
    if "test" not in values:
        require("test_sheet" not in values, "--test-sheet goes with -T.")
        return None
    if "test_sheet" in values:
        values = values | {"sheet": values["test_sheet"]}
    return read_data(values["test"], values, like)


def needed(values: Values, flag: Flag) -> Any:
    if flag.field not in values:
        raise UsageError(f"give {flag.usage}: {flag.help}.")
    return values[flag.field]


def flags_and_files(
    words: Sequence[str], flags: Sequence[Flag], command: str
) -> tuple[Values, list[str]]:
    values, files = take_flags(words, flags)
    for word in files:
        if word.startswith("-") and word != "-":
            raise unknown_word(word, flags, f"wekaid3 {command}")
    return values, files


def help_page(opening: str, sections: dict[str, Sequence[Flag]]) -> str:
    def line(flag: Flag) -> str:
        return f"  {flag.usage:20}  {flag.help}\n"

    parts = (
        f"\n{title}\n{''.join(map(line, flags))}" for title, flags in sections.items() if flags
    )
    return opening.strip() + "\n" + "".join(parts)
