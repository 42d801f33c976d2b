"""The papers that are open in the browser. All tabs on one paper share its pages and its clock."""

import hashlib
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from paperread.actions import Library, open_store
from paperread.actions.study.notes.overview import open_session
from paperread.actions.study.notes.session import ReadingSession
from paperread.actions.study.understanding.cards import Cards
from paperread.actions.study.understanding.pages import Pages, held_folder
from paperread.actions.study.understanding.structure import cache_name, notes_stamps, outline_of
from paperread.errors import PaperreadError, Remedy
from paperread.model.watcher import Watcher
from paperread.web.problems import advice_of

_MOST_OPEN = 3
_HOME_LENGTH = 12
_MOST_NOTICES = 20
_CLOSING_SECONDS = 1.0


def home_of(folder: Path) -> str:
    """Begins the names under which a browser keeps unsaved text on the paper in this folder."""
    return hashlib.sha256(str(folder).encode("utf-8", "replace")).hexdigest()[:_HOME_LENGTH]


class Notices(Watcher):
    """Keeps warnings until a reply can carry them."""

    def __init__(self) -> None:
        self._waiting: deque[str] = deque(maxlen=_MOST_NOTICES)
        self._lock = threading.Lock()

    def warn(self, message: str, remedy: Remedy | None = None) -> None:
        with self._lock:
            self._waiting.append(f"{message} {advice_of(remedy)}".rstrip())

    def take(self) -> list[str]:
        with self._lock:
            taken = list(dict.fromkeys(self._waiting))
            self._waiting.clear()
        return taken


class OpenPaper:
    """Its pages are there at once. It is analysed when the session or a card is first wanted."""

    def __init__(self, library: Library, paper_id: str) -> None:
        self._library = library
        self.folder = held_folder(library, paper_id)
        self.version = cache_name(self.folder)
        self.pages = Pages(library, self.folder)
        self._session: ReadingSession | None = None
        self._cards: Cards | None = None
        self._notes_seen: object = None
        self._moving, self._analysing = threading.RLock(), threading.Lock()

    @property
    def cards(self) -> Cards:
        """They are made anew when the notes give a symbol or an equation otherwise than before."""
        with self._analysing:
            paper, stamps = self.folder.paper, notes_stamps(self.folder)
            if self._cards and stamps != self._notes_seen:
                now, old = outline_of(self._library, paper), self._cards.outline
                if (now.corrections, now.equations) != (old.corrections, old.equations):
                    self._cards = None
            self._notes_seen = stamps
            self._cards = self._cards or Cards(self._library, paper)
            return self._cards

    def look_at_notes_again(self) -> None:
        """After a change of our own, which a coarse clock on the disk might not show."""
        with self._analysing:
            self._notes_seen = None

    @contextmanager
    def session(self, step_id: str | None = None) -> Iterator[ReadingSession]:
        """For one request alone, and at the step where its tab is."""
        with self._moving:
            if not self._session or not self._session.notes.exists():
                with self._analysing:
                    self._session = open_session(self._library, self.folder.paper.id)
            session = self._session
            session.follow_edits(keep_place=True)
            if step_id and not (session.step and session.step.id == step_id):
                session.go_to(step_id)
            yield session

    def close(self) -> None:
        self.pages.close()
        if self._moving.acquire(timeout=_CLOSING_SECONDS):  # an analysis is not waited for
            if self._session:
                self._session.close()
            self._moving.release()


class OpenPapers:
    def __init__(self) -> None:
        self.notices = Notices()
        self.library = open_store(watcher=self.notices)
        self._open: dict[str, OpenPaper] = {}  # the one that was used last comes last
        self._lock = threading.Lock()

    def open(self, paper_id: str) -> OpenPaper:
        version = cache_name(held_folder(self.library, paper_id))
        with self._lock:
            paper = self._open.pop(paper_id, None)
            if paper and paper.version != version:
                paper.close()
                paper = None
            self._open[paper_id] = paper = paper or OpenPaper(self.library, paper_id)
            if len(self._open) > _MOST_OPEN:
                self._open.pop(next(iter(self._open))).close()
        return paper

    def open_soon(self, paper_id: str) -> None:
        """While the browser starts. A failure is met again by its first request, and said there."""

        def work() -> None:
            with suppress(PaperreadError, OSError):
                self.open(paper_id)

        threading.Thread(target=work, daemon=True).start()

    def close(self) -> None:
        with self._lock:
            while self._open:
                self._open.popitem()[1].close()
