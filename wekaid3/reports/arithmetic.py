"""The working of a tree as text: each node's gains, and then the pruning."""

import textwrap
from collections import defaultdict

from wekaid3.explain.history import Decision, Estimate
from wekaid3.explain.working import Choice, Contender, Explanation, Group
from wekaid3.reports.working import counts_text, rows_text, weight_text
from wekaid3.trees.text import plain_number

_J48_PREFACE = (
    "J48 grows the tree below, and then prunes it. It takes the best gain ratio among the tests "
    "whose gain is at least the average. A gain is scaled by the share of rows whose value is "
    "known, and a numeric test is charged log2(possible thresholds)/rows."
)
_PRUNING_RULES = {
    "training": "A subtree that makes no fewer training errors than a leaf collapses into one.",
    "estimate": (
        "A leaf with e errors in n rows is expected to make n × U(e, n), where U is the upper "
        "limit of its error rate at confidence {confidence:g}. The smaller tree wins unless it is "
        "worse by more than 0.1."
    ),
    "held-out": "A subtree that does no better than a leaf on the held-out rows becomes one.",
}
_WIDTH = 100


def explanation_text(explanation: Explanation) -> str:
    choices, measure, confidence, left_out = explanation
    paragraphs = [] if confidence is None else [textwrap.fill(_J48_PREFACE, _WIDTH)]
    if left_out:
        paragraphs.append(f"Left out before growing: {', '.join(left_out)}")
    paragraphs += ["\n".join(_choice_lines(choice, measure)) for choice in choices]
    decisions = sorted(
        ((decision, choice) for choice in choices for decision in choice.pruning),
        key=lambda pair: pair[0].turn,
    )
    if decisions:
        rules = pruning_rules([decision for decision, _ in decisions], confidence)
        paragraphs.append(textwrap.fill(f"Pruning, from the bottom up. {rules}", _WIDTH))
    for decision, choice in decisions:
        paragraphs.append("\n  ".join([f"{_place(choice)}:", *decision_lines(decision)]))
    return "\n\n".join(paragraphs) + "\n"


def pruning_rules(decisions: list[Decision], confidence: float | None) -> str:
    used = {decision.by for decision in decisions}
    return " ".join(
        rule.format(confidence=confidence) for by, rule in _PRUNING_RULES.items() if by in used
    )


def decision_lines(decision: Decision, errors: str = "errors") -> list[str]:
    """`errors` is their name, which for a numeric class is another."""
    test, as_leaf, as_subtree = decision.test, decision.as_leaf, decision.as_subtree
    outcome = {
        "kept": f"Keep the test on {test}",
        "leaf": f"Replace the test on {test} by a leaf",
        "raised": f"Replace the test on {test} by its branch {decision.heaviest}, and prune again",
    }[decision.outcome]
    if decision.by != "estimate":
        return [
            f"{errors} on {rows_text(decision.weight).replace(' ', f' {decision.by} ')}: "
            f"{weight_text(as_leaf)} as a leaf, {weight_text(as_subtree)} as a subtree",
            outcome,
        ]
    addition = " + ".join(f"{part.estimate:.4f}" for part in decision.parts)
    lines = [
        f"as a leaf: {_estimate_text(Estimate('', as_leaf, decision.weight, decision.errors))}",
        f"as a subtree: {addition} = {as_subtree:.4f}"
        if addition
        else f"as a subtree, counted afresh after the raise: {as_subtree:.4f}",
        *(f"    {part.branch}: {_estimate_text(part)}" for part in decision.parts),
    ]
    if decision.as_raised is not None:
        lines.append(f"with {decision.heaviest} raised to take all rows: {decision.as_raised:.4f}")
    return [*lines, outcome]


def _estimate_text(part: Estimate) -> str:
    if part.weight is None or part.errors is None:
        return f"{part.estimate:.4f}, from its subtree"
    if not part.estimate:
        return "0, as it has no rows" if not round(part.weight, 2) else "0"
    n, rate = weight_text(part.weight), part.estimate / part.weight
    return f"{n} × U({weight_text(part.errors)}, {n}) = {n} × {rate:.4f} = {part.estimate:.4f}"


def _place(choice: Choice) -> str:
    return " and ".join(choice.path) or "Root"


def number_text(value: float, measure: str) -> str:
    return plain_number(value, 6) if measure == "variance" else f"{abs(value):.4f}"


def _entropy_terms(weights: list[float]) -> str:
    whole = weight_text(sum(weights))
    return "-" + " - ".join(f"{w}/{whole} log2({w}/{whole})" for w in map(weight_text, weights))


def impurity_name(measure: str) -> str:
    return {"variance": "variance", "gini": "gini", "error-rate": "error"}.get(measure, "entropy")


def _impurity_text(group: Group, measure: str) -> str:
    name, counts = impurity_name(measure), list(group.counts.values())
    if measure == "variance" or len(counts) < 2:
        return f"{name} = {plain_number(group.impurity, 6)}"
    whole = weight_text(group.weight)
    if name == "gini":
        terms = " - ".join(["1", *(f"({weight_text(count)}/{whole})²" for count in counts)])
    elif name == "error":
        terms = f"1 - {weight_text(max(counts))}/{whole}"
    else:
        terms = _entropy_terms(counts)
    return f"{name} = {terms} = {number_text(group.impurity, measure)}"


def _choice_lines(choice: Choice, measure: str) -> list[str]:
    rows = choice.rows
    counts = f" ({counts_text(rows.counts)})" if measure != "variance" and rows.counts else ""
    lines = [f"{_place(choice)}: {rows_text(rows.weight)}{counts}"]
    if rows.counts:
        lines.append(f"  {_impurity_text(rows, measure)}")
    for option in choice.options:
        lines += _option_lines(option, rows, measure)
    by_remark = defaultdict(list)
    for attribute, remark in choice.passed_over.items():
        by_remark[remark].append(attribute)
    lines += [f"  No test on {', '.join(names)}: {remark}" for remark, names in by_remark.items()]
    if choice.average_gain is not None:
        lines.append(f"  average gain = {choice.average_gain:.4f}")
    made = f"Test {choice.test}" if choice.leaf is None else f"Leaf: {choice.leaf}"
    lines.append(f"  {made}, because {choice.reason}.")
    if choice.is_cut:
        lines[-1] += " Pruning removes it."
    return lines


def _gain_terms(option: Contender, rows: Group, measure: str) -> str:
    known = option.known or rows
    whole = weight_text(known.weight)
    after = " + ".join(
        f"{weight_text(b.weight)}/{whole} × {number_text(b.impurity, measure)}"
        for b in option.branches
    )
    terms = f"{number_text(known.impurity, measure)} - ({after})"
    if option.known:
        terms = f"{whole}/{weight_text(rows.weight)} × ({terms})"
    if option.charge > 0:
        n_thresholds = round(2 ** (option.charge * rows.weight))
        terms += f" - log2({n_thresholds})/{weight_text(rows.weight)}"
    return terms


def _option_lines(option: Contender, rows: Group, measure: str) -> list[str]:
    name, gain = option.attribute, number_text(option.gain, measure)
    marks = {"chosen": option.is_chosen, "tie": option.is_tied, option.remark: bool(option.remark)}
    said = ", ".join(mark for mark, holds in marks.items() if holds)
    lines = [f"  gain({name}) = {_gain_terms(option, rows, measure)} = {gain}"]
    if said:
        lines[0] += f"   <- {said}"
    sizes = [branch.weight for branch in option.branches]
    groups = option.branches
    if option.known:
        sizes.append(rows.weight - option.known.weight)
        groups = [option.known, *groups]
    for group in groups:
        counts = counts_text(group.counts)
        lines.append(f"      {name} {group.name}: {counts}; {_impurity_text(group, measure)}")
    if option.split_information is not None:
        information = f"{option.split_information:.4f}"
        lines.append(f"      split information = {_entropy_terms(sizes)} = {information}")
        lines.append(f"      gain ratio = {gain} / {information} = {option.ratio:.4f}")
    return lines
