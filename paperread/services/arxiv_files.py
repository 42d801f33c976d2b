"""Downloads PDFs and sources from arXiv, and believes only what their bytes show."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from paperread.errors import Remedy, ServiceError, UnavailableError
from paperread.model.identifiers import Identifier, arxiv_url
from paperread.services.downloads import HEAD_BYTES, Progress, peek, save, save_pdf
from paperread.services.http import Client, InternalError, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.replies import GarbledError, Reply
from paperread.settings import Settings

LONGEST_SHORT_LIST = 10
_CRAWLERS_FACTOR = 5  # robots.txt asks for 15 s, where the API asks for 3
_CHECKED_WHEN_UNPACKED = 2**28


class NoPdfError(ServiceError):
    def __init__(self, identifier: Identifier, status: int) -> None:
        version = identifier.version or 1
        remedy = Remedy("Or keep the record alone", "fetch", str(identifier), no_pdf=True)
        if version > 1:
            remedy = Remedy("Try the version before", "fetch", f"{identifier.id}v{version - 1}")
        advice = "Try again later."
        cause = f"arXiv sent a web page in place of the PDF of {identifier}"
        if status == 500:
            cause = f"arXiv could not make a PDF of {identifier} (HTTP 500)"
            advice = f"See {arxiv_url(str(identifier))} for what it has of that version."
        elif status != 200:
            cause = f"arXiv has no PDF of {identifier} (HTTP {status}); it may have been withdrawn"
            advice = "" if version > 1 else advice
        super().__init__(cause, advice, remedy)


class ArxivFiles:
    def __init__(self, settings: Settings, waiting: Callable[[str], None], papers: int) -> None:
        """`papers` is how many are to be downloaded. A long list goes at a crawler's pace."""
        self._url = settings.url("PAPERREAD_ARXIV_URL")
        self._is_long_list = papers > LONGEST_SHORT_LIST
        delay = settings.arxiv_delay(self._url) * (_CRAWLERS_FACTOR if self._is_long_list else 1)
        pace = Pace(settings.shared_cache, self._url, delay)
        self._client = Client(settings, "arXiv", pace, RetryPolicy(tries=3, silence=20), waiting)

    def one_paper(self) -> AbstractContextManager[None]:
        """Download a paper's files inside this block. In a short list they need no pause."""
        return nullcontext() if self._is_long_list else self._client.turn()

    def pdf(self, identifier: Identifier, target: Path, progress: Progress) -> None:
        def read(reply: Reply) -> None:
            if reply.status == 403:  # arXiv takes requests that go on after this for an attack
                raise UnavailableError(
                    f"arXiv denied the PDF of {identifier} (HTTP 403), so no more were asked for",
                    "Wait some hours; if it lasts, see info.arxiv.org/help/robots.html.",
                )
            if reply.status not in (200, 404, 410):
                raise ServiceError(f"arXiv refused the PDF of {identifier} (HTTP {reply.status})")
            head, chunks = peek(reply, progress)
            if reply.status != 200 or b"%PDF-" not in head[:1024]:
                raise NoPdfError(identifier, reply.status)
            save_pdf(target, chunks)

        try:
            self._client.stream(f"{self._url}/pdf/{identifier}", read)
        except InternalError as error:  # its answer where a version is listed, but has no file
            raise NoPdfError(identifier, 500) from error

    def source(self, identifier: Identifier, stem: Path, progress: Progress) -> Path | None:
        """Save the source as `stem` plus an ending. None if there is none, or it is withheld."""

        def read(reply: Reply) -> Path | None:
            if reply.status in (403, 404, 410):
                return None
            head, chunks = peek(reply, progress)
            if reply.status != 200 or _is_html(head):
                raise ServiceError("arXiv sent a web page in its place")
            if (ending := source_ending(head)) is None:
                return None
            target = stem.with_name(stem.name + ending)
            save(target, _whole_gzip(chunks) if ending.endswith(".gz") else chunks)
            return target

        return self._client.stream(f"{self._url}/src/{identifier}", read)


def source_ending(head: bytes) -> str | None:
    """Tell a source's kind from its first bytes. None for a PDF or anything else without TeX."""
    packed = head.startswith(b"\x1f\x8b")
    if packed:
        try:
            head = zlib.decompressobj(31).decompress(head, HEAD_BYTES)
        except zlib.error:
            return None
    if head[257:262] == b"ustar" or (len(head) > 512 and head[99] == 0):
        return ".tar.gz" if packed else ".tar"
    if not head or head.startswith((b"%PDF-", b"%!PS", b"PK")) or _is_html(head):
        return None
    return ".tex.gz" if packed else ".tex"


def _is_html(head: bytes) -> bool:
    return bool(re.match(rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|head|body|!--)", head))


def _whole_gzip(chunks: Iterator[bytes]) -> Iterator[bytes]:
    unpacker, unpacked = zlib.decompressobj(31), 0
    for chunk in chunks:
        yield chunk
        while chunk and not unpacker.eof and unpacked < _CHECKED_WHEN_UNPACKED:
            try:
                unpacked += len(unpacker.decompress(chunk, 2**20))
            except zlib.error as error:
                raise GarbledError("sent a damaged archive") from error
            chunk = unpacker.unconsumed_tail
    if not unpacker.eof and unpacked < _CHECKED_WHEN_UNPACKED:
        unpacker.flush()
        if not unpacker.eof:
            raise GarbledError("sent only a part of the source")
