import sys

import pytest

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
