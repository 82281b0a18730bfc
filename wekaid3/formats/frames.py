"""Datasets from objects in memory: pandas DataFrames and liac-arff dictionaries."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from wekaid3.data.dataset import ISO_DATE, MISSING, Attribute, Dataset, Origin, recode
from wekaid3.support.arrays import Array
from wekaid3.support.errors import DataError, did_you_mean, excerpt

if TYPE_CHECKING:
    import pandas as pd


def from_frame(frame: "pd.DataFrame") -> Dataset:
    """Numbers and dates stay so. Categories keep their order; other values, that of appearance."""
    names = [str(name) for name in frame.columns]
    if not names or len(set(names)) < len(names):
        raise DataError("the DataFrame needs columns, each with a name of its own.")
    pairs = [_from_series(name, frame.iloc[:, index]) for index, name in enumerate(names)]
    attributes, columns = zip(*pairs)
    return Dataset("data", attributes, columns, len(names) - 1, origin=Origin(guessed_types=True))


def _from_series(name: str, series: "pd.Series[Any]") -> tuple[Attribute, Array]:
    import pandas as pd

    content = pd.api.types.infer_dtype(series)
    if content in ("integer", "floating", "mixed-integer-float", "decimal"):
        return Attribute(name), series.to_numpy(float, na_value=np.nan, copy=True)
    if series.dtype.kind == "M":
        elapsed = pd.to_datetime(series, utc=True) - pd.Timestamp(0, tz="UTC")
        milliseconds = (elapsed / pd.Timedelta(milliseconds=1)).to_numpy(float)
        return Attribute(name, "date", date_format=ISO_DATE), milliseconds
    if content == "categorical":
        codes, values = series.cat.codes.to_numpy(), list(series.cat.categories)
    else:
        codes, found = pd.factorize(series)
        values = list(found)
    code_of: dict[str, int] = {}
    # scipy's loadarff gives labels as bytes, and leaves a missing one as b"?".
    labels = [v.decode(errors="replace") if isinstance(v, bytes) else str(v) for v in values]
    meanings = [
        MISSING
        if isinstance(value, bytes) and label == "?"
        else code_of.setdefault(label, len(code_of))
        for value, label in zip(values, labels)
    ]
    attribute = Attribute(name, "nominal", tuple(code_of))
    if len(code_of) == len(values):
        return attribute, codes.astype(attribute.dtype)
    return attribute, recode(codes, meanings, attribute.dtype)


def from_liac(content: Mapping[str, Any]) -> Dataset:
    """What `arff.load` returns, with full rows or, as for `arff.LOD`, sparse ones."""
    if not content.get("attributes") or "data" not in content:
        raise DataError("a liac-arff dictionary needs the keys 'attributes' and 'data'.")
    width = len(content["attributes"])
    rows = [
        [row.get(index, 0) for index in range(width)] if isinstance(row, Mapping) else row
        for row in content["data"]
    ]
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise DataError(f"row {number} has {len(row)} values for {width} attributes.")
    cells = list(zip(*rows)) or [()] * width
    pairs = [_from_values(name, kind, c) for (name, kind), c in zip(content["attributes"], cells)]
    attributes, columns = zip(*pairs)
    return Dataset(content.get("relation", "data"), attributes, columns, width - 1)


def _from_values(
    name: str, kind: str | list[str], values: Sequence[Any]
) -> tuple[Attribute, Array]:
    if isinstance(kind, str) and kind.upper() != "STRING":
        try:
            return Attribute(name), np.array(values, float)
        except (TypeError, ValueError) as error:
            raise DataError(f"{excerpt(name)} is numeric, but {error}.") from None
    if isinstance(kind, str):
        strings = dict.fromkeys(str(value) for value in values if value is not None)
        attribute = Attribute(name, "string", tuple(strings))
    else:
        attribute = Attribute(name, "nominal", tuple(map(str, kind)))
    # With encode_nominal=True, liac-arff gives positions in place of labels.
    code_of: dict[Any, int] = {code: code for code in range(len(attribute.labels))}
    code_of |= {label: code for code, label in enumerate(attribute.labels)} | {None: MISSING}
    code_of |= {} if isinstance(kind, str) else {label: code for code, label in enumerate(kind)}
    try:
        return attribute, np.array([code_of[value] for value in values], attribute.dtype)
    except KeyError as error:
        value = str(error.args[0])
        advice = did_you_mean(value, attribute.labels)
        raise DataError(
            f"{excerpt(value)} is not a value of {excerpt(name)}. {advice}".strip()
        ) from None
