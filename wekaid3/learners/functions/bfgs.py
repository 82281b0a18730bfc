"""BFGS with the line search of Dennis and Schnabel (1983, A6.3.1mod), stopping where Weka does.

Weka stops short of the optimum, so its coefficients can be had only by walking the same path.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekaid3.support.arrays import Floats

_TINY = 2.0**-26
_RESTART_AFTER = 200
_ENOUGH_DECREASE = 1e-4
_ENOUGH_FLATTENING = 0.9


class Point(NamedTuple):
    x: Floats
    value: float
    # Many trial points are dropped on their value alone.
    gradient: Callable[[], Floats]


Objective = Callable[[Floats], Point]


def minimise(
    objective: Objective, start: Floats, max_iterations: int | None, eager: bool
) -> Floats:
    """`eager` accepts a doubled step that flattens the slope, even if it decreases too little."""
    point, is_done = objective(start), False
    while not is_done:
        iterations = _RESTART_AFTER if max_iterations is None else max_iterations
        point, is_done = _descend(objective, point, iterations, eager)
        is_done |= max_iterations is not None
    return point.x


def _descend(
    objective: Objective, point: Point, iterations: int, eager: bool
) -> tuple[Point, bool]:
    gradient = point.gradient()
    longest = 100 * max(_norm(gradient), len(gradient))
    inverse_hessian = _InverseHessian(len(gradient), iterations)
    for _ in range(iterations):
        direction = -inverse_hessian.times(gradient)
        if (length := _norm(direction)) > longest:
            direction *= longest / length
        search = _LineSearch(objective, point, direction, float(gradient @ direction))
        reached = search.run(max(longest / max(length, _TINY), 1.0), eager)
        if reached is point:
            return point, True
        step, change = reached.x - point.x, reached.gradient() - gradient
        point, gradient, curvature = reached, reached.gradient(), float(step @ change)
        moved = (np.abs(step) / np.maximum(np.abs(point.x), 1)).max()
        steepness = (np.abs(gradient) * np.maximum(np.abs(direction), 1)).max() / max(
            abs(point.value), 1
        )
        if min(moved, steepness, abs(curvature)) < _TINY:
            return point, True
        if curvature >= max(_TINY * _norm(step) * _norm(change), _TINY):
            inverse_hessian.update(step, change, curvature)
    return point, False


def _norm(vector: Floats) -> float:
    return math.sqrt(vector @ vector)


class _InverseHessian:
    """The identity plus Σ (s·uᵀ + u·sᵀ), kept as those vectors: there are at most 200 of each."""

    def __init__(self, size: int, most_updates: int) -> None:
        self._steps = np.empty((min(most_updates, _RESTART_AFTER), size))
        self._others = np.empty_like(self._steps)
        self._count = 0

    def times(self, vector: Floats) -> Floats:
        steps, others = self._steps[: self._count], self._others[: self._count]
        return np.asarray(vector + (others @ vector) @ steps + (steps @ vector) @ others)

    def update(self, step: Floats, change: Floats, curvature: float) -> None:
        mapped = self.times(change)
        if self._count == len(self._steps):
            self._steps, self._others = np.tile(self._steps, (2, 1)), np.tile(self._others, (2, 1))
        self._steps[self._count] = step
        self._others[self._count] = (
            (1 + change @ mapped / curvature) / 2 * step - mapped
        ) / curvature
        self._count += 1


class _Trial(NamedTuple):
    t: float
    point: Point


class _LineSearch:
    """Looks along x + t·direction for a point that is low enough, and where the slope has eased."""

    def __init__(self, objective: Objective, start: Point, direction: Floats, slope: float) -> None:
        self._objective, self._start, self._direction, self._slope = (
            objective,
            start,
            direction,
            slope,
        )
        self._reach = float((np.abs(direction) / np.maximum(np.abs(start.x), 1)).max())
        self._shortest = 1e-6 / max(self._reach, _TINY)

    def _try(self, t: float) -> _Trial:
        return _Trial(t, self._objective(self._start.x + t * self._direction))

    def _decreases(self, trial: _Trial) -> bool:
        return trial.point.value <= self._start.value + _ENOUGH_DECREASE * trial.t * self._slope

    def _slope_at(self, trial: _Trial) -> float:
        return float(trial.point.gradient() @ self._direction)

    def _flattens(self, trial: _Trial) -> bool:
        return self._slope_at(trial) >= _ENOUGH_FLATTENING * self._slope

    def run(self, longest: float, eager: bool) -> Point:
        """The point reached; the start itself if there is no move to make."""
        if not self._slope < -_TINY or self._reach <= _TINY:
            return self._start
        trial, previous = self._try(1.0), None
        while not self._decreases(trial):
            if trial.t < self._shortest:
                return self._start
            if math.isfinite(trial.point.value):
                trial, previous = (
                    self._try(max(self._backtrack(trial, previous), trial.t / 10)),
                    trial,
                )
            else:
                trial = self._try(trial.t / 2)
        if self._flattens(trial):
            return trial.point
        if previous:
            return self._narrow(trial, previous)
        while trial.t < longest:
            trial, previous = self._try(min(2 * trial.t, longest)), trial
            if (
                (eager or self._decreases(trial))
                and math.isfinite(trial.point.value)
                and self._flattens(trial)
            ):
                break
            if not self._decreases(trial):
                return self._narrow(previous, trial)
        return trial.point

    def _backtrack(self, trial: _Trial, previous: _Trial | None) -> float:
        """The minimum of the quadratic, or with two trials the cubic, that fits what is known."""

        def bend(known: _Trial) -> float:
            return (known.point.value - self._start.value - known.t * self._slope) / known.t**2

        if previous is None:
            return -self._slope / (2 * bend(trial))
        cubic = (bend(trial) - bend(previous)) / (trial.t - previous.t)
        square = (trial.t * bend(previous) - previous.t * bend(trial)) / (trial.t - previous.t)
        if cubic == 0:
            return min(-self._slope / (2 * square), trial.t / 2)
        root = math.sqrt(max(square * square - 3 * cubic * self._slope, 0))
        return min((root - square) / (3 * cubic), trial.t / 2)

    def _narrow(self, low: _Trial, high: _Trial) -> Point:
        """`low` decreases enough but is still steep; `high` does not decrease enough."""
        while (width := high.t - low.t) >= self._shortest:
            slope = self._slope_at(low)
            bend = high.point.value - low.point.value - width * slope
            advance = -slope * width * width / (2 * bend) if bend > 0 else 0.0
            trial = self._try(low.t + min(max(advance, 0.2 * width), width))
            if not self._decreases(trial):
                high = trial if trial.t < high.t else low
            elif self._flattens(trial):
                return trial.point
            else:
                low = trial
        return low.point
