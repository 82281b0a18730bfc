"""Reading back the filters that Weka records in a relation's name."""

import re

from wekaid3.filters import FILTERS
from wekaid3.filters.base import Filter
from wekaid3.filters.multi_filter import MultiFilter
from wekaid3.options.scheme import Scheme

_FILTER_START = re.compile(r"-(?=weka\.filters\.)")
# These are recorded, but change nothing in the data.
_IDLE_FLAGS = re.compile("-output-debug-info|-do-not-check-capabilities")


def recorded_filters(
    relation: str, weka: str = "3.8", *, after: str = ""
) -> tuple[str, list[Filter]]:
    """The name that a relation began with, and the filters that it has been through since.

    If the name goes on from `after`, that of a file which was filtered already, the base is `after`
    and only the later filters are read. Raises UsageError for a filter or flag that we lack.
    """
    parts, known = _FILTER_START.split(relation), _FILTER_START.split(after)
    n_done = len(known) if parts[: len(known)] == known else 1
    filters: list[Filter] = []
    for text in parts[n_done:]:
        found = _filter(text, weka)
        if not isinstance(found, MultiFilter):
            filters.append(found)
            continue
        # Its members have recorded themselves, just before it. They stay apart where the
        # MultiFilter would not do as they did: one of an older Weka left their seeds alone.
        members = found.alone().filters
        if tuple(each.alone() for each in filters[-len(members) :]) == members:
            filters[-len(members) :] = [found]
    return "-".join(parts[:n_done]), filters


def _filter(text: str, weka: str) -> Filter:
    name, dash, options = text.partition("-")
    kind = FILTERS.find(name)
    found = kind.from_words(_words(_IDLE_FLAGS.sub("", dash + options), kind), weka)
    assert isinstance(found, Filter)
    return found


def _words(options: str, kind: type[Scheme]) -> list[str]:
    """Options that were joined with nothing between, such as `-B10-M-1.0-Rfirst-last`, apart."""
    flags = sorted((flag.name for flag in kind.flags), key=len, reverse=True)
    any_flag = "|".join([*map(re.escape, flags), "-[A-Z]"])
    # After a blank, a flag is that of a filter inside this one.
    pieces = re.split(f"(?<! )({any_flag})", options)
    return [piece for piece in pieces if piece]
