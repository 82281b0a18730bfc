"""Filters from the words that Weka knows them by."""

from wekaid3.data.dataset import Dataset
from wekaid3.filters.base import Chain, Filter, fit_chain
from wekaid3.filters.discretize import Discretize, SupervisedDiscretize
from wekaid3.filters.missing import ReplaceMissingValues
from wekaid3.filters.removal import RemoveStrings
from wekaid3.java.dialect import Dialect
from wekaid3.java.strings import join_options, split_options
from wekaid3.options.flags import Flag, one_of, read_flags, real, whole
from wekaid3.support.errors import UsageError

_BIN_FLAGS = [
    Flag("-R RANGE", "columns", "the attributes to cut"),
    Flag("-precision N", "precision", "decimals in bin labels", whole),
    Flag("-Y", "numbered", "number the bins"),
]
_ENTROPIC_FLAGS = [
    Flag("-E", "better_encoding", "price a cut by the gaps, not the rows"),
    Flag("-K", "kononenko", "use Kononenko's criterion"),
    *_BIN_FLAGS,
]
_EVEN_FLAGS = [
    Flag("-B N", "bins", "the number of bins", whole),
    Flag("-F", "equal_frequency", "equal weight in place of equal width"),
    Flag("-M W", "bin_weight", "the weight of a bin, with -F", real),
    *_BIN_FLAGS,
]


class MultiFilter:
    weka_name = "weka.filters.MultiFilter"

    def __init__(self, filters: list[Filter]) -> None:
        self.filters = filters

    def fit(self, data: Dataset, dialect: Dialect) -> Chain:
        return Chain(fit_chain(self.filters, data, dialect)[0])

    def weka_options(self, dialect: Dialect) -> list[str]:
        return [word for step in self.filters for word in ("-F", filter_text(step, dialect))]


def filter_text(step: Filter, dialect: Dialect) -> str:
    return f"{step.weka_name} {join_options(step.weka_options(dialect))}"


def parse_filter(text: str) -> Filter:
    """A filter from its class name, in full or by its last words, and its options."""
    name, *words = split_options(text) or [""]

    def is_named(full: str) -> bool:
        return f".{full}".endswith(f".{name}")

    if name in ("Discretize", "attribute.Discretize"):
        raise UsageError(
            "say supervised.attribute.Discretize or unsupervised.attribute.Discretize."
        )
    if is_named(SupervisedDiscretize().weka_name):
        return SupervisedDiscretize(**read_flags(words, _ENTROPIC_FLAGS, "supervised Discretize"))
    if is_named(Discretize().weka_name):
        return Discretize(**read_flags(words, _EVEN_FLAGS, "unsupervised Discretize"))
    if is_named(ReplaceMissingValues.weka_name):
        read_flags(words, [], "ReplaceMissingValues")
        return ReplaceMissingValues()
    if is_named(RemoveStrings.weka_name):
        read_flags(words, [Flag("-T TYPE", "type", "", one_of("string"))], "RemoveType")
        return RemoveStrings()
    if is_named(MultiFilter.weka_name):
        flags = [Flag("-F FILTER", "filters", "", parse_filter, repeats=True)]
        return MultiFilter(read_flags(words, flags, "MultiFilter").get("filters", []))
    raise UsageError(
        f"the filter {name!r} is not supported. There are supervised and unsupervised Discretize, "
        "ReplaceMissingValues, RemoveType -T string and MultiFilter."
    )
