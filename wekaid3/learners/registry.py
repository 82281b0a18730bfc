"""Learners from the words that Weka knows them by."""

from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner

MODULES = LEARNERS
learner_type = LEARNERS.find


def parse_learner(text: str, weka: str) -> Learner:
    learner: Learner = LEARNERS.make(text, weka)
    return learner
