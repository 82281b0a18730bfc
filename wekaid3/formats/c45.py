"""C4.5's files: a .names file declares the columns, and .data and .test files hold the rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from wekaid3.data.dataset import MISSING, Attribute, Dataset, Origin, recode
from wekaid3.formats.options import ReadOptions
from wekaid3.formats.table.cells import Table, Texts, table_of
from wekaid3.formats.table.layout import Layout
from wekaid3.formats.table.types import ColumnTyper, Fault
from wekaid3.support.arrays import Array
from wekaid3.support.errors import DataError, did_you_mean, excerpt, listed
from wekaid3.support.files import stem

_COMMENT = r"(?<!\\)\|.*"
# An entry ends with a full stop before a blank, or with a line that no comma or colon continues.
_ENTRY_END = r"(?<!\\)\.(?=\s|$)|(?<=[^,:\s])[ \t]*\n(?!\s*,)"


class Declared(NamedTuple):
    # A string attribute stands for `discrete N`, whose labels the rows give.
    attributes: list[Attribute]
    class_index: int
    ignored: set[int]


def read_declarations(text: str) -> Declared | None:
    """None if the text is not in C4.5's form: many a .names file is only prose."""
    entries = [entry.strip() for entry in re.split(_ENTRY_END, re.sub(_COMMENT, "", text))]
    parts = [re.split(r"(?<!\\):", entry, maxsplit=1) for entry in entries if entry]
    if len(parts) < 2 or len(parts[0]) != 1 or any(len(part) != 2 for part in parts[1:]):
        return None
    attributes, ignored = [], set()
    for index, (name, kind) in enumerate(parts[1:]):
        name, kind = _plain(name), kind.strip()
        if kind == "continuous":
            attributes.append(Attribute(name))
        elif re.fullmatch(r"ignore|label|discrete\s+\d+", kind):
            attributes.append(Attribute(name, "string"))
            if not kind.startswith("discrete"):
                ignored.add(index)
        else:
            attributes.append(Attribute(name, "nominal", _labels(kind)))
    names, classes = [attribute.name for attribute in attributes], _labels(parts[0][0])
    if len(set(names)) < len(names):
        return None
    if len(classes) > 1:
        target = Attribute("Class_" if "Class" in names else "Class", "nominal", classes)
        return Declared([*attributes, target], len(attributes), ignored)
    # As in C5.0, the first entry may name the attribute that is the class.
    if not classes or classes[0] not in names or names.index(classes[0]) in ignored:
        return None
    return Declared(attributes, names.index(classes[0]), ignored)


def _plain(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", " ".join(word.split()))


def _labels(entry: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(_plain, re.split(r"(?<!\\),", entry)))))


def read_or_faults(
    text: str, declared: Declared, path: str, options: ReadOptions
) -> Iterator[Dataset | DataError]:
    if "|" in text:
        text = re.sub(_COMMENT, "", text)
    text = re.sub(r"(?m)\.(?<!\\\.)[ \t]*$", "", text).replace('"', '\\"')
    names = [attribute.name for attribute in declared.attributes]
    table = table_of(text, Layout(",", names, 0, []), path)._replace(escape="\\")
    typer = ColumnTyper(path, options.missing_words or frozenset(), ",", decimal_comma=False)
    kept = [index for index in range(len(names)) if index not in declared.ignored]
    cells = table.texts(range(len(names)))
    if not any(column.texts for column in cells):
        raise DataError("the file is empty.", path)
    read = [_column(table, typer, declared.attributes[index], cells[index]) for index in kept]
    attributes, columns = zip(*read)
    origin = Origin(columns=tuple(names))
    class_index = kept.index(declared.class_index)
    yield Dataset(stem(path), attributes, columns, class_index, path=path, origin=origin)


def _column(
    table: Table, typer: ColumnTyper, attribute: Attribute, cells: Texts
) -> tuple[Attribute, Array]:
    if attribute.kind == "string":
        return typer.labels(attribute.name, cells)
    if attribute.is_numeric:
        result = typer.numbers_or_labels(attribute.name, cells, must_be_numeric=True)
        if isinstance(result, Fault):
            row = int(result.rows.argmax())
            raise table.fault(row, result.message(row))
        return result
    code_of = dict.fromkeys(typer.blanks, MISSING)
    # The two files may keep their accents in different ways.
    code_of.update((normalize("NFC", label), code) for code, label in enumerate(attribute.labels))
    labels = [normalize("NFC", " ".join(text.split())) for text in cells.texts]
    for text, label in zip(cells.texts, labels):
        if label not in code_of:
            advice = did_you_mean(label, attribute.labels)
            advice = advice or f"The .names file declares {listed(attribute.labels)}."
            message = f"{excerpt(label)} is not a value of {excerpt(attribute.name)}. {advice}"
            raise table.fault(cells.first_row(text), message)
    return attribute, recode(cells.codes, [code_of[label] for label in labels], attribute.dtype)
