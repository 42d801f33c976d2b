"""Fetches a paper, and tells the page how that goes."""

import queue
import threading
from collections.abc import Iterator
from typing import NamedTuple

from paperread.actions import open_store
from paperread.actions.collect.fetch import fetch
from paperread.errors import FileError, PaperreadError, Remedy, UsageError, describe_os_error
from paperread.model.tex import plain
from paperread.model.watcher import Watcher
from paperread.web.messages import open_papers
from paperread.web.problems import Problem, problem_of
from paperread.web.routes import Routes

routes = Routes()


class FetchStatus(NamedTuple):
    status: str
    share: float | None = None  # of a download


class FetchWarning(NamedTuple):
    warning: str


class ArrivedPaper(NamedTuple):
    id: str
    title: str
    has_pdf: bool


class FetchOutcome(NamedTuple):
    papers: list[ArrivedPaper]
    problems: list[Problem]


FetchNews = FetchStatus | FetchWarning | FetchOutcome


class _Relay(Watcher):
    """Passes what a fetch says to the request that waits for it. None is the end."""

    def __init__(self) -> None:
        self.events: queue.SimpleQueue[FetchNews | None] = queue.SimpleQueue()

    def status(self, text: str) -> None:
        self.events.put(FetchStatus(text))

    def downloaded(self, label: str, done: int, total: int | None) -> None:
        self.events.put(FetchStatus(label, done / total if total else None))

    def warn(self, message: str, remedy: Remedy | None = None) -> None:
        self.events.put(FetchWarning(message))


@routes.post("fetch")
def fetch_paper(
    name: str, to: str | None = None, pdf: bool = True, is_typed: bool = False
) -> Iterator[FetchNews]:
    """`to` is a held paper whose record it completes. Closing the tab does not stop it.

    A name that `is_typed` is the reader's own, and not one that a paper's bibliography gave.
    """
    if not name.strip():
        raise UsageError("Nothing to fetch. Paste a link, an arXiv id, a DOI or a title.")
    relay = _Relay()
    library = open_store(open_papers().library.home, relay)

    def work() -> None:
        try:
            fetched = fetch(library, [name.strip()], pdf=pdf, to=to, is_typed=is_typed)
            papers = [
                ArrivedPaper(held.paper.id, plain(held.paper.title), bool(held.folder.held_pdf))
                for held in fetched
            ]
            relay.events.put(FetchOutcome(papers, list(map(problem_of, fetched.errors))))
        except PaperreadError as error:
            relay.events.put(FetchOutcome([], [problem_of(error)]))
        except OSError as error:
            relay.events.put(FetchOutcome([], [problem_of(FileError(describe_os_error(error)))]))
        finally:
            relay.events.put(None)

    threading.Thread(target=work, daemon=True).start()
    return iter(relay.events.get, None)
