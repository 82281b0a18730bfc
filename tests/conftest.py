import json

import pytest
from helpers import Ran

from wekaid3.cli.main import main


@pytest.fixture
def cli(capsys):
    def run(*words):
        status = main([str(word) for word in words])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def cli_json(cli):
    def run(*words):
        ran = cli(*words, "--json")
        assert ran.out, ran.err
        return json.loads(ran.out)

    return run


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
