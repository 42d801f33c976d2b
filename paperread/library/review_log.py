"""review.log: a line for each answer given in a review. Lines are only added, so git merges it."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from paperread.disk import files
from paperread.disk.text import plain_text, read_bytes
from paperread.library import REVIEW_LOG
from paperread.library.store import Library

RATINGS = ("again", "hard", "good", "easy")
_LARGEST = 64 * 2**20


class Review(NamedTuple):
    time: datetime
    card: str
    rating: str


def read_reviews(library: Library) -> list[Review]:
    """In order of time, each once, however two machines' lines were merged."""
    path = library.home / REVIEW_LOG
    lines = plain_text(_content(path)).splitlines()
    parsed = {number: _parsed(line) for number, line in enumerate(lines, 1) if line.strip()}
    if bad := [number for number, review in parsed.items() if not review]:
        library.warn(f"{path}, line {bad[0]}, is no review and was left out. Correct or delete it.")
    return sorted({review for review in parsed.values() if review})


def add_review(library: Library, review: Review) -> None:
    line = f"{review.time.isoformat(timespec='seconds')}\t{review.rating}\t{review.card}\n"
    with library.writing():
        path = files.inside(library.home, library.home / REVIEW_LOG)
        old = plain_text(_content(path)).rstrip("\n")
        files.write_text(path, f"{old}\n{line}" if old else line)


def _content(path: Path) -> bytes:
    return read_bytes(path, _LARGEST) if path.exists() else b""


def _parsed(line: str) -> Review | None:
    try:
        written, rating, card = line.split(maxsplit=2)
        time = datetime.fromisoformat(written).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    return Review(time, card.strip(), rating) if rating in RATINGS else None
