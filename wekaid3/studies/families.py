"""Grouping files by name into training files and the test file that goes with them."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wekaid3.formats.loading import is_named_arff
from wekaid3.support.errors import DataError, note
from wekaid3.support.files import stem

_DATA_FILE = re.compile(r"(?i)[^.].*\.(arff|csv|tsv)(\.gz)?")
_TRAIN, _TEST = "train(?:ing)?", "test(?:ing)?"
_SUFFIX = re.compile(rf"(?i)(?:^|[-_. ])(\d+|{_TRAIN}|{_TEST})$")
# Words that only a capital or a digit sets apart: wTrain, hw1test, train2. Not contest.
_JOINED = re.compile(
    r"(?:(?<![^\W\d_])|(?=T[re])|(?<=[a-z])(?=T))"
    rf"(?P<word>(?i:{_TRAIN}|{_TEST}))(?P<number>\d*)(?=$|[-_. ])"
)


class Family(NamedTuple):
    name: str
    training: list[str]
    test: str | None


class _Name(NamedTuple):
    family: str
    # Those that follow the family's name.
    numbers: tuple[str, ...]
    is_test: bool


def _parsed(name: str) -> _Name:
    suffixes = list[str]()
    while match := _SUFFIX.search(name):
        name, suffixes = name[: match.start()], [match[1].lower(), *suffixes]
    is_test = any(suffix.startswith("test") for suffix in suffixes)
    return _Name(name, tuple(filter(str.isdecimal, suffixes)), is_test)


def _read_name(path: str) -> _Name:
    def set_apart(match: re.Match[str]) -> str:
        before = "_" if match.string[: match.start()][-1:].isalnum() else ""
        return before + "_".join(filter(None, match.groups()))

    name = stem(path)
    parsed = _parsed(spaced := _JOINED.sub(set_apart, name))
    # The family keeps its own spelling if the word is no suffix, as in `myTrain_data`.
    return _parsed(name) if parsed.family == spaced else parsed


def _is_plainly_test(path: str) -> bool:
    """`blood_test` is. `bloodTest` and `test1` are test files only if they have a training file."""
    return _parsed(stem(path)).is_test


def _around(word: str, path: str) -> list[tuple[str, str]]:
    """What stands before and after `word`, for each place that it has in the file's name."""
    name = stem(path).casefold()
    return [(name[: match.start()], name[match.end() :]) for match in re.finditer(word, name)]


class _TestIndex:
    """Finds a training file's test file among some files. The first of equals wins."""

    def __init__(self, files: Sequence[str]) -> None:
        self._twins: dict[tuple[str, str], str] = {}
        self._by_family: dict[tuple[str, tuple[str, ...]], str] = {}
        for file in reversed(files):
            self._twins |= dict.fromkeys(_around(_TEST, file), file)
            if (name := _read_name(file)).is_test:
                self._by_family[name.family.casefold(), name.numbers] = file

    def test_for(self, path: str) -> str | None:
        """The same name with test for train; or else the family's, by as many numbers as fit."""
        name = _read_name(path)
        if name.is_test:
            return None
        found = [self._twins.get(rest) for rest in _around(_TRAIN, path)]
        for length in range(len(name.numbers), -1, -1):
            found.append(self._by_family.get((name.family.casefold(), name.numbers[:length])))
        return next(filter(None, found), None)


def _data_files(folder: str) -> list[str]:
    names = sorted(name for name in os.listdir(folder or ".") if _DATA_FILE.fullmatch(name))
    # A table beside an ARFF file of the same name is taken to be its source.
    converted = {stem(name) for name in names if is_named_arff(name)} | {"results"}
    return [
        os.path.join(folder, name)
        for name in names
        if is_named_arff(name) or stem(name) not in converted
    ]


def files_in(path: str) -> list[str]:
    """The data files of a folder, or the path itself."""
    return _data_files(path) if os.path.isdir(path) else [path]


def find_families(paths: Sequence[str], test: str | None = None) -> list[Family]:
    given = [file for path in paths for file in files_in(path)]
    files = list({os.path.realpath(file): file for file in given}.values())
    paired = _test_files(files)
    used = {os.path.realpath(file) for file in (test, *paired.values()) if file}
    members: dict[tuple[str, str, str | None], list[str]] = {}
    unused = [file for file in files if os.path.realpath(file) not in used]
    for file in unused:
        if not _is_plainly_test(file):
            name = stem(file) if _read_name(file).is_test else _read_name(file).family
            members.setdefault((name, os.path.dirname(file), test or paired[file]), []).append(file)
    if not members:
        raise DataError("found no training files (.arff, .csv or .tsv).", ", ".join(paths))
    for file in unused:
        if _is_plainly_test(file) and not test:
            note(f"{file} is named as a test file, but no training file goes with it.")
    families, seen = [], Counter[str]()
    for (name, folder, own_test), training in sorted(members.items(), key=lambda item: item[0][:2]):
        name = name or os.path.basename(os.path.abspath(folder))
        seen[name] += 1
        families.append(
            Family(name if seen[name] == 1 else f"{name} ({seen[name]})", training, own_test)
        )
    return families


def _test_files(files: Sequence[str]) -> dict[str, str | None]:
    """Each file's test file: from its own folder, or else from among `files`."""
    beside = {
        folder: _TestIndex(_data_files(folder) if os.path.isdir(folder or ".") else [])
        for folder in set(map(os.path.dirname, files))
    }
    given = _TestIndex(files)
    return {
        file: beside[os.path.dirname(file)].test_for(file) or given.test_for(file) for file in files
    }
