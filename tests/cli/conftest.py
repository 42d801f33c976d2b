import sys

import pytest

from tests.support.editions import typeset_all
from tests.support.terminal import Screen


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


@pytest.fixture(scope="session")
def editions(tex, tmp_path_factory):
    """The PDFs of four versions of one paper."""
    return typeset_all(tmp_path_factory)
