"""A naive Bayes model as Weka prints it: as a table, or class by class."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from wekaid3.data.dataset import Attribute, Dataset
from wekaid3.java.dialect import WEKA_38
from wekaid3.java.numbers import java_text
from wekaid3.learners.bayes.density import Density, Kernels
from wekaid3.learners.bayes.estimates import Counts, Normal
from wekaid3.support.arrays import Floats

Estimate = Counts | Normal | Density
_TITLE = "Naive Bayes Classifier"
_decimal = WEKA_38.decimal


class _Part(NamedTuple):
    """An attribute's lines, and the room that Weka keeps for them. Not all of them fit."""

    lines: list[tuple[str, Sequence[str]]]
    title_width: int
    cell_width: int


def _figures(values: Sequence[float] | Floats) -> list[str]:
    return [_decimal(float(value), 4) for value in values]


def _longest(texts: Iterator[str] | Sequence[str]) -> int:
    return max(map(len, texts), default=0)


def _counts_part(estimate: Counts, attribute: Attribute) -> _Part:
    figures = [*estimate.counts.T.tolist(), estimate.totals.tolist()]
    cells = [list(map(java_text, line)) for line in figures]
    titles = [*attribute.labels, "[total]"]
    return _Part(list(zip(titles, cells)), _longest(titles) + 2, max(map(_longest, cells)))


def _normal_part(estimate: Normal) -> _Part:
    lines: list[tuple[str, Sequence[str]]] = [
        ("mean", _figures(estimate.means)),
        ("std. dev.", _figures(estimate.deviations)),
        ("weight sum", _figures(estimate.weights)),
        ("precision", _figures([estimate.precision]) * len(estimate.means)),
    ]
    sizes = (max(abs(mean), estimate.precision) for mean in estimate.means.tolist())
    digits = (math.log(size) / math.log(10) for size in sizes)
    return _Part(lines, 0, max(7 if each < 0 else int(each + 6) for each in digits))


def _density_part(estimate: Density) -> _Part:
    columns = [
        [
            f"{_decimal(mean, 4)} ({_decimal(weight, 1)})"
            for mean, weight in zip(kernels.means.tolist(), kernels.weights.tolist())
        ]
        for kernels in estimate.by_class
    ]
    most = max(map(len, columns))
    filled = (each + ["--" if each else "0"] * (most - len(each)) for each in columns)
    lines: list[tuple[str, Sequence[str]]] = [
        ("[# kernels]", [str(len(each)) for each in columns]),
        ("[std. dev]", _figures([kernels.deviation for kernels in estimate.by_class])),
        ("[precision]", _figures([estimate.precision]) * len(columns)),
        *((f"K{number}: mean (weight)", cells) for number, cells in enumerate(zip(*filled), 1)),
    ]
    return _Part(lines, len(f"K{most}: mean (weight)"), max(map(_longest, columns)))


def _part(estimate: Estimate, attribute: Attribute) -> _Part:
    if isinstance(estimate, Counts):
        return _counts_part(estimate, attribute)
    return _normal_part(estimate) if isinstance(estimate, Normal) else _density_part(estimate)


def as_table(header: Dataset, prior: Floats, estimates: Mapping[int, Estimate]) -> str:
    names, labels = header.names(list(estimates)), header.target.labels
    parts = [_part(estimate, header.attributes[index]) for index, estimate in estimates.items()]
    priors = [f"({_decimal(share, 2)})" for share in prior.tolist()]
    first = 2 + max(12, _longest(names), *(part.title_width for part in parts))
    width = 1 + max(_longest(labels), _longest(priors), *(part.cell_width for part in parts))

    def line(title: str, cells: Sequence[str]) -> str:
        return title.ljust(first) + "".join(cell.rjust(width) for cell in cells) + "\n"

    pieces = [f"{_TITLE}\n\n", line("", ["Class"]), line("Attribute", labels), line("", priors)]
    pieces.append("=" * (first + width * len(labels) + 1) + "\n")
    for name, part in zip(names, parts):
        # These lines stand one place further right than the heading.
        lines = (line(f"  {title}".ljust(first + 1), cells) for title, cells in part.lines)
        pieces += [f"{name}\n", *lines, "\n"]
    return "".join(pieces)


def _kernels_text(kernels: Kernels, precision: float) -> str:
    def listed(values: Floats) -> str:
        return " ".join(map(java_text, values.tolist()))

    text = (
        f"{len(kernels.means)} Normal Kernels. \nStandardDev = "
        f"{WEKA_38.column(kernels.deviation, 6, 4)} Precision = {java_text(precision)}  \n"
    )
    text += f"Means = {listed(kernels.means)}" if len(kernels.means) else "Mean = 0"
    return text if (kernels.weights == 1).all() else f"{text}\nWeights =  {listed(kernels.weights)}"


def _in_class(estimate: Estimate, code: int) -> str:
    if isinstance(estimate, Density):
        return _kernels_text(estimate.by_class[code], estimate.precision)
    if isinstance(estimate, Normal):
        mean, deviation, weight = _figures(
            [estimate.means[code], estimate.deviations[code], estimate.weights[code]]
        )
        return (
            f"Normal Distribution. Mean = {mean} StandardDev = {deviation} "
            f"WeightSum = {weight} Precision = {java_text(estimate.precision)}"
        )
    figures = [*estimate.counts[code].tolist(), float(estimate.totals[code])]
    *counts, whole = (_decimal(each, 2) if figures[-1] > 1 else java_text(each) for each in figures)
    return f"Discrete Estimator. Counts =  {' '.join(counts)}  (Total = {whole})"


def by_class(header: Dataset, prior: Floats, estimates: Mapping[int, Estimate]) -> str:
    pieces = [_TITLE]
    for code, (label, share) in enumerate(zip(header.target.labels, prior.tolist())):
        pieces.append(f"\n\nClass {label}: Prior probability = {WEKA_38.column(share, 4, 2)}\n\n")
        for index, estimate in estimates.items():
            pieces.append(f"{header.attributes[index].name}:  {_in_class(estimate, code)}\n")
    return "".join(pieces)
