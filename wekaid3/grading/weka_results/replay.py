"""From the raw data to the data behind a pasted result: its filters, and its class."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from wekaid3.data.dataset import Dataset
from wekaid3.evaluation.testing import Plan
from wekaid3.filters.base import Filter
from wekaid3.filters.relation import recorded_filters
from wekaid3.formats.costs import bracketed, cost_rows
from wekaid3.learners.base import Learner
from wekaid3.support.errors import Error, counted

_MOST_CLASSES_TRIED = 8


class Prepared(NamedTuple):
    data: Dataset
    test: Dataset | None
    # Each filter, and the position of the class while it ran; None for no class.
    steps: tuple[tuple[Filter, int | None], ...] = ()


def filters_since(relation: str | None, raw: Dataset, weka: str) -> list[Filter]:
    return recorded_filters(relation, weka, after=raw.relation)[1] if relation else []


def preparations(
    raw: Prepared, filters: list[Filter], classes: set[str] | None, keeps_class: bool
) -> Iterator[Prepared]:
    """The data as the Explorer may have had it, the likeliest first.

    `classes` are those of the confusion matrix. The class that was set while filtering is not
    recorded: it is the last attribute, unless the user chose the real one, or none.
    """
    first_error, is_found = None, False
    for class_while_filtering in _filtering_classes(raw.data, filters, classes, keeps_class):
        try:
            filtered = _filtered(raw, filters, class_while_filtering)
        except Error as error:
            first_error = first_error or error
            continue
        own = filtered.data.class_index
        for index in [own] if keeps_class or not classes else _having(filtered.data, classes):
            is_found = True
            yield _with_class(filtered, index)
    if not is_found:
        if first_error:
            raise first_error
        yield _filtered(raw, filters, raw.data.target.name)


def _filtering_classes(
    data: Dataset, filters: list[Filter], classes: set[str] | None, keeps_class: bool
) -> list[str | None]:
    names = [data.target.name]
    if filters and classes and not keeps_class:
        names += data.names(_having(data, classes))
    return [*dict.fromkeys(names), *([None] if filters else [])]


def _having(data: Dataset, classes: set[str]) -> list[int]:
    """The attributes with these labels: the present class, and then from the last."""
    order = dict.fromkeys([data.class_index, *reversed(range(len(data.attributes)))])
    found = [
        i
        for i in order
        if {" ".join(label.split()) for label in data.attributes[i].labels} == classes
    ]
    return found[:_MOST_CLASSES_TRIED]


def _with_class(prepared: Prepared, index: int) -> Prepared:
    if index == prepared.data.class_index:
        return prepared
    name, test = prepared.data.attributes[index].name, prepared.test
    return prepared._replace(
        data=prepared.data.with_class(name), test=test if test is None else test.with_class(name)
    )


def _filtered(prepared: Prepared, filters: list[Filter], class_name: str | None) -> Prepared:
    for each in filters:
        names = [attribute.name for attribute in prepared.data.attributes]
        data, test, steps = _with_class(
            prepared, names.index(class_name) if class_name in names else len(names) - 1
        )
        fitted = each.fit(data, has_class=class_name is not None)
        step = each, None if class_name is None else data.class_index
        prepared = Prepared(
            fitted.training, test if test is None else fitted.apply(test), (*steps, step)
        )
    return prepared


def commands(
    prepared: Prepared, learner: Learner, plan: Plan, source: list[str]
) -> tuple[str, ...]:
    """Those that give the result. `source` is the raw file, and any flags to read it by."""
    lines, test = [], plan.test.path if plan.test is not None else ""
    for number, (each, class_index) in enumerate(prepared.steps, 1):
        words = [
            each.weka_name,
            *each.given_options(),
            "-i",
            *source,
            "-o",
            f"filtered{number}.arff",
        ]
        words += [] if class_index is None else ["-c", str(class_index + 1)]
        if test:
            words += ["-b", "-r", test, "-s", test := f"filtered{number}-test.arff"]
        lines.append(words)
        source = [f"filtered{number}.arff"]
    data, mode = prepared.data, ["-no-cv"]
    if test:
        mode = ["-T", test]
    elif plan.split_percent is not None:
        mode = ["-split-percentage", f"{plan.split_percent:g}"]
        mode += ["-preserve-order"] if plan.preserve_order else []
    elif plan.folds is not None:
        mode = ["-x", str(plan.folds)]
    mode += [] if plan.seed == 1 else ["-s", str(plan.seed)]
    mode += [] if plan.costs is None else ["-m", bracketed(cost_rows(plan.costs.tolist()))]
    if data.class_index != len(data.attributes) - 1:
        mode += ["--class", data.target.name]
    mode += ["--weka", "3.6"] if learner.dialect.old_layout else ["--explorer"]
    lines.append([learner.name, "-t", *source, *mode, *learner.given_options()])
    return tuple(f"wekaid3 {shlex.join(words)}" for words in lines)


def size_note(prepared: Prepared, size: tuple[int, int] | None) -> tuple[str, ...]:
    own = len(prepared.data), len(prepared.data.attributes)
    if size is None or size == own:
        return ()
    sizes = [
        f"{counted(rows, 'row')} and {counted(width, 'attribute')}" for rows, width in (size, own)
    ]
    return (f"The result is for {sizes[0]}, but ours for {sizes[1]}. Is it the same data?",)


def leak_note(prepared: Prepared, plan: Plan) -> tuple[str, ...]:
    """Filters that let the test rows shape the training rows, having run before the split."""
    leaking = [
        each.name
        for step, _ in prepared.steps
        for each in getattr(step, "filters", [step])
        if (each.name == "Resample" and not getattr(each, "no_replacement", False))
        or (
            each.name in ("Resample", "SpreadSubsample", "Discretize")
            and ".supervised." in each.weka_name
        )
    ]
    if not leaking or (plan.folds is None and plan.split_percent is None):
        return ()
    return (
        f"{' and '.join(dict.fromkeys(leaking))} saw the test rows, having run before they were "
        "set aside, so these figures are optimistic. Inside FilteredClassifier a filter sees only "
        "training rows.",
    )
