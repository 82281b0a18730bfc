"""Every learner as a scikit-learn estimator that takes strings, categories and numbers as they are.

`J48Classifier`, `IBkRegressor` and the rest are made on first use, from the learner's options.
"""

from dataclasses import replace
from inspect import Parameter, Signature
from typing import Any, Self

import numpy as np

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.formats.frames import from_frame
from wekaid3.learners import LEARNERS
from wekaid3.learners.base import Learner
from wekaid3.support.arrays import Array, Floats
from wekaid3.trees.importance import importances

try:
    import pandas as pd
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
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

# scikit-learn has no unclassified rows.
_OWN_DEFAULTS = {"empty_leaf": "majority"}


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """After fitting, `model_` is the wekaid3 Model."""

    _kind: type[Learner]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _learner(self) -> Learner:
        options = {
            name: value._learner() if isinstance(value, _Estimator) else value
            for name, value in self.get_params(deep=False).items()
        }
        return self._kind.leniently(**options)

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

    def _target(self, name: str, y: Array) -> tuple[Attribute, Array]:
        return Attribute(name), check_array(y, ensure_2d=False, dtype=float)

    def _fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        y = validate_data(self, y=y)
        inputs = self._inputs(X, reset=True)
        check_consistent_length(inputs.y, y, sample_weight)
        name = "class"
        while any(attribute.name == name for attribute in inputs.attributes):
            name += "_"
        target, column = self._target(name, y)
        attributes, columns = (*inputs.attributes, target), (*inputs.columns, column)
        data = replace(inputs, attributes=attributes, columns=columns, class_index=len(columns) - 1)
        if sample_weight is not None:
            weights = check_array(sample_weight, ensure_2d=False, dtype=float)
            if weights.ndim != 1 or weights.min() < 0 or not weights.any():
                raise ValueError("sample_weight needs one number from 0 up a row, not all zero.")
            data = (
                data if (weights == 1).all() else replace(data, weights=weights).take(weights > 0)
            )
        self.model_ = self._learner().fit(data)
        return self

    def _distributions(self, X: Any) -> Floats:
        """A row that the model leaves unclassified gets the training rows' prior."""
        check_is_fitted(self)
        found = self.model_.predict_proba(self._inputs(X, reset=False))
        is_answered = found.any(axis=1, keepdims=True) if self.model_.classes else ~np.isnan(found)
        return np.where(is_answered, found, self.model_.prior)

    @property
    def feature_importances_(self) -> Floats:
        """For trees: each feature's share of the impurity that the tests remove."""
        check_is_fitted(self)
        if not (trees := self.model_.trees):
            raise AttributeError(f"{type(self).__name__} has no tree, so no feature_importances_.")
        header = self.model_.header
        return importances(trees, header.names(header.inputs))


class _Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    def _target(self, name: str, y: Array) -> tuple[Attribute, Array]:
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        target = Attribute(name, "nominal", tuple(map(str, self.classes_)))
        return target, codes.astype(target.dtype)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = self._kind.is_baseline
        return tags

    def predict_proba(self, X: Any) -> Floats:
        return self._distributions(X)

    def predict(self, X: Any) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])


class _Regressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = self._kind.is_baseline
        return tags

    def predict(self, X: Any) -> Floats:
        return self._distributions(X)[:, 0]


def _estimator_type(name: str, kind: type[Learner], base: type[_Estimator]) -> type[_Estimator]:
    parameters = [
        Parameter(
            each.name, Parameter.KEYWORD_ONLY, default=_OWN_DEFAULTS.get(each.name, each.default)
        )
        for each in kind.options()
    ]
    signature = Signature([Parameter("self", Parameter.POSITIONAL_OR_KEYWORD), *parameters])

    def construct(self: _Estimator, **options: Any) -> None:
        arguments = signature.bind(self, **options)
        arguments.apply_defaults()
        for option, value in arguments.kwargs.items():
            setattr(self, option, value)

    def fit(self: _Estimator, X: Any, y: Any) -> _Estimator:
        return self._fit(X, y)

    def fit_weighted(self: _Estimator, X: Any, y: Any, sample_weight: Any = None) -> _Estimator:
        return self._fit(X, y, sample_weight)

    vars(construct)["__signature__"] = signature
    members = {"__init__": construct, "fit": fit_weighted if kind.uses_weights() else fit}
    return type(
        name, (base,), members | {"_kind": kind, "__doc__": kind.__doc__, "__module__": __name__}
    )


def _estimator_names() -> dict[str, tuple[str, type[_Estimator]]]:
    names: dict[str, tuple[str, type[_Estimator]]] = {}
    for learner in LEARNERS:
        stem = learner.removesuffix("Classifier")
        names[f"{stem}Classifier"] = learner, _Classifier
        if LEARNERS[learner].takes_numeric_class:
            names[f"{stem}Regressor"] = learner, _Regressor
    return names


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return list(_estimator_names())
    if name.startswith("_") or name not in (names := _estimator_names()):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    learner, base = names[name]
    return globals().setdefault(name, _estimator_type(name, LEARNERS[learner], base))


def __dir__() -> list[str]:
    return list(_estimator_names())
