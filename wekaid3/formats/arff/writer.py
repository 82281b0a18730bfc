"""Writing ARFF that both Wekas, and this package, read back with the same values."""

import re

import arff

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.formats.arff.text import header_text, value_table
from wekaid3.java.numbers import java_text
from wekaid3.support.arrays import blocks
from wekaid3.support.files import PathLike
from wekaid3.support.writing import replacing


def _spell(text: str) -> str:
    spelt: str = arff.encode_string(text)
    # liac-arff leaves these bare, and they would read as syntax, as missing, or as nothing.
    is_unsafe = spelt == text and re.search(r"^[?]?$|^[‘“@]|[{}\x00-\x20\ufeff]", text)
    return f"'{text}'" if is_unsafe else spelt


def _show(value: float) -> str:
    return repr(value).removesuffix(".0") if abs(value) < 1e300 else java_text(value)


def write_arff(data: Dataset, path: PathLike) -> None:
    # liac-arff spells each distinct value once; its own row loop is twenty times slower.
    columns = [value_table(*pair, _show, _spell) for pair in zip(data.attributes, data.columns)]
    if data.weights is not None:
        columns.append(value_table(Attribute("weight"), data.weights, lambda w: f"{{{_show(w)}}}"))
    with replacing(path) as stream:
        stream.write(header_text(data, _spell).encode())
        for rows in blocks(len(data), len(columns)):
            lines = map(",".join, zip(*(shown[places[rows]].tolist() for shown, places in columns)))
            stream.write(("\n".join(lines) + "\n").encode())
