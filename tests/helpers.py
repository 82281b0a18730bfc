"""Small data sets for tests."""

import io
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

import wekaid3
from wekaid3 import Attribute, Dataset
from wekaid3.formats.arff.reader import read_or_faults
from wekaid3.learners import LEARNERS

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "fixtures"
WEATHER = FIXTURES / "weather.nominal.arff"
NUMERIC_WEATHER = FIXTURES / "weather.numeric.arff"
RESTAURANT = FIXTURES / "restaurant.arff"
ORCHARD = FIXTURES / "orchard.arff"
WEIGHTED = FIXTURES / "orchard.weighted.arff"
RENTS = FIXTURES / "rents.arff"
GMM = FIXTURES / "hw/hw_gmm_100.arff"
GMM_TEST = FIXTURES / "hw/hw_gmm_test.arff"
UNUSED_LABEL = "@relation r\n@attribute a {x,y,z}\n@attribute c {p,q}\n@data\nx,p\ny,q\ny,q\n"
# Text that some notation would take for markup or code.
HOSTILE = ["<b>", "=1+1", "$x$", '"', "a\\", "_u", "'); raise SystemExit #", '"""', "&amp;"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def arff(text):
    result = next(read_or_faults(text, "f.arff"))
    if isinstance(result, Exception):
        raise result
    return result


def some_learner(name):
    """With the flags that it cannot do without, or is slow without."""
    needed = {
        "AttributeSelectedClassifier": " -E InfoGainAttributeEval -S Ranker",
        "CostSensitiveClassifier": ' -cost-matrix "[0 1; 3 0]" -W J48',
        "RandomForest": " -I 3",
    }
    return LEARNERS.make(name + needed.get(name, ""))


def values(data):
    """The rows as lists of labels and numbers, None if missing."""
    columns = [
        [None if v != v else v for v in column.tolist()]
        if attribute.is_numeric
        else [None if code < 0 else attribute.labels[code] for code in column.tolist()]
        for attribute, column in zip(data.attributes, data.columns)
    ]
    return [list(row) for row in zip(*columns)]


def table(*columns, weights=None):
    """Integer columns become nominal, others numeric. The last is the class."""
    attributes = tuple(
        Attribute(f"a{i}", "nominal", tuple(f"v{code}" for code in range(column.max() + 1)))
        if column.dtype.kind == "i"
        else Attribute(f"a{i}")
        for i, column in enumerate(columns)
    )
    typed = tuple(column.astype(a.dtype) for a, column in zip(attributes, columns))
    return Dataset("table", attributes, typed, len(columns) - 1, weights)


def noisy_table(seed, rows=300, sizes=(2, 3, 4, 3), n_numeric=0, n_classes=3):
    draw = np.random.default_rng(seed)
    columns = [draw.integers(size, size=rows) for size in sizes]
    columns += [draw.normal(size=rows) for _ in range(n_numeric)]
    signal = (columns[0] + (columns[-1] > 0.5)).astype(int) % n_classes
    return table(
        *columns, np.where(draw.random(rows) < 0.3, draw.integers(n_classes, size=rows), signal)
    )


def hostile_file(folder, name="hostile.arff", numeric=False):
    codes = np.tile(np.arange(len(HOSTILE)), 3).astype(np.int8)
    target = Attribute("$y$ <i>", "nominal", tuple(HOSTILE))
    inputs = [(Attribute('<a "b">', "nominal", tuple(HOSTILE)), codes)]
    if numeric:
        inputs = [(Attribute("$x^$"), codes * 1.0), (Attribute("<y>"), codes % 2 * 1.0)]
    attributes, columns = zip(*inputs, (target, codes))
    wekaid3.write(Dataset("$r^$", attributes, columns, len(inputs)), folder / name)
    return folder / name


def save_damaged(model, file, keys, value):
    """Save the model, with `value` at these keys of its predictor."""
    model.save(file)
    content = json.loads(file.read_text())
    part = content["predictor"]
    for key in keys[:-1]:
        part = part[key]
    part[keys[-1]] = value
    file.write_text(json.dumps(content))


def stdin_of(text):
    return io.TextIOWrapper(io.BytesIO(text.encode()))
