"""Makes the README's picture from the demo paper: an equation's step in the browser.

    python scripts/make_pictures.py

Needs the `test` extra and Chromium. The fonts in it are Inter, Charis SIL and Latin Modern Math.
"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from paperread.notes.editing import Ticks
from paperread.notes.reading import read_document

PICTURE = Path(__file__).resolve().parents[1] / "docs/pictures/browser.png"
STEP = "read.equation-2"
PAPERREAD = [sys.executable, "-m", "paperread", "demo"]
CLOCK_MS = 12_000  # so that the clock has something to show


def photograph(page: Page) -> bytes:
    page.get_by_role("button", name="Show me").wait_for()
    page.wait_for_timeout(CLOCK_MS)
    page.locator('[aria-label="Page 2"]').get_by_label("dₖ, symbol").first.focus()
    page.locator("#popup blockquote").wait_for()
    return page.screenshot()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        os.environ["XDG_CACHE_HOME"] = scratch
        notes = Path(subprocess.check_output([*PAPERREAD, "plan"], encoding="utf-8").strip())
        document = read_document(notes)
        steps = [step.id for step in document.steps]
        ticked = Ticks(tuple(steps[: steps.index(STEP)])).apply(document)
        notes.write_text("".join(ticked), "utf-8")
        program = shutil.which("chromium") or shutil.which("google-chrome")
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1500, "height": 1110}, device_scale_factor=1.5)
        command = [*PAPERREAD, "read", "--web", "--no-browser", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                page.goto(server.stdout.readline().strip())
                png = photograph(page)
            finally:
                server.terminate()
    Image.open(io.BytesIO(png)).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
