"""Starts the real command and Chromium, for the scripts beside this one."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Locator, sync_playwright

PAPERREAD = [sys.executable, "-m", "paperread"]
WINDOW = {"width": 1400, "height": 900}


@contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def serving(paper: str) -> Iterator[tuple[str, int]]:
    """The address and the process's id."""
    command = [*PAPERREAD, "read", paper, "--web", "--no-browser", "--port", "0"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, encoding="utf-8", **streams) as server:
        try:
            yield server.stdout.readline().strip(), server.pid
        finally:
            server.terminate()


def middle_of(spot: Locator) -> tuple[float, float]:
    """Scrolls to it first, and waits for that, since scrolling closes a card."""
    return spot.evaluate("""async (spot) => {
        spot.scrollIntoView({block: "center"});
        for (let n = 0; n < 2; n++) await new Promise(requestAnimationFrame);
        const box = spot.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    }""")
