"""Saved models: versioned JSON files, described in docs/models.md."""

import json
import os
from dataclasses import replace
from typing import Any

from wekaid3.data.dataset import Attribute, Dataset, Origin
from wekaid3.learners.base import Model
from wekaid3.learners.saving import opened_model, saved_model
from wekaid3.options.catalogue import UnknownNameError
from wekaid3.support import limits
from wekaid3.support.errors import DataError, excerpt
from wekaid3.support.files import PathLike, decode, read_bytes
from wekaid3.support.saved import as_lists, expect
from wekaid3.support.writing import write_text

FORMAT = "wekaid3 model"
VERSION = 1
_JAVA_STARTS = (b"\xac\xed", b"\x1f\x8b")
_MOST_NODES_AS_TEXT = 2_000


def save(model: Model, path: PathLike) -> None:
    parts = saved_model(model)
    is_short = model.tree is None or len(model.tree) <= _MOST_NODES_AS_TEXT
    content = {
        "format": FORMAT,
        "version": VERSION,
        "learner": parts.pop("learner"),
        "text": str(model).split("\n") if is_short else [],
        "relation": model.header.relation,
        "attributes": [_attribute_data(attribute) for attribute in model.header.attributes],
        "class_index": model.header.class_index,
        **_reading_data(model.header),
        **parts,
    }
    write_text(path, _readable(content) + "\n")


def _readable(value: Any, indent: str = "") -> str:
    """JSON with a line for each key, record and line of text, but none for each number."""
    inner = indent + " "
    if isinstance(value, dict) and len(indent) < 2:
        items = [f"{json.dumps(key)}: {_readable(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and value and isinstance(value[0], dict | str) and len(indent) < 2:
        items = [_readable(item, inner) for item in value]
    else:
        return json.dumps(
            value, ensure_ascii=False, allow_nan=False, default=as_lists, separators=(",", ":")
        )
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{closing}"


def _attribute_data(attribute: Attribute) -> dict[str, Any]:
    data: dict[str, Any] = {"name": attribute.name, "type": attribute.kind}
    data |= {"labels": attribute.labels} if attribute.is_nominal else {}
    data |= {"format": attribute.date_format} if attribute.kind == "date" else {}
    return data | ({"weight": attribute.weight} if attribute.weight != 1 else {})


def _reading_data(header: Dataset) -> dict[str, Any]:
    """How the training file was read, as far as a test file is to be read so too."""
    origin, data = header.origin, dict[str, Any]()
    if origin.decimal_comma is not None:
        data["decimal"] = "comma" if origin.decimal_comma else "point"
    if origin.missing_words is not None:
        data["missing"] = sorted(origin.missing_words)
    if origin.columns and origin.columns != tuple(each.name for each in header.attributes):
        data["columns"] = origin.columns
    return {"reading": data} if data else {}


def load(path: PathLike, weka: str | None = None) -> Model:
    path = os.fspath(path)
    raw = read_bytes(path)
    if raw.startswith(_JAVA_STARTS):
        message = "this looks like a model saved by Weka, which only Java can open."
        raise DataError(f"{message} Train it again with wekaid3 -d.", path)
    # The limit on the length of a line is not for models, which give an array one line.
    return parse_model(decode(raw, path)[0], path, weka)


def parse_model(text: str, path: str, weka: str | None = None) -> Model:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        message = f"this is not a saved model, or it is damaged or cut off ({error})."
        raise DataError(f"{message} Save it again with -d.", path) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise DataError("this is JSON, but not a wekaid3 model. Save one with -d.", path)
    version = content.get("version")
    if isinstance(version, int) and version > VERSION:
        message = f"this model has format version {version}, from a newer wekaid3; this one reads"
        raise DataError(f"{message} up to version {VERSION}. Upgrade wekaid3.", path)
    try:
        expect(version == VERSION, "version")
        return _read_model(content, weka)
    except UnknownNameError as error:
        advice = "If it is your own, define or import it before loading."
        raise DataError(f"{error} {advice}", path) from None
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else excerpt(str(error))
        raise DataError(f"the model is damaged: {cause}. Save it again with -d.", path) from None


def _read_model(content: dict[str, Any], weka: str | None) -> Model:
    attributes = [_read_attribute(data) for data in content["attributes"]]
    class_index = content["class_index"]
    expect(len({attribute.name for attribute in attributes}) == len(attributes), "attributes")
    expect(type(class_index) is int and 0 <= class_index < len(attributes), "class_index")
    expect(isinstance(content["relation"], str), "relation")
    header = Dataset.empty(content["relation"], attributes, class_index)
    header = replace(header, origin=_read_origin(content.get("reading", {})))
    return opened_model(content, header, weka)


def _read_origin(data: dict[str, Any]) -> Origin:
    decimal, missing, columns = data.get("decimal"), data.get("missing"), data.get("columns", [])
    expect(decimal in (None, "point", "comma"), "decimal")
    for words in (missing or [], columns):
        expect(isinstance(words, list) and all(isinstance(word, str) for word in words), "reading")
    return Origin(
        decimal_comma=None if decimal is None else decimal == "comma",
        missing_words=None if missing is None else frozenset(missing),
        columns=tuple(columns),
    )


def _read_attribute(data: dict[str, Any]) -> Attribute:
    kind = data["type"]
    expect(kind in ("nominal", "numeric", "date", "string"), "type")
    labels = tuple(data["labels"]) if kind == "nominal" else ()
    pattern = data["format"] if kind == "date" else ""
    limits.LABELS.check(len(labels))
    # Joining proves that all are text, and encoding that it can be printed.
    "".join([data["name"], pattern, *labels]).encode()
    expect(len(set(labels)) == len(labels), "labels")
    if pattern:
        from wekaid3.java.dates import date_reader

        date_reader(pattern)
    return Attribute(data["name"], kind, labels, pattern, float(data.get("weight", 1)))
