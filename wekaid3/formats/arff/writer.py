"""Writing ARFF that both Wekas, and this package, read back with the same values."""

import re

import arff

from wekaid3.data.dataset import Dataset
from wekaid3.formats.arff.digits import NumberStyle
from wekaid3.formats.arff.lines import lines, weka_file
from wekaid3.formats.arff.text import header_text
from wekaid3.java.dialect import WEKA_38
from wekaid3.java.numbers import java_text
from wekaid3.support.errors import note
from wekaid3.support.files import PathLike
from wekaid3.support.writing import replacing


def _spell(text: str) -> str:
    spelt: str = arff.encode_string(text)
    # liac-arff leaves these bare, and they would read as syntax, as missing, or as nothing.
    is_unsafe = spelt == text and re.search(r"^[?]?$|^[‘“@]|[{}\x00-\x20\ufeff]", text)
    return f"'{text}'" if is_unsafe else spelt


def _show(value: float) -> str:
    return repr(value).removesuffix(".0") if abs(value) < 1e300 else java_text(value)


def note_other_ending(path: PathLike) -> None:
    if str(path).lower().endswith((".csv", ".tsv", ".xlsx", ".xls", ".ods")):
        note(f"{path} is written as ARFF, despite its name. End the name in .arff.")


def write_arff(data: Dataset, path: PathLike, decimals: int | None = None) -> None:
    """With `decimals`, it is the file that Weka writes, whose numbers are rounded."""
    note_other_ending(path)
    with replacing(path) as stream:
        if decimals is not None:
            stream.writelines(weka_file(data, WEKA_38, decimals))
            return
        # liac-arff spells each distinct value once; its own row loop is twenty times slower.
        stream.write(header_text(data, _spell).encode())
        stream.writelines(lines(data, NumberStyle(_show, 7, rounds=False), _spell))
