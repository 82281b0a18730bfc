"""The folder that a batch leaves: results.csv, reports, curves, pictures, trees and report.html."""

import base64
import html
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from wekaid3.data.matching import match
from wekaid3.java.strings import split_options
from wekaid3.learners.base import Model
from wekaid3.pictures.templates import filled
from wekaid3.reports.batch import curves, family_rows, family_title, remarks, results_csv
from wekaid3.reports.batch_folder import PAGE, RESULTS, write_files
from wekaid3.reports.report import Contents, report
from wekaid3.reports.tables import html_table
from wekaid3.studies.batch import Batch, Run
from wekaid3.support.files import stem
from wekaid3.support.parallel import in_processes
from wekaid3.support.writing import protect_inputs

_SECONDS_PER_PICTURE = 0.3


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
    grown = [run for run in done if plots and _model(run).tree is not None]
    trees = [(run, names.path("trees", [stem(run.train), run.learner], ".html")) for run in grown]
    for (_, path), page in zip(trees, list(in_processes(partial(_tree_page, batch), grown))):
        texts[path] = page
    texts[PAGE] = _html(batch, list(zip(pictures, images)), trees)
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


def _model(run: Run) -> Model:
    assert run.outcome is not None and run.outcome.model is not None
    return run.outcome.model


def _tree_page(batch: Batch, run: Run) -> str:
    from wekaid3.pictures.page import model_page

    assert run.outcome is not None
    model, last = _model(run), run.outcome.trials[-1]
    training = match(batch.training_data[run.train], model.header)
    return model_page(model, training, last.evaluation.data if last.kind == "test" else None)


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


def _html(
    batch: Batch, pictures: list[tuple[_Picture, bytes]], trees: list[tuple[Run, str]]
) -> str:
    parts = []
    for family, rows in batch.families.items():
        parts.append(f"<h2>{html.escape(family_title(family, rows))}</h2>\n")
        parts.append(html_table(family_rows(batch, rows)))
        parts += [f"<p>{html.escape(line)}</p>\n" for line in remarks(rows)]
        parts += _tree_links([(run, path) for run, path in trees if run.family == family])
        for picture, image in pictures:
            if picture.family == family:
                caption, source = html.escape(picture.caption), base64.b64encode(image).decode()
                parts.append(f'<figure><img alt="{caption}" src="data:image/png;base64,{source}">')
                parts.append(f"<figcaption>{caption}</figcaption></figure>\n")
    return filled("batch.html", families="".join(parts))


def _tree_links(trees: list[tuple[Run, str]]) -> list[str]:
    """A paragraph for each learner."""
    links: dict[str, list[str]] = {}
    for run, path in trees:
        link = f'<a href="{quote(path)}">{html.escape(stem(run.train))}</a>'
        links.setdefault(run.learner, []).append(link)
    return [
        f"<p>Explore the trees of {html.escape(learner)}: {', '.join(own)}</p>\n"
        for learner, own in links.items()
    ]
