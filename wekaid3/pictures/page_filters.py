"""A model's filters, said so that the page's script can put a typed row through them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.filters.indicators import Indicators
from wekaid3.filters.labelling import Labelling
from wekaid3.filters.scaling import Scaling
from wekaid3.filters.steps import Chain, Step

# One thing that is done to a value. web/predict.js has a case for each key.
Change = dict[str, Any]


class Recipe(NamedTuple):
    """How an attribute is made from the value of one that the user gives."""

    source: str
    changes: tuple[Change, ...] = ()


def recipes(preparation: Step, header: Dataset) -> dict[str, Recipe] | None:
    """By the name of what is made. None if the script cannot do some step."""
    found = {attribute.name: Recipe(attribute.name) for attribute in header.attributes}
    for step in _unchained(preparation):
        if (changes := _changes(step, header)) is None:
            return None
        found |= {
            made: Recipe(found[old].source, (*found[old].changes, change))
            for old, made, change in changes
        }
        header = step.apply(header)
    return found


def _unchained(step: Step) -> Iterator[Step]:
    if isinstance(step, Chain):
        for each in step.steps:
            yield from _unchained(each)
    else:
        yield step


def _changes(step: Step, header: Dataset) -> list[tuple[str, str, Change]] | None:
    """Each with the names of the attribute before and after it."""
    names = [attribute.name for attribute in header.attributes]
    if (rules := step.value_rules(header)) is not None:
        return [(rule.attribute, rule.attribute, rule._asdict()) for rule in rules]
    if isinstance(step, Scaling):
        return [(names[i], names[i], {"scale": scale}) for i, scale in step.scales.items()]
    if isinstance(step, Indicators):
        return list(_indicators(step, header))
    if isinstance(step, Labelling) and all(
        header.attributes[index].kind == "numeric" for index in step.labels
    ):
        return [(names[i], names[i], {"numbers": labels}) for i, labels in step.labels.items()]
    return None


def _indicators(step: Indicators, header: Dataset) -> Iterator[tuple[str, str, Change]]:
    for index, code in step.codes.items():
        attribute = header.attributes[index]
        table = code.values(np.arange(len(attribute.labels))).astype(float).tolist()
        for name, values in zip(code.names(attribute, step.names_single), table):
            made = [{0: "f", 1: "t"}.get(value) for value in values] if step.as_labels else values
            yield attribute.name, name, {"from": attribute.labels, "to": made}
