"""Id3 and J48 as scikit-learn classifiers that take strings, categories and numbers as they are."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.formats.frames import from_frame
from wekaid3.learners.base import Learner
from wekaid3.learners.trees.id3 import Id3
from wekaid3.learners.trees.j48 import J48
from wekaid3.support.arrays import Array, Floats
from wekaid3.support.errors import Note

try:
    import pandas as pd
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import (
        check_array,
        check_consistent_length,
        check_is_fitted,
        validate_data,
    )
except ImportError as error:
    raise ImportError(
        "wekaid3.sklearn needs scikit-learn and pandas: the extra `sklearn`."
    ) from error


class _TreeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """After fitting, `model_` is the wekaid3 Model."""

    _learner: type[Learner]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _inputs(self, X: Any, *, reset: bool) -> Dataset:
        frame = X
        if not isinstance(X, pd.DataFrame):
            # As objects, the numbers in a list that also holds strings stay numbers.
            dtype = object if isinstance(X, list) else None
            frame = pd.DataFrame(
                check_array(X, dtype=dtype, ensure_all_finite=False, estimator=self)
            )
        validate_data(self, X, reset=reset, skip_check_array=True)
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(frame.shape[1])])
        return from_frame(frame.set_axis(list(names), axis=1))

    def fit(self, X: Any, y: Any) -> Self:
        y = validate_data(self, y=y)
        check_classification_targets(y)
        inputs = self._inputs(X, reset=True)
        check_consistent_length(inputs.y, y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        name = "class"
        while any(attribute.name == name for attribute in inputs.attributes):
            name += "_"
        target = Attribute(name, "nominal", tuple(map(str, self.classes_)))
        attributes, columns = (
            (*inputs.attributes, target),
            (*inputs.columns, codes.astype(target.dtype)),
        )
        data = replace(inputs, attributes=attributes, columns=columns, class_index=len(columns) - 1)
        self.model_ = self._learner(**self.get_params()).fit(data)
        return self

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        # Folds often hold labels that the other folds lack, which is no news.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Note)
            chances = self.model_.predict_proba(self._inputs(X, reset=False))
        # scikit-learn has no way to say "unclassified".
        return np.where(chances.any(axis=1, keepdims=True), chances, self.model_.prior)

    def predict(self, X: Any) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])


class Id3Classifier(_TreeClassifier):
    """The options are those of wekaid3.Id3, but empty leaves default to the parent's majority."""

    _learner = Id3

    def __init__(
        self,
        max_depth: int | None = None,
        min_leaf: int = 1,
        numeric: str | None = None,
        grow_to_purity: bool = False,
        empty_leaf: str = "majority",
        simplify: bool = False,
    ) -> None:
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.numeric = numeric
        self.grow_to_purity = grow_to_purity
        self.empty_leaf = empty_leaf
        self.simplify = simplify


class J48Classifier(_TreeClassifier):
    """The options are those of wekaid3.J48."""

    _learner = J48

    def __init__(
        self,
        confidence: float = 0.25,
        min_leaf: int = 2,
        unpruned: bool = False,
        reduced_error: bool = False,
        folds: int = 3,
        seed: int = 1,
        binary: bool = False,
        no_raising: bool = False,
        laplace: bool = False,
        no_mdl_correction: bool = False,
        no_collapse: bool = False,
    ) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.unpruned = unpruned
        self.reduced_error = reduced_error
        self.folds = folds
        self.seed = seed
        self.binary = binary
        self.no_raising = no_raising
        self.laplace = laplace
        self.no_mdl_correction = no_mdl_correction
        self.no_collapse = no_collapse
