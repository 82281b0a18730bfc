"""Choosing the command, and turning its errors into messages and exit statuses."""

import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import numpy as np

from wekaid3 import __version__
from wekaid3.cli import COMMANDS
from wekaid3.cli.console import show, tell
from wekaid3.filters import FILTERS
from wekaid3.formats.idle import noting_idle_options
from wekaid3.learners import LEARNERS
from wekaid3.support.errors import Error, Note, UsageError


def main(arguments: Sequence[str]) -> int:
    words = list(arguments)
    if words[:1] == ["help"]:
        words = [*words[1:], "-h"]
    name = words.pop(0) if words and words[0] in COMMANDS else _command_for(words)
    command = import_module(f"wekaid3.cli.{name}")
    # As in diff(1), 1 is taken: it means "different".
    trouble = 2 if name == "diff" else 1
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        warnings.simplefilter("default", Note)
        warnings.showwarning = _show_note
        try:
            if "--version" in words:
                show(f"wekaid3 {__version__}\n")
                return 0
            if not arguments or {"-h", "-help", "--help"} & set(words):
                show(command.help_text(words))
                return 0 if arguments else 2
            if name in COMMANDS:
                from wekaid3.cli.wildcards import with_wildcards_expanded

                words = with_wildcards_expanded(words, command)
            with noting_idle_options():
                return int(command.run(words))
        except UsageError as error:
            tell(f"{error}\nSee `{_help_command(name, words)}`.")
            return 2
        except Error as error:
            tell(str(error))
        except MemoryError:
            tell("there is not enough memory for this. Use fewer rows, attributes or labels.")
        except BrokenPipeError:
            raise
        except OSError as error:
            tell(f"{error.filename or 'output'}: {error.strerror or error}.")
    return trouble


def _command_for(words: Sequence[str]) -> str:
    """The command that runs a Weka class. Each takes the class's name as its first word."""
    name = words[0] if words else ""
    if name.startswith("weka.filters.") or FILTERS.matches(name) or FILTERS.lacks(name):
        return "filter"
    return "rank" if name.lower().endswith(("attributeeval", "subseteval")) else "train"


def _help_command(name: str, words: Sequence[str]) -> str:
    from wekaid3.filters.ranking import EVALUATORS

    catalogue = {"filter": FILTERS, "rank": EVALUATORS, "train": LEARNERS}.get(name)
    if catalogue is not None and words and len(catalogue.matches(words[0])) == 1:
        return f"wekaid3 {words[0]} -h"
    return f"wekaid3 {name} -h" if name in COMMANDS else "wekaid3 -h"


def _show_note(message: Warning | str, *details: Any, **more: Any) -> None:
    tell(f"note: {message}")
