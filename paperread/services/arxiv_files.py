"""Downloads PDFs and sources from arXiv, and believes only what their bytes show."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import chain
from pathlib import Path

from paperread.disk import files
from paperread.errors import Remedy, ServiceError
from paperread.model.identifiers import Identifier
from paperread.services.http import Client, RetryPolicy
from paperread.services.pace import Pace
from paperread.services.replies import GarbledError, Reply
from paperread.settings import Settings

LARGEST_FILE = 500 * 2**20
_HEAD = 4096
_CHECKED_WHEN_UNPACKED = 2**28

Progress = Callable[[int, int | None], None]  # bytes so far, and in all if that is known


class NoPdfError(ServiceError):
    def __init__(self, identifier: Identifier, status: int) -> None:
        version = identifier.version or 1
        earlier = Remedy("Try the version before", "fetch", f"{identifier.id}v{version - 1}")
        advice = "Try again later, or keep the record alone with --no-pdf."
        cause = f"arXiv sent a web page in place of the PDF of {identifier}"
        if status != 200:
            cause = f"arXiv has no PDF of {identifier} (HTTP {status}); it may have been withdrawn"
            advice = "" if version > 1 else advice
        super().__init__(cause, advice, earlier if version > 1 else None)


class ArxivFiles:
    def __init__(self, settings: Settings, waiting: Callable[[str], None] = lambda _: None) -> None:
        self._url = settings.url("PAPERREAD_ARXIV_URL")
        pace = Pace(settings.shared_cache, self._url, settings.arxiv_delay(self._url))
        self._client = Client("arXiv", pace, RetryPolicy(tries=3, silence=20), waiting)

    def one_paper(self) -> AbstractContextManager[None]:
        """Download a paper's files inside this block: the pace is kept between papers."""
        return self._client.turn()

    def pdf(self, identifier: Identifier, target: Path, progress: Progress) -> None:
        def read(reply: Reply) -> None:
            if reply.status not in (200, 404, 410):
                raise ServiceError(f"arXiv refused the PDF of {identifier} (HTTP {reply.status})")
            head, chunks = _peek(reply, progress)
            if reply.status != 200 or b"%PDF-" not in head[:1024]:
                raise NoPdfError(identifier, reply.status)
            _save(target, _whole_pdf(chunks))

        self._client.stream(f"{self._url}/pdf/{identifier}", read)

    def source(self, identifier: Identifier, stem: Path, progress: Progress) -> Path | None:
        """Save the source as `stem` plus an ending. None if there is none, or it is withheld."""

        def read(reply: Reply) -> Path | None:
            if reply.status in (403, 404, 410):
                return None
            head, chunks = _peek(reply, progress)
            if reply.status != 200 or _is_html(head):
                raise ServiceError("arXiv sent a web page in its place")
            if (ending := source_ending(head)) is None:
                return None
            target = stem.with_name(stem.name + ending)
            _save(target, _whole_gzip(chunks) if ending.endswith(".gz") else chunks)
            return target

        return self._client.stream(f"{self._url}/src/{identifier}", read)


def source_ending(head: bytes) -> str | None:
    """Tell a source's kind from its first bytes. None for a PDF or anything else without TeX."""
    packed = head.startswith(b"\x1f\x8b")
    if packed:
        try:
            head = zlib.decompressobj(31).decompress(head, _HEAD)
        except zlib.error:
            return None
    if head[257:262] == b"ustar" or (len(head) > 512 and head[99] == 0):
        return ".tar.gz" if packed else ".tar"
    if not head or head.startswith((b"%PDF-", b"%!PS", b"PK")) or _is_html(head):
        return None
    return ".tex.gz" if packed else ".tex"


def _is_html(head: bytes) -> bool:
    return bool(re.match(rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml|head|body|!--)", head))


def _peek(reply: Reply, progress: Progress) -> tuple[bytes, Iterator[bytes]]:
    """Return the reply's first bytes, and all of its chunks."""
    length = reply.headers.get("Content-Length", "")
    total = int(length) if length.isdecimal() else None

    def counted() -> Iterator[bytes]:
        done = 0
        for chunk in reply.chunks:
            done += len(chunk)
            if max(done, total or 0) > LARGEST_FILE:
                raise ServiceError("The file is over the limit of 500 MB", "Read it on arXiv.")
            progress(done, total)
            yield chunk

    chunks, head = counted(), b""
    while len(head) < _HEAD and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head, chain([head], chunks)


def _save(target: Path, chunks: Iterator[bytes]) -> None:
    with files.replacing(target) as file:
        file.writelines(chunks)


def _whole_pdf(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Without a Content-Length, only a missing end marker shows that a download was cut."""
    tail = b""
    for chunk in chunks:
        tail = (tail + chunk)[-_HEAD:]
        yield chunk
    if b"%%EOF" not in tail.rstrip(b"\x00\r\n\t ")[-1024:]:
        raise GarbledError("sent only a part of the PDF")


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
