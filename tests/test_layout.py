import ast
from graphlib import TopologicalSorter

from helpers import ROOT

LAYERS = """support java options data formats scores filters trees metrics learners evaluation explain studies
reports pictures grading api sklearn cli __main__""".split()  # noqa: SIM905
PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "wekaid3").rglob("*.py")
    if path != ROOT / "wekaid3/__init__.py"
}


def layer_of(module):
    return module.split(".")[1]


def imported(module):
    """Our modules that it imports: at the top, inside a function, or only for types."""
    for node in ast.walk(ast.parse(PATHS[module].read_text())):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                yield name if name in PATHS else node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


IMPORTS = {module: set(imported(module)) & set(PATHS) for module in PATHS}


def test_imports_run_one_way():
    for module, others in IMPORTS.items():
        allowed = LAYERS[: LAYERS.index(layer_of(module)) + 1]
        assert not [other for other in others if layer_of(other) not in allowed], module


def test_no_modules_form_a_circle():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) == len(PATHS)


def test_only_the_command_line_prints_or_exits():
    for module, path in PATHS.items():
        if layer_of(module) not in ("cli", "__main__"):
            words = ("print(", "sys.stdout", "sys.stderr", "sys.exit")
            assert not any(word in path.read_text() for word in words), path
