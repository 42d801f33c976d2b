import gzip
import sys

import pytest

from paperread.resources import shipped_templates
from tests.support.terminal import Screen

DEMO = shipped_templates() / "demo"


@pytest.fixture
def primer(server):
    """The demo paper, offered by the server as a preprint that has no kit."""
    source = gzip.compress((DEMO / "paper.tex").read_bytes())
    return server.add(
        "2301.00042", title="A Primer", pdf=(DEMO / "paper.pdf").read_bytes(), source=source
    )


@pytest.fixture
def screen(paperread):
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    screens = []

    def start(*arguments, **options):
        screens.append(Screen(paperread, *arguments, **options))
        return screens[-1]

    yield start
    for opened in screens:
        opened.close()
