"""Weka's decision trees and their kin, without Java. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "2.1.0"

if TYPE_CHECKING:
    from wekaid3.api.public import *  # noqa: F403


def _catalogues() -> list[Any]:
    return [import_module("wekaid3.learners").LEARNERS, import_module("wekaid3.filters").FILTERS]


def __getattr__(name: str) -> Any:
    """Names are imported on first use, so that the command line loads only what it needs."""
    if name == "__all__":
        return __dir__()
    if not name.startswith("_"):
        if name in (public := import_module("wekaid3.api.public")).__all__:
            return getattr(public, name)
        for catalogue in _catalogues():
            if name in catalogue:
                return catalogue[name]
    raise AttributeError(f"module 'wekaid3' has no attribute {name!r}")


def __dir__() -> list[str]:
    schemes = [name for catalogue in _catalogues() for name in catalogue.built_in]
    return [*import_module("wekaid3.api.public").__all__, *schemes]
