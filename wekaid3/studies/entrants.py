"""What batches and experiments share: the learners that take part, and the notes about them."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wekaid3.java.strings import join_options
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner
from wekaid3.support.errors import listed, note

# One learner or several, each a Learner or its text, such as "IBk -K 5".
Learners = str | Learner | Sequence[str | Learner]


def short_spec(learner: Learner) -> str:
    """As in "IBk -K 5"."""
    return without_packages(join_options([learner.name, *learner.given_options()]))


def without_packages(text: str) -> str:
    for package in ("classifiers", "filters", "attributeSelection"):
        text = text.replace(f"weka.{package}.", "")
    return text


def named_learners(given: Learners, weka: str) -> dict[str, Learner]:
    """By the text that each was given as, or could have been."""
    specs = [given] if isinstance(given, str | Learner) else given
    made = ((spec, LEARNERS.make(spec, weka)) for spec in specs)
    return {spec if isinstance(spec, str) else short_spec(each): each for spec, each in made}


class Preparation(NamedTuple):
    """What a learner did to a file that Weka would refuse to do."""

    learner: str
    path: str
    text: str


def give_notes(remarks: Iterable[Preparation]) -> None:
    """Each text once, with the files and learners that it is about."""
    by_text: dict[str, list[Preparation]] = {}
    for remark in remarks:
        by_text.setdefault(remark.text, []).append(remark)
    for text, about in by_text.items():
        files = dict.fromkeys(os.path.basename(remark.path) for remark in about)
        learners = dict.fromkeys(remark.learner for remark in about)
        note(f"{', '.join(learners)} on {listed(files, 3)}: {text}.")
