"""Takes in a file that is too large to hold, and believes only what its bytes show."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from paperread.disk import files
from paperread.errors import ServiceError
from paperread.services.replies import GarbledError, Reply

LARGEST_FILE = 500 * 2**20
HEAD_BYTES = 4096

Progress = Callable[[int, int | None], None]  # bytes so far, and in all if that is known


def peek(reply: Reply, progress: Progress) -> tuple[bytes, Iterator[bytes]]:
    """Return the reply's first bytes, and all of its chunks."""
    length = reply.headers.get("Content-Length", "")
    total = int(length) if length.isdecimal() else None

    def counted() -> Iterator[bytes]:
        done = 0
        for chunk in reply.chunks:
            done += len(chunk)
            if max(done, total or 0) > LARGEST_FILE:
                raise ServiceError("The file is over the limit of 500 MB", "Read it in a browser.")
            progress(done, total)
            yield chunk

    chunks, head = counted(), b""
    while len(head) < HEAD_BYTES and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head, chain([head], chunks)


def save(target: Path, chunks: Iterator[bytes]) -> None:
    with files.replacing(target) as file:
        file.writelines(chunks)


def save_pdf(target: Path, chunks: Iterator[bytes]) -> None:
    save(target, _whole_pdf(chunks))


def _whole_pdf(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Without a Content-Length, only a missing end marker shows that a download was cut."""
    tail = b""
    for chunk in chunks:
        tail = (tail + chunk)[-HEAD_BYTES:]
        yield chunk
    if b"%%EOF" not in tail.rstrip(b"\x00\r\n\t ")[-1024:]:
        raise GarbledError("sent only a part of the PDF")
