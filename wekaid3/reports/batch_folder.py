"""Writing into a batch's folder, over no file but those that a batch left there."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from wekaid3.support.errors import DataError, UsageError, listed
from wekaid3.support.writing import replacing, write_text

RESULTS, PAGE = "results.csv", "report.html"
# A line for each file written: its SHA-256 and its name, as from `sha256sum`.
_RECORD = ".wekaid3-batch"
# In a folder with no record, a batch's files are known by their places and forms.
_FORMS = {
    RESULTS: rb"family,train,n,learner,accuracy,evaluation,test,status,message\n"
    rb".*,(ok|unsuitable|error),[^\n]*\n",
    PAGE: rb'<!DOCTYPE html>\n<html lang="en">.*<title>Batch results</title>.*</body></html>\n',
    "reports/*.txt": rb".*\nTime taken to build model: .*=== Confusion Matrix ===.*",
    "curves/*.dat": rb"(\d+ \d+\.\d{4}\n)+",
    "pictures/*.png": rb"\x89PNG.*Matplotlib.*",
    "trees/*.html": rb'<!DOCTYPE html>.*<script id="payload" type="application/json">.*</html>\n',
}


def protect_others_files(folder: str, names: Iterable[str]) -> None:
    """Refuse if writing `names` would destroy what a batch did not write, or was changed since."""
    _protect(folder, names, _own_files(folder))


def write_files(folder: str, contents: Mapping[str, bytes]) -> None:
    """Write all, by their names within `folder`; or none, if any would replace another's file."""
    own = _own_files(folder)
    _protect(folder, contents, own)
    try:
        for subfolder in {Path(folder, name).parent for name in contents}:
            subfolder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DataError(f"cannot make this folder: {error.strerror}.", folder) from None
    # Old and new are recorded first, so that a run which is cut short can be run again.
    lines = {*own.values(), *(_line(name, content) for name, content in contents.items())}
    write_text(Path(folder, _RECORD), "".join(f"{line}\n" for line in sorted(lines)))
    for name, content in contents.items():
        with replacing(Path(folder, name)) as stream:
            stream.write(content)


def _protect(folder: str, names: Iterable[str], own: Mapping[str, str]) -> None:
    if others := [n for n in names if n not in own and os.path.lexists(Path(folder, n))]:
        raise UsageError(
            f"{folder} holds {listed(others)}, which batch did not write, or which changed since. "
            "Nothing was written. Choose another folder for the results."
        )


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def _own_files(folder: str) -> dict[str, str]:
    """The record's line, by name, for each file that is as a batch left it."""
    record = Path(folder, _RECORD)
    if not record.is_file():
        return _known_by_form(folder)
    lines = set(record.read_text("utf-8", "replace").splitlines())
    names = {line.partition("  ")[2] for line in lines}
    present = {
        n: _line(n, Path(folder, n).read_bytes()) for n in names if Path(folder, n).is_file()
    }
    return {name: line for name, line in present.items() if line in lines}


def _known_by_form(folder: str) -> dict[str, str]:
    own: dict[str, str] = {}
    for place, form in _FORMS.items():
        # Weka's reports and matplotlib's pictures are ours only beside our table or page.
        if own or place in (RESULTS, PAGE):
            for path in Path(folder).glob(place):
                if path.is_file() and re.fullmatch(form, content := path.read_bytes(), re.DOTALL):
                    name = path.relative_to(folder).as_posix()
                    own[name] = _line(name, content)
    return own
