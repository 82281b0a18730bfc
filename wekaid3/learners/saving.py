"""A model as JSON data, and back. A wrapper saves its members so too."""

from typing import Any

from wekaid3.data.dataset import Dataset
from wekaid3.filters.steps import Chain
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner, Model
from wekaid3.options.scheme import INNER, Scheme
from wekaid3.support.errors import UsageError
from wekaid3.support.saved import Saved, expect, numbers


def saved_model(model: Model) -> Saved:
    """All but its header."""
    core = model.learner.core
    if not (hasattr(model.predictor, "saved") and hasattr(core.predictor, "opened")):
        needs = "its `predictor` class needs the methods `saved` and `opened`"
        raise UsageError(f"a model of {core.name} cannot be saved: {needs}.")
    return {
        "learner": _saved_learner(model.learner),
        "prior": model.prior,
        **model.preparation.saved(),
        "predictor": model.predictor.saved(),
    }


def opened_model(saved: Saved, header: Dataset, weka: str | None = None) -> Model:
    """With `weka`, the model speaks that dialect in place of its own."""
    learner = _opened_learner(saved["learner"], weka)
    learner.check(header)
    preparation = Chain.opened(saved, header)
    prepared = preparation.apply(header)
    expect(preparation.steps, "filters")
    expect(all(attribute.kind != "string" for attribute in prepared.attributes), "filters")
    core = learner.core
    predictor = core.predictor.opened(saved["predictor"], prepared, core)
    prior = numbers(saved, "prior", (header.n_classes,))
    return Model(learner, header, preparation, predictor, prior)


def _saved_learner(learner: Learner) -> Saved:
    def plain(value: Any) -> Any:
        if isinstance(value, Learner):
            return _saved_learner(value)
        return value.spec() if isinstance(value, Scheme) else value

    options = {each.name: plain(getattr(learner, each.name)) for each in learner.options()}
    return {"name": learner.name, "options": options}


def _opened_learner(saved: Saved, weka: str | None) -> Learner:
    options = dict(saved["options"])
    if INNER in options:
        options[INNER] = _opened_learner(options[INNER], weka)
    if weka:
        options["weka"] = weka
    learner = LEARNERS.find(saved["name"])(**options)
    assert isinstance(learner, Learner)
    return learner
