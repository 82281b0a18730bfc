"""Sizes beyond which input is refused, before it exhausts the machine."""

from typing import NamedTuple

from wekaid3.support.errors import DataError


class Limit(NamedTuple):
    most: int
    what: str
    advice: str

    def check(self, size: int, path: str = "", line: int | None = None) -> None:
        if size > self.most:
            raise DataError(
                f"over the limit of {self.most:,} {self.what}. {self.advice}", path, line
            )


FILE_BYTES = Limit(1 << 30, "bytes in a file, once decompressed", "Split it or take a sample.")
LINE_LENGTH = Limit(1 << 24, "characters in a line", "Check that the file has line ends.")
ATTRIBUTES = Limit(100_000, "attributes", "Leave some out.")
LABELS = Limit(1_000_000, "labels for one attribute", "Declare it as a string.")
CLASSES = Limit(5_000, "classes", "Is this the right class attribute? Choose it with -c.")
TABLE_CELLS = Limit(250_000_000, "values (rows × columns)", "Use fewer rows or attributes.")
FILLED_CELLS = Limit(100_000_000, "values other than 0 in sparse data", "Use fewer rows.")
TREE_NODES = Limit(20_000_000, "nodes in a tree", "Leave out ID columns, or limit the depth.")
TREE_CELLS = Limit(400_000_000, "class counts (nodes × classes) in a tree", "Limit the depth.")
COEFFICIENTS = Limit(15_000, "coefficients for Logistic", "Leave out ID columns.")
