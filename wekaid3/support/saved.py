"""Numbers as JSON data, and back again with every shape and range checked."""

from typing import Any

import numpy as np

from wekaid3.support.arrays import Array, Floats

# One JSON object of a saved model. On the way out it may hold arrays.
Saved = dict[str, Any]


def as_lists(values: Any) -> Any:
    """Numbers as nested lists, with null for NaN and words for infinity, which JSON lacks."""
    values = np.asarray(values)
    if values.dtype.kind != "f" or np.isfinite(values).all():
        return values.tolist()
    items = values.astype(object)
    items[np.isnan(values)] = None
    items[values == np.inf], items[values == -np.inf] = "Infinity", "-Infinity"
    return items.tolist()


def expect(holds: object, key: str) -> None:
    if not holds:
        raise ValueError(f"{key} is not as it should be")


def numbers(saved: Any, key: Any, shape: tuple[int, ...], *, finite: bool = True) -> Floats:
    """The numbers under a key. A first length of −1 stands for any."""
    values = np.array(saved[key], float)
    shape = (len(values), *shape[1:]) if shape[0] < 0 else shape
    expect(values.shape == shape or values.size == 0 == np.prod(shape), str(key))
    expect(not finite or np.isfinite(values).all(), str(key))
    return values.reshape(shape)


def weights(saved: Saved, key: str, shape: tuple[int, ...]) -> Floats:
    values = numbers(saved, key, shape)
    # Differences of sums can fall just below 0.
    expect(((values > -1e-3) & (values < 1e300)).all(), key)
    return values


def are_codes(values: Array, low: int, end: Any) -> bool:
    """Whether all are whole numbers from `low` up to, and without, `end`."""
    return bool(((values >= low) & (values < end) & (np.floor(values) == values)).all())
