"""A learner with each combination of some values of its options."""

import math
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, NamedTuple, Self, TypeVar

from wekaid3.learners.base import Learner
from wekaid3.options.declaring import Option
from wekaid3.options.scheme import INNER, Scheme
from wekaid3.studies.entrants import short_spec, without_packages
from wekaid3.support.errors import UsageError, did_you_mean, require

SomeScheme = TypeVar("SomeScheme", bound=Scheme)
# Values by option. `learner.min_leaf` is an option of the learner inside.
Settings = dict[str, Any]

MOST_COMBINATIONS = 10_000
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Grid(NamedTuple):
    untuned: Learner
    varied: list[str]
    # In the order given. Settings leave out an option that the others make useless, as -U does -C.
    candidates: dict[Learner, Settings]

    @classmethod
    def of(cls, learner: Learner, vary: Mapping[str, Iterable[Any]]) -> Self:
        example = f"as in --vary NAME=1,2,3. {_options_text(learner)}"
        require(vary, f"say which options of {learner.name} to try, {example}")
        axes = {name: _listed(name, values) for name, values in vary.items()}
        size = math.prod(map(len, axes.values()))
        require(size <= MOST_COMBINATIONS, f"over {MOST_COMBINATIONS:,} combinations. Vary fewer.")
        candidates: dict[Learner, Settings] = {}
        for values in product(*axes.values()):
            candidate, used = _with_settings(learner, dict(zip(axes, values)))
            candidates.setdefault(candidate, {name: used[name] for name in axes if name in used})
        for name in axes:
            is_used = any(name in settings for settings in candidates.values())
            require(is_used, f"{name} has no use with the other options of {short_spec(learner)}.")
        return cls(learner, list(axes), candidates)


def _listed(name: str, values: Any) -> list[Any]:
    is_many = isinstance(values, Iterable) and not isinstance(values, str)
    require(is_many and (values := list(values)), f"give a list of values for {name}.")
    return list(values)


def _with_settings(scheme: SomeScheme, settings: Settings) -> tuple[SomeScheme, Settings]:
    """The changed scheme, and the settings that have a use, as plain values."""
    values = {each.name: getattr(scheme, each.name) for each in scheme.options()}
    own: dict[str, Option] = {}
    # By option, the settings of the scheme that it holds: their names there, and here.
    inside: dict[Option, dict[str, str]] = {}
    for name, value in settings.items():
        found, rest = _option_named(scheme, name)
        is_repeated = rest in inside.get(found, {}) if rest else found in own.values()
        require(not is_repeated, f"{name} is varied twice.")
        if rest:
            inside.setdefault(found, {})[rest] = name
        else:
            own[name], values[found.name] = found, _value_of(found, value)
    used = {
        name: _plain(values[each.name]) for name, each in own.items() if not each.is_idle(values)
    }
    for holder, names in inside.items():
        inner_settings = {there: settings[here] for there, here in names.items()}
        values[holder.name], inner_used = _with_settings(values[holder.name], inner_settings)
        used |= {names[there]: value for there, value in inner_used.items()}
    return scheme.leniently(**values), used


def _option_named(scheme: Scheme, name: str) -> tuple[Option, str]:
    """By its name or its flag; and the rest of the name, if that is of a scheme inside."""
    head, _, rest = name.partition(".")
    options = [each for each in scheme.options() if each.name != "weka"]
    for each in options:
        if each.name == head.replace("-", "_") or each.word.lstrip("-") == head.lstrip("-") != "":
            holds_scheme = isinstance(getattr(scheme, each.name), Scheme)
            require(holds_scheme or not rest, f"{head} has no options, such as {rest!r}.")
            return each, rest
    # What a wrapper lacks is looked for in its learner.
    if inner := next((each for each in options if each.name == INNER), None):
        return inner, name
    advice = did_you_mean(head, [each.name for each in options]) or _options_text(scheme)
    raise UsageError(f"{scheme.name} has no option {head!r}. {advice}")


def _options_text(scheme: Scheme) -> str:
    names = [f"{each.name} ({each.word})" for each in scheme.options() if each.usage]
    return f"Its options are {', '.join(names)}." if names else "It has none."


def _value_of(option: Option, given: Any) -> Any:
    """A word is read as the command line would read it."""
    if not isinstance(given, str):
        return option.checked(given)
    if option.kind is bool:
        return option.checked(_SWITCH_WORDS.get(given.lower(), given))
    if option.default is None and given.lower() == "none":
        return None
    try:
        value = option.flag.read(given)
    except ValueError as error:
        raise UsageError(f"{option.name}={given}: {error}") from None
    return option.checked(value)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return " ".join(str(_plain(each)) for each in value)
    if isinstance(value, Scheme):
        # A filter may have a namesake in another package.
        return short_spec(value) if isinstance(value, Learner) else without_packages(value.spec())
    return value if isinstance(value, int | float | None) else str(value)


def value_text(value: Any) -> str:
    if isinstance(value, bool | None):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def settings_text(settings: Settings) -> str:
    return ", ".join(f"{name}={value_text(value)}" for name, value in settings.items())
