"""Charts of tuning: the held-out score against a depth, or against any options."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wekaid3.pictures import canvas, palette
from wekaid3.pictures.charts import chart
from wekaid3.studies.grid import settings_text, value_text
from wekaid3.studies.search import OptionsScore, Search
from wekaid3.studies.tuning import DepthScore, Tuning

_MOST_MARKED = 40
_MOST_CURVES = 8
_MOST_TICKS = 12
_LONGEST_NAME = 50


def _y_label(metric: str) -> str:
    return "Held-out accuracy (%)" if metric == "accuracy" else "Held-out mean squared error"


def _curve(
    axes: Axes, places: Sequence[float], results: Sequence[DepthScore | OptionsScore], index: int
) -> Any:
    deviations, is_marked = [each.std for each in results], len(places) <= _MOST_MARKED
    return axes.errorbar(
        places,
        [each.mean for each in results],
        deviations if any(deviations) else None,
        marker=canvas.marker(index) if is_marked else "",
        capsize=3 if is_marked else 0,
        color=palette.colour(index),
        ecolor=palette.colour(index, 0.5),
    )


def _curve_name(results: Sequence[DepthScore | OptionsScore]) -> str:
    return "mean ± standard deviation" if any(each.std for each in results) else "score"


def depth_figure(study: Tuning) -> Figure:
    with canvas.style():
        figure, axes = chart(f"Depth, by {study.method}", "Maximum depth", _y_label(study.metric))
        curve = _curve(axes, [each.max_depth for each in study.results], study.results, 0)
        best = axes.axvline(study.best, color=palette.colour(1), ls="--", zorder=1.8)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        names = [f"best depth: {study.best}", _curve_name(study.results)]
        figure.legend([best, curve], names, loc="outside lower center", ncols=2)
    return figure


def search_figure(study: Search) -> Figure:
    """The option with the most values runs across. Each setting of the others has a curve."""
    values_of = {
        name: list(dict.fromkeys(r.options[name] for r in study.results if name in r.options))
        for name in study.varied
    }
    across = max(values_of, key=lambda name: len(values_of[name]))
    curves = _best_curves(study, across)
    title = f"{study.untuned.model.learner.name}, by {study.method}"
    with canvas.style():
        figure, axes = chart(title, palette.shortened(across), _y_label(study.metric))
        place_of = _laid_out(axes, values_of[across])
        drawn = {}
        for index, (others, results) in enumerate(curves.items()):
            # Where the option has no use, one score holds for all its values.
            points = {
                place: each
                for each in results
                for value, place in place_of.items()
                if each.options.get(across, value) == value
            }
            places = sorted(points)
            name = palette.shortened(others, _LONGEST_NAME) or _curve_name(results)
            drawn[name] = _curve(axes, places, [points[place] for place in places], index)
        best = next(each for each in study.results if each.options == study.best)
        place = place_of[study.best.get(across, values_of[across][0])]
        ring = axes.plot(place, best.mean, "o", ms=15, mfc="none", mec="black", zorder=3)[0]
        drawn[palette.shortened(f"best: {settings_text(study.best)}", _LONGEST_NAME)] = ring
        figure.legend(list(drawn.values()), list(drawn), loc="outside lower center", ncols=2)
    return figure


def _best_curves(study: Search, across: str) -> dict[str, list[OptionsScore]]:
    """The results by their other settings. Of many curves, those that reach the best scores."""
    sign = -1 if study.metric == "accuracy" else 1

    def others(result: OptionsScore) -> str:
        return settings_text({name: v for name, v in result.options.items() if name != across})

    ranked = sorted(study.results, key=lambda result: sign * result.mean)
    shown = list(dict.fromkeys(map(others, ranked)))[:_MOST_CURVES]
    curves: dict[str, list[OptionsScore]] = {}
    for result in study.results:
        if others(result) in shown:
            curves.setdefault(others(result), []).append(result)
    return curves


def _laid_out(axes: Axes, values: list[Any]) -> dict[Any, float]:
    """Each value's place on the x axis: numbers at their own, anything else in the order given."""
    are_numbers = all(type(value) in (int, float) for value in values)
    places = {value: value if are_numbers else i for i, value in enumerate(values)}
    if are_numbers and 0 < 100 * min(values) <= max(values):
        axes.set_xscale("log")
        axes.minorticks_off()
    ticks = sorted(values, key=places.__getitem__)[:: -(-len(values) // _MOST_TICKS)]
    axes.set_xticks([places[v] for v in ticks], [palette.shortened(value_text(v)) for v in ticks])
    return places
