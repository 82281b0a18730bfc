"""What learners and filters share: a Weka class name, and options that are dataclass fields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from types import NoneType
from typing import Any, ClassVar, Self, get_args, get_type_hints

from wekaid3.java.dialect import Dialect, dialect_named
from wekaid3.java.strings import join_options
from wekaid3.options.declaring import Option, option
from wekaid3.options.flags import Flag, as_default, read_flags
from wekaid3.support.errors import UsageError

# The option that holds the learner inside another. Its own flags follow `--`.
INNER = "learner"


class _Flags:
    def __get__(self, scheme: object, kind: type["Scheme"]) -> Sequence[Flag]:
        own = [each.flag for each in kind.options() if each.usage]
        return own + [as_default(usage, value) for usage, value in kind.defaults_only.items()]


@dataclass(frozen=True, kw_only=True)
class Scheme:
    """Subclasses are frozen dataclasses too, with a field made by `option` for each option."""

    weka: str = option("3.8", "", "the Weka to match", choices=("3.8", "3.6"))

    weka_name: ClassVar[str]
    # Flags that we take only with Weka's default value, so that a pasted scheme runs.
    defaults_only: ClassVar[Mapping[str, str]] = {}
    # Weka's wrappers give such a scheme a new `seed`.
    is_randomizable: ClassVar[bool] = False
    # Without this, Weka's wrappers resample weighted rows first.
    takes_weights: ClassVar[bool] = True
    # False where we match only Weka 3.8.
    has_old_dialect: ClassVar[bool] = True
    flags = _Flags()

    def __init_subclass__(cls) -> None:
        if "weka_name" not in vars(cls):
            cls.weka_name = f"{cls.__module__}.{cls.__name__}"

    def __post_init__(self) -> None:
        if self.weka == "3.6" and not self.has_old_dialect:
            raise UsageError(f"{self.name} matches Weka 3.8 only. Leave out --weka 3.6.")
        for each in self.options():
            value = _in_dialect(each.checked(getattr(self, each.name)), self.weka)
            object.__setattr__(self, each.name, value)
        for each in self.options():
            if each.is_idle(vars(self)) and getattr(self, each.name) != each.default:
                raise self._idle_error(each)

    def _idle_error(self, idle: Option) -> UsageError:
        word_of = {each.name: each.word for each in self.options()}
        if rivals := [word_of[name] for name in idle.unless if getattr(self, name)]:
            return UsageError(f"{idle.word} ({idle.name}) has no use with {rivals[0]}.")
        return UsageError(f"{idle.word} ({idle.name}) goes with {word_of[idle.only_with]}.")

    @classmethod
    @cache
    def options(cls) -> tuple[Option, ...]:
        """In the order of declaration. A plain field is an option that only Python has."""
        found = []
        for each in fields(cls):
            kind = get_type_hints(cls)[each.name] if isinstance(each.type, str) else each.type
            if NoneType in get_args(kind):
                kind = get_args(kind)[0]
            declared = each.metadata.get("option") or Option(each.default, "", "")
            found.append(declared._replace(name=each.name, kind=kind))
        return tuple(found)

    @classmethod
    def from_words(cls, words: Sequence[str], weka: str = "3.8") -> Self:
        inner = next((each for each in cls.options() if each.name == INNER), None)
        end = words.index("--") if inner and "--" in words else len(words)
        values = read_flags(words[:end], cls.flags, cls.weka_name.rpartition(".")[2])
        if inner:
            values[INNER] = [values.get(INNER, inner.default), *words[end + 1 :]]
        return cls(weka=weka, **values)

    @classmethod
    def leniently(cls, **values: Any) -> Self:
        """As the constructor, but passing over options that have no use, as a grid's do."""
        for each in cls.options():
            if each.is_idle(values):
                values.pop(each.name, None)
        return cls(**values)

    @property
    def name(self) -> str:
        return self.weka_name.rpartition(".")[2]

    @property
    def dialect(self) -> Dialect:
        return dialect_named(self.weka)

    def seeded(self, seed: int) -> Self:
        """For a randomizable scheme."""
        changes: dict[str, Any] = {"seed": seed}
        return replace(self, **changes)

    def echoed(self) -> Sequence[str]:
        """The flags that Weka echoes, in its order."""
        return [flag.name for flag in self.flags if not flag.name.startswith("--")]

    def weka_options(self) -> list[str]:
        """The options as Weka echoes them, defaults included."""
        words_of = {
            usage.split()[0]: [usage.split()[0], value]
            for usage, value in self.defaults_only.items()
        }
        for each in self.options():
            words_of[each.word] = [] if each.is_idle(vars(self)) else self._words(each, True)
        return [word for flag in self.echoed() for word in words_of[flag]]

    def given_options(self) -> list[str]:
        """The fewest words that give these options, ours included."""
        changed = [
            each
            for each in self.options()
            if each.usage
            and getattr(self, each.name) != _in_dialect(each.checked(each.default), self.weka)
        ]
        changed.sort(key=lambda each: each.name == INNER)
        return [word for each in changed for word in self._words(each, False)]

    @property
    def has_own_options(self) -> bool:
        """Whether an option that Weka lacks is set, here or in the learner inside."""
        return any(word.startswith("--") and word != "--" for word in self.given_options())

    def _words(self, each: Option, in_full: bool) -> list[str]:
        value = getattr(self, each.name)
        if each.name != INNER:
            return each.words(value if in_full else _as_specs(value))
        own = value.weka_options() if in_full else value.given_options()
        return [each.word, value.weka_name, *(["--", *own] if own else [])]

    def spec(self) -> str:
        """The shortest text, with the full name, that gives this scheme."""
        return join_options([self.weka_name, *self.given_options()])

    def __str__(self) -> str:
        """As on the Explorer's `Scheme:` line."""
        return f"{self.weka_name} {join_options(self.weka_options())}"


def _as_specs(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_as_specs, value))
    return value.spec() if isinstance(value, Scheme) else value


def _in_dialect(value: Any, weka: str) -> Any:
    if isinstance(value, tuple):
        return tuple(_in_dialect(each, weka) for each in value)
    return replace(value, weka=weka) if isinstance(value, Scheme) and value.weka != weka else value
