"""FilteredClassifier: another learner behind a filter of the user's choice."""

from dataclasses import dataclass, field, replace

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.data.sampling import resample
from wekaid3.filters.base import Filter
from wekaid3.filters.registry import MultiFilter, filter_text, parse_filter
from wekaid3.formats.arff.text import header_text, value_texts
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.java.dialect import Dialect
from wekaid3.java.random import Random
from wekaid3.java.strings import java_hash, join_options
from wekaid3.learners.base import Learner, Model, Predictor, class_prior
from wekaid3.learners.trees.id3 import Id3
from wekaid3.learners.trees.j48 import J48
from wekaid3.options.flags import Flag, whole


@dataclass(frozen=True, kw_only=True, eq=False)
class FilteredClassifier(Learner):
    filter: str = "weka.filters.supervised.attribute.Discretize"
    learner: Learner = field(default_factory=J48)
    seed: int = 1

    weka_name = "weka.classifiers.meta.FilteredClassifier"
    flags = (
        Flag("-F FILTER", "filter", "the filter and its options (supervised Discretize)"),
        Flag("-W LEARNER", "learner", "the learner (J48); its options follow --"),
        Flag("-S N", "seed", "the seed for resampling weighted rows (1)", whole),
    )

    def __post_init__(self) -> None:
        parse_filter(self.filter)

    @property
    def inner(self) -> Learner:
        return replace(self.learner, weka=self.weka)

    @property
    def core(self) -> Learner:
        return self.inner.core

    def check(self, data: Dataset) -> None:
        self.inner.check(data)

    def fit(self, data: Source) -> Model:
        data = as_dataset(data)
        self.check(data)
        rows = data if self.dialect.filters_see_unlabelled else data.labelled()
        fitted = parse_filter(self.filter).fit(rows, self.dialect)
        filtered = fitted.apply(rows)
        if self._resamples(data):
            filtered = filtered.take(resample(data.row_weights, self._generator(data))).unweighted()
        inner = self.inner.fit(filtered)
        return Model(
            self, data.header(), (fitted, *inner.filters), inner.predictor, class_prior(data)
        )

    def train(self, data: Dataset) -> Predictor:
        return self.inner.train(data)

    def _resamples(self, data: Dataset) -> bool:
        """Weka 3.8 does so for the learners that it would not give weighted rows."""
        refuses_weights = isinstance(self.learner, Id3) or not self.learner.takes_weights
        is_uneven = data.weights is not None and len(data) > 0 and np.ptp(data.weights) > 0
        return bool(refuses_weights and is_uneven and not self.dialect.ignores_weights)

    def _generator(self, data: Dataset) -> Random:
        """Weka seeds it with the text of one row."""
        row = data.take(Random(self.seed).below(np.array([len(data)])))
        values = (
            value_texts(*pair, lambda v: self.dialect.decimal(v, 6))[0]
            for pair in zip(row.attributes, row.columns)
        )
        return Random(java_hash(",".join(values)) + self.seed)

    def inner_model(self, model: Model) -> Model:
        header = model.filters[0].apply(model.header)
        return replace(model, learner=self.inner, header=header, filters=model.filters[1:])

    def describe(self, model: Model) -> str:
        inner, step = self.inner_model(model), parse_filter(self.filter)
        header = replace(
            inner.header, relation=inner.header.relation + _relation_suffix(step, self.dialect)
        )
        return (
            f"FilteredClassifier using {self.inner.weka_name} "
            f"{join_options(self.inner.weka_options())} "
            f"on data filtered through {filter_text(step, self.dialect)}\n\n"
            f"Filtered Header\n{header_text(header)}\n\nClassifier Model\n{inner}"
        )

    def graph(self, model: Model) -> str:
        return self.inner.graph(self.inner_model(model))

    def notes(self, data: Dataset, test: Dataset | None = None) -> list[str]:
        filtered = parse_filter(self.filter).fit(data, self.dialect).apply(data)
        return self.inner.notes(filtered.unweighted() if self._resamples(data) else filtered)


def _relation_suffix(step: Filter, dialect: Dialect) -> str:
    """Each filter adds its name and options to the relation's name."""
    parts = step.filters if isinstance(step, MultiFilter) else []
    own = f"-{step.weka_name}" + "".join(word.strip() for word in step.weka_options(dialect))
    return "".join(_relation_suffix(part, dialect) for part in parts) + own
