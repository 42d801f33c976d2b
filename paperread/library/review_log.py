"""review.log: a line for each answer given in a review. Each stands alone, so git merges it."""

from datetime import UTC, datetime
from typing import NamedTuple

from paperread.disk import logs
from paperread.library import REVIEW_LOG
from paperread.library.store import Library

RATINGS = ("again", "hard", "good", "easy")


class Review(NamedTuple):
    time: datetime
    card: str
    rating: str


def read_review_log(library: Library) -> tuple[list[Review], list[str]]:
    """The reviews in order of time and each once, and what could not be read."""
    reviews: set[Review] = set()
    problems = []
    for path, lines in logs.lines_of(library.home, library.home / REVIEW_LOG).items():
        parsed = {number: _parsed(line) for number, line in enumerate(lines, 1) if line.strip()}
        if bad := [number for number, review in parsed.items() if not review]:
            problems.append(
                f"{path}, line {bad[0]}, is no review and was left out. Correct or delete it."
            )
        reviews.update(filter(None, parsed.values()))
    return sorted(reviews), problems


def add_review(library: Library, review: Review) -> None:
    line = f"{review.time.isoformat(timespec='seconds')}\t{review.rating}\t{review.card}"
    with library.writing():
        logs.add_lines(library.home, library.home / REVIEW_LOG, [line])


def _parsed(line: str) -> Review | None:
    try:
        written, rating, card = line.split(maxsplit=2)
        time = datetime.fromisoformat(written).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    return Review(time, card.strip(), rating) if rating in RATINGS else None
