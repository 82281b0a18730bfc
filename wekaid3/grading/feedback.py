"""A student's tree as a page to hand back, with each fault marked and explained."""

import os

from wekaid3.explain.rulebooks import Id3Rules
from wekaid3.grading.results import HARMLESS, Grade
from wekaid3.pictures.page import Remark, marked_page
from wekaid3.support.errors import UsageError


def feedback_page(grade: Grade) -> str:
    run = grade.runs[grade.worst]
    if isinstance(run, str) or run.findings.tree is None or run.findings.judged_by is None:
        raise UsageError(
            "--draw marks the faults of an ID3 tree, and the file was not judged as one."
        )
    findings, tree, (learner, rows) = run.findings, run.findings.tree, run.findings.judged_by
    remarks: dict[int, list[Remark]] = {}
    for node, (_, _, kind, text) in zip(findings.nodes, findings.differences):
        said = f"{kind.capitalize()}: {text}." if text else f"{kind.capitalize()}."
        remarks[node] = [Remark(said, kind not in HARMLESS)]
    verdict = f"{run.result[0].upper()}{run.result[1:]}."
    for cause in findings.causes[:1]:
        verdict += f" Likely cause: {cause.text}"
        remarks[findings.nodes[0]].append(Remark("\n".join(cause.arithmetic)))
    # Id3's scorer cannot fill in missing values node by node, as some courses do.
    rules = None if rows.gapped else Id3Rules(learner, rows)
    return marked_page(tree, os.path.basename(grade.file), remarks, verdict, rules)
