"""Times the first page and the cards of `read --web` in Chromium, and weighs its server.

    python -m benchmarks.browser.speed PAPERS

PAPERS is searched for PDFs, and a document of 200 pages is made by joining them. Each starts in a
new library with nothing cached, in a browser that is already running. Needs Linux, where memory is
read from /proc. Exits 1 if a first page takes 1.5 s, one card in twenty 100 ms, or the server
300 MB.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path

import pypdfium2
from playwright.sync_api import Browser, Page

from benchmarks.browser.serving import PAPERREAD, WINDOW, chromium, middle_of, serving
from benchmarks.plan import SERVICES, unanswered_port

MOST_SECONDS, MOST_CARD_MS, MOST_MEGABYTES = 1.5, 100, 300
LONG_PAGES, CARDS_EACH = 200, 8
# Each time is taken in the frame after the change, when it has been painted.
STOPWATCH = """
const painted = (note) => requestAnimationFrame(() => setTimeout(note));
window.firstPage = new Promise((done) => document.addEventListener("load", ({target}) => {
    if (target.matches?.(".picture img")) painted(() => done(Date.now()));
}, true));
let pointedAt;
addEventListener("pointermove", (event) => { pointedAt = event.timeStamp; }, true);
window.watchCard = () => {
    window.card = new Promise((done) => new MutationObserver((_, observer) => {
        observer.disconnect();
        painted(() => done(performance.now() - pointedAt));
    }).observe(document.getElementById("popup"), {childList: true}));
};
"""


def joined(pdfs: list[Path], target: Path) -> Path:
    whole = pypdfium2.PdfDocument.new()
    for pdf in cycle(pdfs):
        if (room := LONG_PAGES - len(whole)) == 0:
            break
        part = pypdfium2.PdfDocument(pdf)
        whole.import_pages(part, list(range(min(len(part), room))))
    whole.save(target)
    return target


def kilobytes(pid: int) -> int:
    """What a process and its children hold now."""
    with suppress(OSError, IndexError):
        own = Path(f"/proc/{pid}/status").read_text(encoding="utf-8").split("VmRSS:")[1].split()[0]
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return int(own) + sum(kilobytes(int(child)) for one in lists for child in _listed(one))
    return 0


def _listed(children: Path) -> list[str]:
    with suppress(OSError):  # its thread may have ended
        return children.read_text(encoding="utf-8").split()
    return []


@contextmanager
def weighing(pid: int) -> Iterator[list[int]]:
    weights, done = [], threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            weights.append(kilobytes(pid))

    threading.Thread(target=watch, daemon=True).start()
    yield weights
    done.set()


def card_times(page: Page) -> Iterator[float]:
    spots = page.locator('[aria-label="Page 2"] button.spot:not(.display)')
    page.locator('[aria-label="Page 2"]').evaluate("sheet => sheet.scrollIntoView()")
    page.locator('[aria-label="Page 2"] .spots').wait_for(state="attached")
    for spot in spots.all()[:: max(spots.count() // CARDS_EACH, 1)][:CARDS_EACH]:
        point = middle_of(spot)
        page.wait_for_timeout(200)  # for the pages that came into view
        page.evaluate("watchCard()")
        page.mouse.move(*point)
        yield page.evaluate("card")
        page.mouse.move(0, 0)
        page.keyboard.press("Escape")


def leaf_through(page: Page) -> None:
    """Draws every page, and searches them all."""
    for sheet in page.locator(".sheet").all()[::2]:  # its neighbours are drawn with it
        sheet.evaluate("sheet => sheet.scrollIntoView()")
        sheet.locator(".spots").wait_for(state="attached")
    page.keyboard.press("/")
    page.keyboard.insert_text("the")
    page.locator(".found .current").first.wait_for()


def measure(browser: Browser, pdf: Path, scratch: Path) -> tuple[float, list[float], float]:
    """Seconds to the first page, milliseconds to each card, and the most megabytes."""
    os.environ |= {"PAPERREAD_HOME": f"{scratch}/library", "XDG_CACHE_HOME": f"{scratch}/cache"}
    paper = json.loads(subprocess.check_output([*PAPERREAD, "add", pdf, "--json"]))[0]
    shutil.rmtree(scratch / "cache", ignore_errors=True)
    page = browser.new_page(viewport=WINDOW)
    page.set_default_timeout(120_000)
    page.add_init_script(STOPWATCH)
    started = time.time()
    with serving(paper["id"]) as (address, pid), weighing(pid) as weights:
        page.goto(address, wait_until="commit")
        seconds = page.evaluate("firstPage") / 1000 - started
        page.locator("#step h2").wait_for()
        cards = list(card_times(page))
        if paper["pages"] >= LONG_PAGES:
            leaf_through(page)
    page.close()
    shutil.rmtree(scratch / "library")
    return seconds, cards, max(weights) / 1024


def main() -> None:
    pdfs = sorted(Path(sys.argv[1]).rglob("*.pdf"))
    firsts, cards, weights = [], [], []
    with tempfile.TemporaryDirectory() as scratch, unanswered_port() as port, chromium() as browser:
        os.environ |= {f"PAPERREAD_{name}_URL": f"http://127.0.0.1:{port}" for name in SERVICES}
        for pdf in [*pdfs, joined(pdfs, Path(scratch, "long.pdf"))]:
            seconds, times, megabytes = measure(browser, pdf, Path(scratch))
            name = f"{pdf.parent.name}/{pdf.name}"
            slowest = max(times, default=0)
            print(f"{name:30} {seconds:5.2f} s {slowest:5.0f} ms {megabytes:5.0f} MB", flush=True)
            firsts.append(seconds)
            cards += times
            weights.append(megabytes)
    slow = statistics.quantiles(cards, n=20)[-1]
    print(f"First page: median {statistics.median(firsts):.2f} s, at most {max(firsts):.2f} s")
    print(f"{len(cards)} cards: median {statistics.median(cards):.0f} ms, 95% within {slow:.0f} ms")
    print(f"The server and its workers: at most {max(weights):.0f} MB")
    sys.exit(max(firsts) > MOST_SECONDS or slow > MOST_CARD_MS or max(weights) > MOST_MEGABYTES)


if __name__ == "__main__":
    main()
