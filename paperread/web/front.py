"""The front page: the library, a search of it, and fetching."""

import queue
import threading
from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response, request

from paperread.actions import open_store
from paperread.actions.collect.fetch import fetch
from paperread.actions.manage.find import find
from paperread.actions.manage.listing import list_papers
from paperread.actions.results import HeldPaper
from paperread.actions.study.status import status
from paperread.errors import PaperreadError, Remedy, UsageError, describe_os_error
from paperread.model.selection import Selection
from paperread.model.tex import plain
from paperread.model.watcher import Watcher
from paperread.web.messages import as_json, asked, described, desk, reply, sent

routes = Blueprint("front", __name__)
_MOST_AT_ONCE = 100
_FARTHEST = 10**9


@routes.get("/library")
def library() -> Response:
    """The newest first, `count` of them after the first `skip`. With `words`, the best first."""
    skip = min(max(asked("skip", int), 0), _FARTHEST)
    end = skip + min(max(asked("count", int), 1), _MOST_AT_ONCE)
    if words := request.args.get("words", "").strip():
        found = find(desk().library, words, Selection(limit=end + 1))
        rows = [_row(paper) | {"hit": paper.hit} for paper in found[skip:end]]
        return reply({"papers": rows, "more": len(found) > end})
    held = list_papers(desk().library, Selection(reverse=True, limit=end + 1))
    return reply({"papers": map(_row, held[skip:end]), "more": len(held) > end})


def _row(held: HeldPaper) -> dict[str, Any]:
    paper = held.paper
    row = {"id": paper.id, "title": plain(paper.title), "byline": paper.byline, "year": paper.year}
    try:
        progress = status(desk().library, paper.id)
    except PaperreadError as error:  # one paper's notes must not cost the whole list
        desk().library.warn(str(error))
        return row | {"tags": paper.tags, "state": "unread", "passes": [], "next": None}
    return row | {
        "tags": paper.tags,
        "state": progress.state,
        "passes": progress.passes,
        "next": progress.next and progress.next.title,
    }


class _Relay(Watcher):
    """Passes what a fetch says to the request that waits for it. None is the end."""

    def __init__(self) -> None:
        self.events: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()

    def status(self, text: str) -> None:
        self.events.put({"status": text})

    def downloaded(self, label: str, done: int, total: int | None) -> None:
        self.events.put({"status": label, "share": done / total if total else None})

    def warn(self, message: str, remedy: Remedy | None = None) -> None:
        self.events.put({"warning": message})


@routes.post("/fetch")
def fetch_paper() -> Response:
    """Replies with a line of JSON for each thing that happens. Closing the tab does not stop it."""
    if not (name := sent("name", str).strip()):
        raise UsageError("Nothing to fetch. Paste a link, an arXiv id, a DOI or a title.")
    relay = _Relay()
    library = open_store(desk().library.home, relay)

    def work() -> None:
        try:
            fetched = fetch(library, [name])
            papers = [{"id": held.paper.id, "title": plain(held.paper.title)} for held in fetched]
            relay.events.put({"papers": papers, "errors": list(map(described, fetched.errors))})
        except PaperreadError as error:
            relay.events.put({"papers": [], "errors": [described(error)]})
        except OSError as error:
            relay.events.put({"papers": [], "errors": [describe_os_error(error)]})
        finally:
            relay.events.put(None)

    def lines() -> Iterator[str]:
        while event := relay.events.get():
            yield f"{as_json(event)}\n"

    threading.Thread(target=work, daemon=True).start()
    return Response(lines(), mimetype="application/x-ndjson")
