"""A tree as a picture. Lengths are in points, and y runs downwards."""

import unicodedata

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch, Rectangle
from matplotlib.textpath import text_to_path

from wekaid3.pictures import canvas, palette
from wekaid3.pictures.boxes import Box, boxes
from wekaid3.trees.tree import Tree

_FONT = 9
_LINE = 12
_BAR = 5
_PADDING = 6
_GAP = 8
_MARGIN = 12
_BETWEEN_LEVELS = 46
_MOST_IN_LEGEND = 30
_INK = "#444444"


def tree_svg(tree: Tree) -> str:
    return canvas.render(tree_figure(tree), "svg").decode()


def _text_width(text: str) -> float:
    font = FontProperties(size=_FONT, weight="bold")
    measured = text_to_path.get_text_width_height_descent(text, font, False)[0]
    # A viewer may have wide glyphs that our font lacks.
    n_wide = list(map(unicodedata.east_asian_width, text)).count("W")
    return float(measured) + 0.4 * _FONT * n_wide


def _centres(found: list[Box], widths: list[float]) -> tuple[list[float], float]:
    """Each subtree gets a strip of its own, wide enough for its labels, so nothing can overlap."""
    own = [max(width, _text_width(box.edge)) + _GAP for box, width in zip(found, widths)]
    below, strip = [0.0] * len(found), own.copy()
    children: list[list[int]] = [[] for _ in found]
    for number in reversed(range(len(found))):
        strip[number] = max(own[number], below[number])
        if number:
            below[found[number].parent] += strip[number]
            children[found[number].parent].insert(0, number)
    left = [0.0] * len(found)
    for number, kin in enumerate(children):
        x = left[number] + (strip[number] - below[number]) / 2
        for child in kin:
            left[child], x = x, x + strip[child]
    centres = [start + width / 2 for start, width in zip(left, strip)]
    for number, kin in reversed(list(enumerate(children))):
        if kin:
            over_children = (centres[kin[0]] + centres[kin[-1]]) / 2
            room = (strip[number] - own[number]) / 2
            centres[number] = min(
                max(over_children, centres[number] - room), centres[number] + room
            )
    return centres, strip[0]


def _height(box: Box) -> float:
    bar = _BAR + 2 if box.shares else 0
    return _LINE * len(box.lines) + _PADDING + bar


def _legend_places(tree: Tree, width: float) -> list[tuple[float, float, str]]:
    target = tree.header.target
    texts = [palette.shortened(target.name) + (":" if target.labels else ": leaves show the mean")]
    texts += map(palette.shortened, target.labels[:_MOST_IN_LEGEND])
    if len(target.labels) > _MOST_IN_LEGEND:
        texts.append("…")
    places: list[tuple[float, float, str]] = []
    x = y = 0.0
    for text in texts:
        needed = _text_width(text) + (2 * _LINE if places else _GAP)
        if x and x + needed > width:
            x, y = 0.0, y + 1.4 * _LINE
        places.append((x, y, text))
        x += needed
    return places


def tree_figure(tree: Tree, depth: int | None = None) -> Figure:
    with canvas.style():
        found = boxes(tree, depth)
        widths = [max(map(_text_width, box.lines)) + 2 * _PADDING for box in found]
        centres, tree_width = _centres(found, widths)
        width = max(tree_width, 320)
        centres = [x + (width - tree_width) / 2 for x in centres]
        legend = _legend_places(tree, width)
        top = legend[-1][1] + 2.5 * _LINE
        step = max(map(_height, found)) + _BETWEEN_LEVELS
        height = top + max(box.depth * step + _height(box) for box in found)
        figure = Figure(((width + 2 * _MARGIN) / 72, (height + 2 * _MARGIN) / 72))
        axes = figure.add_axes((0, 0, 1, 1))
        axes.set(xlim=(-_MARGIN, width + _MARGIN), ylim=(height + _MARGIN, -_MARGIN))
        axes.set_axis_off()
        for number, (x, y, text) in enumerate(legend):
            if 0 < number <= _MOST_IN_LEGEND:
                axes.add_patch(
                    Rectangle((x, y + 1), _FONT, _FONT, color=palette.colour(number - 1), lw=0)
                )
            indent = _LINE if number > 0 else 0
            axes.text(x + indent, y + _LINE / 2, text, size=_FONT, va="center")
        for box, x, box_width in zip(found, centres, widths):
            y = top + box.depth * step
            if box.depth:
                start = y - step + _height(found[box.parent])
                rail = y - 2.3 * _LINE
                parent_x = centres[box.parent]
                axes.plot(
                    [parent_x, parent_x, x, x], [start, rail, rail, y - 1.4 * _LINE], c=_INK, lw=0.8
                )
                axes.text(x, y - 0.7 * _LINE, box.edge, size=_FONT, ha="center", va="center")
            _draw_box(axes, box, x - box_width / 2, y, box_width)
    return figure


def _draw_box(axes: Axes, box: Box, left: float, top: float, width: float) -> None:
    look = {"fc": box.fill, "ec": _INK, "lw": 0.8, "ls": "--" if box.is_cut else "-"}
    frame = FancyBboxPatch((left, top), width, _height(box), "round,pad=0,rounding_size=4")
    frame.set(**look)
    axes.add_patch(frame)
    for number, line in enumerate(box.lines):
        y = top + _PADDING / 2 + (number + 0.55) * _LINE
        axes.text(
            left + width / 2,
            y,
            line,
            size=_FONT,
            ha="center",
            va="center",
            weight="normal" if number else "bold",
        )
    x, y = left + _PADDING, top + _height(box) - _BAR - 4
    for label, share in enumerate(box.shares):
        if length := share * (width - 2 * _PADDING):
            axes.add_patch(Rectangle((x, y), length, _BAR, color=palette.colour(label), lw=0))
            x += length
