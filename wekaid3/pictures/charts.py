"""Line charts: accuracy against training size, and ROC curves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wekaid3.java.numbers import fixed
from wekaid3.metrics.evaluation import Evaluation
from wekaid3.pictures import canvas, palette

_DASHES = ["-", "--", "-.", ":"]


def chart(title: str, x_label: str, y_label: str) -> tuple[Figure, Axes]:
    figure = Figure((7.2, 4.4), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=x_label, ylabel=y_label)
    axes.grid(color="#E6E6E6")
    return figure, axes


def learning_figure(family: str, curves: dict[str, list[tuple[int, float]]]) -> Figure:
    sizes = sorted({size for points in curves.values() for size, _ in points})
    with canvas.style():
        figure, axes = chart(
            f"Learning curves for {palette.shortened(family)}", "Training rows", "Accuracy (%)"
        )
        lines = [
            axes.plot(
                *zip(*points),
                color=palette.colour(i),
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
            [palette.shortened(name) for name, points in curves.items() if points],
            loc="outside right center",
        )
    return figure


def curves_figure(result: Evaluation, labels: list[str]) -> Figure:
    """The areas in the legend are those of the report, and lie under the lines as drawn."""
    with canvas.style():
        figure = Figure((9, 4.7 + 0.22 * -(-len(labels) // 2)), layout="constrained")
        roc, prc = figure.subplots(1, 2)
        roc.set(title="ROC", xlabel="False positive rate", ylabel="True positive rate")
        prc.set(title="Precision and recall", xlabel="Recall", ylabel="Precision")
        for axes in (roc, prc):
            axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
            axes.grid(color="#E6E6E6")
        roc.plot([0, 1], [0, 1], color="#999999", lw=0.8)
        lines, names, rates = [], [], result.per_class
        for place, label in enumerate(labels):
            code, curve = result.data.target.labels.index(label), result.curve(label)
            look: dict[str, Any] = {
                "color": palette.colour(place),
                "ls": _DASHES[place % len(_DASHES)],
            }
            lines += roc.plot(curve.fp_rate, curve.tp_rate, **look)
            # Each precision holds over the recall that its threshold adds. The last has none.
            precision = np.append(curve.precision[:-1], curve.precision[-2])
            prc.plot(curve.recall, precision, drawstyle="steps-post", **look)
            roc_area, prc_area = (fixed(a[code], 3) for a in (rates.roc_area, rates.prc_area))
            names.append(
                f"{palette.shortened(label, 30)}: ROC area {roc_area}, PRC area {prc_area}"
            )
        figure.legend(lines, names, loc="outside lower center", ncols=2)
    return figure
