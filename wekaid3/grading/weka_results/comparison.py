"""Comparing two reports: their trees and the statistics that both hold."""

from collections.abc import Iterator
from itertools import zip_longest

from wekaid3.grading.results import MOST_LISTED, Comparison, Difference, TreeFindings
from wekaid3.grading.weka_results.document import Document, Figures
from wekaid3.grading.weka_results.outline import Outline
from wekaid3.support.errors import DataError

# The per-class table has three decimals.
_LAST_DIGIT = 0.0015


def _parts(document: Document, has_tree: bool) -> list[str]:
    model = ["tree"] if document.tree or has_tree else ["model"] if document.model else []
    return model + [" ".join(key) for key in document.tables]


def compare(
    one: Document, other: Document, findings: TreeFindings | None = None, *, is_ours: bool = False
) -> Comparison:
    """`findings` stand in for both trees. If `other` is our own run, it checks all of `one`."""
    for document in [one] if is_ours else [one, other]:
        if not _parts(document, bool(findings)):
            raise DataError("found no tree and no statistics in it.", document.path)
    # Statistics under no heading go with the other side's last test.
    one, other = _named(one, other), _named(other, one)
    own, others = (_parts(document, bool(findings)) for document in (one, other))
    compared = [part for part in own if part in others]
    if one.tree and other.tree and not findings:
        findings = TreeFindings(_tree_differences(one.tree, other.tree))
    differences = list(findings.differences) if findings else []
    if not findings and (one.tree or one.model) and (other.tree or other.model):
        differences = _line_differences(one, other)
        compared = list(dict.fromkeys(["model", *compared]))
        own, others = own[1:], others[1:]
    unchecked = list(findings.unchecked) if findings else []
    for key in [key for key in one.tables if key in other.tables]:
        unchecked += dict.fromkeys(_unmatched(one.tables[key], other.tables[key]))
        if one.tables[key].keys() & other.tables[key].keys():
            differences += _table_differences(key, one, other)
        else:
            compared.remove(" ".join(key))
    if not compared:
        holds = f"{one.path} has {', '.join(own)}; "
        holds += f"{other.path} has {', '.join(others) or 'no such part'}"
        raise DataError(f"there is nothing to compare: {holds}.")
    unchecked = [*(part for part in own if part not in compared), *dict.fromkeys(unchecked)]
    rest = [part for part in dict.fromkeys(own + others) if part not in compared]
    return Comparison(
        compared,
        rest,
        differences,
        findings or TreeFindings([]),
        tuple(unchecked) if is_ours else (),
    )


def _unmatched(one: Figures, other: Figures) -> Iterator[str]:
    """Rows and classes that only one side has show as differences elsewhere."""
    columns = {name.partition(" of ")[0] for name in other}
    for name in one:
        if (
            name not in other
            and not name.startswith("row")
            and name.partition(" of ")[0] not in columns
        ):
            yield name if "cases" in name else name.partition(" of ")[0]


def _line_differences(one: Document, other: Document) -> list[Difference]:
    lines = (document.model or ["a tree"] for document in (one, other))
    pairs = enumerate(zip_longest(*lines, fillvalue="nothing"), 1)
    return [
        Difference("model", f"line {i}", "different", f"{a} against {b}")
        for i, (a, b) in pairs
        if a != b
    ]


def _named(document: Document, other: Document) -> Document:
    last = next(reversed(other.tables), ("unnamed test", ""))[0]
    tables = {
        (last if kind == "unnamed test" else kind, table): f
        for (kind, table), f in document.tables.items()
    }
    return document._replace(tables=tables)


def _table_differences(
    key: tuple[str, str], one: Document, other: Document
) -> Iterator[Difference]:
    own, others = one.tables[key], other.tables[key]
    for name, values in own.items():
        if name not in others or values == others[name]:
            continue
        if key[1] == "class table" and _is_same_rate(key[0], name, one, other):
            continue
        shown = (", ".join(side) or "none" for side in (values, others[name]))
        yield Difference(" ".join(key), name, "different", " against ".join(shown))


def _is_same_rate(test: str, name: str, one: Document, other: Document) -> bool:
    """The two Wekas round this table differently, and 3.6 and early 3.8 print 0 for `?`."""
    texts = [document.tables[test, "class table"][name][0] for document in (one, other)]
    across_versions = one.has_new_columns != other.has_new_columns
    if "?" not in texts:
        return across_versions and abs(float(texts[0]) - float(texts[1])) < _LAST_DIGIT
    unknown, number = (one, texts[1]) if texts[0] == "?" else (other, texts[0])
    column, _, label = name.partition(" of ")
    if across_versions or float(number) == 0:
        return True
    if label != "the weighted average":
        return False
    rates, matrix = (
        unknown.tables.get((test, table), {}) for table in ("class table", "confusion matrix")
    )
    sizes = {
        each: sum(float(cell.split()[0]) for cell in matrix[f"rows of {each}"])
        for each in matrix.get("classes", ())
    }
    known = {each: rates.get(f"{column} of {each}", "?")[0] for each in sizes}
    total = sum(size * float(known[each]) for each, size in sizes.items() if known[each] != "?")
    return not sizes or abs(total - float(number) * sum(sizes.values())) <= _LAST_DIGIT * sum(
        sizes.values()
    )


def _partings(one: Outline, other: Outline) -> dict[int, int]:
    """The nodes at which the trees part, each with its counterpart."""
    parted, pending = {}, [(0, 0)]
    while pending:
        node, twin = pending.pop()
        own, theirs = one.children[node], other.children[twin]
        counts = one.counts[node], other.counts[twin]
        if (
            one.leaf[node] != other.leaf[twin]
            or own.keys() != theirs.keys()
            or (all(counts) and counts[0] != counts[1])
        ):
            parted[node] = twin
        pending += [(child, theirs[key]) for key, child in own.items() if key in theirs]
    return dict(sorted(parted.items()))


def _description(outline: Outline, node: int, other: Outline, twin: int) -> str:
    if (leaf := outline.leaf[node]) is not None:
        counts = "/".join(f"{count:g}" for count in outline.counts[node])
        return f"the leaf {leaf} ({counts})" if counts else f"the leaf {leaf}"
    own = [key[0] for key in outline.children[node] if key not in other.children[twin]]
    if not own:
        return "no more branches"
    shown = ", ".join(own if len(own) <= 3 else [*own[:3], "…"])
    return f"the {'branches' if len(own) > 1 else 'branch'} {shown}"


def _tree_differences(one: Outline, other: Outline) -> list[Difference]:
    differences = []
    for number, (node, twin) in enumerate(_partings(one, other).items()):
        place = (" and ".join(one.path(node)) or "the root") if number < MOST_LISTED else ""
        sides = _description(one, node, other, twin), _description(other, twin, one, node)
        differences.append(Difference("tree", place, "different", " against ".join(sides)))
    return differences
