"""Grouping files by name into training files and the test file that goes with them."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from wekaid3.formats.loading import is_named_arff
from wekaid3.support.errors import DataError, note
from wekaid3.support.files import stem

_DATA_FILE = re.compile(r"(?i)[^.].*\.(arff|csv|tsv)(\.gz)?")
_SUFFIX = re.compile(r"(?i)(?:^|[-_. ])(\d+|train(?:ing)?|test(?:ing)?)$")


class Family(NamedTuple):
    name: str
    training: list[str]
    test: str | None


@cache
def _read_name(path: str) -> tuple[str, tuple[str, ...], bool]:
    """The family's name, the numbers that follow it, and whether this is a test file."""
    name, suffixes = stem(path), list[str]()
    while match := _SUFFIX.search(name):
        name, suffixes = name[: match.start()], [match[1].lower(), *suffixes]
    return name, tuple(filter(str.isdecimal, suffixes)), any(s.startswith("test") for s in suffixes)


def _data_files(folder: str) -> list[str]:
    names = sorted(name for name in os.listdir(folder or ".") if _DATA_FILE.fullmatch(name))
    # A table beside an ARFF file of the same name is taken to be its source.
    converted = {stem(name) for name in names if is_named_arff(name)} | {"results"}
    return [
        os.path.join(folder, name)
        for name in names
        if is_named_arff(name) or stem(name) not in converted
    ]


def find_families(paths: Sequence[str], test: str | None = None) -> list[Family]:
    given = [
        file for path in paths for file in (_data_files(path) if os.path.isdir(path) else [path])
    ]
    files = list({os.path.realpath(file): file for file in given}.values())
    members: dict[tuple[str, str, str | None], list[str]] = {}
    tests_in: dict[str, list[str]] = {}
    for file in files:
        name, numbers, is_test = _read_name(file)
        folder = os.path.dirname(file)
        if is_test or (test and os.path.realpath(file) == os.path.realpath(test)):
            continue
        if folder not in tests_in:
            beside = _data_files(folder) if os.path.isdir(folder or ".") else []
            tests_in[folder] = [f for f in beside if _read_name(f)[2]]
        own_test = (
            test or _test_for(name, numbers, tests_in[folder]) or _test_for(name, numbers, files)
        )
        members.setdefault((name, folder, own_test), []).append(file)
    if not members:
        raise DataError("found no training files (.arff, .csv or .tsv).", ", ".join(paths))
    used = {os.path.realpath(own_test) for _, _, own_test in members if own_test}
    for file in files:
        if _read_name(file)[2] and os.path.realpath(file) not in used and not test:
            note(f"{file} is named as a test file, but no training file goes with it.")
    families, seen = [], Counter[str]()
    for (name, folder, own_test), training in sorted(members.items(), key=lambda item: item[0][:2]):
        name = name or os.path.basename(os.path.abspath(folder))
        seen[name] += 1
        families.append(
            Family(name if seen[name] == 1 else f"{name} ({seen[name]})", training, own_test)
        )
    return families


def _test_for(name: str, numbers: tuple[str, ...], files: list[str]) -> str | None:
    """`monks-1-test` goes with `monks-1-train` only; `monks-test` with any."""
    for length in range(len(numbers), -1, -1):
        for file in files:
            if _read_name(file) == (name, numbers[:length], True):
                return file
    return None
