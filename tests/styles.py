"""Generated tables, and trees printed in randomly composed styles."""

import itertools
import json
import pprint
from xml.sax.saxutils import escape, quoteattr

KINDS = ("words", "yes-no", "bits", "codes", "odd", "numbers")
_WORDS = [
    "amber",
    "teal",
    "plum",
    "sage",
    "ochre",
    "slate",
    "coral",
    "mint",
    "rust",
    "ivory",
    "navy",
    "lilac",
]
_ODD = ["<=30", "31...40", ">40", "$$", "$", "very high", "0-10", "n/s", "it's", "high"]


def random_rows(kind, draw, n_rows=None):
    """Rows as dicts, and the attributes that are numeric."""
    names = draw.sample(["size", "shape", "Texture", "habitat_2", "f", "cap colour", "odour"], 4)
    classes = draw.choice([["yes", "no"], ["good", "bad", "so-so"], ["+", "-"], ["0", "1"]])
    pools = {
        "words": [_WORDS[3 * i : 3 * i + draw.choice([2, 3])] for i in range(4)],
        "yes-no": [["yes", "no"]] * 4,
        "bits": [["0", "1"]] * 4,
        "codes": [["1", "2", "3"], ["0", "1"], ["1", "2", "3"], ["2", "4"]],
        "odd": [draw.sample(_ODD, 3) for _ in range(4)],
        "numbers": [
            [str(i / 7)[:5] for i in range(30)],
            _WORDS[:3],
            [str(i) for i in range(40, 90)],
            _WORDS[3:5],
        ],
    }[kind]
    classes = {"yes-no": ["yes", "no"], "bits": ["0", "1"], "codes": ["1", "2"]}.get(kind, classes)
    rows = []
    for _ in range(n_rows or draw.choice([12, 20, 40])):
        row = {name: draw.choice(pool) for name, pool in zip(names, pools)}
        rows.append(row | {"verdict": draw.choice(classes)})
    return rows, (names[0], names[2]) if kind == "numbers" else ()


def as_csv(rows):
    return "".join(",".join(row) + "\n" for row in [list(rows[0]), *(row.values() for row in rows)])


class Style:
    def __init__(self, draw, classes):
        self.draw, self.classes = draw, draw.sample(classes, len(classes))
        self.case = draw.choice([str, str, str, str.upper, str.title])
        self.digits = draw.choice([4, 6, 3])
        self.null = draw.choice(["null", "None", "?"])
        self.count_form = draw.choice(["", "", "", "total", "list", "named", "dict", "samples"])

    def leaf(self, node):
        return self.null if node.label is None else self.case(node.label)

    def counts(self, node):
        numbers = [node.counts[label] for label in self.classes]
        pairs = list(zip(numbers, self.classes))
        return {
            "": "",
            "total": f" ({sum(numbers)})",
            "samples": f" (samples = {sum(numbers)})",
            "list": f" [{' '.join(map(str, numbers))}]",
            "named": " [" + "/".join(f"{n} {label}" for n, label in pairs) + "]",
            "dict": " counts={" + ", ".join(f"'{label}': {n}" for n, label in pairs) + "}",
        }[self.count_form]

    def value(self, node, key, equals=""):
        return (
            equals + self.case(key)
            if node.threshold is None
            else f" {key} {node.threshold:.{self.digits}f}"
        )

    def test(self, node, key, equals=" = "):
        return self.case(node.attribute) + self.value(node, key, equals)

    def branch_lines(self, root):
        """A line for each branch, with its attribute."""
        draw = self.draw
        indent, equals = (
            draw.choice(["|  ", "| ", "\t", "    ", "--", "|\t", ". "]),
            draw.choice([" = ", "=", " == ", ": ", " is "]),
        )
        arrow, ending = (
            draw.choice([": ", " -> ", " => ", " : ", " then ", " --> class "]),
            draw.choice(["", ":", ""]),
        )
        below, everywhere = draw.random() < 0.3, draw.random() < 0.5

        def lines(node, depth):
            for key, child in node.children.items():
                start = indent * depth + self.test(node, key, equals)
                if child.attribute:
                    yield start + (self.counts(child) if everywhere else "") + ending
                    yield from lines(child, depth + 1)
                elif below:
                    yield from (
                        start + ending,
                        f"{indent * (depth + 1)}Leaf: {self.leaf(child)}{self.counts(child)}",
                    )
                else:
                    yield start + arrow + self.leaf(child) + self.counts(child)

        return "\n".join(lines(root, 0))

    def headed_lines(self, root):
        """The attribute once, and its values below it."""
        draw = self.draw
        indent = draw.choice(["  ", "\t", "│   ", "|   ", "    "])
        name = draw.choice(
            ["{}", "[{}]", "<{}>", "{}?", "Split on {}", "Attribute: {} (gain=0.2516)", "── {}"]
        )
        value = draw.choice(["{}", "{}:", "├── {}", "- {}", "Value: {}", "if {}", "({})"])
        joint = draw.choice([None, None, " -> ", ": ", " ==> "])
        inline = joint and draw.random() < 0.4

        def lines(node, depth):
            for key, child in node.children.items():
                start = indent * depth + value.format(self.value(node, key).strip())
                title = (
                    name.format(self.case(child.attribute))
                    if child.attribute
                    else self.leaf(child) + self.counts(child)
                )
                if inline or (joint and not child.attribute):
                    yield start + joint + title
                else:
                    yield from (start, indent * (depth + 1) + title)
                yield from lines(child, depth + (1 if inline else 2))

        return "\n".join([name.format(self.case(root.attribute)), *lines(root, 1)])

    def nested_dict(self, root):
        def plain(text):
            return int(text) if text and text.isdecimal() else text

        def of(node):
            if not node.attribute:
                return plain(node.label)
            return {
                node.attribute: {
                    plain(self.value(node, key).strip()): of(child)
                    for key, child in node.children.items()
                }
            }

        return self.draw.choice(
            [repr, json.dumps, self._pretty, lambda tree: json.dumps(tree, indent=2)]
        )(of(root))

    @staticmethod
    def _pretty(tree):
        return pprint.pformat(tree, width=50)

    def records(self, root):
        draw = self.draw
        name, below = (
            draw.choice(["attribute", "feature", "split_on"]),
            draw.choice(["children", "branches"]),
        )
        answer, as_list = draw.choice(["label", "class", "prediction"]), draw.random() < 0.4
        extras = draw.choice([{}, {"gain": 0.31}, {"depth": 1}, {"majority": self.classes[0]}])

        def of(node):
            if not node.attribute:
                return {answer: node.label} | (
                    {"counts": dict(node.counts)} if self.count_form == "dict" else {}
                )
            if node.threshold is not None:
                sides = {"left": of(node.children["<="]), "right": of(node.children[">"])}
                return (
                    {name: node.attribute, "threshold": round(node.threshold, self.digits)}
                    | extras
                    | sides
                )
            children = {key: of(child) for key, child in node.children.items()}
            listed = [{"value": key} | child for key, child in children.items()]
            return {name: node.attribute} | extras | {below: listed if as_list else children}

        return json.dumps(of(root), indent=draw.choice([None, 2]), sort_keys=draw.random() < 0.5)

    def xml(self, root):
        space = self.draw.choice(["", "\n"])

        def of(node):
            if not node.attribute:
                return escape(self.leaf(node))
            opening = "<node entropy='0.9' feature={} value={}>"
            return space + "".join(
                opening.format(quoteattr(node.attribute), quoteattr(self.value(node, key).strip()))
                + of(child)
                + f"</node>{space}"
                for key, child in node.children.items()
            )

        return f"<tree>{of(root)}</tree>"

    def graph(self, root):
        is_dot, numbers, nodes, edges = self.draw.random() < 0.7, itertools.count(), [], []

        def walk(node):
            own, text = f"n{next(numbers)}", node.attribute or self.leaf(node) + self.counts(node)
            nodes.append(f'{own} [label="{text}", shape=box];' if is_dot else f'{own}["{text}"]')
            for key, child in node.children.items():
                label, end = self.value(node, key).strip(), walk(child)
                edges.append(
                    f'{own} -> {end} [label="{label}"];'
                    if is_dot
                    else f'{own} -->|"{label}"| {end}'
                )
            return own

        walk(root)
        body = "\n".join(nodes + edges)
        return (
            f"digraph G {{\nnode [fontname=Helvetica];\n{body}\n}}"
            if is_dot
            else f"graph TD\n{body}"
        )

    def rules(self, root):
        draw = self.draw
        form = draw.choice(
            [
                "IF {tests} THEN verdict = {leaf}",
                "{tests} => {leaf}",
                "Rule {n}: {tests} -> {leaf}",
                "{n}. {tests}: {leaf}",
                "verdict({leaf}) :- {tests}.",
            ]
        )
        joint, numbers = draw.choice([" AND ", " & ", ", ", " ^ "]), itertools.count(1)

        def lines(node, tests):
            if not node.attribute:
                yield form.format(
                    tests=joint.join(tests), leaf=self.leaf(node), n=next(numbers)
                ) + self.counts(node)
            for key, child in node.children.items():
                yield from lines(child, [*tests, self.test(node, key)])

        return "\n".join(lines(root, []))

    def code(self, root):
        is_python, uses_else = self.draw.random() < 0.6, self.draw.random() < 0.5

        def lines(node, depth):
            pad = "    " * depth
            if not node.attribute:
                yield f"{pad}return {node.label!r}" + ("" if is_python else ";")
            for number, (key, child) in enumerate(node.children.items()):
                value = f" == {key!r}" if node.threshold is None else self.value(node, key)
                test = f"row[{node.attribute!r}]{value}"
                is_else = uses_else and number == len(node.children) - 1 > 0
                if is_python:
                    yield pad + ("else:" if is_else else f"{'elif' if number else 'if'} {test}:")
                else:
                    yield pad + (
                        "} else {" if is_else else f"{'} else if' if number else 'if'} ({test}) {{"
                    )
                yield from lines(child, depth + 1)
            if node.attribute and not is_python:
                yield pad + "}"

        return "\n".join(
            [
                "def classify(row):" if is_python else "String classify(Map row) {",
                *lines(root, 1),
                "" if is_python else "}",
            ]
        )

    def chatter(self, text, root):
        before = [
            "Loading data...",
            "Read 40 examples",
            f"Best attribute: {root.attribute}",
            f"gain({root.attribute}) = 0.2467",
            "=== Decision tree ===",
            "Entropy = 1.0",
        ]
        after = [
            "Accuracy: 92.5%",
            "Training error = 0.075",
            "Done in 0.01 s",
            f"Predicted class: {self.classes[0]}",
            "Nodes: 14",
        ]
        pick = self.draw.sample
        return (
            "\n".join(
                [
                    *pick(before, self.draw.randint(0, 3)),
                    text,
                    "",
                    *pick(after, self.draw.randint(0, 2)),
                ]
            )
            + "\n"
        )


FAMILIES = (
    "branch_lines",
    "headed_lines",
    "nested_dict",
    "records",
    "xml",
    "graph",
    "rules",
    "code",
)


def printed(root, family, draw, classes):
    style = Style(draw, classes)
    if not root.attribute:
        return draw.choice(["{}", "Leaf: {}", "'{}'", ": {}"]).format(root.label) + "\n"
    return style.chatter(getattr(style, family)(root), root)
