"""Scoring a column when the class is nominal, weights are whole and no value is missing.

Sums of whole numbers are the same in any order, so Weka's sort need not be replayed.
"""

import math

from wekaid3.java.logarithm import LN2
from wekaid3.support.arrays import Floats, Ints
from wekaid3.support.kernels import kernel
from wekaid3.support.loops import INDEX, clear, copy
from wekaid3.trees.growers.depth_first.state import Columns, Marks, Work

PLACE_BITS, WEIGHT_BITS = 13, 22
_PLACE, _WEIGHT = (1 << PLACE_BITS) - 1, (1 << WEIGHT_BITS) - 1
_RANK_SHIFT = PLACE_BITS + WEIGHT_BITS
DIGIT_BITS = 11
_FEW = 24
# A table by rank and class takes the place of sorting, if it has at most so many cells a row.
CELLS_PER_ROW = 4


@kernel
def tag_rows(data: Columns, work: Work, room: Marks, rows: Ints) -> None:
    for i in range(len(rows)):
        row = rows[i]
        room.tags[i] = int(work.weight[row]) << PLACE_BITS | work.place[data.labels[row]]


@kernel
def score_by_counting(
    data: Columns,
    work: Work,
    room: Marks,
    rows: Ints,
    ranks: Ints,
    column: int,
    width: int,
    entropy: float,
    to_beat: float,
) -> tuple[float, int, int]:
    """As `score_by_summing`, without the shares. A gain clearly below `to_beat` is given as 0."""
    n_values = data.n_values[column]
    if not data.is_numeric[column]:
        _tally(room, rows, ranks, n_values, width, work.table)
        return entropy - _entropy_after(work.table, n_values, width, data.x_ln_x), 0, 0
    if n_values * width <= CELLS_PER_ROW * len(rows):
        _tally(room, rows, ranks, n_values, width, room.spare)
        n_marks = _mark_cells(room, n_values, width)
    else:
        n_marks = len(rows)
        _mark_rows(room, rows, ranks, n_values)
    return _sweep(data, work, room, room.marks[:n_marks], width, entropy, to_beat)


@kernel
def _entropy_after(table: Ints, n_branches: int, width: int, x_ln_x: Floats) -> float:
    """As in tables.py, with no test for what the table of logarithms lacks."""
    terms, total = 0.0, 0
    for branch in range(n_branches):
        weight = 0
        for place in range(width):
            cell = table[(branch * width + place) & INDEX]
            terms += x_ln_x[cell & INDEX]
            weight += cell
        terms -= x_ln_x[weight & INDEX]
        total += weight
    return -terms / (total * LN2)


@kernel
def _tally(room: Marks, rows: Ints, ranks: Ints, n_values: int, width: int, cells: Ints) -> None:
    clear(cells, n_values * width)
    for i in range(len(rows)):
        row, tag = rows[i], room.tags[i]
        cells[(ranks[row] * width + (tag & _PLACE)) & INDEX] += tag >> PLACE_BITS


@kernel
def _mark_cells(room: Marks, n_values: int, width: int) -> int:
    """One mark for each cell of the tally that has weight. Returns their number."""
    count = 0
    for rank in range(n_values):
        for place in range(width):
            weight = room.spare[rank * width + place]
            room.marks[count & INDEX] = rank << _RANK_SHIFT | weight << PLACE_BITS | place
            count += 1 if weight else 0
    return count


@kernel
def _mark_rows(room: Marks, rows: Ints, ranks: Ints, n_values: int) -> None:
    """One mark for each row, by rank."""
    n = len(rows)
    marks, spare = room.marks[:n], room.spare[:n]
    for i in range(n):
        marks[i] = ranks[rows[i]] << _RANK_SHIFT | room.tags[i]
    if n <= _FEW:
        # An insertion sort whose steps do not depend on the data, so none is mispredicted.
        for i in range(1, n):
            carried = marks[i]
            for j in range(i):
                marks[j], carried = min(marks[j], carried), max(marks[j], carried)
            marks[i] = carried
        return
    # A radix sort, with digits of about as many values as there are marks.
    rank_bits, most_bits = _bits(n_values - 1), min(_bits(n) + 1, DIGIT_BITS)
    n_passes = max(-(-rank_bits // most_bits), 1)
    bits = -(-rank_bits // n_passes)
    for done in range(n_passes):
        _sort_by_digit(marks, spare, room.buckets[: 1 << bits], _RANK_SHIFT + done * bits)
        marks, spare = spare, marks
    if n_passes % 2:
        copy(marks, spare, n)


@kernel
def _bits(number: int) -> int:
    count = 0
    while number >> count:
        count += 1
    return count


@kernel
def _sort_by_digit(marks: Ints, target: Ints, buckets: Ints, shift: int) -> None:
    mask = (len(buckets) - 1) & ((1 << DIGIT_BITS) - 1)
    clear(buckets, len(buckets))
    for mark in marks:
        buckets[mark >> shift & mask] += 1
    start = 0
    for digit in range(len(buckets)):
        buckets[digit], start = start, start + buckets[digit]
    for mark in marks:
        digit = mark >> shift & mask
        target[buckets[digit]] = mark
        buckets[digit] += 1


@kernel
def _sweep(
    data: Columns, work: Work, room: Marks, marks: Ints, width: int, entropy: float, to_beat: float
) -> tuple[float, int, int]:
    """Find the best gap by a running score, and then by Weka's own sum among the near ones."""
    x_ln_x, table, totals, scores = data.x_ln_x, work.table, room.totals, work.scores
    clear(table, width)
    whole, terms = 0, 0.0
    for weight in totals[:width]:
        whole += weight
        terms += x_ln_x[weight & _WEIGHT]
    moved, top = 0, -math.inf
    for i in range(len(marks) - 1):
        mark = marks[i]
        place, weight = mark & _PLACE, mark >> PLACE_BITS & _WEIGHT
        left, right = table[place] & _WEIGHT, (totals[place] - table[place]) & _WEIGHT
        table[place] = left + weight
        moved += weight
        terms += (x_ln_x[left + weight] - x_ln_x[left]) + (
            x_ln_x[(right - weight) & _WEIGHT] - x_ln_x[right]
        )
        score = terms - (x_ln_x[moved & _WEIGHT] + x_ln_x[(whole - moved) & _WEIGHT])
        scores[i] = score if (marks[i + 1] ^ mark) >> _RANK_SHIFT else -math.inf
        top = max(top, scores[i])

    near = top - 1e-9 * x_ln_x[whole]
    if top == -math.inf or entropy + top / (whole * LN2) < to_beat - 1e-7:
        return 0.0, 0, 0
    trial = table[2 * width :]
    clear(trial, width)
    best, cut, last = -math.inf, 0, len(marks) - 2
    while scores[last & INDEX] < near:
        last -= 1
    for i in range(last + 1):
        trial[marks[i] & _PLACE] += marks[i] >> PLACE_BITS & _WEIGHT
        if scores[i] >= near:
            for place in range(width):
                trial[width + place] = totals[place] - trial[place]
            gain = entropy - _entropy_after(trial, 2, width, x_ln_x)
            if gain > best:
                best, cut = gain, i
                copy(trial, table, 2 * width)
    return best, marks[cut] >> _RANK_SHIFT, marks[cut + 1] >> _RANK_SHIFT
