"""Follows a link to a paper's PDF, directly or by way of its page. Every link goes this way."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from paperread.disk.text import plain_text
from paperread.errors import ServiceError
from paperread.model.links import page_of_pdf
from paperread.services.citation_tags import PaperPage, read_page
from paperread.services.downloads import Progress, peek, save_pdf
from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.reach import Reach
from paperread.services.replies import Reply
from paperread.settings import Settings

_MOST_REDIRECTS = 10
_PAGE_BYTES = 2 * 2**20  # of a page, within which it describes its paper
_POLICY = RetryPolicy(tries=2, silence=20, longest_wait=5, retry_silence=False)
_NO_PDF = "It leads to a web page, perhaps a login, and to no PDF"
_REFUSALS = {
    **dict.fromkeys((401, 402, 403), "Its site wants a login or a browser"),
    **dict.fromkeys((404, 410), "Its site has nothing at that address"),
}


class LinkedSite:
    """One link, and what it leads to."""

    def __init__(self, settings: Settings, link: str, is_typed: bool, progress: Progress) -> None:
        """A link that the user has typed may be on their own network, and may stay on http."""
        self._link, self._progress = link, progress
        self._named = link if is_typed else settings.url("PAPERREAD_S2_URL")
        self._keeps_http = is_typed and link.lower().startswith("http:")
        try:
            pace = Pace(settings.shared_cache, f"site {urlsplit(link).hostname}", 0.0)
            self._client = Client(settings, "Its site", pace, _POLICY, reach=Reach(self._named))
        except ValueError as error:
            raise ServiceError("It is no address") from error

    def download(self, target: Path) -> None:
        if page := self.visit(target):
            self.download_from(page, target)

    def visit(self, target: Path | None) -> PaperPage | None:
        """Return the page that the link leads to. Where that is a PDF, save it as `target`."""
        return self._follow(self._link, target)

    def download_from(self, page: PaperPage, target: Path) -> None:
        if not page.pdf_link or self._follow(page.pdf_link, target):
            raise ServiceError(_NO_PDF)

    def page_of_pdf(self) -> PaperPage | None:
        """The page that is known to go with a link to a PDF, if it does name that PDF."""
        if not (link := page_of_pdf(self._link)):
            return None
        with suppress(ServiceError):
            page = self._follow(link, None)
            named = page and page.pdf_link and page_of_pdf(page.pdf_link)
            if named and named.rpartition("/")[2] == link.rpartition("/")[2]:
                return page
        return None

    def _follow(self, url: str, target: Path | None) -> PaperPage | None:
        def read(reply: Reply) -> str | PaperPage | None:
            if 300 <= reply.status < 400 and (location := reply.headers.get("Location")):
                return location
            if reply.status != 200:
                refusal = _REFUSALS.get(reply.status, "Its site sent no PDF")
                raise ServiceError(f"{refusal} (HTTP {reply.status})")
            head, chunks = peek(reply, self._progress)
            if b"%PDF-" not in head[:1024]:
                return read_page(_start_of(chunks), url)
            if target:
                save_pdf(target, chunks)
            return None

        try:
            for _ in range(_MOST_REDIRECTS + 1):
                url = self._secured(url)
                if not isinstance(found := self._client.stream(url, read), str):
                    return found
                url = urljoin(url, found)
        except ValueError as error:
            raise ServiceError("It leads to no address") from error
        raise ServiceError("It leads round in circles")

    def _secured(self, url: str) -> str:
        """Many links are listed as http, although their sites have long had https."""
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https"):
            raise ServiceError("It leads to an address that is not https")
        if self._keeps_http or parts[:2] == urlsplit(self._named)[:2]:
            return url
        return parts._replace(scheme="https", netloc=parts.netloc.removesuffix(":80")).geturl()


def _start_of(page: Iterator[bytes]) -> str:
    start = b""
    while len(start) < _PAGE_BYTES and (chunk := next(page, None)) is not None:
        start += chunk
    return plain_text(start[: start.rfind(b">") + 1])  # which is never half of a letter
