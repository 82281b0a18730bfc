"""Reading and writing data."""

from collections.abc import Sequence

from wekaid3.data.dataset import Dataset
from wekaid3.data.ranges import Columns
from wekaid3.formats.idle import noting_idle_options
from wekaid3.formats.loading import Source, as_dataset
from wekaid3.formats.options import Features, ReadOptions
from wekaid3.support.errors import require
from wekaid3.support.files import PathLike


@noting_idle_options()
def read(
    source: Source,
    *,
    like: Dataset | None = None,
    target: str | int | None = None,
    format: str | None = None,
    no_header: bool = False,
    nominal: Columns | None = None,
    numeric_class: bool = False,
    features: Features | None = None,
    ignore: Columns | None = None,
    use: Columns | None = None,
    header: bool = False,
    missing: str | Sequence[str] | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Dataset:
    """A Dataset from a file, a DataFrame or a liac-arff dictionary.

    `like` is training data whose header a test file is to be matched to. `target` is the class
    attribute, by name or by number from 1; the last by default. `format` is the command line's
    --from, and the rest are its flags of the same names, which also take lists here.
    """
    options = ReadOptions(
        target=target,
        format=format,
        no_header=no_header,
        nominal=nominal,
        numeric_class=numeric_class,
        features=features,
        ignore=ignore,
        use=use,
        header=header,
        missing=missing,
        decimal=decimal,
        encoding=encoding,
        sheet=sheet,
    )
    return as_dataset(source, like, options)


def write(data: Source, path: PathLike, *, decimals: int | None = None) -> None:
    """Write ARFF with every digit or, as Weka and the filter commands do, so many decimals."""
    from wekaid3.formats.arff.writer import write_arff

    require(decimals is None or decimals >= 0, "decimals must be 0 or more.")
    write_arff(as_dataset(data), path, decimals)
