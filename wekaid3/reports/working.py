"""Rules, and one row's path, as text."""

import re

from wekaid3.explain.rules import Route, Rule, Why
from wekaid3.support.errors import counted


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


def counts_text(counts: dict[str, float]) -> str:
    """Labels such as 0 and 1 are quoted, since "9 1, 5 0" would be four numbers."""
    mark = '"' if any(re.match(r"[-+.]?\d", label) for label in counts) else ""
    parts = (f"{weight_text(count)} {mark}{label}{mark}" for label, count in counts.items())
    return ", ".join(parts) or "no rows"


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
        return "\n".join([*lines, f"  {ending}; in training: {counts_text(route.counts)}\n"])

    body = "".join(map(route_text, why.routes))
    if why.working is not None:
        body = why.working.text().rstrip("\n") + "\n"
    return f"Row {why.row}\n{body}Predicted: {why.prediction}. Actual: {why.actual}.\n"
