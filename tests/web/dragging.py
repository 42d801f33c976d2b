"""Drags the mouse over a paper's words, which poppler places so that we do not check ourselves."""

import html
import re
import subprocess
from collections import defaultdict
from typing import NamedTuple

from playwright.sync_api import expect

from paperread.model.notation import skeleton

_WORD = re.compile(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</word>')
_CONTEXT = 3  # words, by which one is known on its page


class Printed(NamedTuple):
    page: int
    x0: float
    top: float
    x1: float
    bottom: float

    def point(self, share=0.5, beside=0.0):
        """So far along the word, and so many points further."""
        x = self.x0 + share * (self.x1 - self.x0) + beside
        return self.page, x, (self.top + self.bottom) / 2


class Poppler:
    def __init__(self, pdf):
        listed = subprocess.check_output(["pdftotext", "-bbox", "-cropbox", pdf, "-"])
        self._places = defaultdict(list)
        for number, page in enumerate(listed.decode("utf-8", "replace").split("<page ")[1:], 1):
            words = _WORD.findall(page)
            texts = [skeleton(html.unescape(word[-1])) for word in words]
            boxes = [Printed(number, *map(float, word[:4])) for word in words]
            for at in range(len(words) - _CONTEXT + 1):
                self._places[tuple(texts[at : at + _CONTEXT])].append(boxes[at : at + _CONTEXT])

    def only(self, words):
        """The boxes of three words, if they follow each other in one place alone."""
        places = self._places.get(tuple(map(skeleton, words)), [])
        return places[0] if len(places) == 1 and all(map(skeleton, words)) else None

    def ends_of(self, text):
        words = text.split()
        first, last = self.only(words[:_CONTEXT]), self.only(words[-_CONTEXT:])
        return (first[0], last[-1]) if first and last else None


def sheet(page, number):
    return page.locator(f'[aria-label="Page {number}"]')


def wheel_to(page, point):
    """Turns the wheel until a point of the paper is in view, and gives its place in the window."""
    number, x, y = point
    window = page.locator("#paper").bounding_box()
    width = float(sheet(page, number).evaluate("e => e.style.getPropertyValue('--width')"))
    for _ in range(20):
        box = sheet(page, number).bounding_box()
        scale = box["width"] / width
        across, down = box["x"] + x * scale, box["y"] + y * scale
        if 0.1 < (down - window["y"]) / window["height"] < 0.9 or _is_at_top(page, down, window):
            expect(sheet(page, number).locator(".words")).to_be_attached()
            return across, down
        page.mouse.move(window["x"] + 20, window["y"] + window["height"] / 2)
        page.mouse.wheel(0, down - window["y"] - window["height"] / 2)
        settle(page)
    raise AssertionError(f"{point} does not come into view")


def _is_at_top(page, down, window):
    return down < window["y"] + window["height"] / 2 and not scrolled(page)[1]


def scrolled(page):
    return page.locator("#paper").evaluate("e => [e.scrollLeft, e.scrollTop]")


def settle(page):
    """Waits until the paper has stopped scrolling."""
    page.locator("#paper").evaluate("""async (paper) => {
        for (let still = 0, last; still < 4; last = [paper.scrollLeft, paper.scrollTop].join()) {
            await new Promise(requestAnimationFrame);
            still = last === [paper.scrollLeft, paper.scrollTop].join() ? still + 1 : 0;
        }
    }""")


def drag(page, start, end):
    at = wheel_to(page, start)
    page.mouse.move(2, 2)  # off any card that the pointer has opened on its way
    expect(page.locator("#popup")).to_be_hidden()
    page.mouse.move(*at)
    page.mouse.down()
    page.mouse.move(*wheel_to(page, end), steps=3)
    page.mouse.up()


def keep(page):
    """Presses the key, and gives the quotation that is sent to the notes."""
    page.mouse.move(2, 2)  # or the card of what lies under it opens
    with page.expect_response(lambda response: "/api/keep" in response.url) as kept:
        page.keyboard.press("k")
    assert kept.value.ok
    expect(page.locator("#popup")).to_be_hidden()
    return kept.value.request.post_data_json["highlight"]["quote"]
