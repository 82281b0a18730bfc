"""The arrays that the kernels read and write. Tables are flat, a row after a row."""

from typing import NamedTuple

from wekaid3.data.sparse import Lists
from wekaid3.support.arrays import Floats, Ints, Mask

# The places in `Work.used`: nodes, pool entries, nodes that wait, and figures in the log.
NODES, ENTRIES, WAITING, LOGGED = 0, 1, 2, 3
# A kernel that runs out of room says so, and goes on where it was when it is called with more.
DONE, NODES_ARE_FULL, POOL_IS_FULL, LOG_IS_FULL = 0, -1, -2, -3


class Stored(NamedTuple):
    """The cells of a sparse file, and room for gathering.py. For any other file, all are empty."""

    # Each column's cells in order of value.
    by_value: Lists
    by_row: Lists
    # Of the node in hand: by row, by attribute, and by the place of a class.
    is_here: Mask
    is_touched: Mask
    class_weights: Floats
    listed: Ints
    row_ranks: Ints


class Columns(NamedTuple):
    """The training rows, as `Inputs` stacks them, or as they are `stored`."""

    codes: Ints
    numbers: Floats
    labels: Ints
    # By attribute: where its column begins, its kind of test (LEAF for the class), the number of
    # its labels, and whether it counts towards the average gain.
    offset: Ints
    kinds: Ints
    arity: Ints
    in_average: Mask
    # x·ln x for whole numbers.
    x_ln_x: Floats
    stored: Stored


class Policy(NamedTuple):
    n_classes: int
    min_leaf: float
    # Charge a numeric test for the choice of its threshold.
    prices_threshold: bool
    # A value this little above a threshold still counts as `<=`.
    slack: float
    # Sums of fractions hang on their order, so Weka's sorts are replayed at each node. Without
    # fractions, the rows are sorted once, and a node's children share out its place in the lists.
    has_fractions: bool


class Offers(NamedTuple):
    """Each attribute's best test at a node. The gain is −∞ if it has none."""

    gain: Floats
    ratio: Floats
    threshold: Floats


class Nodes(NamedTuple):
    """In the order of making, in which siblings are adjacent."""

    attribute: Ints
    first_child: Ints
    n_children: Ints
    # Its rows' place in the pool.
    start: Ints
    n_rows: Ints
    # The nodes that wait, as a stack.
    waiting: Ints
    # For pruning: how far it has got here, and how much of the pool was in use before.
    stage: Ints
    pool_before: Ints
    # Of its branch in the parent's table, which is what a leaf prints.
    label: Ints
    shown_total: Floats
    shown_errors: Floats
    share: Floats
    threshold: Floats
    # Of the node's own rows. `counts` has the weight of each class.
    total: Floats
    errors: Floats
    counts: Floats
    # The errors of its subtree: in training, and later as pruning estimates them.
    estimate: Floats


class Pool(NamedTuple):
    """The rows at each node. A row with a missing value goes on in parts."""

    rows: Ints
    weights: Floats


class Work(NamedTuple):
    """What holds for the node in hand, and room for its sums."""

    used: Ints
    # By row: its weight here, its class's place among those present, and its branch. The first two
    # also have room for the rows that gathering.py adds.
    weight: Floats
    place: Ints
    branch: Ints
    # The rows in order of each numeric attribute, laid out as `Columns.numbers` is.
    lists: Ints
    spare_rows: Ints
    # For replaying sorts: each number's rank, laid out likewise, and room. A sparse file has the
    # ranks of the cells of `by_value`, and then that of 0.
    ranks: Ints
    sorting: Ints
    # By class.
    places: Ints
    classes: Floats
    inverse: Floats
    # By branch; the table has a row for each.
    table: Floats
    totals: Floats
    shares: Floats
    cursors: Ints
