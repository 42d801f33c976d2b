"""review: asks again what is about to be forgotten, as fsrs schedules it."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import NamedTuple

from paperread import __version__, extract
from paperread.actions.manage.listing import list_rows
from paperread.actions.results import Fields, Result
from paperread.actions.study.recall.review_cards import ReviewCard, cards_of
from paperread.disk import files
from paperread.errors import FileError, NotFoundError, PaperreadError, UsageError
from paperread.library import PDF
from paperread.library.review_log import RATINGS as RATINGS
from paperread.library.review_log import Review, add_review, read_review_log
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.ranges import check_range
from paperread.model.selection import Selection
from paperread.model.walk import Marking
from paperread.notes.progress import progress_of
from paperread.notes.reading import read_notes

MINUTES_A_DAY = 5
_FORGOT = "again"
_SECONDS = {"question": 30, "term": 15, "equation": 45}  # that one card takes


class _ListedCard(NamedTuple):
    """What choosing the day's cards needs to know of one."""

    folder: str
    id: str
    kind: str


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
    cards, (reviews, problems) = _listed_cards(library), read_review_log(library)
    for problem in problems:
        library.warn(problem)
    today, days = _day(now or datetime.now(UTC)), _due_days(library, reviews)
    start, end = (datetime.combine(today, edge).astimezone() for edge in (time.min, time.max))
    seen_today = {review.card for review in reviews if start <= review.time <= end}
    left = 60 * minutes - sum(_SECONDS[card.kind] for card in cards if card.id in seen_today)
    ready = [card for card in cards if days.get(card.id, today) <= today]
    ready.sort(key=lambda card: days.get(card.id, date.max))
    chosen = []
    for card in ready:
        if (left := left - _SECONDS[card.kind]) >= 0:
            chosen.append(card)
    later = (days[card.id] for card in cards if days.get(card.id, today) > today)
    waiting = len(ready) - len(chosen)
    return DueCards(_with_sides(library, chosen), waiting, len(cards), min(later, default=None))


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
    paper = _paper_of(library, card_id)
    cards = cards_of(library, paper, read_notes(library.folder(paper)))
    return next((card.mark(text) for card in cards if card.id == card_id), None)


def export_cards(library: Library, file: Path) -> ExportedCards:
    """Only an earlier export is replaced. One that may have been edited goes into the trash."""
    from paperread.actions.study.recall import anki

    file = file.expanduser()
    if file.exists() and (not file.is_file() or not anki.is_replaceable(file)):
        raise FileError(f"{file} holds something else and was left alone. Name another file.")
    cards = [card for folder in _stamps(library) for card in _cards_in(library, folder) or ()]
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


def _stamps(library: Library) -> dict[str, int]:
    """For each paper with notes, oldest first, a number that changes with what makes its cards."""
    index = library.index
    with index.visit():
        rows, records = list_rows(library, Selection(), progress=False), index.sync()
        notes = index.notes_stamps(records)
    pdfs = index.stamps(notes, PDF)
    folders = (row.folder for row in rows if row.folder in notes)
    return {name: records.get(name, 0) ^ notes[name] ^ pdfs.get(name, 0) for name in folders}


def _cards_in(
    library: Library, folder: str, wanted: set[str] | None = None
) -> list[ReviewCard] | None:
    """A paper's cards, or enough of them to have the `wanted` ids. None if it cannot be read."""
    cards: list[ReviewCard] = []
    try:
        if not (paper := library.read(folder)):
            return None
        notes = read_notes(library.folder(paper))
        if (paper.mark or progress_of(notes).state) != "dropped":
            for card in cards_of(library, paper, notes):
                cards.append(card)
                if wanted and wanted <= {made.id for made in cards}:
                    break
    except PaperreadError as error:
        library.warn(str(error))
        return None
    return cards


def _listed_cards(library: Library) -> list[_ListedCard]:
    """Every card. Only the notes that have changed since the last time are read."""

    def listed(folder: str) -> list[list[str]] | None:
        cards = _cards_in(library, folder)
        return None if cards is None else [[card.id, card.kind] for card in cards]

    name = f"cards {__version__} {extract.VERSION}"
    by_folder = library.cache("review").each(name, _stamps(library), listed)
    return [_ListedCard(folder, *card) for folder, cards in by_folder.items() for card in cards]


def _with_sides(library: Library, chosen: list[_ListedCard]) -> list[ReviewCard]:
    """What a card says always comes from the notes as they are now."""
    wanted = defaultdict(set)
    for card in chosen:
        wanted[card.folder].add(card.id)
    made = {
        card.id: card
        for folder, ids in wanted.items()
        for card in _cards_in(library, folder, ids) or ()
    }
    return [made[card.id] for card in chosen if card.id in made]


def _due_days(library: Library, reviews: list[Review]) -> dict[str, date]:
    """A card is scheduled afresh when its lines change, so that merged logs need no other step."""
    histories = defaultdict(list)
    for review in reviews:
        histories[review.card].append((review.time.timestamp(), RATINGS.index(review.rating)))
    stamps = {card: hash(tuple(history)) for card, history in histories.items()}
    due = library.cache("review").each(
        f"due {__version__}", stamps, lambda card: _due_time(histories[card])
    )
    return {card: date.fromtimestamp(seconds) for card, seconds in due.items()}


def _due_time(history: list[tuple[float, int]]) -> float:
    """Times are POSIX's, and a rating is its place in RATINGS."""
    from fsrs import Card, Rating, Scheduler

    # Without the steps of a few minutes, nothing is due twice on one day.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = Card(card_id=0)
    for seconds, place in history:
        rating = Rating[RATINGS[place].title()]
        card, _ = scheduler.review_card(card, rating, datetime.fromtimestamp(seconds, UTC))
    return card.due.timestamp()


def _day(moment: datetime) -> date:
    return moment.astimezone().date()
