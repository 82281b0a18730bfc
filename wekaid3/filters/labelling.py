"""The step that gives attributes a list of labels. A value that is not in it becomes missing."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset, recode
from wekaid3.filters.steps import Step
from wekaid3.formats.arff.lines import decimal_texts
from wekaid3.formats.arff.text import value_texts
from wekaid3.java.dialect import dialect_named
from wekaid3.support.arrays import Array, Ints, ranked
from wekaid3.support.saved import Saved, expect

_DECIMALS = 6


def printed(attribute: Attribute, column: Array, weka: str) -> tuple[list[str], Ints]:
    """The texts of a column's values, and each row's place among them; −1 if missing."""
    if not attribute.is_numeric:
        return list(attribute.labels), column
    # Told apart by their bits, as −0 and 0 print differently.
    bits, places = ranked(np.ascontiguousarray(column).view(np.int64))
    if attribute.kind == "date":
        texts = value_texts(attribute, bits.view(float), str, str).tolist()
    else:
        texts = decimal_texts(bits.view(float), dialect_named(weka), _DECIMALS)
    return texts, np.where(np.isnan(column), MISSING, places)


class Labelling(Step):
    saved_type = "labels"

    def __init__(self, labels: Mapping[int, Sequence[str]], weka: str) -> None:
        # By the attribute's position. A number has the label that it prints as, in this dialect.
        self.labels, self.weka = labels, weka

    def apply(self, data: Dataset) -> Dataset:
        def labelled(index: int, values: Array) -> tuple[Attribute, Array]:
            old, labels = data.attributes[index], tuple(self.labels[index])
            texts, places = printed(old, values, self.weka)
            code_of = {label: code for code, label in enumerate(labels)}
            new = Attribute(old.name, "nominal", labels, weight=old.weight)
            return new, recode(places, [code_of.get(text, MISSING) for text in texts], new.dtype)

        return data.recoded(self.labels, labelled)

    def saved(self) -> Saved:
        parts = [{"attribute": index, "labels": list(each)} for index, each in self.labels.items()]
        return {"attributes": parts, "weka": self.weka}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        labels = {part["attribute"]: part["labels"] for part in saved["attributes"]}
        inputs = set(header.inputs)
        for index, each in labels.items():
            expect(isinstance(index, int) and index in inputs, "attribute")
            expect(isinstance(each, list) and len(set(each)) == len(each), "labels")
            # Joining proves that all are text, and encoding that it can be printed.
            "".join(each).encode()
        return cls(labels, dialect_named(saved["weka"]).name)
