"""An option, declared once: its flag, help, checks, Weka's echo, saved key and parameter."""

import math
from collections.abc import Callable, Mapping
from dataclasses import field
from numbers import Integral, Real
from typing import Any, NamedTuple

from wekaid3.java.numbers import java_text
from wekaid3.options.flags import Flag, real, whole
from wekaid3.support.errors import UsageError

_WANTED = {int: "a whole number", float: "a number", bool: "True or False", str: "text"}


class Option(NamedTuple):
    default: Any
    # As in "-K N". Empty for an option that only Python has.
    usage: str
    help: str
    least: float | None = None
    most: float | None = None
    choices: tuple[str, ...] = ()
    # The option has a use only with this switch on, or only with all of these off.
    only_with: str = ""
    unless: tuple[str, ...] = ()
    # Turns what was given into the value, where that is no plain number, switch or text.
    convert: Callable[[Any], Any] | None = None
    repeats: bool = False
    # How Weka echoes the value, if not as Java prints it.
    show: Callable[[Any], str] | None = None
    # These two come from the field that declares it.
    name: str = ""
    kind: Any = None

    @property
    def word(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def flag(self) -> Flag:
        read = {int: whole, float: real}.get(self.kind, str)
        is_shown = self.kind is not bool and self.default not in (None, "", ())
        default = str(self.default).removesuffix(".0")
        help = f"{self.help} ({default})" if is_shown else self.help
        return Flag(self.usage, self.name, help, read, self.repeats)

    def checked(self, value: Any) -> Any:
        """The value in its declared type. Raises UsageError if it has none, or is out of range."""
        if self.convert:
            return self.convert(value)
        if value is None and self.default is None:
            return None
        if not _is_of_kind(value, self.kind):
            raise self._refusal(_WANTED[self.kind], value)
        if self.choices and value not in self.choices:
            raise self._refusal(" or ".join(self.choices), value)
        if self.least is not None and value < self.least:
            raise self._refusal(f"{self.least:,} or more", value)
        if self.most is not None and value > self.most:
            raise self._refusal(f"{self.most:,} or less", value)
        return self.kind(value)

    def _refusal(self, wanted: str, value: Any) -> UsageError:
        title = f"{self.word} ({self.name})" if self.usage else self.name
        return UsageError(f"{title} must be {wanted}, not {value!r}.")

    def words(self, value: Any) -> list[str]:
        """The value as a command line gives it."""
        if value is None or value is False:
            return []
        if value is True:
            return [self.word]
        show = self.show or (java_text if self.kind is float else str)
        values = value if self.repeats else [value]
        return [word for each in values for word in (self.word, show(each))]

    def is_idle(self, values: Mapping[str, Any]) -> bool:
        """Whether the other options leave this one without a use."""
        lacks_switch = bool(self.only_with) and not values.get(self.only_with)
        return lacks_switch or any(values.get(name) for name in self.unless)


def option(default: Any, usage: str, help: str, **rules: Any) -> Any:
    """A field of a learner or filter. `rules` are the further fields of Option."""
    return field(default=default, metadata={"option": Option(default, usage, help, **rules)})


def _is_of_kind(value: Any, kind: type) -> bool:
    if kind is bool:
        return not hasattr(value, "__len__") and value in (False, True)
    if kind is str:
        return isinstance(value, str)
    if isinstance(value, bool) or not isinstance(value, Real):
        return False
    if isinstance(value, Integral):
        return True
    return math.isfinite(value) and (kind is float or float(value).is_integer())
