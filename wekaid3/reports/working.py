"""Rules, one row's path, and a tree's arithmetic, as text."""

from typing import TYPE_CHECKING

from wekaid3.explain.rules import Route, Rule, Why
from wekaid3.support.errors import counted
from wekaid3.trees.text import plain_number

if TYPE_CHECKING:
    from wekaid3.explain.working import Choice, Group, Option

_J48_PREFACE = (
    "J48 takes the best gain ratio among the tests whose gain is at least the average. A gain is\n"
    "scaled by the share of rows whose value is known, and a numeric test is charged for its\n"
    "threshold. Pruning may since have removed or raised a test.\n\n"
)


def weight_text(weight: float) -> str:
    return f"{round(weight, 2):.10g}"


def rows_text(weight: float) -> str:
    return counted(round(weight, 2), "row")


def sentence(rule: Rule, class_name: str) -> str:
    premise = f"If {' and '.join(rule.conditions)}, then" if rule.conditions else "Always,"
    accuracy = "" if rule.accuracy is None else f", accuracy {rule.accuracy:.1f}%"
    evidence = f"support {weight_text(rule.support)}{accuracy}"
    return f"{premise} {class_name} = {rule.prediction} ({evidence})."


def rules_text(rules: list[Rule], class_name: str) -> str:
    return "".join(f"{sentence(rule, class_name)}\n" for rule in rules)


def _counts_text(counts: dict[str, float]) -> str:
    return (
        ", ".join(f"{weight_text(count)} {label}" for label, count in counts.items()) or "no rows"
    )


def why_text(why: Why) -> str:
    def route_text(route: Route) -> str:
        lines = [f"  With weight {route.part:.3g}:"] if len(why.routes) > 1 else []
        for condition, value in route.steps:
            lines.append(
                f"  {condition}"
                + ("" if condition.endswith(f" = {value}") else f"   (here {value})")
            )
        ending = (
            f"{route.stopped_at} has no branch" if route.stopped_at else f"Leaf: {route.prediction}"
        )
        return "\n".join([*lines, f"  {ending}; in training: {_counts_text(route.counts)}\n"])

    body = "".join(map(route_text, why.routes))
    if why.working is not None:
        body = why.working.text().rstrip("\n") + "\n"
    return f"Row {why.row}\n{body}Predicted: {why.prediction}. Actual: {why.actual}.\n"


def explanation_text(choices: "list[Choice]", measure: str, is_j48: bool) -> str:
    """`measure` is "variance", or Id3's criterion."""
    texts = "\n".join(_choice_text(choice, measure, is_j48) for choice in choices)
    return _J48_PREFACE + texts if is_j48 else texts


def _number(value: float, measure: str) -> str:
    return plain_number(value, 6) if measure == "variance" else f"{value + 0.0:.4f}"


def _impurity_text(group: "Group", measure: str) -> str:
    name = {"variance": "variance", "gini": "gini", "error-rate": "error"}.get(measure, "entropy")
    if measure == "variance" or len(group.counts) < 2:
        return f"{name} = {plain_number(group.impurity, 6)}"
    whole = weight_text(group.weight)
    shares = [f"{weight_text(count)}/{whole}" for count in group.counts.values()]
    if name == "gini":
        terms = " - ".join(["1", *(f"({share})²" for share in shares)])
    elif name == "error":
        terms = f"1 - {weight_text(max(group.counts.values()))}/{whole}"
    else:
        terms = "-" + " - ".join(f"{share} log2({share})" for share in shares)
    return f"{name} = {terms} = {group.impurity:.4f}"


def _choice_text(choice: "Choice", measure: str, is_j48: bool) -> str:
    rows = choice.rows
    counts = f" ({_counts_text(rows.counts)})" if measure != "variance" and rows.counts else ""
    lines = [f"{' and '.join(choice.path) or 'Root'}: {rows_text(rows.weight)}{counts}"]
    if rows.counts:
        lines.append(f"  {_impurity_text(rows, measure)}")
    for option in choice.options:
        lines += _option_lines(option, rows, measure, is_j48)
    chosen = [option.attribute for option in choice.options if option.is_chosen]
    tied = [
        option.attribute for option in choice.options if option.is_tied and not option.is_chosen
    ]
    if choice.leaf is not None:
        lines.append(f"  Leaf: {choice.leaf}")
    elif chosen:
        lines.append(f"  Test {chosen[0]}" + (f", in a tie with {', '.join(tied)}" if tied else ""))
    return "\n".join(lines) + "\n"


def _option_lines(option: "Option", rows: "Group", measure: str, is_j48: bool) -> list[str]:
    whole = weight_text(sum(branch.weight for branch in option.branches))
    after = " + ".join(
        f"{weight_text(b.weight)}/{whole} × {_number(b.impurity, measure)}" for b in option.branches
    )
    line = _number(option.gain, measure)
    if not is_j48:
        line = f"{_number(rows.impurity, measure)} - ({after}) = {line}"
    if option.ratio is not None:
        line += f", gain ratio = {option.ratio:.4f}"
    marks = [
        mark for mark, holds in (("chosen", option.is_chosen), ("tie", option.is_tied)) if holds
    ]
    lines = [
        f"  gain({option.attribute}) = {line}" + (f"   <- {', '.join(marks)}" if marks else "")
    ]
    for branch in option.branches:
        lines.append(
            f"      {option.attribute} {branch.name}: {_counts_text(branch.counts)}; "
            f"{_impurity_text(branch, measure)}"
        )
    return lines
