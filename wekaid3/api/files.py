"""Reading and writing data."""

from wekaid3.data.dataset import Dataset
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.formats.options import ReadOptions
from wekaid3.support.files import PathLike


def read(
    source: Source,
    *,
    like: Dataset | None = None,
    target: str | int | None = None,
    format: str | None = None,
    no_header: bool = False,
    nominal: str | None = None,
    numeric_class: bool = False,
    features: str | None = None,
) -> Dataset:
    """A Dataset from a file, a DataFrame or a liac-arff dictionary.

    `like` is training data whose header a test file is to be matched to. `target` is the class
    attribute, by name or by number from 1; the last by default. The rest are the command line's
    --from, --no-header, --nominal, --numeric-class and --features.
    """
    return as_dataset(
        source, like, ReadOptions(target, format, no_header, nominal, numeric_class, features)
    )


def write(data: Source, path: PathLike) -> None:
    """Write ARFF."""
    from wekaid3.formats.arff.writer import write_arff

    write_arff(as_dataset(data), path)
