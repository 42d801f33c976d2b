import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from paperread.actions import open_store
from paperread.actions.collect.demo import store_demo
from paperread.web.server import Site
from tests.conftest import require
from tests.web.support import AXE, QUIET, Client

PATIENCE_MS = 30_000


@pytest.fixture
def site(paperread):
    """The server, in this process, on an empty library."""
    with paperread.in_this_process(), Site(0) as running:
        thread = threading.Thread(target=running.serve)
        thread.start()
        yield running
        running.stop()
        thread.join()


@pytest.fixture
def demo(site):
    """The demo paper's folder."""

    library = open_store()
    return library.folder(store_demo(library))


@pytest.fixture
def client(site):
    return Client(site.address)


# Not for the whole session: Playwright keeps an event loop running, and other tests start theirs.
@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    require(program, "needs Chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser, site):
    """A tab. The test fails on a script's error, a blocked resource, or a request elsewhere."""
    faults = []
    context = browser.new_context(viewport={"width": 1200, "height": 760}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_MS)
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
    context.on("request", lambda r: r.url.startswith(site.address) or faults.append(r.url))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def axe():
    """Gives what axe-core finds serious on a page."""
    require(AXE.is_file(), "needs axe-core, which .ci/run installs")
    script = AXE.read_text("utf-8")

    def findings(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(script)
        found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        serious = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
        return [(v["id"], node["html"][:120]) for v in serious for node in v["nodes"]]

    return findings
