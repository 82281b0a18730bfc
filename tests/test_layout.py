import ast

from helpers import ROOT

LAYERS = """support java options data formats scores filters trees learners evaluation explain studies
reports grading pictures api sklearn cli __main__""".split()  # noqa: SIM905
MODULES = [
    path for path in (ROOT / "wekaid3").rglob("*.py") if path != ROOT / "wekaid3/__init__.py"
]


def layer_of(path):
    return path.relative_to(ROOT / "wekaid3").parts[0].removesuffix(".py")


def imported(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way():
    for path in MODULES:
        allowed = [*LAYERS[: LAYERS.index(layer_of(path)) + 1], "__version__"]
        for name in imported(path):
            assert not name.startswith("wekaid3.") or name.split(".")[1] in allowed, (
                f"{path} imports {name}"
            )


def test_only_the_command_line_prints_or_exits():
    for path in MODULES:
        if layer_of(path) not in ("cli", "__main__"):
            assert not any(
                word in path.read_text()
                for word in ("print(", "sys.stdout", "sys.stderr", "sys.exit")
            ), path
