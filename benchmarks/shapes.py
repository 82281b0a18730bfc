"""Seeded generated data: python benchmarks/shapes.py SHAPE ROWS SEED FILE

The class follows four attributes, and 5% of the labels are then drawn at random.
"""

import sys

import numpy as np

NOISE = 0.05


def labelled(draw, signal, n_classes=2):
    labels = np.where(
        draw.random(len(signal)) < NOISE, draw.integers(n_classes, size=len(signal)), signal
    )
    return nominal_column("class", [f"c{i}" for i in range(n_classes)], labels)


def nominal_column(name, labels, codes):
    return name, "{" + ",".join(labels) + "}", np.array(labels, object)[codes]


def numeric_column(name, values):
    return name, "numeric", np.array([f"{value:.5f}" for value in values.tolist()], object)


def nominal(draw, rows, width=20, n_classes=2, spell="v{}".format):
    sizes = [(4, 3, 5, 4, 2)[i % 5] for i in range(width)]
    codes = [draw.integers(size, size=rows) for size in sizes]
    mixed = codes[0] + 4 * codes[1] + 12 * codes[2] + 60 * codes[3]
    signal = np.random.default_rng(0).integers(n_classes, size=240)[mixed]
    if n_classes == 2:
        signal = (codes[0] * codes[1] + codes[2] > 2 + codes[3]).astype(int)
    columns = [
        nominal_column(f"a{i}", list(map(spell, range(sizes[i]))), c) for i, c in enumerate(codes)
    ]
    return [*columns, labelled(draw, signal, n_classes)]


def continuous(draw, rows):
    values = draw.normal(size=(10, rows))
    signal = values[0] + 0.7 * values[1] * values[2] - 0.5 * values[3]
    return [numeric_column(f"x{i}", column) for i, column in enumerate(values)], signal


def numeric(draw, rows):
    columns, signal = continuous(draw, rows)
    return [*columns, labelled(draw, (signal > 0).astype(int))]


def regression(draw, rows):
    columns, signal = continuous(draw, rows)
    return [*columns, numeric_column("y", signal + draw.normal(0, 0.3, rows))]


def missing(draw, rows):
    """Ten numeric and five nominal attributes, with 3% of the values missing."""
    columns = nominal(draw, rows, 5)[:-1] + numeric(draw, rows)
    for _, _, cells in columns[:-1]:
        cells[draw.random(rows) < 0.03] = "?"
    return columns


def with_id(draw, rows):
    """The ID has at most 100,000 labels."""
    labels = [f"id{i}" for i in range(min(rows, 100_000))]
    return [nominal_column("id", labels, np.arange(rows) % len(labels)), *nominal(draw, rows)]


def sparse(draw, rows):
    """200 two-valued attributes, of which the first four are set in half the rows, others in 5%."""
    codes = [(draw.random(rows) < (0.5 if i < 4 else 0.05)).astype(int) for i in range(200)]
    columns = [nominal_column(f"a{i}", ["no", "yes"], column) for i, column in enumerate(codes)]
    return [*columns, labelled(draw, (codes[0] & codes[1]) | (codes[2] & codes[3]))]


SHAPES = {
    "nominal": nominal,
    "numeric": numeric,
    "missing": missing,
    "quoted": lambda draw, rows: nominal(draw, rows, spell="'it\\'s {}, ok'".format),
    "sparse": sparse,
    "wide": lambda draw, rows: nominal(draw, rows, width=2000),
    "classes": lambda draw, rows: nominal(draw, rows, n_classes=100),
    "id": with_id,
    "regression": regression,
    # scipy cannot read escapes, or commas in labels.
    "spaced": lambda draw, rows: nominal(draw, rows, spell="'v {}'".format),
}


def write(shape, rows, seed, path):
    columns = SHAPES[shape](np.random.default_rng(seed), rows)
    table = zip(*(cells.tolist() for _, _, cells in columns))
    if shape == "sparse":
        table = ([f"{i} {cell}" for i, cell in enumerate(row) if cell != "no"] for row in table)
    head = "".join(f"@attribute {name} {kind}\n" for name, kind, _ in columns)
    head = f"@relation {shape}\n{head}@data\n"
    if path.endswith(".csv"):
        head = ",".join(name for name, _, _ in columns) + "\n"
    line = "{{{}}}\n" if shape == "sparse" else "{}\n"
    with open(path, "w") as file:
        file.write(head)
        file.writelines(line.format(",".join(row)) for row in table)


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
