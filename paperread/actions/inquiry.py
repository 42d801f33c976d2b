"""Asks each service in batches, never twice for one name, and not again once it has failed."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from paperread.errors import ServiceError
from paperread.library.store import Library
from paperread.model.identifiers import Identifier
from paperread.model.paper import ARXIV, CROSSREF, DATACITE, SCHOLAR, Paper
from paperread.services.arxiv import Arxiv
from paperread.services.crossref import Crossref, would_know
from paperread.services.datacite import DataCite
from paperread.services.http import RetryPolicy
from paperread.services.scholar import PATIENT, Scholar

# None is the answer "unknown". A name that is absent has had no answer.
Replies = dict[str, Paper | None]


class Inquiry:
    """What arrived before a service failed is kept."""

    def __init__(self, library: Library, scholar_policy: RetryPolicy = PATIENT) -> None:
        self._settings, self._watcher = library.settings, library.watcher
        self._scholar_policy = scholar_policy
        self.arxiv: Replies = {}
        self.scholar: Replies = {}
        self.crossref: Replies = {}
        self.datacite: Replies = {}
        self.open_copies: dict[str, str] = {}  # links to PDFs, by the name that was asked for
        self.failures: dict[str, ServiceError] = {}  # by service

    def ask_arxiv(self, wanted: Iterable[Identifier]) -> None:
        versions = dict(wanted)

        def ask(names: Sequence[str]) -> Iterator[Replies]:
            arxiv = Arxiv(self._settings, self._watcher.status)
            return arxiv.papers([Identifier(name, versions[name]) for name in names])

        self._ask(ARXIV, self.arxiv, versions, ask)

    def ask_scholar(self, names: Iterable[str]) -> None:
        def ask(new: Sequence[str]) -> Iterator[Replies]:
            for batch in Scholar(self._settings, self._scholar_policy, self._watcher).records(new):
                self.open_copies |= {n: r.open_copy for n, r in batch.items() if r and r.open_copy}
                yield {name: record.paper if record else None for name, record in batch.items()}

        self._ask(SCHOLAR, self.scholar, names, ask)

    def ask_registries(self, dois: Iterable[str]) -> None:
        """Crossref first, and DataCite for those that may be of another registry."""
        dois, status = list(dois), self._watcher.status
        self._ask(
            CROSSREF, self.crossref, dois, lambda new: Crossref(self._settings, status).works(new)
        )
        elsewhere = (doi for doi in dois if not self.crossref.get(doi) and not would_know(doi))
        self._ask(
            DATACITE,
            self.datacite,
            elsewhere,
            lambda new: DataCite(self._settings, status).works(new),
        )

    def registered(self, doi: str) -> Paper | None:
        return self.crossref.get(doi) or self.datacite.get(doi)

    def _ask(
        self,
        service: str,
        answers: Replies,
        names: Iterable[str],
        ask: Callable[[Sequence[str]], Iterator[Replies]],
    ) -> None:
        new = [name for name in dict.fromkeys(names) if name not in answers]
        if not new or service in self.failures:
            return
        self._watcher.status(f"Asking {service}")
        done = 0
        try:
            for batch in ask(new):
                answers |= batch
                if (done := done + len(batch)) < len(new):
                    self._watcher.status(f"Asking {service} ({done:,} of {len(new):,} done)")
        except ServiceError as error:
            self.failures[service] = error
