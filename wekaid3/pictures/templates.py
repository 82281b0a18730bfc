"""Pages made from the files in web/."""

import os
from string import Template


def web_file(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), "web", name), encoding="utf-8") as stream:
        return stream.read()


def filled(name: str, **markup: str) -> str:
    """A template with its $names replaced. Users' text in them must have been escaped."""
    return Template(web_file(name)).substitute(markup)
