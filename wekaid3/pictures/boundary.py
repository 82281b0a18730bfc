"""Pictures of decision regions, with the points on top."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from wekaid3.data.dataset import Dataset
from wekaid3.learners.base import Model
from wekaid3.pictures import canvas, palette
from wekaid3.pictures.regions import Line, Polygons, Raster, plane, regions
from wekaid3.support.errors import counted
from wekaid3.support.files import PathLike
from wekaid3.trees.text import plain_number

_UNCLASSIFIED = "#E0E0E0"
_INK = "#333333"
_MOST_POINTS = 5_000
_MOST_IN_LEGEND = 26
_MOST_EQUATIONS = 6


def draw_boundary(model: Model, data: Dataset, path: PathLike) -> None:
    canvas.save(boundary_figure({model.learner.core.name: model}, data), path)


def boundary_figure(models: dict[str, Model], data: Dataset) -> Figure:
    """A panel for each model, under its title."""
    n_columns = min(len(models), 3)
    n_rows = -(-len(models) // n_columns)
    width, height = (5.6, 5.2) if len(models) == 1 else (3.7, 3.7)
    # Before the canvas, which other threads wait for.
    found = {title: regions(model, data) for title, model in models.items()}
    with canvas.style():
        figure = Figure((width * n_columns + 1.6, height * n_rows + 0.3), layout="constrained")
        colours = _colours(data)
        for number, (title, model) in enumerate(models.items(), 1):
            axes = figure.add_subplot(n_rows, n_columns, number)
            axes.set_title(palette.shortened(title))
            _draw_regions(axes, found[title], model, data, colours)
            _draw_points(axes, data, colours)
        shown = f", {_MOST_POINTS:,} shown" if len(data) > _MOST_POINTS else ""
        figure.suptitle(
            f"Decision regions on {palette.shortened(data.relation)} "
            f"({counted(len(data), 'row')}{shown})"
        )
        name = palette.shortened(data.target.name)
        if data.target.is_nominal:
            labels = [
                palette.shortened(label, 20) for label in data.target.labels[:_MOST_IN_LEGEND]
            ]
            handles: list[Any] = [
                Line2D([], [], ls="", marker=canvas.marker(i), color=palette.colour(i))
                for i in range(len(labels))
            ]
            if any(np.isnan(panel.values).any() for panel in found.values()):
                handles.append(Patch(color=_UNCLASSIFIED))
                labels.append("unclassified")
            figure.legend(handles, labels, title=name, loc="outside right center")
        else:
            figure.colorbar(colours, ax=figure.axes, label=name)
    return figure


def _colours(data: Dataset) -> ScalarMappable:
    if data.target.is_nominal:
        pale = ListedColormap([palette.colour(label, 0.25) for label in range(data.n_classes)])
        return ScalarMappable(
            Normalize(-0.5, data.n_classes - 0.5), pale.with_extremes(bad=_UNCLASSIFIED)
        )
    known = np.append(data.labelled().y, [] if len(data.labelled()) else [0])
    return ScalarMappable(Normalize(known.min(), known.max()), colormaps["viridis"])


def _draw_regions(
    axes: Axes, found: Polygons | Raster, model: Model, data: Dataset, colours: ScalarMappable
) -> None:
    limits = plane(data)
    names = [palette.shortened(name, 24) for name in data.names(data.numeric_inputs)]
    axes.set(xlim=limits[0], ylim=limits[1], xlabel=names[0], ylabel=names[1])
    shading: dict[str, Any] = {"cmap": colours.get_cmap(), "norm": colours.norm}
    if isinstance(found, Raster):
        x, y, values, is_exact = found
        if is_exact:
            axes.pcolormesh(x, y, values, edgecolors=_INK, linewidth=0.3, **shading)
        else:
            axes.pcolorfast(x, y, values, **shading)
            for label in np.unique(values)[:_MOST_IN_LEGEND] if model.classes else ():
                if not (values == label).all() and not np.isnan(label) and min(values.shape) > 1:
                    axes.contour(
                        (x[1:] + x[:-1]) / 2,
                        (y[1:] + y[:-1]) / 2,
                        values == label,
                        [0.5],
                        colors=_INK,
                        linewidths=0.6,
                    )
    else:
        outline = 0.5 if model.tree is not None else 0
        axes.add_collection(
            PolyCollection(found.corners, array=found.values, ec=_INK, lw=outline, **shading), False
        )
        drawn = [axes.plot(*line.ends.T, c=_INK, lw=1.3)[0] for line in found.lines]
        equations = [
            _equation(line, names, model.classes) for line in found.lines[:_MOST_EQUATIONS]
        ]
        if equations:
            axes.legend(
                drawn[:_MOST_EQUATIONS],
                equations,
                loc="upper center",
                bbox_to_anchor=(0.5, -0.16),
                fontsize=8.5,
            )


def _equation(line: Line, names: list[str], classes: tuple[str, ...]) -> str:
    terms = "".join(
        f" {'−' if slope < 0 else '+'} {plain_number(abs(slope), 4)}·{name}"
        for slope, name in zip(line.slopes, names)
    )
    between = " | ".join(palette.shortened(classes[label], 20) for label in line.classes) + ":  "
    constant = plain_number(line.constant, 4).replace("-", "−")
    equation = f"{constant}{terms} = 0"
    return between + equation if len(classes) > 2 else equation


def _draw_points(axes: Axes, data: Dataset, colours: ScalarMappable) -> None:
    data = data.labelled()
    data = data.take(np.linspace(0, len(data) - 1, min(len(data), _MOST_POINTS)).astype(int))
    x, y = data.matrix(data.numeric_inputs)
    look: dict[str, Any] = {
        "s": 22 if len(data) <= 200 else 11,
        "edgecolors": "white",
        "linewidths": 0.4,
        "zorder": 3,
    }
    if not data.target.is_nominal:
        axes.scatter(x, y, c=colours.to_rgba(data.y), **look)
    for label in np.unique(data.y).tolist() if data.target.is_nominal else ():
        axes.scatter(
            x[data.y == label],
            y[data.y == label],
            color=palette.colour(label),
            marker=canvas.marker(label),
            **look,
        )
