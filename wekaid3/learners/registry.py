"""Learners from the words that Weka knows them by."""

from collections.abc import Sequence
from importlib import import_module

from wekaid3.java.strings import split_options
from wekaid3.learners.base import Learner
from wekaid3.options.flags import read_flags
from wekaid3.support.errors import UsageError, did_you_mean

# Each learner's module is imported only when it is asked for, which keeps small runs short.
MODULES = {
    "Id3": "trees.id3",
    "J48": "trees.j48",
    "Logistic": "functions.logistic",
    "IBk": "lazy.ibk",
    "VotedPerceptron": "functions.perceptron",
    "ZeroR": "rules.zeror",
    "FilteredClassifier": "meta.filtered",
}


def learner_type(name: str) -> type[Learner]:
    """The learner with this Weka class name, in full or by its last words."""
    last = name.rpartition(".")[2]
    for short, module in MODULES.items():
        if short.lower() == last.lower():
            found: type[Learner] = getattr(import_module(f"wekaid3.learners.{module}"), short)
            if f".{found.weka_name}".lower().endswith(f".{name.removeprefix('.')}".lower()):
                return found
    advice = did_you_mean(last, list(MODULES)) or f"The learners are {', '.join(MODULES)}."
    raise UsageError(f"there is no learner {name!r}. {advice}")


def make_learner(name: str, words: Sequence[str], weka: str) -> Learner:
    """A learner from its name and flags. Flags after `--` go to the learner inside it."""
    kind = learner_type(name)
    has_inner = any(flag.field == "learner" for flag in kind.flags)
    end = words.index("--") if has_inner and "--" in words else len(words)
    options = read_flags(words[:end], kind.flags, kind.__name__)
    if has_inner:
        options["learner"] = make_learner(options.get("learner", "J48"), words[end + 1 :], weka)
    return kind(weka=weka, **options)


def parse_learner(text: str, weka: str) -> Learner:
    """A learner from one string, such as `IBk -K 5`."""
    name, *words = split_options(text) or [""]
    return make_learner(name, words, weka)
