"""Line charts: a score against depth, and accuracy against training size."""

from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wekaid3.pictures import canvas

if TYPE_CHECKING:
    from wekaid3.studies.tuning import Tuning

_DASHES = ["-", "--", "-.", ":"]
_MOST_MARKED = 40


def _chart(title: str, x_label: str, y_label: str) -> tuple[Figure, Axes]:
    figure = Figure((7.2, 4.4), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=x_label, ylabel=y_label)
    axes.grid(color="#E6E6E6")
    return figure, axes


def depth_figure(study: "Tuning") -> Figure:
    depths, means, deviations, _ = zip(*study.results)
    y_label = (
        "Held-out accuracy (%)" if study.metric == "accuracy" else "Held-out mean squared error"
    )
    with canvas.style():
        figure, axes = _chart(f"Depth, by {study.method}", "Maximum depth", y_label)
        spread = deviations if any(deviations) else None
        name = "mean ± standard deviation" if spread else "score"
        axes.errorbar(
            depths,
            means,
            spread,
            marker="o" if len(depths) <= _MOST_MARKED else "",
            capsize=3 if len(depths) <= _MOST_MARKED else 0,
            color=canvas.colour(0),
            ecolor=canvas.colour(0, 0.5),
            label=name,
        )
        axes.axvline(
            study.best,
            color=canvas.colour(1),
            ls="--",
            zorder=1.8,
            label=f"best depth: {study.best}",
        )
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        figure.legend(loc="outside lower center", ncols=2)
    return figure


def learning_figure(family: str, curves: dict[str, list[tuple[int, float]]]) -> Figure:
    sizes = sorted({size for points in curves.values() for size, _ in points})
    with canvas.style():
        figure, axes = _chart(
            f"Learning curves for {canvas.label(family)}", "Training rows", "Accuracy (%)"
        )
        lines = [
            axes.plot(
                *zip(*points),
                color=canvas.colour(i),
                marker=canvas.marker(i),
                ls=_DASHES[i % len(_DASHES)],
            )[0]
            for i, points in enumerate(curves.values())
            if points
        ]
        if sizes[0] > 0 and sizes[-1] >= 10 * sizes[0]:
            axes.set(xscale="log", xlabel="Training rows (log scale)")
        ticks = sizes[:: -(-len(sizes) // 10)]
        axes.set_xticks(ticks, [f"{size:,}" for size in ticks])
        axes.minorticks_off()
        figure.legend(
            lines,
            [canvas.label(name) for name, points in curves.items() if points],
            loc="outside right center",
        )
    return figure
