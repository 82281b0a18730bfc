"""Array operations that numpy lacks, or does in an order that Weka does not."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

# Widths vary to save memory.
Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.floating[Any]]]
Ints: TypeAlias = np.ndarray[Any, np.dtype[np.integer[Any]]]
Mask: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]

# The floor of a divisor or a logarithm's argument that may be 0: it changes no other value.
TINY = 1e-300
# Work is cut into blocks of about this many elements, which stay in the processor's cache.
BLOCK = 1 << 17


def running_sum(values: Array, axis: int = 0) -> Array:
    """The sum along an axis, strictly from first to last. numpy's own sum pairs terms up."""
    length = values.shape[axis]
    # Whole numbers add up alike in any order, and numpy is the quicker along a long axis.
    if length == 0 or (length > 16 and values.dtype.kind in "iub"):
        return np.asarray(values.sum(axis=axis))
    if values.size < 256 * length:
        return np.asarray(values.cumsum(axis=axis).take(-1, axis=axis))
    layers = values.transpose(axis, *range(axis), *range(axis + 1, values.ndim))
    total = layers[0].copy()
    for layer in layers[1:]:
        total += layer
    return np.asarray(total)


def total(values: Array) -> float:
    """The running sum of a vector."""
    return float(values.cumsum()[-1]) if len(values) else 0.0


def quotients(sums: Array, weights: Array) -> Floats:
    """0 where there is no weight."""
    return np.asarray(np.divide(sums, weights, np.zeros(len(sums)), where=weights > 0))


def joined_weights(parts: Sequence[Floats | None], sizes: Iterable[int]) -> Floats | None:
    """The weights of several runs of rows, end to end. None stands for all 1, here and there."""
    if all(part is None for part in parts):
        return None
    return np.concatenate([np.ones(n) if part is None else part for part, n in zip(parts, sizes)])


def starts_of(sizes: Ints) -> Ints:
    """Where each of a row of adjacent groups begins."""
    return np.asarray(sizes.cumsum() - sizes)


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The ranges [start, start + size), end to end."""
    offsets = (starts - starts_of(sizes)).repeat(sizes)
    return np.asarray(np.arange(len(offsets)) + offsets)


def opens_run(values: Array) -> Mask:
    """True where a value differs from the one before it."""
    opens = np.empty(len(values), bool)
    opens[:1] = True
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return opens


def distinct(values: Array) -> Array:
    """The sorted distinct values. np.unique would import numpy.ma, a tenth of a small run."""
    values = np.sort(values)
    return values[opens_run(values)]


def ranked(values: Array) -> tuple[Array, Ints]:
    """The sorted distinct values, and each value's place among them."""
    order = values.argsort()
    in_order = values[order]
    opens = opens_run(in_order)
    ranks = np.empty(len(values), np.intp)
    ranks[order] = opens.cumsum() - 1
    return in_order[opens], ranks


def ranked_numbers(numbers: Floats) -> tuple[Floats, Ints]:
    """`ranked`, but where most are 0, as in a table of words, only one of those is sorted."""
    others = (numbers != 0).nonzero()[0]
    if 2 * len(others) >= len(numbers):
        return ranked(numbers)
    values, of_others = ranked(np.append(numbers[others], 0))
    places = np.full(len(numbers), of_others[-1])
    places[others] = of_others[:-1]
    return values, places


def grouped(keys: Ints, n_keys: int) -> tuple[Ints, Ints]:
    """Ascending keys that include those given and few more, and each given one's place there."""
    return (np.arange(n_keys), keys) if n_keys <= 4 * len(keys) else ranked(keys)


def sort_keys(keys: Ints, n_keys: int) -> tuple[Ints, Ints]:
    """Keys below `n_keys` sorted stably along the last axis, and the order that sorts them."""
    n = keys.shape[-1]
    bits = n.bit_length()
    width = bits + int(n_keys).bit_length()
    if width > 63:
        order = keys.argsort(kind="stable")
        return np.take_along_axis(keys, order, -1), order
    # Sorting keys with their positions packed in is several times faster than argsort.
    packed = np.left_shift(keys, bits, dtype=np.int64)
    packed |= np.arange(n)
    packed.sort()
    order = packed & ((1 << bits) - 1)
    packed >>= bits
    return packed, order


def occupied(keys: Ints, n_keys: int, weights: Floats | None) -> tuple[Ints, Array]:
    """The keys that occur, ascending, and the weight of each. Cost does not grow with n_keys."""
    if n_keys <= 4 * len(keys):
        totals = np.bincount(keys, weights)
        found = (totals > 0).nonzero()[0]
        return found, totals[found]
    if weights is None:
        keys = np.sort(keys.astype(np.int32) if n_keys < 1 << 31 else keys)
        starts = opens_run(keys).nonzero()[0]
        return keys[starts].astype(np.intp), np.append(starts[1:], len(keys)) - starts
    keys, order = sort_keys(keys, n_keys)
    opens = opens_run(keys)
    return keys[opens], np.bincount(opens.cumsum() - 1, weights[order])


def count_codes(codes: Ints, n_codes: int, weights: Floats | None = None) -> Array:
    """The weight of each code in [0, n_codes); other codes are passed over."""
    if weights is None and n_codes <= 16 and len(codes) > 4096:
        return np.array([np.count_nonzero(codes == code) for code in range(n_codes)])
    return np.bincount(np.add(codes, 1, dtype=np.intp), weights, n_codes + 1)[1 : n_codes + 1]


def chain_ends(links: Ints) -> Ints:
    """For each position, where following `links` ends. An end links to itself."""
    links = links.copy()
    moving = (links[links] != links).nonzero()[0]
    while len(moving):
        jumped = links[links[moving]]
        links[moving] = jumped
        moving = moving[links[jumped] != jumped]
    return links


def blocks(n_items: int, item_size: int, block_size: int = BLOCK) -> list[slice]:
    """Slices that cover n_items, each holding about block_size elements."""
    step = max(1, block_size // max(item_size, 1))
    return [slice(start, min(start + step, n_items)) for start in range(0, n_items, step)]


def texts(strings: Any) -> Array:
    """Strings as an object array, which can be indexed by codes."""
    return np.fromiter(strings, object)


def midpoints(lower: Floats, upper: Floats) -> Floats:
    """Halfway between neighbours; the lower one if rounding or infinity leaves nothing between."""
    with np.errstate(invalid="ignore", over="ignore"):
        middle = (lower + upper) / 2
    return np.where((middle >= lower) & (middle < upper), middle, lower)
