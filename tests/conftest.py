import gzip
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from paperread import open_library
from paperread.resources import shipped_templates
from paperread.services import http, pace
from tests.support.clock import Clock
from tests.support.running import Paperread
from tests.support.server import Server

DEMO = shipped_templates() / "demo"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def require(present, reason):
    """Skip for want of something optional, except in CI, which must have everything."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    """The corpus of real papers, replies and .bib files, which may not be redistributed."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if os.environ.get("WITHOUT_CORPUS"):
        pytest.skip("WITHOUT_CORPUS is set")
    require((folder / "standin").is_file(), "needs the corpus in ../shared")
    return folder


@pytest.fixture(scope="session")
def tex():
    missing = [t for t in ("pdflatex", "bibtex", "biber", "pdftotext") if not shutil.which(t)]
    require(not missing, f"needs TeX: {', '.join(missing)} not found")


@pytest.fixture(scope="session")
def maths_fonts(tex):
    files = ["txfonts.sty", "mathpazo.sty", "unicode-math.sty", "luaotfload.sty"]
    found = subprocess.run(["kpsewhich", *files], capture_output=True, check=False).stdout
    has_all = len(found.splitlines()) == len(files) and shutil.which("ps2pdf")
    require(has_all, "needs TeX's recommended fonts, LuaLaTeX and Ghostscript")


@pytest.fixture(scope="session")
def pandoc():
    said = subprocess.check_output(["pandoc", "--version"]) if shutil.which("pandoc") else b"0.0"
    version = tuple(map(int, re.search(rb"(\d+)\.(\d+)", said).groups()))
    require(version >= (3, 9), "needs pandoc 3.9 or later")


@pytest.fixture
def clock(monkeypatch):
    skipping = Clock()
    for module in (http, pace):
        monkeypatch.setattr(module, "time", skipping)
    return skipping


@pytest.fixture
def server(clock):
    running = Server(clock)
    yield running
    running.stop()


@pytest.fixture
def paperread(tmp_path, server):
    return Paperread(tmp_path, server.url)


@pytest.fixture
def primer(server):
    """The demo paper, offered by the server as a preprint that has no kit."""
    source = gzip.compress((DEMO / "paper.tex").read_bytes())
    return server.add(
        "2301.00042", title="A Primer", pdf=(DEMO / "paper.pdf").read_bytes(), source=source
    )


@pytest.fixture
def library(paperread):
    """The Python API, on the same library and services as the command."""
    with paperread.in_this_process():
        yield open_library()
