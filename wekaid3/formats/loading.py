"""Reading any file that we know, with the reader that suits it."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from wekaid3.data.dataset import Dataset
from wekaid3.data.matching import match
from wekaid3.formats.arff import reader as arff_reader
from wekaid3.formats.options import ReadOptions
from wekaid3.options.flags import require
from wekaid3.support.errors import DataError, UsageError
from wekaid3.support.files import PathLike, read_text

if TYPE_CHECKING:
    from pandas import DataFrame

Source: TypeAlias = Union[Dataset, PathLike, Mapping[str, Any], "DataFrame"]
FORMATS = ("arff", "table", "names", "census")
_DEFAULTS = ReadOptions()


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
        data = _with_class(source, options, like)
    else:
        data = _from_memory(source, options, like)
    return data if like is None else match(data, like, needs_class=needs_class)


def _from_memory(source: Any, options: ReadOptions, like: Dataset | None) -> Dataset:
    from wekaid3.formats.class_type import with_nominal_class
    from wekaid3.formats.frames import from_frame, from_liac

    if isinstance(source, Mapping):
        return _with_class(from_liac(source), options, like)
    if not hasattr(source, "iloc") or not hasattr(source, "columns"):
        kinds = "a path, a Dataset, a DataFrame or a liac-arff dictionary"
        raise UsageError(f"expected {kinds}, not {type(source).__name__}.")
    data = _with_class(from_frame(source, options.nominal), options, like)
    return data if like is not None or options.numeric_class else with_nominal_class(data)


def _with_class(data: Dataset, options: ReadOptions, like: Dataset | None) -> Dataset:
    return data if options.target is None or like is not None else data.with_class(options.target)


def read_or_faults(
    path: str, options: ReadOptions = _DEFAULTS, like: Dataset | None = None
) -> Iterator[Dataset | DataError]:
    """The data set or, if there is any fault, as many of them as one pass can find."""
    require(options.format in (None, *FORMATS), f"the format must be one of {', '.join(FORMATS)}.")
    require(not options.features or options.format == "names", "--features goes with --from names.")
    try:
        for result in _results(path, options, like):
            yield _with_class(result, options, like) if isinstance(result, Dataset) else result
    except DataError as error:
        yield error


def _results(
    path: str, options: ReadOptions, like: Dataset | None
) -> Iterator[Dataset | DataError]:
    text = "" if options.format == "census" else read_text(path)
    kind = options.format or ("arff" if _is_arff(path, text) else "table")
    if kind == "table":
        from wekaid3.formats.table import reader as tables

        return tables.read_or_faults(text, path, options, like)
    if like is None and (options.nominal or options.numeric_class):
        raise UsageError(f"--nominal and --numeric-class are for tables, and {path} is not one.")
    if kind == "names":
        from wekaid3.formats import names

        return names.read_or_faults(text, path, options.features)
    if kind == "census":
        from wekaid3.formats.census import read_census

        return iter([read_census(path)])
    return arff_reader.read_or_faults(text, path)


def is_named_arff(path: str) -> bool:
    return path.lower().endswith((".arff", ".arff.gz", ".arff.zip"))


def _is_arff(path: str, text: str) -> bool:
    return is_named_arff(path) or bool(re.match(r"(?i)(?:\s|%.*)*+@(?:relation|attribute)", text))
