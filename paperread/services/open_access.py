"""Downloads a PDF from the link that Semantic Scholar gives for it."""

from pathlib import Path
from urllib.parse import urljoin, urlsplit

from paperread.errors import ServiceError
from paperread.services.downloads import Progress, peek, save_pdf
from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.replies import Reply
from paperread.settings import Settings

_MOST_REDIRECTS = 8
_POLICY = RetryPolicy(tries=2, silence=20, longest_wait=5, retry_silence=False)


def download_open_copy(settings: Settings, url: str, target: Path, progress: Progress) -> None:
    """The link, and each that it leads on to, must be https or on Semantic Scholar's own origin."""
    own_origin = urlsplit(settings.url("PAPERREAD_S2_URL"))[:2]
    pace = Pace(settings.shared_cache, "open access", 0.0)
    client = Client(settings, "The publisher's site", pace, _POLICY, follows_redirects=False)

    def read(reply: Reply) -> str | None:
        if 300 <= reply.status < 400 and (location := reply.headers.get("Location")):
            return location
        head, chunks = peek(reply, progress)
        if reply.status != 200 or b"%PDF-" not in head[:1024]:
            raise ServiceError(f"its site sent no PDF (HTTP {reply.status})")
        save_pdf(target, chunks)
        return None

    for _ in range(_MOST_REDIRECTS):
        try:
            origin = urlsplit(url)[:2]
            if origin[0] != "https" and origin != own_origin:
                raise ServiceError("its link is not https")
            if not (location := client.stream(url, read)):
                return
            url = urljoin(url, location)
        except ValueError as error:
            raise ServiceError("its link is no address") from error
    raise ServiceError("its link leads round in circles")
