"""Finding a learner or filter by name. Its module is imported only then, to keep runs short."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from wekaid3.java.strings import split_options
from wekaid3.options.scheme import Scheme
from wekaid3.support.errors import UsageError, did_you_mean


class UnknownNameError(UsageError):
    """No learner or filter has this name."""


class Catalogue:
    def __init__(self, what: str, package: str, modules: dict[str, str], lacking: str) -> None:
        """`modules` has each class's module. `lacking` names Weka's classes that people ask for."""
        self.what, self._package, self.built_in, self._lacking = what, package, modules, lacking
        self._defined: set[type[Scheme]] = set()
        self._outsiders: dict[str, type[Scheme]] = {}

    def __iter__(self) -> Iterator[str]:
        """The names that the classes have in Python."""
        return iter([*self.built_in, *self._outsiders])

    def add(self, kind: type[Scheme]) -> None:
        """Called for every subclass, so that a user's own is found once it has been defined."""
        self._defined.add(kind)
        if not kind.__module__.startswith(f"{self._package}."):
            self._outsiders[kind.__name__] = kind

    def __getitem__(self, name: str) -> Any:
        if name not in self.built_in:
            return self._outsiders[name]
        return getattr(import_module(f"{self._package}.{self.built_in[name]}"), name)

    def matches(self, name: str) -> list[type[Scheme]]:
        """The classes with this Weka name, in full or by its last words, or this Python name."""
        wanted = f".{name.removeprefix('.').lower()}"
        last = wanted.rpartition(".")[2]
        # In Python, the supervised one of two namesakes has a prefix.
        likely = [self[own] for own in self.built_in if own.lower() in (last, f"supervised{last}")]
        return [
            kind
            for kind in likely or self._outsiders.values()
            if f".{kind.weka_name}".lower().endswith(wanted) or kind.__name__ == name
        ]

    def find(self, name: str) -> type[Scheme]:
        found = self.matches(name)
        if len(found) > 1:
            names = (".".join(kind.weka_name.split(".")[-3:]) for kind in found)
            raise UsageError(f"say {' or '.join(names)}.")
        if not found:
            raise self._unknown(name)
        return found[0]

    def lacks(self, name: str) -> bool:
        """Whether the name is plainly that of a Weka class of this kind, which we do not have."""
        return name.rpartition(".")[2].lower() in self._lacking.lower().split()

    def _unknown(self, name: str) -> UsageError:
        last = name.rpartition(".")[2]
        ours = f"The {self.what}s are {', '.join(self.built_in)}."
        if self.lacks(name) or (name.startswith("weka.") and last not in self.built_in):
            return UnknownNameError(f"{last} is a Weka class that wekaid3 lacks. {ours}")
        advice = did_you_mean(last, list(self)) or ours
        return UnknownNameError(f"there is no {self.what} {name!r}. {advice}")

    def make(self, spec: str | Sequence[str] | Scheme, weka: str = "3.8") -> Any:
        """From a name and flags, as one string such as `IBk -K 5` or as words; or as it is."""
        if type(spec) in self._defined:
            return spec
        words = split_options(spec) if isinstance(spec, str) else spec
        if not isinstance(words, list | tuple) or not all(isinstance(w, str) for w in words):
            raise UsageError(f"expected a {self.what} or its name, not {spec!r}.")
        name, *flags = words or [""]
        # As in -W "J48 -U".
        if " " in name.strip():
            name, *flags = split_options(name) + flags
        return self.find(name).from_words(flags, weka)
