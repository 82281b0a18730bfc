"""A tree as one web page that needs no other file. web/ has the page; this gives its data."""

import html
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from wekaid3.data.dataset import Dataset
from wekaid3.explain.history import History, history
from wekaid3.explain.rulebooks import Rulebook, has_rulebook, rulebook, stand_in_rulebook
from wekaid3.explain.survey import check_rows
from wekaid3.explain.working import prepared_rows
from wekaid3.learners.base import Model
from wekaid3.pictures.page_form import form
from wekaid3.pictures.page_nodes import Node, Shading, add_pruning, add_working, nodes_of
from wekaid3.pictures.templates import filled, web_file
from wekaid3.reports.arithmetic import pruning_rules
from wekaid3.support.errors import counted
from wekaid3.trees.tree import Tree

_SCRIPTS = ("common", "predict", "layout", "shapes", "viewport", "details", "form", "main")


class Remark(NamedTuple):
    text: str
    is_fault: bool = True


def model_page(
    model: Model,
    training: Dataset | None = None,
    test: Dataset | None = None,
    depth: int | None = None,
    past: History | None = None,
) -> str:
    """The working needs `training`. The misclassified rows are those of `test`, or else of that.

    Both match the model's header. `past` is any pruning that the learner did not do itself.
    """
    tree, learner = model.tree_for("drawing"), model.learner.core
    rules = note = None
    if training is not None:
        prepared = prepared_rows(model, training)
        if has_rulebook(learner):
            check_rows(tree, rules := rulebook(learner, prepared))
        else:
            rules, whose = stand_in_rulebook(prepared)
            note = f"{whose}. {learner.name} chooses in its own way, so it may take another test."
        past = past or history(learner, prepared, tree)
    grown = tree if past is None else past.grown
    shading = Shading(grown)
    nodes = nodes_of(grown, shading)
    page = _about(tree, f"{model.header.relation}: {learner.name}", shading)
    if rules is not None:
        working = add_working(nodes, grown, rules, with_reasons=has_rulebook(learner))
        page["working"] = working | {"note": note}
    if past is not None:
        page["grown"], nodes = nodes, nodes_of(tree, shading)
        add_pruning(nodes, page["grown"], past)
        decisions = [decision for made in past.decisions.values() for decision in made]
        page["pruningRule"] = pruning_rules(decisions, getattr(learner, "confidence", None))
        if n_cut := grown.n_tests - tree.n_tests:
            page["summary"] += f". Pruning cut {counted(n_cut, 'test')}"
    return _html(page | {"depth": depth, "form": form(model, training, test)}, nodes)


def marked_page(
    tree: Tree,
    title: str,
    remarks: Mapping[int, list[Remark]],
    verdict: str,
    rules: Rulebook | None,
) -> str:
    """Any tree, with remarks on some nodes under a `verdict` on the whole, and gains by `rules`."""
    shading = Shading(tree)
    page, nodes = _about(tree, title, shading), nodes_of(tree, shading)
    if rules is not None:
        note = "Each attribute's best test on the training rows that come here."
        page["working"] = add_working(nodes, tree, rules, with_reasons=False) | {"note": note}
    for node, made in remarks.items():
        nodes[node]["remarks"] = [{"text": text, "isFault": fault} for text, fault in made]
    marked = tree.preorder[np.isin(tree.preorder, list(remarks))]
    return _html(page | {"verdict": verdict, "marked": marked.tolist()}, nodes)


def _about(tree: Tree, title: str, shading: Shading) -> dict[str, Any]:
    sizes = counted(tree.n_tests, "test"), counted(tree.n_leaves, "leaf", "leaves")
    return {
        "title": title,
        "summary": f"{', '.join(sizes)}, {counted(round(float(tree.weight[0]), 2), 'row')}",
        "target": tree.header.target.name,
        "classes": tree.header.target.labels,
        "attributes": [attribute.name for attribute in tree.header.attributes],
        "legend": shading.legend,
    }


def _html(page: dict[str, Any], nodes: list[Node]) -> str:
    payload = json.dumps(page | {"nodes": nodes}, separators=(",", ":"), allow_nan=False)
    return filled(
        "tree.html",
        title=html.escape(page["title"]),
        style=web_file("tree.css"),
        # With no "<" in it, no label can end the element that holds it.
        payload=payload.replace("<", "\\u003c"),
        script="\n".join(web_file(f"{name}.js") for name in _SCRIPTS),
    )
