"""The arrays that the kernels read and write. Tables are flat, a row after a row."""

from typing import NamedTuple

from wekaid3.support.arrays import Array, Floats, Ints, Mask

# For a numeric class, a table's row holds moments: Σw, Σy·w and Σy·y·w.
WEIGHT, SUM, SQUARES = 0, 1, 2
# A node's figures hold the weight too, and then these.
MEAN, SCATTER = 1, 2
N_MOMENTS = 3


class Columns(NamedTuple):
    """The training rows' inputs and class. They are ranked once, for any number of trees."""

    # For each column and row: a label's code or a number's rank; `n_values` if it is missing.
    ranks: Ints
    n_values: Ints
    is_numeric: Mask
    # The distinct numbers of all columns, ascending in each, and where each column's begin.
    values: Floats
    first_value: Ints
    # The class: a code for each row, or else a number.
    labels: Ints
    targets: Floats
    # x·ln x for whole numbers.
    x_ln_x: Floats


class Policy(NamedTuple):
    # 0 for a numeric class.
    n_classes: int
    min_leaf: float
    # A node whose variance is below this is a leaf.
    min_variance: float
    # Negative for no limit.
    max_depth: int
    # RandomTree, not REPTree.
    is_random: bool
    # The fewest columns that are scored at a node.
    n_scored: int
    first_drawn_wins: bool


class Nodes(NamedTuple):
    """In the order of making, in which siblings are adjacent."""

    column: Ints
    threshold: Floats
    first_child: Ints
    n_children: Ints
    share: Floats
    # For each node, the weight of each class; or its weight, mean and scatter.
    figures: Array
    depth: Ints
    # Its place in the pool, while it waits to be grown.
    start: Ints
    n_rows: Ints
    # The nodes that wait, as a stack. At the end, all nodes in breadth-first order.
    order: Ints


class Pool(NamedTuple):
    """The rows of the nodes that wait, as a stack too."""

    # One list, or for REPTree one sorted by each column. Each is as long as `weights`.
    rows: Ints
    # Of the first list's entries. A row with a missing value goes on in parts.
    weights: Floats
    n_lists: int


class Work(NamedTuple):
    """What holds for the node in hand, and room for its sums."""

    # By row.
    weight: Floats
    # By row if there are several lists, and otherwise by place in the node's list.
    branch: Ints
    # The classes that the node has, ascending, and each class's place among them.
    present: Ints
    place: Ints
    # A row for each branch, with a cell for each class present; and each branch's share.
    table: Array
    shares: Floats
    best_table: Array
    best_shares: Floats
    # The columns, in the order that earlier draws left, and the state of Java's generator.
    columns: Ints
    generator: Ints
    # The sum of the winning gains, and their number, by column.
    gain_sums: Floats
    n_splits: Ints
    spare_rows: Ints
    cursors: Ints
    # One for each gap between the rows.
    scores: Floats


class Marks(NamedTuple):
    """Room for counting.py. A mark is a rank, a weight and a class's place, in one integer."""

    # For each of the node's rows: a mark without its rank.
    tags: Ints
    marks: Ints
    spare: Ints
    buckets: Ints
    # The node's weight of each class present.
    totals: Ints
