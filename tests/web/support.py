from pathlib import Path

import requests
from playwright.sync_api import expect

AXE = Path(__file__).resolve().parents[2] / ".tools/node/node_modules/axe-core/axe.min.js"
MARKUP = '<img src="x" onerror="alert(1)"> & <b>bold</b>'
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Client:
    """Asks the server as the page does, about one paper."""

    def __init__(self, address, paper="demo"):
        self.address, self.paper = address, paper

    def send(self, name, body=None, headers=None, **given):
        url, method = f"{self.address}api/{name}", "GET" if body is None else "POST"
        query = {"paper": self.paper} | given
        return requests.request(method, url, params=query, json=body, headers=headers, timeout=60)

    def __call__(self, name, body=None, **given):
        response = self.send(name, body, **given)
        assert response.ok, response.text
        return response.json()["value"]

    def card(self, page, label, kind):
        spots = self("spots", page=page)
        return self(
            "card", spot=next(s["id"] for s in spots if (s["label"], s["kind"]) == (label, kind))
        )


def open_paper(page, site, step=None, paper="demo"):
    page.goto(site.address_of(paper) + (f"&step={step}" if step else ""))
    expect(page.locator("#step h2")).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def at_step(page, title):
    expect(page.locator("#step h2")).to_have_text(title)


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
