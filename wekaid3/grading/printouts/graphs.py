"""A tree that was printed as nodes and edges, for Graphviz or Mermaid, as indented lines."""

import html
import re

from wekaid3.grading.printouts.layout import Token
from wekaid3.grading.printouts.vocabulary import as_number
from wekaid3.grading.printouts.words import Scanner, Word
from wekaid3.support import limits
from wekaid3.support.errors import DataError

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_ID = rf"{_QUOTED}|[\w.]+"
_DOT = re.compile(rf"({_ID})(?:\s*-[->]\s*({_ID}))?(?:\s*\[((?:{_QUOTED}|[^\]\"])*)\])?")
_LABEL = re.compile(rf"(?<![\w])(?:head|tail|x)?label\s*=\s*({_QUOTED}|<.*>|[^\s,;]+)", re.S)
_BOX = r"(\w+)(?:\s*[\[({]++((?:\"[^\"\n]*\"|\([^()\n]{0,80}\)|[^\])}\n])*+)[\])}]+)?"
_MERMAID = re.compile(
    rf"(?m)^[ \t]*{_BOX}(?:\s*(?:--+>?\s*\|(.*?)\||--\s*([^->].*?)\s*--+>|--+>)\s*{_BOX})?"
)


class Graph:
    def __init__(self) -> None:
        # Each node's text and line, and its edges' texts, lines and ends.
        self.labels: dict[str, tuple[str, int]] = {}
        self.edges: dict[str, list[tuple[str, int, str]]] = {}


def read_graph(text: str) -> Graph | None:
    if "graph" not in text and "flowchart" not in text:
        return None
    dot = re.search(r"\b(?:di)?graph\b[^{\n]*\s*\{", text)
    mermaid = re.search(r"(?m)^\s*(?:graph|flowchart)\s+(?:TD|TB|LR|RL|BT)\b", text)
    if not (opening := dot or mermaid):
        return None
    graph, line, counted_to = Graph(), 1, 0
    for match in (_DOT if dot else _MERMAID).finditer(text, opening.end()):
        line, counted_to = line + text.count("\n", counted_to, match.end(1)), match.end(1)
        if dot:
            label = _LABEL.search(match[3] or "")
            one, other = _plain(match[1]), _plain(match[2] or "")
            edge = _plain(label[1]) if label else ""
            boxes = {} if other or not label else {one: edge}
        else:
            one, other, edge = match[1], match[5], match[3] or match[4] or ""
            boxes = {name: _plain(box) for name, box in ((one, match[2]), (other, match[6])) if box}
        for name, box in boxes.items():
            if graph.labels.get(name, ("", 0))[0] != box:
                graph.labels[name] = box, line
        if other:
            graph.edges.setdefault(one, []).append((edge, line, other))
    return graph if graph.edges or graph.labels else None


def _plain(text: str) -> str:
    if text[:1] == "<":
        text = re.sub(r"<[^<>]*>", " ; ", text[1:-1])
    elif text[:1] == '"':
        text = re.sub(r"\\(.)", lambda m: " ; " if m[1] in "nlr" else m[1], text[1:-1])
    return html.unescape(text).replace("\n", " ; ")


def graph_tokens(graph: Graph, scanner: Scanner, path: str) -> list[Token]:
    """From the root down: a node, and below it each edge with the node at its end."""
    ends = {end for edges in graph.edges.values() for _, _, end in edges}
    roots = [name for name in graph.edges if name not in ends]
    if len(roots) != 1:
        raise DataError(f"the graph has {len(roots)} roots, where a tree has one.", path)
    tokens: list[Token] = []
    pending: list[tuple[list[Word], int, str, int]] = [([], 1, roots[0], 0)]
    while pending:
        edge_words, edge_line, name, depth = pending.pop()
        limits.TREE_NODES.check(20 * len(tokens) + depth, path)
        if depth > 2 * len(graph.edges):
            raise DataError("the graph goes round in a circle.", path, edge_line)
        text, line = graph.labels.get(name, (name, edge_line))
        words, edges = _words(_without_serial(text, scanner), scanner), graph.edges.get(name, [])
        place = len(tokens)
        tokens += [Token(word, edge_line, depth - 1, 2 * place) for word in edge_words]
        # A value may have a box of its own.
        is_test = bool(edges) and any(word.meaning.attribute is not None for word in words)
        words = _test(words) if is_test else words
        is_two_way = is_test and sum(1 for word in words if not word.counts) > 1
        tokens += [Token(word, line, depth, 2 * place + 1) for word in words]
        for number, (label, line, end) in reversed(list(enumerate(edges))):
            unlabelled = [Word(side="false" if number else "true")] if is_two_way else []
            pending.append((_words(label, scanner) or unlabelled, line, end, depth + 2))
    return tokens


def _without_serial(text: str, scanner: Scanner) -> str:
    """A number tells one `windy` from another, as in `windy_3`."""
    stem, meaning = re.sub(r"_?\d{1,20}$", "", text), scanner.vocabulary.meaning
    is_numbered = stem != text and as_number(text) is None and meaning(stem).is_known
    return stem if is_numbered and not meaning(text).is_known else text


def _words(text: str, scanner: Scanner) -> list[Word]:
    # In a box, counts need no brackets.
    text = re.sub(r"(?<=; )[\d.]+(?: / [\d.]+)+(?= ;|$)", r"[\g<0>]", text)
    return [word for word in scanner.line(text).words if not word.opens]


def _test(words: list[Word]) -> list[Word]:
    """An inner node's counts, then its attribute and any condition; not its majority."""
    at = next((i for i, word in enumerate(words) if word.meaning.attribute is not None), len(words))
    counts = [word for word in words if word.counts]
    later = [word for word in words[at + 1 : at + 3] if not (word.counts or word.cue)]
    condition = [word for word in later if word.sign or word.setting[0][-1:] in ("", "=")]
    return counts + words[at : at + 1] + condition
