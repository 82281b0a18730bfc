"""The options that Weka 3.8 gives every learner, and echoes only when they are changed."""

from dataclasses import dataclass
from typing import ClassVar

from wekaid3.learners.base import Learner
from wekaid3.options.declaring import option

GENERAL_FLAGS = (
    "-output-debug-info",
    "-do-not-check-capabilities",
    "-num-decimal-places",
    "-batch-size",
)


@dataclass(frozen=True, kw_only=True)
class WithGeneralOptions(Learner):
    """Only `decimal_places` changes a result. The others are taken so that any scheme runs."""

    debug: bool = option(False, "-output-debug-info", "has no effect")
    unchecked: bool = option(False, "-do-not-check-capabilities", "has no effect")
    decimal_places: int = option(
        2, "-num-decimal-places N", "the decimals in the model's text", least=0, most=100
    )
    batch_size: int = option(100, "-batch-size N", "has no effect")

    has_old_dialect = False
    # The flags in the order of Weka's echo.
    echo_order: ClassVar[tuple[str, ...]] = GENERAL_FLAGS

    def echoed(self) -> list[str]:
        usual = [each.word for each in self.options() if getattr(self, each.name) == each.default]
        return [flag for flag in self.echo_order if not (flag in GENERAL_FLAGS and flag in usual)]

    def number(self, value: float) -> str:
        """As the model's text shows it."""
        return self.dialect.decimal(value, self.decimal_places)
