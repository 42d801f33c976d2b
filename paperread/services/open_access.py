"""Downloads a PDF from the link that Semantic Scholar gives for it."""

from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from paperread.errors import ServiceError
from paperread.services.downloads import Progress, peek, save_pdf
from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.replies import Reply
from paperread.settings import Settings

_MOST_STEPS = 12  # doi.org, the publisher's redirects to its page, and those to the file
_PAGE_BYTES = 2**20  # of a page, within which it names its PDF
_POLICY = RetryPolicy(tries=2, silence=20, longest_wait=5, retry_silence=False)


def download_open_copy(settings: Settings, url: str, target: Path, progress: Progress) -> None:
    """Save the PDF that a link leads to, directly or by way of the paper's page."""
    own_origin = urlsplit(settings.url("PAPERREAD_S2_URL"))[:2]
    pace = Pace(settings.shared_cache, "open access", 0.0)
    client = Client(settings, "The publisher's site", pace, _POLICY, follows_redirects=False)
    has_read_a_page = False

    def read(reply: Reply) -> str | None:
        nonlocal has_read_a_page
        if 300 <= reply.status < 400 and (location := reply.headers.get("Location")):
            return location
        if reply.status != 200:
            raise ServiceError(f"its site sent no PDF (HTTP {reply.status})")
        head, chunks = peek(reply, progress)
        if b"%PDF-" in head[:1024]:
            save_pdf(target, chunks)
            return None
        if has_read_a_page or not (link := _pdf_named_by(chunks)):
            raise ServiceError("its link leads to a web page, and to no PDF")
        has_read_a_page = True
        return link

    for _ in range(_MOST_STEPS):
        try:
            url = url if urlsplit(url)[:2] == own_origin else _as_https(url)
            if not (location := client.stream(url, read)):
                return
            url = urljoin(url, location)
        except ValueError as error:
            raise ServiceError("its link is no address") from error
    raise ServiceError("its link leads round in circles")


def _as_https(url: str) -> str:
    """Many links are listed as http, although their sites have long had https."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https"):
        raise ServiceError("its link is not https")
    return parts._replace(scheme="https", netloc=parts.netloc.removesuffix(":80")).geturl()


def _pdf_named_by(page: Iterator[bytes]) -> str | None:
    """The link in the tag by which a paper's page tells search engines where its PDF is."""
    start = b""
    while len(start) < _PAGE_BYTES and (chunk := next(page, None)) is not None:
        start += chunk
    tags = _MetaTags()
    try:
        tags.feed(start.decode("utf-8", "replace"))
    except AssertionError:  # html.parser's answer to a malformed declaration
        return None
    return tags.contents.get("citation_pdf_url")


class _MetaTags(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.contents: dict[str, str] = {}  # the first under each name

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        name, content = (dict(attrs).get(attribute) for attribute in ("name", "content"))
        if tag == "meta" and name and content:
            self.contents.setdefault(name.lower(), content.strip())
