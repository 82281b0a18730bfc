"""Reading any file that we know, with the reader that suits it."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.formats.arff import reader as arff_reader
from wekaid3.formats.choosing import with_choice, with_missing
from wekaid3.formats.given import remembering_rows
from wekaid3.formats.idle import record_reading
from wekaid3.formats.options import ReadOptions
from wekaid3.formats.roles import note_ids, note_remarks, with_settled_class
from wekaid3.support.errors import DataError, UsageError, note, require
from wekaid3.support.files import PathLike, beside, data_text, read_named_bytes, text_of

if TYPE_CHECKING:
    from pandas import DataFrame

Source: TypeAlias = Union[Dataset, PathLike, Mapping[str, Any], "DataFrame"]
Results: TypeAlias = Iterator[Dataset | DataError]
FORMATS = ("arff", "table", "names", "census")
DECIMAL_MARKS = ("point", "comma")
_DEFAULTS = ReadOptions()
# How .xlsx and .ods files start, and how .xls files do.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAVE_AS_ARFF = "Open it in Weka's Explorer and save it as ARFF."
# By its ending or its start, what a file is that we do not read.
_FOREIGN = [
    (".xrff", r"(?:<\?xml.*?>\s*)?<(?:!DOCTYPE )?dataset\b", f"XRFF. {_SAVE_AS_ARFF}"),
    (".json", r'\{\s*"(?:header|data)"\s*:', f"JSON, Weka's or any other. {_SAVE_AS_ARFF}"),
    (".html", r"(?i)<(?:!doctype|html|\?xml|table)\b", "an HTML or XML page. Get the raw file."),
]


def as_dataset(
    source: Source,
    like: Dataset | None = None,
    options: ReadOptions = _DEFAULTS,
    *,
    needs_class: bool = True,
) -> Dataset:
    """The data in `source`, matched to the header of `like` if that is given."""
    if isinstance(source, str | os.PathLike):
        data = next(read_or_faults(os.fspath(source), options, like))
        if isinstance(data, DataError):
            raise data
    elif isinstance(source, Dataset):
        record_reading("data", "object in memory", options)
        data = _as_asked(source, options, like)
    else:
        record_reading("data", "object in memory", options)
        data = remembering_rows(_from_memory(source))
        data = _reviewed(_as_asked(data, _inherited(options, like), like), options, like)
    if like is None:
        return data
    if options.ignore or options.use:
        # A saved model may not tell which columns were left out on purpose.
        names = tuple(attribute.name for attribute in data.attributes)
        like = replace(like, origin=like.origin._replace(columns=like.origin.columns or names))
    return match(data, like, needs_class=needs_class)


def _from_memory(source: Any) -> Dataset:
    from wekaid3.formats.frames import from_frame, from_liac

    if isinstance(source, Mapping):
        return from_liac(source)
    if not hasattr(source, "iloc") or not hasattr(source, "columns"):
        kinds = "a path, a Dataset, a DataFrame or a liac-arff dictionary"
        raise UsageError(f"expected {kinds}, not {type(source).__name__}.")
    return from_frame(source)


def _inherited(options: ReadOptions, like: Dataset | None) -> ReadOptions:
    """A test file has the training file's words for a missing value."""
    if like is None or options.missing is not None or like.origin.missing_words is None:
        return options
    return options._replace(missing=tuple(like.origin.missing_words))


def _as_asked(data: Dataset, options: ReadOptions, like: Dataset | None) -> Dataset:
    data = with_missing(data, options.missing_words)
    return with_choice(data, options) if like is None else data


def _reviewed(data: Dataset, options: ReadOptions, like: Dataset | None) -> Dataset:
    if like is not None:
        return data
    note_ids(data, options)
    note_remarks(data, options)
    return with_settled_class(data, options)


def read_or_faults(
    path: str, options: ReadOptions = _DEFAULTS, like: Dataset | None = None
) -> Results:
    """The data set or, if there is any fault, as many of them as one pass can find."""
    require(options.format in (None, *FORMATS), f"the format must be one of {', '.join(FORMATS)}.")
    require(options.decimal in (None, *DECIMAL_MARKS), "the decimal mark must be point or comma.")
    require(not options.features or options.format == "names", "--features goes with --from names.")
    require(not (options.header and options.no_header), "give --header or --no-header, not both.")
    try:
        for result in _results(path, _inherited(options, like), like):
            yield _reviewed(result, options, like) if isinstance(result, Dataset) else result
    except DataError as error:
        yield error


def _results(path: str, options: ReadOptions, like: Dataset | None) -> Results:
    if options.format == "census":
        from wekaid3.formats.census import read_census

        record_reading(path, "text file", options)
        return _declared(iter([read_census(path, options.encoding)]), options, like)
    raw, name = read_named_bytes(path)
    if raw.startswith(_WORKBOOK_STARTS):
        from wekaid3.formats.workbook import sheet_text

        record_reading(path, "workbook", options)
        text, separator = sheet_text(raw, path, options, like is not None)
        return _table(text, path, options, like, separator)
    record_reading(path, "text file", options)
    text = data_text(raw, path, options.encoding)
    del raw
    if options.format == "names":
        from wekaid3.formats import names

        return _declared(names.read_or_faults(text, path, options.features), options, like)
    if options.format == "arff" or (options.format is None and _is_arff(name, text)):
        optional = None if like is None else like.target.name
        results = arff_reader.read_or_faults(text, path, options.missing_words or (), optional)
        return _declared(results, options, like)
    if options.format is None:
        _refuse_foreign(name, text, path)
        if results_of_c45 := _c45(name, text, path, options):
            return _declared(results_of_c45, options, like)
    return _table(text, path, options, like)


def _table(
    text: str, path: str, options: ReadOptions, like: Dataset | None, separator: str | None = None
) -> Results:
    """A table's columns are chosen before they are typed, so that one left out has no faults."""
    from wekaid3.formats.table import reader as tables

    record_reading(path, "table", options)
    return tables.read_or_faults(text, path, options, like, separator)


def _declared(results: Results, options: ReadOptions, like: Dataset | None) -> Results:
    for result in results:
        if isinstance(result, Dataset):
            result = _as_asked(remembering_rows(result), options, like)
        yield result


def _c45(name: str, text: str, path: str, options: ReadOptions) -> Results | None:
    """None unless the file is one of C4.5's, or has a .names file beside it that is."""
    ending = os.path.splitext(name)[1].lower()
    if ending not in (".names", ".data", ".test"):
        return None
    from wekaid3.formats import c45

    if ending == ".names":
        declared, rows = c45.read_declarations(text), beside(path, name, ".data")
        if rows is None:
            raise DataError("there is no .data file of the same name beside it.", path)
        if declared is None:
            raise DataError(f"it is not in C4.5's form. Give {rows[1]} instead.", path)
        return c45.read_or_faults(data_text(*rows, options.encoding), declared, rows[1], options)
    for found in filter(None, (beside(path, name, end) for end in (".names", ".c45-names"))):
        declared = None
        # Prose may be in any encoding.
        with suppress(DataError):
            declared = c45.read_declarations(text_of(*found, options.encoding))
        if declared:
            note(f"{path}: took its columns from {found[1]}. --from table reads it without.")
            return c45.read_or_faults(text, declared, path, options)
        note(f"{path}: made no use of {found[1]}, which is not in C4.5's form.")
    return None


def _refuse_foreign(name: str, text: str, path: str) -> None:
    for ending, start, what in _FOREIGN:
        if name.lower().endswith(ending) or re.match(start, text[:8192].lstrip()):
            raise DataError(f"we do not read {what}", path)


def is_named_arff(path: str) -> bool:
    return path.lower().endswith((".arff", ".arff.gz", ".arff.zip"))


def _is_arff(name: str, text: str) -> bool:
    return is_named_arff(name) or bool(re.match(r"(?i)(?:\s|%.*)*+@(?:relation|attribute)", text))
