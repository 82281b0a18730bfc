"""The declarations at the top of an ARFF file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wekaid3.data.dataset import Attribute
from wekaid3.formats.arff.declarations import read_attribute, read_relation
from wekaid3.formats.arff.tokens import (
    tokens_and_comment,
)
from wekaid3.java.strings import quote
from wekaid3.support import limits
from wekaid3.support.errors import DataError, did_you_mean, excerpt

_KEYWORD = re.compile(r"[\x00-\x20,\xa0]*(@[A-Za-z]*)")


class TableNamedArffError(DataError):
    """The file is named as ARFF, but holds a table."""


class SplitLabel(NamedTuple):
    """Words that only blanks separate, in a label list that otherwise has commas."""

    attribute: int
    words: list[str]
    line: int


class Header(NamedTuple):
    relation: str
    attributes: list[Attribute]
    split_labels: list[SplitLabel]
    # The offset in the text at which rows begin, and the number of that line.
    end: int
    line: int
    # The class, if KEEL's @outputs names one.
    output: str | None


class _Statement(NamedTuple):
    keyword: str
    # What follows the keyword, with the lines that continue it.
    lines: list[str]
    line: int
    end: int


def read_header(text: str, path: str, problems: list[DataError]) -> Header:
    """Faulty declarations are added to `problems`; a fault that hides the rest is raised."""
    relation: str | None = None
    attributes: dict[str, Attribute] = {}
    split_labels: list[SplitLabel] = []
    output: str | None = None
    for keyword, lines, line, end in _statements(text, path):
        if keyword == "@data":
            if not attributes:
                raise DataError("no @attribute line comes before @data.", path, line)
            return Header(
                relation or "", list(attributes.values()), split_labels, end, line, output
            )
        try:
            if keyword == "@relation" and relation is None:
                relation = read_relation(lines)
            elif keyword == "@attribute":
                if relation is None:
                    relation = ""
                    problems.append(DataError("start the file with @relation NAME.", path, line))
                attribute, split = read_attribute(lines)
                if attribute.name in attributes:
                    raise DataError(f"the attribute {excerpt(attribute.name)} is declared twice.")
                split_labels += [SplitLabel(len(attributes), words, line) for words in split]
                attributes[attribute.name] = attribute
            elif keyword in ("@output", "@outputs"):
                if (output := read_relation(lines)) not in attributes:
                    raise DataError(f"{keyword} must name one attribute, not {excerpt(output)}.")
            elif keyword not in ("@input", "@inputs"):
                expected = ["@attribute", "@data"] if relation else ["@relation", "@attribute"]
                advice = did_you_mean(keyword, expected)
                raise DataError(f"{excerpt(keyword)} is not expected here. {advice}".strip())
        except DataError as error:
            problems.append(DataError(error.message, path, line + (error.line or 0)))
            if keyword.startswith("@a"):
                # A string takes any value, so the other columns can still be checked.
                stand_in = f"the attribute on line {line}"
                attributes[stand_in] = Attribute(stand_in, "string")
        limits.ATTRIBUTES.check(len(attributes), path, line)
    if relation is None and not problems:
        raise DataError("the file is empty, apart from any comments.", path)
    raise DataError("the file ends before its @data line. Was it cut off?", path)


def _statements(text: str, path: str) -> Iterator[_Statement]:
    current: _Statement | None = None
    for number, match in enumerate(re.finditer(r"(?m)^.*", text), 1):
        line = match[0]
        if keyword := _KEYWORD.match(line):
            if current:
                yield current
            rest = keyword.end()
            current = _Statement(keyword[1].lower(), [line[rest:]], number, match.start() + rest)
            if current.keyword == "@data":
                break
        elif current:
            current.lines.append(line)
        elif tokens_and_comment(line)[0]:
            raise _not_arff(line, text, path, number)
    if current:
        yield current


def _not_arff(line: str, text: str, path: str, number: int) -> DataError:
    start = line.lstrip().lower()
    if start.startswith("{\\rtf"):
        message = "this is an RTF document, not ARFF. Save it as plain text."
    elif start.startswith("<"):
        message = "this is an HTML or XML page, not ARFF. Download the raw file."
    elif re.search("[,;\t]", line) and not re.search(r"(?im)^\s*@attribute", text):
        message = "this looks like CSV, not ARFF. Rename it to .csv, or give --from table."
        return TableNamedArffError(message, path, number)
    else:
        message = f"expected @relation, not {excerpt(line)}. A comment starts with %."
    return DataError(message, path, number)


def split_label_error(label: SplitLabel, name: str, path: str) -> DataError:
    meant = " ".join(label.words)
    message = f"{excerpt(meant)} in {excerpt(name)} reads as {len(label.words)} labels."
    return DataError(
        f"{message} Put it in quotes, {quote(meant)}, or add commas.", path, label.line
    )
