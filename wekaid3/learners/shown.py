"""What `rules`, `explain` and `why` give."""

from collections.abc import Callable, Iterator
from typing import Any


class Shown:
    """Prints as the command line's text, and reads as its `data`: the records that --json has."""

    def __init__(self, data: Any, text: Callable[[], str]) -> None:
        self.data, self.text = data, text

    def __repr__(self) -> str:
        return self.text().rstrip("\n")

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("data"), name)

    def __getitem__(self, index: Any) -> Any:
        return self.data[index]

    def __iter__(self) -> Iterator[Any]:
        yield from self.data

    def __len__(self) -> int:
        return len(self.data)
