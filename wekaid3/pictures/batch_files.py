"""The folder that a batch leaves: results.csv, reports, curves, pictures and report.html."""

import base64
import html
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from wekaid3.java.strings import split_options
from wekaid3.pictures.batch_folder import PAGE, RESULTS, write_files
from wekaid3.reports.batch import curves, family_rows, family_title, remarks, results_csv
from wekaid3.reports.report import Contents, report
from wekaid3.reports.tables import html_table
from wekaid3.studies.batch import Batch, Run
from wekaid3.support.files import stem
from wekaid3.support.parallel import in_processes
from wekaid3.support.writing import protect_inputs

_SECONDS_PER_PICTURE = 0.3
_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Batch results</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;
  max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.5rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums;
  display: block; overflow-x: auto; }
th, td { padding: .25rem .9rem; text-align: right; border-bottom: 1px solid #ddd; }
th { border-bottom: 2px solid #222; }
th:first-child, td:first-child { text-align: left; padding-left: 0; }
figure { margin: 1.5rem 0; }
img { max-width: 100%; max-height: 38rem; }
figcaption { color: #555; font-size: .9rem; }
</style></head><body>
<h1>Batch results</h1>
"""


class _Picture(NamedTuple):
    family: str
    caption: str
    path: str
    make: Callable[[], bytes]


class _Names:
    """File names that are safe everywhere, and distinct even where case is not told apart."""

    def __init__(self) -> None:
        self._taken = set[str]()

    def path(self, subfolder: str, parts: list[str], ending: str) -> str:
        words = (re.sub(r"[^\w.]+", "-", part).strip("-.")[:60] or "unnamed" for part in parts)
        name = base = "_".join(words)
        number = 1
        while (subfolder + name + ending).lower() in self._taken:
            name = f"{base}_{(number := number + 1)}"
        self._taken.add((subfolder + name + ending).lower())
        return f"{subfolder}/{name}{ending}"


def write_batch(batch: Batch, folder: str, *, plots: bool) -> None:
    names = _Names()
    texts = {RESULTS: results_csv(batch)}
    done = [run for run in batch.runs if run.outcome]
    for run, text in zip(done, list(in_processes(_report, done))):
        texts[names.path("reports", [stem(run.train), run.learner], ".txt")] = text
    for family, rows in batch.families.items():
        for learner, points in curves(batch, rows).items():
            if points:
                texts[names.path("curves", [family, learner], ".dat")] = "".join(
                    f"{n} {a:.4f}\n" for n, a in points
                )
    pictures = list(_pictures(batch, names)) if plots else []
    images = list(in_processes(lambda picture: picture.make(), pictures, _SECONDS_PER_PICTURE))
    texts[PAGE] = _html(batch, list(zip(pictures, images)))
    contents = {name: text.encode(errors="replace") for name, text in texts.items()}
    contents |= {picture.path: image for picture, image in zip(pictures, images)}
    protect_inputs(
        [os.path.join(folder, name) for name in contents],
        {path for run in batch.runs for path in (run.train, run.test)},
    )
    write_files(folder, contents)


def _report(run: Run) -> str:
    assert run.outcome is not None
    return report(run.outcome, Contents(split_options(run.learner)[1:]))


def _pictures(batch: Batch, names: _Names) -> Iterator[_Picture]:
    from wekaid3.pictures.boundary import boundary_figure
    from wekaid3.pictures.canvas import render
    from wekaid3.pictures.charts import learning_figure
    from wekaid3.pictures.regions import is_planar

    def png(make: Callable[..., Any], *arguments: Any) -> bytes:
        return render(make(*arguments), "png")

    for family, rows in batch.families.items():
        if any((points := curves(batch, rows)).values()):
            path = names.path("pictures", [family, "learning_curves"], ".png")
            yield _Picture(
                family,
                f"Learning curves for {family}",
                path,
                partial(png, learning_figure, family, points),
            )
        for row in rows:
            models = {run.learner: run.outcome.model for run in row if run.outcome}
            if models and is_planar(data := batch.training_data[row[0].train]):
                path = names.path("pictures", [stem(data.path), "boundaries"], ".png")
                caption = f"Decision regions learnt from {os.path.basename(data.path)}"
                yield _Picture(family, caption, path, partial(png, boundary_figure, models, data))


def _html(batch: Batch, pictures: list[tuple[_Picture, bytes]]) -> str:
    page = _PAGE
    for family, rows in batch.families.items():
        page += f"<h2>{html.escape(family_title(family, rows))}</h2>\n"
        page += html_table(family_rows(batch, rows))
        page += "".join(f"<p>{html.escape(line)}</p>\n" for line in remarks(rows))
        for picture, image in pictures:
            if picture.family == family:
                caption, source = html.escape(picture.caption), base64.b64encode(image).decode()
                page += f'<figure><img alt="{caption}" src="data:image/png;base64,{source}">'
                page += f"<figcaption>{caption}</figcaption></figure>\n"
    return page + "</body></html>\n"
