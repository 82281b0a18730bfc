"""Weka's folds, splits and resampling, as row numbers."""

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.java.random import Random, next_double
from wekaid3.support.arrays import Floats, Ints, total
from wekaid3.support.errors import DataError, counted, require
from wekaid3.support.kernels import bare_kernel, for_job


@bare_kernel
def _gather_by_class(rows: Ints, labels: Ints, n_blocks: int) -> None:
    """The first row left opens a block. Each later one of its class is exchanged into the block."""
    end = 0
    # What is left over is the last block already.
    for _ in range(n_blocks - 1):
        label = labels[end]
        for place in range(end, len(rows)):
            if labels[place] == label:
                rows[end], rows[place] = rows[place], rows[end]
                labels[place] = labels[end]
                end += 1


def deal(data: Dataset, rows: Ints, n_folds: int) -> list[Ints]:
    """`rows` dealt into folds, stratified if the class is nominal."""
    require(n_folds >= 2, f"at least 2 folds are needed, not {n_folds}.")
    if n_folds > len(rows):
        advice = f"Use -x {len(rows)} or fewer" if len(rows) > 1 else "Use -no-cv"
        message = f"{counted(len(rows), 'row')} cannot fill {n_folds} folds. {advice}, or give -T."
        raise DataError(message, data.path)
    if not data.target.is_nominal:
        return np.array_split(rows, n_folds)
    rows, labels = rows.astype(np.intp), data.y[rows].astype(np.intp)
    n_blocks = int(np.count_nonzero(np.bincount(labels + 1)))
    for_job(_gather_by_class, len(rows) * (1 + n_blocks / 8))(rows, labels, n_blocks)
    return [rows[fold::n_folds] for fold in range(n_folds)]


def all_but(folds: list[Ints], held_out: int) -> Ints:
    return np.concatenate(folds[:held_out] + folds[held_out + 1 :])


class Folds:
    """The folds of Weka's cross-validation. Any one can be made without the others."""

    def __init__(self, data: Dataset, n_folds: int, seed: int, *, shuffle_training: bool) -> None:
        random = Random(seed)
        self.tests = deal(data, random.permutation(len(data)), n_folds)
        # One generator shuffles each training part in turn; keep its state before each.
        self._generators: list[Random] = []
        for test in self.tests if shuffle_training else ():
            self._generators.append(random.copy())
            random.shuffle_draws(len(data) - len(test))

    def training(self, fold: int) -> Ints:
        rows = all_but(self.tests, fold)
        if not self._generators:
            return rows
        return rows[self._generators[fold].copy().permutation(len(rows))]


def percentage_split(data: Dataset, percent: float, seed: int | None) -> tuple[Ints, Ints]:
    """Training and test rows; in file order if there is no seed."""
    require(0 < percent < 100, "the split percentage must lie between 0 and 100.")
    rows = np.arange(len(data)) if seed is None else Random(seed).permutation(len(data))
    n_train = int(len(data) * percent / 100 + 0.5)
    return rows[:n_train], rows[n_train:]


class AliasTable:
    """Walker's way to draw rows by their weights, with replacement."""

    def __init__(self, weights: Floats) -> None:
        n, whole = len(weights), total(weights)
        chances = n * (weights / whole) if whole > 0 else np.ones(n)
        takers, donors = (chances < 1).nonzero()[0], (chances >= 1).nonzero()[0]
        self._alias = np.zeros(n, np.intp)
        if len(takers) and len(donors):
            queue = np.append(takers, donors[::-1])
            for_job(_pair_up, n)(queue, len(takers), chances, self._alias)
        self._limits: Floats = chances + np.arange(n)

    def draw(self, count: int, random: Random) -> Ints:
        rows, state = np.empty(count, np.intp), np.array([random.state])
        for_job(_draw_rows, 4 * count)(self._limits, self._alias, state, rows)
        random.state = int(state[0])
        return rows


@bare_kernel
def _draw_rows(limits: Floats, alias: Ints, state: Ints, rows: Ints) -> None:
    for i in range(len(rows)):
        draw = len(alias) * next_double(state)
        rows[i] = int(draw) if draw < limits[int(draw)] else alias[int(draw)]


@bare_kernel
def _pair_up(queue: Ints, donor: int, chances: Floats, alias: Ints) -> None:
    """Each row in turn fills its slot from the donor, who joins the takers once it runs short."""
    for row in queue[:-1]:
        alias[row] = queue[donor]
        chances[queue[donor]] += chances[row] - 1
        if chances[queue[donor]] < 1:
            donor += 1
            if donor == len(queue):
                return


def resample(weights: Floats, random: Random) -> Ints:
    """As many rows as there are weights."""
    return AliasTable(weights).draw(len(weights), random)
