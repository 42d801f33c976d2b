"""paperread review"""

import sys
from collections import deque
from pathlib import Path
from typing import Annotated

import typer

from paperread.actions import Library
from paperread.actions.study.recall.review import (
    MINUTES_A_DAY,
    RATINGS,
    DueCards,
    due_cards,
    export_cards,
    rate,
)
from paperread.actions.study.recall.review_cards import ReviewCard, plain_lines
from paperread.cli.commands.common import JsonOption, open_library
from paperread.cli.output import ui
from paperread.model.tex import plain
from paperread.model.text import counted

_KEYS = {str(number): rating for number, rating in enumerate(RATINGS, 1)}
_RATING_PROMPT = "  ".join(f"{key} {rating}" for key, rating in _KEYS.items()) + "  q quit"


def command(
    minutes: Annotated[
        int, typer.Option(metavar="N", help="How long today's review may take.")
    ] = MINUTES_A_DAY,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every card there, for Anki.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Be asked again what you are about to forget.

    The cards are your main answers, the terms that you marked, and the equations that you ticked.

    \b
    Examples:
      paperread review
      paperread review --minutes 15
      paperread review --export cards.txt
    """
    library = open_library()
    if export:
        exported = export_cards(library, export)
        if as_json:
            ui.say_json(exported)
        else:
            ui.paragraph(f"Wrote {counted(exported.cards, 'card')} to {export}. Import it in Anki.")
        return
    due = due_cards(library, minutes)
    if as_json:
        ui.say_json(due)
        return
    if due.cards:
        _ask_each(library, due.cards)
        due = due_cards(library, minutes)
    ui.paragraph(_what_is_left(due))


def _ask_each(library: Library, cards: list[ReviewCard]) -> None:
    pile = deque(cards)
    while pile:
        card = pile.popleft()
        rating = _ask(card, len(pile) + 1)
        ui.say()
        if not rating:
            return
        if rate(library, card.id, rating):
            pile.append(card)


def _ask(card: ReviewCard, left: int) -> str | None:
    """None if the reader stops."""
    ui.paragraph(f"{plain(card.paper.title)} · {left} to go", "dim")
    for line in plain_lines(card.front):
        ui.paragraph(line, "bold")
    typed = _typed("Your answer" if card.walk else "Think of your answer, then press Enter")
    while typed and (marking := card.mark(typed)):
        is_right = marking.outcome == "right"
        ui.say((marking.words, "green" if is_right else "yellow"))
        typed = "" if is_right else _typed("Your answer, or Enter to see it")
    if typed is None:
        return None
    for line in card.back_lines:
        ui.typed(line, "green", "  ")
    while (said := _typed(_RATING_PROMPT)) is not None:
        if (rating := _KEYS.get(said, said)) in RATINGS:
            return rating
    return None


def _typed(prompt: str) -> str | None:
    """None for q, and at the end of the input."""
    ui.write(ui.styled([(f"{prompt} > ", "dim")], ui.has_colour(sys.stdout)))
    sys.stdout.flush()
    line = sys.stdin.buffer.readline().decode("utf-8", "replace") if sys.stdin else ""
    if not line or not sys.stdin.isatty():
        ui.say()
    return None if not line or line.strip().lower() == "q" else line.strip().lower()


def _what_is_left(due: DueCards) -> str:
    if not due.total:
        return "There are no cards yet. They come from your answers in: paperread read"
    if due.cards:
        return f"Still due today: {counted(len(due.cards), 'card')}."
    if due.waiting:
        more = counted(due.waiting, "more card")
        return f"That is today's share. For {more}, come back tomorrow or give more --minutes."
    return f"Nothing more is due. The next card is on {due.next_day}."
