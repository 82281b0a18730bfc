"""A command line that begins with the name of a filter or an evaluator."""

import os
from collections.abc import Sequence
from typing import Any

from wekaid3.cli.options import Values
from wekaid3.options.catalogue import Catalogue
from wekaid3.options.flags import Flag, take_flags, unknown_word
from wekaid3.support.errors import UsageError


def scheme_and_values(
    catalogue: Catalogue, words: Sequence[str], flags: Sequence[Flag]
) -> tuple[Any, Values]:
    """What the first word names, with its own flags; and the values of the command's `flags`."""
    kind = catalogue.find(words[0])
    values, own_words = take_flags(words[1:], flags)
    if others := take_flags(own_words, kind.flags)[1]:
        if any(map(os.path.isfile, own_words)):
            raise UsageError("to read a file, give it after -i.")
        raise unknown_word(others[0], [*flags, *kind.flags], kind.weka_name.rpartition(".")[2])
    return kind.from_words(own_words, values.get("weka", "3.8")), values
