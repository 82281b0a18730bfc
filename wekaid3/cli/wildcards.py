"""Expanding the wildcards that the shell left alone."""

import os
from collections.abc import Sequence
from types import ModuleType

from wekaid3.options.flags import Flag
from wekaid3.support.errors import listed, require
from wekaid3.support.wildcards import matching_paths

_READ_ONE_FILE = ("-t", "-T", "--validation")


def with_wildcards_expanded(words: Sequence[str], command: ModuleType) -> list[str]:
    """Only names of files to read are expanded: `--missing ?` and `-o out*` stay as they are."""
    one_value = _flags_of_one_value(command)
    expanded = []
    for before, word in zip(["", *words], words):
        if before in _READ_ONE_FILE:
            paths = matching_paths(word)
            require(len(paths) == 1, f"{before} takes one file, but {word} fits {listed(paths)}.")
        elif before in one_value or word.startswith("-"):
            paths = [word]
        else:
            paths = matching_paths(word)
        # A file that was found must not pass for a flag.
        expanded += [os.path.join(".", p) if p != word and p[0] == "-" else p for p in paths]
    return expanded


def _flags_of_one_value(command: ModuleType) -> set[str]:
    """The names of those, among the lists of flags that the command's module holds."""
    lists = [value for value in vars(command).values() if isinstance(value, list | tuple)]
    values = {f.name: f.value_name for flags in lists for f in flags if isinstance(f, Flag)}
    return {name for name, value in values.items() if value and not value.endswith(("]", "..."))}
