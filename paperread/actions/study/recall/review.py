"""review: asks again what is about to be forgotten, as fsrs schedules it."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from paperread.actions.manage.listing import list_rows
from paperread.actions.results import Fields, Result
from paperread.actions.study.recall import anki
from paperread.actions.study.recall.review_cards import ReviewCard, cards_of
from paperread.disk import files
from paperread.errors import FileError, NotFoundError, PaperreadError, UsageError
from paperread.library.review_log import RATINGS as RATINGS
from paperread.library.review_log import Review, add_review, read_review_log
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.ranges import check_range
from paperread.model.selection import Selection
from paperread.model.walk import Marking

MINUTES_A_DAY = 5
_FORGOT = "again"
_SECONDS = {"question": 30, "term": 15, "equation": 45}  # that one card takes


@dataclass(frozen=True)
class DueCards(Result):
    cards: list[ReviewCard]  # today's, in the order of asking
    waiting: int  # due or new, but beyond today's minutes
    total: int
    next_day: date | None  # on which a card that is not due now will be

    def fields(self) -> Fields:
        return {
            "due": self.cards,
            "waiting": self.waiting,
            "total": self.total,
            "next_day": self.next_day and self.next_day.isoformat(),
        }


@dataclass(frozen=True)
class ExportedCards(Result):
    file: Path
    cards: int

    def fields(self) -> Fields:
        return {"file": self.file.absolute(), "cards": self.cards}


def due_cards(
    library: Library, minutes: int = MINUTES_A_DAY, now: datetime | None = None
) -> DueCards:
    """The longest overdue come first, and then new ones. Today's earlier reviews count."""
    check_range("--minutes", minutes, 1)
    cards, (reviews, problems) = _every_card(library), read_review_log(library)
    for problem in problems:
        library.warn(problem)
    today, days = _day(now or datetime.now(UTC)), _due_days(reviews)
    seen_today = {review.card for review in reviews if _day(review.time) == today}
    left = 60 * minutes - sum(_SECONDS[card.kind] for card in cards if card.id in seen_today)
    ready = [card for card in cards if days.get(card.id, today) <= today]
    ready.sort(key=lambda card: days.get(card.id, date.max))
    chosen = []
    for card in ready:
        if (left := left - _SECONDS[card.kind]) >= 0:
            chosen.append(card)
    later = (days[card.id] for card in cards if days.get(card.id, today) > today)
    return DueCards(chosen, len(ready) - len(chosen), len(cards), min(later, default=None))


def rate(library: Library, card_id: str, rating: str, now: datetime | None = None) -> bool:
    """Returns whether the card comes once more, at the end, as it does when first forgotten."""
    if rating not in RATINGS:
        raise UsageError(f"{rating!r} is no rating. Choose from {', '.join(RATINGS)}.")
    _paper_of(library, card_id)
    review = Review(now or datetime.now(UTC), card_id, rating)
    was_forgotten_today = any(
        (earlier.card, earlier.rating, _day(earlier.time)) == (card_id, _FORGOT, _day(review.time))
        for earlier in read_review_log(library)[0]
    )
    add_review(library, review)
    return rating == _FORGOT and not was_forgotten_today


def mark_answer(library: Library, card_id: str, text: str) -> Marking | None:
    """None if only the reader can judge. The card need not be due."""
    cards = cards_of(library, library.folder(_paper_of(library, card_id)))
    return next((card.mark(text) for card in cards if card.id == card_id), None)


def export_cards(library: Library, file: Path) -> ExportedCards:
    """Only an earlier export is replaced. One that may have been edited goes into the trash."""
    file = file.expanduser()
    if file.exists() and (not file.is_file() or not anki.is_replaceable(file)):
        raise FileError(f"{file} holds something else and was left alone. Name another file.")
    cards = _every_card(library)
    deck, exports = anki.deck(cards).encode("utf-8", "replace"), library.cache("exports")
    old = file.read_bytes() if file.exists() else b""
    if old not in (b"", deck) and not exports.get(hashlib.sha256(old).hexdigest()):
        files.write_bytes(kept := library.place_in_trash(Path(file.name)), old, private=True)
        library.warn(f"{file} may have been edited, so what it held is kept as {kept}.")
    files.write_bytes(file, deck, follow=True)
    exports.put(hashlib.sha256(deck).hexdigest(), True)
    return ExportedCards(file, len(cards))


def _paper_of(library: Library, card_id: str) -> Paper:
    paper_id, _, name = card_id.rpartition("#")
    if not name.isprintable() or not (paper := library.get(paper_id)):
        raise NotFoundError(f"{card_id!r} is no card of a held paper. Give the id of one that is.")
    return paper


def _every_card(library: Library) -> list[ReviewCard]:
    rows = [row for row in list_rows(library, Selection()) if row.state != "dropped"]
    with_notes = library.index.notes_stamps(row.folder for row in rows)
    cards: list[ReviewCard] = []
    for row in rows:
        try:
            if row.folder in with_notes and (paper := library.read(row.folder)):
                cards += cards_of(library, library.folder(paper))
        except PaperreadError as error:
            library.warn(str(error))
    return cards


def _due_days(reviews: list[Review]) -> dict[str, date]:
    """The schedule is worked out afresh from the log, so that merged logs need no other step."""
    from fsrs import Card, Rating, Scheduler

    # Without the steps of a few minutes, nothing is due twice on one day.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    states: dict[str, Card] = defaultdict(lambda: Card(card_id=0))
    for time, card, rating in reviews:
        states[card], _ = scheduler.review_card(states[card], Rating[rating.title()], time)
    return {card: _day(state.due) for card, state in states.items()}


def _day(time: datetime) -> date:
    return time.astimezone().date()
