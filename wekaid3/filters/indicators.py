"""Labels as columns of 0 and 1, for the NominalToBinary filters and the learners of numbers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from wekaid3.data.dataset import MISSING, Attribute, Dataset
from wekaid3.data.sparse import as_sparse
from wekaid3.filters.base import Filter
from wekaid3.filters.classes import NO_CLASS
from wekaid3.filters.selection import positions_under
from wekaid3.filters.steps import Step
from wekaid3.options.declaring import option
from wekaid3.support import limits
from wekaid3.support.arrays import Array, Ints
from wekaid3.support.errors import DataError, listed
from wekaid3.support.saved import Saved, expect


class Code(NamedTuple):
    """How one attribute's labels become `width` columns."""

    # The labels' positions, in the order of the columns.
    order: tuple[int, ...]
    width: int
    # Column i is 1 for all labels after the i-th, and not for the i-th alone.
    is_cumulative: bool

    @classmethod
    def usual(cls, attribute: Attribute, expand_all: bool = False) -> Self:
        """A column for each label; but for two labels a single one, which is 1 for the second."""
        order = tuple(range(len(attribute.labels)))
        is_single = len(order) <= 2 and not expand_all
        return cls(order, 1 if is_single else len(order), is_single)

    def names(self, attribute: Attribute, names_single: bool = True) -> list[str]:
        labels = [attribute.labels[position] for position in self.order]
        if not self.is_cumulative:
            return [f"{attribute.name}={label}" for label in labels]
        if self.width == 1 and (len(labels) < 2 or not names_single):
            return [attribute.name]
        return [f"{attribute.name}={','.join(labels[i + 1 :])}" for i in range(self.width)]

    def values(self, column: Ints) -> Array:
        """Shape (width, n_rows). What it gives for a missing value means nothing."""
        n_labels = len(self.order)
        ranks = column
        if self.order != tuple(range(n_labels)):
            ranks = np.append(np.argsort(self.order), n_labels)[np.minimum(column, n_labels)]
        steps = np.arange(self.width, dtype=ranks.dtype)[:, None]
        if not self.is_cumulative:
            return np.asarray(ranks == steps)
        # A label that training never declared leans to neither side.
        return np.where(ranks < n_labels, ranks > steps, 0.5)


@dataclass(frozen=True, eq=False)
class Indicators(Step):
    saved_type = "indicators"

    # By the attribute's position.
    codes: Mapping[int, Code]
    # The new attributes have the labels f and t, and are not numeric.
    as_labels: bool
    # They share the old attribute's weight, and do not each have it.
    spread_weight: bool
    # The single column for two labels is named after the second.
    names_single: bool

    def apply(self, data: Dataset) -> Dataset:
        width = sum(code.width for code in self.codes.values())
        if not data.is_stored_sparse:
            limits.TABLE_CELLS.check(width * len(data), data.path)
        attributes: list[Attribute] = []
        class_index = NO_CLASS
        for index, attribute in enumerate(data.attributes):
            if index == data.class_index:
                class_index = len(attributes)
            code = self.codes.get(index)
            attributes += [attribute] if code is None else self._attributes(attribute, code)
        if twice := [name for name, n in Counter(a.name for a in attributes).items() if n > 1]:
            raise DataError(f"two attributes would be named {listed(twice)}.", data.path)
        made = (each for index in range(len(data.columns)) for each in self._columns(data, index))
        columns = as_sparse(made) if data.is_stored_sparse else tuple(made)
        return replace(data, attributes=tuple(attributes), columns=columns, class_index=class_index)

    def _attributes(self, old: Attribute, code: Code) -> list[Attribute]:
        weight = old.weight / max(code.width, 1) if self.spread_weight else old.weight
        new = Attribute("", "nominal", ("f", "t")) if self.as_labels else Attribute("")
        names = code.names(old, self.names_single)
        return [new._replace(name=name, weight=weight) for name in names]

    def _columns(self, data: Dataset, index: int) -> list[Array]:
        column, code = data.columns[index], self.codes.get(index)
        if code is None:
            return [column]
        limits.TABLE_CELLS.check(code.width * len(data), data.path)
        values = code.values(column)
        if self.as_labels:
            return list(np.where((column < 0) | (values == 0.5), MISSING, values).astype(np.int8))
        values = values.astype(float)
        values[:, column < 0] = np.nan
        return list(values)

    def saved(self) -> Saved:
        codes = [{"attribute": index} | code._asdict() for index, code in self.codes.items()]
        return vars(self) | {"codes": codes}

    @classmethod
    def opened(cls, saved: Saved, header: Dataset) -> Self:
        codes, nominal = {}, set(header.nominal_inputs)
        for part in saved["codes"]:
            index, is_cumulative = part["attribute"], bool(part["is_cumulative"])
            expect(isinstance(index, int) and index in nominal, "attribute")
            n_labels = len(header.attributes[index].labels)
            order = positions_under(part, "order", n_labels)
            widths = (max(n_labels - 1, 0), max(n_labels - 1, 1)) if is_cumulative else (n_labels,)
            expect(len(order) == n_labels and part["width"] in widths, "codes")
            codes[index] = Code(tuple(order), int(part["width"]), is_cumulative)
        looks = (bool(saved[key]) for key in ("as_labels", "spread_weight", "names_single"))
        return cls(codes, *looks)


@dataclass(frozen=True, kw_only=True)
class IndicatorFilter(Filter):
    """What Weka's two NominalToBinary filters share."""

    as_labels: bool = option(False, "-N", "make attributes with the labels f and t, not numbers")
    expand_all: bool = option(False, "-A", "give two labels two columns")
    spread_weight: bool = option(
        False, "-spread-attribute-weight", "share an attribute's weight among its columns"
    )

    def usual_codes(self, data: Dataset, chosen: list[int]) -> dict[int, Code]:
        codes = {index: Code.usual(data.attributes[index], self.expand_all) for index in chosen}
        # An attribute with two labels is as binary as -N would make it.
        return {i: code for i, code in codes.items() if not (self.as_labels and code.is_cumulative)}

    def step(self, codes: Mapping[int, Code], names_single: bool) -> Indicators:
        return Indicators(codes, self.as_labels, self.spread_weight, names_single)
