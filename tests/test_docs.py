import doctest
import glob
import importlib
import re
import shlex

import pytest
from helpers import FIXTURES, ROOT

from wekaid3.cli.main import COMMANDS
from wekaid3.learners import LEARNERS
from wekaid3.support import limits

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "".join(page.read_text() for page in PAGES)
EXAMPLE = re.compile(r"(?ms)^```(console|pycon)\n(.*?)^```")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(p.read_text())], ids=lambda page: page.name
)
def test_examples_print_what_they_show(cli, monkeypatch, tmp_path, page):
    (tmp_path / "fixtures").symlink_to(FIXTURES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    for kind, block in EXAMPLE.findall(page.read_text()):
        if kind == "pycon":
            importlib.invalidate_caches()
            test, report = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0), []
            assert (
                not doctest.DocTestRunner().run(test, out=report.append, clear_globs=False).failed
            ), report
            names = test.globs
            continue
        for command, shown in re.findall(r"(?m)^\$ wekaid3 (.*)\n((?:[^$].*\n|\n)*)", block):
            ran = cli(
                *(
                    path
                    for word in shlex.split(command)
                    for path in sorted(glob.glob(word)) or [word]
                )
            )
            assert ran.status == 0 or command.startswith("diff "), ran.err
            assert doctest.OutputChecker().check_output(
                shown.replace("...\n", "..."), ran.out, doctest.ELLIPSIS
            ), ran.out


@pytest.mark.parametrize("name", [*COMMANDS, *LEARNERS.built_in])
def test_every_flag_is_in_the_manual(cli, name):
    flags = re.findall(r"(?m)^  (-[\w-]+)", cli(name, "-h").out)
    assert flags
    assert not [flag for flag in flags if not re.search(rf"[` ]{flag}[` ]", MANUAL)]


def test_every_limit_is_in_the_manual():
    for limit in vars(limits).values():
        assert not isinstance(limit, limits.Limit) or f"| {limit.most:,} |" in MANUAL


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
