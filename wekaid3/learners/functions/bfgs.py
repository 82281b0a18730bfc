"""BFGS with the line search of Dennis and Schnabel (1983, A6.3.1mod), stopping where Weka does.

Weka stops short of the optimum, so its coefficients can be had only by walking the same path, with
the same rounding at each step.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wekaid3.learners.functions.hessian import (
    NEGLIGIBLE,
    Hessian,
    add_outer,
    solve,
    subtract_outer,
)
from wekaid3.support.arrays import Floats, total
from wekaid3.support.kernels import for_job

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
    """The point reached, and whether that is the end."""
    size = len(point.x)
    longest = 100 * max(_norm(point.gradient()), size)
    hessian, steps = Hessian.identity(size), size * size
    for _ in range(iterations):
        gradient = point.gradient()
        direction = -gradient
        for_job(solve, steps)(hessian, direction)
        if (length := _norm(direction)) > longest:
            direction *= longest / length
        slope = total(gradient * direction)
        reach = float((np.abs(direction) / np.maximum(np.abs(point.x), 1)).max())
        if not (slope < -NEGLIGIBLE and reach > NEGLIGIBLE):
            return point, True
        search = _LineSearch(objective, point, direction, slope, shortest=1e-6 / reach)
        reached = search.run(max(longest / length, 1.0), eager)

        step, change = reached.x - point.x, reached.gradient() - gradient
        point, curvature = reached, total(step * change)
        moved = (np.abs(step) / np.maximum(np.abs(point.x), 1)).max()
        steepness = (np.abs(point.gradient()) * np.maximum(np.abs(direction), 1)).max()
        if min(moved, steepness / max(abs(point.value), 1), abs(curvature)) < NEGLIGIBLE:
            return point, True
        if curvature >= max(NEGLIGIBLE * _norm(step) * _norm(change), NEGLIGIBLE):
            for_job(add_outer, steps)(hessian, change, 1 / curvature)
            for_job(subtract_outer, steps)(hessian, gradient.copy(), 1 / slope, gradient.copy())
            # Rounding can leave H singular, and so without a direction to give.
            if not hessian.diagonal.all():
                return point, True
    return point, False


def _norm(vector: Floats) -> float:
    return math.sqrt(total(vector * vector))


class _Trial(NamedTuple):
    t: float
    point: Point


class _LineSearch(NamedTuple):
    """Looks along x + t·direction for a point that is low enough, and where the slope has eased."""

    objective: Objective
    start: Point
    direction: Floats
    slope: float
    shortest: float

    def _try(self, t: float) -> _Trial:
        return _Trial(t, self.objective(self.start.x + t * self.direction))

    def _decreases(self, trial: _Trial) -> bool:
        return trial.point.value <= self.start.value + _ENOUGH_DECREASE * trial.t * self.slope

    def _slope_at(self, trial: _Trial) -> float:
        return total(trial.point.gradient() * self.direction)

    def _flattens(self, trial: _Trial) -> bool:
        return self._slope_at(trial) >= _ENOUGH_FLATTENING * self.slope

    def run(self, longest: float, eager: bool) -> Point:
        """The point reached; the start itself if there is no move to make."""
        trial, previous = self._try(1.0), None
        while not self._decreases(trial):
            if trial.t < self.shortest:
                return self.start
            if math.isfinite(trial.point.value):
                shorter = max(self._backtrack(trial, previous), 0.1 * trial.t)
                trial, previous = self._try(shorter), trial
            else:
                trial = self._try(trial.t / 2)
        if self._flattens(trial):
            return trial.point
        if previous:
            return self._narrow(trial, previous, self._slope_at(trial))
        previous = trial
        while trial.t < longest and self._decreases(trial):
            trial, previous = self._try(min(2 * trial.t, longest)), trial
            if (eager or self._decreases(trial)) and self._flattens(trial):
                return trial.point
        last_sloped = trial if eager or self._decreases(trial) else previous
        return self._narrow(previous, trial, self._slope_at(last_sloped))

    def _backtrack(self, trial: _Trial, previous: _Trial | None) -> float:
        """The minimum of the quadratic, or with two trials the cubic, that fits what is known."""
        t, slope, rise = trial.t, self.slope, trial.point.value - self.start.value
        if previous is None:
            return -0.5 * t * slope / (rise / t - slope)
        r = previous.t
        excess, earlier = rise - t * slope, previous.point.value - self.start.value - r * slope
        cubic = (excess / (t * t) - earlier / (r * r)) / (t - r)
        square = (t * earlier / (r * r) - r * excess / (t * t)) / (t - r)
        if cubic == 0:
            return min(-slope / (2 * square), t / 2)
        root = math.sqrt(max(square * square - 3 * cubic * slope, 0))
        return min((root - square) / (3 * cubic), t / 2)

    def _narrow(self, low: _Trial, high: _Trial, slope: float) -> Point:
        """Search between `low`, which decreases enough but has a steep `slope`, and `high`."""
        width, end = high.t - low.t, high.t
        while width >= self.shortest:
            bend = high.point.value - low.point.value - slope * width
            advance = max(-0.5 * slope * width * width / bend if bend else math.inf, 0.2 * width)
            if low.t + advance >= end:
                trial, advance = self._try(end), width
            else:
                trial = self._try(low.t + advance)
            if not self._decreases(trial):
                high, width = trial, advance
            elif self._flattens(trial):
                return trial.point
            else:
                low, width, slope = trial, width - advance, self._slope_at(trial)
        return low.point
