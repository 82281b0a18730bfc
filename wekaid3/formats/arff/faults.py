"""Saying what is wrong with the rows of an ARFF file, and how to put it right."""

import re
from collections.abc import Iterator
from functools import cache

from wekaid3.formats.arff.header import SplitLabel
from wekaid3.formats.arff.rows import CountError, RowError, split_row
from wekaid3.formats.arff.tokens import QUOTES, ColumnReader, is_value, tokens_and_comment, unquote
from wekaid3.java.strings import quote
from wekaid3.support.errors import DataError, counted, did_you_mean, excerpt, listed

_LONGEST_REWRITE = 200


def row_faults(
    text: str, first_line: int, readers: list[ColumnReader], split: list[SplitLabel], path: str
) -> Iterator[DataError]:
    """One error for each faulty row or value, in file order."""

    @cache
    def wrong_value(index: int, token: str) -> str:
        return _wrong_value(readers[index], token, [s for s in split if s.attribute == index])

    for number, line in enumerate(text.split("\n"), first_line):
        try:
            row = split_row(line, readers)
        except CountError as error:
            yield DataError(_wrong_count(line, error.found, readers), path, number)
        except RowError as error:
            yield DataError(str(error), path, number)
        else:
            for index, token in zip(row.indices or range(len(readers)), row.tokens) if row else ():
                if not _fits(readers[index], token):
                    yield DataError(wrong_value(index, token), path, number)


def _fits(reader: ColumnReader, token: str) -> bool:
    try:
        reader[token]
    except ValueError:
        return False
    return True


def _wrong_value(reader: ColumnReader, token: str, split: list[SplitLabel]) -> str:
    attribute = reader.attribute
    name = excerpt(attribute.name)
    if not is_value(token):
        return f"a quote or brace stands where a value of {name} should. Close or remove it."
    text = unquote(token)
    if attribute.kind == "date":
        return f"{excerpt(text)} is not a date like {attribute.date_format!r}, in {name}."
    if attribute.kind == "numeric":
        has_comma = re.fullmatch(r"-?\d+,\d+", text)
        advice = "Use a decimal point." if has_comma else "Write ? for a missing value."
        return f"{excerpt(text)} is not a number, in {name}. {advice}"
    if any(text == " ".join(label.words) for label in split):
        advice = "Put it in quotes in the @attribute line too."
    elif token[0] in "‘“":
        advice = "ARFF needs straight quotes: ' or \"."
    else:
        advice = did_you_mean(text, attribute.labels) or (
            f"It has {listed(attribute.labels)}; add this one to its @attribute line, "
            "or write ? for a missing value."
        )
    return f"{excerpt(text)} is not a value of {name}. {advice}"


def _wrong_count(line: str, found: int, readers: list[ColumnReader]) -> str:
    width = len(readers)
    tokens, comment = tokens_and_comment(line)
    cells = [cell.strip() for cell in line.split(",")]
    fits_by_commas = len(cells) == width
    if tokens[0].startswith("@"):
        return f"{excerpt(tokens[0])} comes after @data. Declarations go above it, once."
    if any(token in QUOTES for token in tokens):
        return f"a quote is not closed in {excerpt(line.strip())}. Close it, or escape it as \\'."
    problem = f"found {counted(found, 'value')} where {width} values are declared"
    if fits_by_commas and "" in cells:
        name = excerpt(readers[cells.index("")].attribute.name)
        return f"the value of {name} is empty. Write ? for a missing value."
    if fits_by_commas and any("%" in cell for cell in cells[:-1]):
        cell = next(cell for cell in cells if "%" in cell)
        return f"{problem}: the % in {excerpt(cell)} starts a comment. Remove it, or quote a label."
    if fits_by_commas and found > width and not comment:
        spaced = next((i for i, c in enumerate(cells) if len(tokens_and_comment(c)[0]) > 1), 0)
        mended = ",".join(c if c[0] in QUOTES or c == "?" else quote(c) for c in cells)
        rewrite = mended if len(mended) <= _LONGEST_REWRITE else quote(cells[spaced])
        where = f"{excerpt(cells[spaced])} in {excerpt(readers[spaced].attribute.name)}"
        return f"{problem}: {where} needs quotes, here and in any @attribute line: {rewrite}"
    return f"{problem}, in {excerpt(line.strip())}. {_count_advice(line, tokens, found, readers)}"


def _count_advice(line: str, tokens: list[str], found: int, readers: list[ColumnReader]) -> str:
    if line.count(";") == len(readers) - 1 > 0:
        return "Separate values with commas, not semicolons."
    if found < len(readers):
        misfit = (r for r, token in zip(readers, tokens) if not _fits(r, token))
        name = excerpt(next(misfit, readers[found]).attribute.name)
        return f"Is {name} left out? Write ? for a missing value, and keep a row on one line."
    if found % len(readers) == 0:
        return "Put each row on a line of its own."
    for reader, token, following in zip(readers, tokens, tokens[1:]):
        if reader.attribute.kind == "numeric" and re.fullmatch(
            r"-?\d+,\d+", f"{token},{following}"
        ):
            return f"If {token},{following} is one number, write {token}.{following}."
    return "Remove the extra ones, or put quotes around a value that holds a comma or space."
